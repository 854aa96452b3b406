//! Rules that are likely to mean something other than they say are refused.

use minhp::read::{Input, Reader, read_rules};
use minhp::{Clauses, Error, Grid, Level, Meaning, Moves, Rules, Solver};

use super::{data, refusal};

fn under(rules: Rules, text: &str) -> String {
    refusal(&Reader::new().rules(rules), text)
}

fn meaning(text: &str) -> Clauses {
    text.parse().unwrap()
}

#[test]
fn a_map_needs_a_start_and_an_exit() {
    assert_eq!(under(Rules::new(), "..\n#."), "no-start");
    assert_eq!(under(Rules::new(), "..\n#E"), "no-start");
    assert_eq!(under(Rules::new().start((0, 0)), "..\n#."), "no-exit");
    assert_eq!(under(Rules::new().start((0, 0)), "..\n#E"), "");
    assert_eq!(under(Rules::new().exit((1, 1)), "S.\n#."), "");
}

#[test]
fn places_may_come_later() {
    let reader = Reader::new().check_places(false);
    let reading = reader.read(&Input::from_bytes("in", "..\n#.")).unwrap();
    let level = &reading.levels()[0];
    assert_eq!(Solver::new().solve(level).unwrap_err(), Error::NoStart);

    let placed = level.with_rules(&Rules::new().start((0, 0)).exit((1, 1)));
    let solution = Solver::new().solve(&placed.unwrap());
    assert_eq!(solution.unwrap().min_health(), Some(1));
}

#[test]
fn numbers_with_a_start_an_exit_or_a_wall_must_say_their_moves() {
    let grid = "-1,9999\n-3,-4";
    let marks = [
        Rules::new().start((0, 0)),
        Rules::new().exit((1, 0)),
        Rules::new().legend("9999", Meaning::Wall),
    ];
    for rules in marks {
        assert_eq!(under(rules.clone(), grid), "moves-unsaid");
        assert_eq!(under(rules.moves(Moves::RightDown), grid), "");
    }
    assert_eq!(under(Rules::new().cap(50).step_cost(1), grid), "");
}

#[test]
fn a_forgotten_tile_id_is_refused() {
    let walls = || Rules::new().legend("9", Meaning::Wall);
    let is_refused = |rooms: [i32; 3], rules: Rules| {
        let level = Level::new(
            Grid::from_rows(&[rooms]).unwrap(),
            &rules.moves(Moves::Four),
        );
        let solution = level.and_then(|level| Solver::new().solve(&level));
        matches!(solution, Err(Error::NumbersLeftOver { .. }))
    };
    assert!(is_refused([0, 9, 7], walls()));
    assert!(is_refused([0, 9, -1], walls()));
    assert!(is_refused([0, 9, -5], walls().legend("0", Meaning::Floor)));
    assert!(is_refused(
        [0, 1, 1],
        Rules::new().legend("1", Meaning::Floor)
    ));

    assert!(!is_refused([0, 9, 7], walls().legend("7", 7)));
    assert!(!is_refused([0, 9, 7], walls().others(Meaning::Floor)));
    assert!(!is_refused([0, 9, 0], walls()));
    assert!(!is_refused([-5, 9, 7], walls()));
    assert!(!is_refused([0, 9, 7], Rules::new().legend("M", -1)));
}

#[test]
fn a_default_mark_beside_one_of_the_legend_must_be_named() {
    let goal = || Rules::new().legend("G", Meaning::Exit);
    assert_eq!(under(goal(), "S.E.G"), "two-marks");
    assert_eq!(under(goal().legend("E", -5), "S.E.G"), "");
    assert_eq!(under(goal().legend("E", Meaning::Exit), "S.E.G"), "");
    assert_eq!(under(goal(), "S.G"), "");
    assert_eq!(
        under(Rules::new().legend("A", Meaning::Start), "A.S.E"),
        "two-marks"
    );
}

#[test]
fn an_entry_that_matches_nothing_is_refused_only_where_it_may_be_a_typo() {
    let others = || Rules::new().others(Meaning::Floor);
    assert_eq!(under(others().legend("m", -5), "SME"), "letter-case");
    assert_eq!(under(others().legend("m", -5).legend("M", 0), "SME"), "");
    assert_eq!(under(others().legend("N", -5), "SME"), "");
    assert_eq!(
        under(others().legend("N", -5).strict(true), "SME"),
        "unused-entry"
    );
    assert_eq!(under(others().legend("N", -5).strict(true), "S.E"), "");
}

#[test]
fn a_lock_needs_an_entry_that_gives_its_item() {
    let door = || Rules::new().legend("D", meaning("-key"));
    assert_eq!(under(door(), "SDE"), "item-never-given");
    assert_eq!(
        under(door().legend("k", meaning("+Key")), "SkDE"),
        "item-never-given"
    );
    assert_eq!(under(door().legend("k", meaning("+key")), "SDE"), "");
    assert_eq!(under(door(), "S.E"), "");
}

#[test]
fn a_unit_is_no_item() {
    for (written, right) in [
        ("+10 hp", "10"),
        ("-3 Health", "-3"),
        ("+5 repeat", "5:repeat"),
        ("+2 ATK", "+2 attack"),
        ("+2 defence", "+2 defense"),
    ] {
        let reader = Reader::new().rules(Rules::new().legend("P", meaning(written)));
        let error = reader.read(&Input::from_bytes("in", "SPE")).unwrap_err();
        assert_eq!(error.message().value("spelling"), Some(&right.into()));
    }
}

#[test]
fn a_rules_file_may_be_strict_and_have_a_symbol_of_that_name() {
    let stored = read_rules(&Input::open(data("stored/strict.toml")).unwrap());
    assert_eq!(
        stored.unwrap(),
        Rules::new().strict(true).legend("strict", -5)
    );

    let misplaced = read_rules(&Input::from_bytes("in", "[legend]\nstrict = true"));
    assert!(
        misplaced
            .unwrap_err()
            .to_string()
            .contains("above [legend]")
    );
}
