use minhp::read::{Input, Reader, read_rules};
use minhp::{Effect, Meaning, Moves, Rules, Solution, Solver, Status};

use super::{data, read_file};

fn solve(text: &str, rules: Rules) -> Result<Solution, String> {
    let reading = Reader::new()
        .rules(rules)
        .read(&Input::from_bytes("in", text))
        .map_err(|error| error.to_string())?;
    Ok(Solver::new().solve(&reading.levels()[0]).unwrap())
}

fn legend() -> Rules {
    Rules::new()
        .legend("M", -10)
        .legend("P", 10)
        .legend("~", Meaning::Repeat(-2))
        .legend("f", Meaning::Repeat(3))
}

#[test]
fn maps_follow_their_rules() {
    let cases = [
        ("SPMME", legend(), Some(11)),
        ("SPMME", legend().cap(15), None),
        ("P.SME", legend(), Some(1)),
        ("P.SME", legend().step_cost(1), Some(7)),
        ("P~~SME", legend(), Some(9)),
        ("fS~~~E", legend().cap(7), Some(1)),
        ("SMEP", legend(), Some(11)),
        ("\n#####\r\n#@ M>\r\n#####\r\n\r\n", legend(), Some(11)),
        ("S#\n.M\n#E", legend().moves(Moves::Eight), Some(11)),
        (
            "S👨‍👩‍👧❤️é墙E",
            Rules::new()
                .legend("👨‍👩‍👧", -1)
                .legend("❤", 5)
                .legend("é", -1)
                .others(-10),
            Some(8),
        ),
        ("#S 1 E#", Rules::new().legend("1", -4), Some(5)),
        ("S[]E", Rules::new().others(-1), Some(3)),
        (
            "S,X,E\n-1,-2,0",
            Rules::new()
                .legend("S", Meaning::Start)
                .legend("E", Meaning::Exit)
                .legend("X", Meaning::Wall),
            Some(4),
        ),
        (
            "[[0,null],[-3,0]]",
            Rules::new().legend("null", Meaning::Wall),
            Some(4),
        ),
        (
            "2 3\n0 # 0\n-3 0 0",
            Rules::new().legend("#", Meaning::Wall),
            Some(4),
        ),
        (
            "0,9999.0\n-3,0",
            Rules::new().legend("9999", Meaning::Wall),
            Some(4),
        ),
    ];
    for (map, rules, least) in cases {
        assert_eq!(
            solve(map, rules.or(&Rules::new().moves(Moves::Four))).map(|it| it.min_health()),
            Ok(least),
            "{map}"
        );
    }
    assert_eq!(
        solve("S.\n\n.E", legend().blank(Meaning::Wall))
            .unwrap()
            .status(),
        Status::WalledOff
    );
}

#[test]
fn a_map_s_faults_have_their_line_and_column() {
    let cases = [
        ("S.g\n.gE?", "line 1, column 3"),
        ("S.g\n.gE?", "\"g\": 2 times"),
        ("S.g\n.gE?", "--legend 'g=MEANING' --legend '?=MEANING'"),
        ("S.\nSE", "another at row 1, column 0"),
        ("..\n.S", "no exit"),
        ("#.\n.E", "no start"),
    ];
    for (map, part) in cases {
        let result = solve(map, legend());
        assert!(
            result.as_ref().is_err_and(|message| message.contains(part)),
            "{map}: {result:?}"
        );
    }
}

#[test]
fn a_level_takes_a_new_legend_later() {
    let level = Reader::new()
        .rules(legend())
        .read(&Input::from_bytes("in", "SME"))
        .unwrap()
        .into_levels()
        .remove(0);
    let harder = level.with_rules(&Rules::new().legend("M", -20)).unwrap();
    assert_eq!(Solver::new().solve(&harder).unwrap().min_health(), Some(21));
}

#[test]
fn a_reading_tells_which_entries_match_nothing() {
    let reader = Reader::new().rules(Rules::new().legend("M", -1).legend("Z", 4));
    let reading = reader.read(&Input::from_bytes("in", "SME")).unwrap();
    assert_eq!(Vec::from_iter(reading.legend_use().unused()), ["Z"]);
}

#[test]
fn generated_levels_have_their_known_answers() {
    let rules = read_rules(&Input::open(data("generated.toml")).unwrap()).unwrap();
    for line in std::fs::read_to_string(data("generated.jsonl"))
        .unwrap()
        .lines()
        .take(200)
    {
        let level: serde_json::Value = serde_json::from_str(line).unwrap();
        let solution = solve(level["map"].as_str().unwrap(), rules.clone()).unwrap();
        assert_eq!(
            (solution.status().to_string(), solution.min_health()),
            (
                level["status"].as_str().unwrap().into(),
                level["min_health"].as_i64()
            ),
            "{line}"
        );
    }
}

#[test]
fn a_stored_rules_file_keeps_its_meaning() {
    let expected = Rules::new()
        .moves(Moves::Eight)
        .cap(30)
        .step_cost(1)
        .start((0, 0))
        .exit((4, 7))
        .exit((1, 2));
    let expected = expected
        .rooms(Effect::Repeat)
        .others(Meaning::Floor)
        .legend("M", -10)
        .legend("P", Meaning::Once(10));
    let expected = expected
        .legend("~", Meaning::Repeat(-2))
        .legend("X", Meaning::Wall)
        .legend("<", Meaning::Start)
        .legend("H", Meaning::Exit);
    assert_eq!(
        read_rules(&Input::open(data("stored/rules.toml")).unwrap()).unwrap(),
        expected
    );
}

#[test]
fn a_rules_file_s_faults_have_their_line() {
    for line in [
        "step_cost = 1",
        "moves = 5",
        "cap = 0",
        "cap = 1.5",
        "start = [1]",
        "exits = [1, 2]",
        "legend.M = \"wal\"",
        "legend.M = 3000000000",
        "legend.cap = 3",
        "cap",
    ] {
        let error = read_rules(&Input::from_bytes("rules.toml", format!("# rules\n{line}")))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("rules.toml: line 2"), "{error}");
    }
}

/// The editor wrote each of these from one map: a potion below the start, then lava, a goblin, and
/// a trap and a floor under a turned rectangle of gas.
#[test]
fn tiled_maps_read_alike_in_every_encoding() {
    let reader = Reader::new().rules(Rules::new().legend("goblin", -10).legend("traps:0", -3));
    let names = [
        "csv.tmx",
        "xml.tmx",
        "base64.tmx",
        "zlib.tmx",
        "gzip.tmx",
        "zstd.tmx",
        "infinite.tmx",
        "csv.tmj",
        "zstd.tmj",
        "infinite.tmj",
        "embedded.tmj",
    ];
    for name in names {
        let reading = read_file(&reader, &format!("tiled/{name}")).unwrap();
        let solution = Solver::new()
            .route(true)
            .solve(&reading.levels()[0])
            .unwrap();
        let route = solution.route().unwrap();
        assert_eq!(
            (route.places()[0], route.health_after()),
            ((1, 1).into(), &[13, 18, 18, 18, 16, 6, 2, 1, 1][..]),
            "{name}"
        );
        assert!(
            reading.notes().is_empty() && reading.legend_use().unused().is_empty(),
            "{name}"
        );
    }
    assert!(
        read_file(&Reader::new(), "tiled/csv.tmx")
            .unwrap_err()
            .to_string()
            .contains("\"goblin\": 1 time, first at row 1, column 4")
    );
}

#[test]
fn tiled_layers_must_be_explained() {
    let map = |attributes: &str, layers: &str| {
        format!(
            r#"<map {attributes} width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t"/>{layers}</map>"#
        )
    };
    let layer = |name: &str, tiles: &str| {
        format!(r#"<layer name="{name}"><data encoding="csv">{tiles}</data></layer>"#)
    };
    let flat = r#"orientation="orthogonal""#;
    let placed = || Rules::new().start((0, 0)).exit((0, 2));
    let two = map(flat, &(layer("Floor", "1,1,1") + &layer("Walls", "0,2,0")));
    assert!(
        solve(&two, Rules::new())
            .unwrap_err()
            .contains("--legend 'Walls=MEANING'")
    );
    assert_eq!(
        solve(&two, placed().legend("Walls", Meaning::Wall))
            .unwrap()
            .status(),
        Status::WalledOff
    );
    assert_eq!(
        solve(&map(flat, &layer("Any", "1,0,1")), placed())
            .unwrap()
            .status(),
        Status::WalledOff
    );

    let refusals = [
        (map(r#"orientation="hexagonal""#, ""), "only orthogonal"),
        (map(flat, &layer("A", "1,1")), "3 x 1 tiles"),
        (
            map(flat, r#"<tileset firstgid="5" source="gone.tsx"/>"#),
            "gone.tsx",
        ),
        (map(flat, &"<group>".repeat(100_000)), "limit of 64"),
        // A million zero bytes.
        (
            map(
                flat,
                r#"<layer><data encoding="base64" compression="zstd">KLUv/QBYAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA=</data></layer>"#,
            ),
            "3 x 1 tiles",
        ),
    ];
    for (text, part) in refusals {
        let message = solve(&text, Rules::new()).unwrap_err();
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_stored_rules_file_with_a_blank_and_a_selector_opens() {
    let stored = read_rules(&Input::open(data("stored/blank.toml")).unwrap());
    let expected = Rules::new()
        .blank("-1:repeat".parse::<Meaning>().unwrap())
        .legend("[collides=true]", Meaning::Wall);
    assert_eq!(stored.unwrap(), expected);
}
