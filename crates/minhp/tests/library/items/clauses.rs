//! How clauses are written, and how their symbols are matched.

use minhp::read::{Input, Reader, read_rules};
use minhp::{Clauses, Level, Meaning, Rules, Solver};

fn clauses(text: &str) -> Clauses {
    text.parse().unwrap()
}

fn read(text: &'static str, rules: Rules) -> Level<'static> {
    let reading = Reader::new()
        .rules(rules)
        .read(&Input::from_bytes("in", text));
    reading.unwrap().into_levels().remove(0)
}

fn least(level: &Level<'_>) -> Option<i64> {
    Solver::new().solve(level).unwrap().min_health()
}

#[test]
fn what_is_displayed_parses_to_the_same() {
    for (written, displayed) in [
        ("+1 key", "+key"),
        (" -2  key ", "-2 key"),
        ("EXIT,Needs ALL kill", "exit, needs all kill"),
        ("needs 1 all", "needs 1 all"),
        ("-10，+钥匙", "-10, +钥匙"),
        ("-5,2:repeat", "-5, 2:repeat"),
        ("-5, 100:repeat", "-5, 100:repeat"),
        ("to ,,covers", "to ,, covers"),
        ("to [,+key", "to [, +key"),
        ("to [target],-1", "to [target], -1"),
        ("-1,to Pad[at=1,2],+key", "-1, to Pad[at=1,2], +key"),
        ("to Stairs down", "to Stairs down"),
    ] {
        assert_eq!(clauses(written).to_string(), displayed);
        assert_eq!(clauses(displayed), clauses(written));
    }
}

#[test]
fn what_is_unclear_is_refused() {
    for (written, remedy) in [
        ("", "+ITEM"),
        ("+key,", "+ITEM"),
        ("key", "+ITEM"),
        ("+0 key", "+ITEM"),
        ("+red key", "+ITEM"),
        ("+key;+gem", "+ITEM"),
        ("needs all", "+ITEM"),
        ("to", "+ITEM"),
        ("wall, +key", "wall by itself"),
        ("to a, to [b]", "one jump"),
        ("-1:once, -2:once", "one value"),
        ("-1,000", "no comma inside a number"),
        ("-1,500:repeat", "no comma inside a number"),
        ("2147483647, 1:repeat", "32 bits"),
    ] {
        let error = written.parse::<Clauses>().unwrap_err().to_string();
        assert!(error.contains(remedy), "{written}: {error}");
    }
}

#[test]
fn a_stored_rules_file_has_every_clause() {
    let stored = Input::from_bytes("in", include_str!("../../data/stored/clauses.toml"));
    let mut expected = Rules::new().others(clauses("floor, +dust"));
    for (symbol, meaning) in [
        ("k", "+key"),
        ("K", "+2 key"),
        ("D", "-key"),
        ("G", "-2 key"),
        ("w", "needs boots, -1:repeat"),
        ("W", "needs 2 boots"),
        ("X", "exit, needs all kill"),
        ("M", "-10, +kill"),
        ("T", "to T"),
        ("宝", "+宝石"),
        ("Door[color=red]", "-red"),
        ("Portal", "to [target]"),
        ("Bridge", "covers"),
        ("rooms", "floor"),
    ] {
        expected = expected.legend(symbol, clauses(meaning));
    }
    let rules = read_rules(&stored).unwrap();
    assert_eq!(rules, expected);
    assert_eq!(least(&read("MkSKGDT#TX", rules)), Some(11));
}

#[test]
fn later_rules_add_and_remove_locks() {
    let rules = Rules::new().legend("M", -10).others(Meaning::Floor);
    let open = read("kMSDE", rules);
    assert_eq!(least(&open), Some(1));

    let keys = Rules::new().legend("k", clauses("+key"));
    let locked = open.with_rules(&keys.legend("D", clauses("-key"))).unwrap();
    assert_eq!(least(&locked), Some(11));

    let broken_down = Rules::new().legend("D", -3);
    assert_eq!(least(&locked.with_rules(&broken_down).unwrap()), Some(4));
}

#[test]
fn later_rules_may_spell_a_symbol_in_another_way() {
    for (text, one, other) in [
        ("S☠E", "☠", "☠\u{fe0f}"),
        ("S☠E", "☠\u{fe0f}", "☠"),
        ("0,M,0", "M", "Ｍ"),
    ] {
        let level = read(text, Rules::new().legend(one, -1));
        let harder = level.with_rules(&Rules::new().legend(other, -5)).unwrap();
        assert_eq!(least(&harder), Some(6), "{other:?}");
    }
}
