//! Doubts are raised, settled, and refused under strict rules.

use minhp::read::{Format, Input, Reader, read_rules};
use minhp::words::Message;
use minhp::{Error, Grid, Level, Meaning, Rules, Solver};

use super::data;

fn kinds<'a>(doubts: impl IntoIterator<Item = &'a Message>) -> Vec<String> {
    doubts
        .into_iter()
        .map(|doubt| doubt.kind().to_owned())
        .collect()
}

/// The kinds of an input's doubts. Strict rules must refuse it for just those.
#[track_caller]
fn doubts(text: &str, rules: Rules) -> Vec<String> {
    let input = Input::from_bytes("in", text);
    let reading = Reader::new().rules(rules.clone()).read(&input).unwrap();
    let refused = match Reader::new().rules(rules.strict(true)).read(&input) {
        Ok(_) => Vec::new(),
        Err(error) => {
            assert!(error.message().is_doubt(), "{error}");
            kinds(error.doubts())
        }
    };
    assert_eq!(kinds(reading.doubts()), refused);
    refused
}

const NONE: [&str; 0] = [];

#[test]
fn a_map_that_falls_back_on_a_corner_is_doubted() {
    assert_eq!(doubts("..\n#.", Rules::new()), ["corners"]);
    assert_eq!(doubts("..\n#E", Rules::new()), ["corners"]);
    assert_eq!(doubts("..\n#.", Rules::new().start((0, 0))), ["corners"]);
    assert_eq!(doubts("..\n#E", Rules::new().start((0, 0))), NONE);
    assert_eq!(doubts("S.\n#.", Rules::new().exit((1, 1))), NONE);
    assert_eq!(doubts("S.\n#E", Rules::new()), NONE);
    assert_eq!(doubts("-1,-2\n-3,-4", Rules::new()), NONE);
}

#[test]
fn places_that_come_later_are_doubted_later() {
    let reader = Reader::new()
        .rules(Rules::new().strict(true))
        .check_places(false);
    let reading = reader.read(&Input::from_bytes("in", "..\n#.")).unwrap();
    let level = &reading.levels()[0];
    let refusal = Solver::new().solve(level).unwrap_err();
    assert!(matches!(refusal, Error::Doubtful { doubt, .. } if doubt.kind() == "corners"));

    for later in [
        Rules::new().start((0, 0)).exit((1, 1)),
        Rules::new().strict(false),
    ] {
        let solution = Solver::new().solve(&level.with_rules(&later).unwrap());
        assert_eq!(solution.unwrap().min_health(), Some(1));
    }
}

#[test]
fn a_forgotten_tile_id_is_doubted() {
    let walls = || Rules::new().legend("9", Meaning::Wall);
    let doubts = |rooms: [i32; 3], rules: Rules| {
        let level = Level::new(Grid::from_rows(&[rooms]).unwrap(), &rules).unwrap();
        kinds(&level.doubts())
    };
    let left_over = ["numbers-left-over"];
    assert_eq!(doubts([0, 7, 9], walls()), left_over);
    assert_eq!(doubts([0, -1, 9], walls()), left_over);
    assert_eq!(
        doubts([0, -5, 9], walls().legend("0", Meaning::Floor)),
        left_over
    );
    assert_eq!(
        doubts([0, 1, 1], Rules::new().legend("1", Meaning::Floor)),
        left_over
    );

    assert_eq!(doubts([0, 7, 9], walls().legend("7", 7)), NONE);
    assert_eq!(doubts([0, 7, 9], walls().others(Meaning::Floor)), NONE);
    assert_eq!(doubts([0, 0, 9], walls()), NONE);
    assert_eq!(doubts([-5, 7, 9], walls()), NONE);
    assert_eq!(doubts([0, 7, 9], Rules::new().legend("M", -1)), NONE);
}

#[test]
fn blocks_of_rows_may_be_several_grids() {
    let blocks = "-1,-2\n-3,-4\n\n-5,-6\n-7,-8";
    assert_eq!(doubts(blocks, Rules::new()), ["joined-blocks"]);
    assert_eq!(doubts("-1,-2\n\n-3,-4\n\n-5,-6", Rules::new()), NONE);

    let settled = Reader::new()
        .format(Format::Table)
        .read(&Input::from_bytes("in", blocks));
    assert_eq!(kinds(settled.unwrap().doubts()), NONE);
}

#[test]
fn what_only_informs_is_no_doubt() {
    let rules = Rules::new().legend("X", Meaning::Wall).legend("unused", -1);
    assert_eq!(doubts("Crypt\na,b,c\n0,X,-1\n-4,-2,0", rules), NONE);
}

#[test]
fn a_tiled_map_s_doubts_are_settled_by_the_legend() {
    let map = |objects: &str| {
        format!(
            r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1"/><layer name="Ground"><data encoding="csv">1,1,1</data></layer>
            <objectgroup name="Things">{objects}</objectgroup></map>"#
        )
    };
    let placed = || Rules::new().start((0, 0)).exit((0, 2));
    let clean = || placed().legend("Ground", Meaning::Floor);
    assert_eq!(doubts(&map(""), Rules::new()), ["no-walls", "corners"]);
    assert_eq!(doubts(&map(""), placed()), ["no-walls"]);
    assert_eq!(doubts(&map(""), clean()), NONE);

    let nameless = map(r#"<object x="8" y="0" width="8" height="8"/>"#);
    assert_eq!(doubts(&nameless, clean()), ["ignored-objects"]);
    assert_eq!(
        doubts(&nameless, clean().legend("Things", Meaning::Wall)),
        NONE
    );

    let property = r#"<properties><property name="minhp" value="-5"/></properties>"#;
    let both = map(&format!(
        r#"<object name="Floor" x="9" y="1">{property}</object>"#
    ));
    assert_eq!(doubts(&both, clean()), ["ignored-properties"]);
    assert_eq!(doubts(&both, clean().legend("Floor", Meaning::Floor)), NONE);

    let beam = map(r#"<object name="beam" x="0" y="0" width="24" height="2"/>"#);
    assert_eq!(
        doubts(&beam, clean().legend("beam", -1)),
        ["shapes-centred"]
    );
    assert_eq!(
        doubts(&map(r#"<object name="wall" x="99" y="0"/>"#), clean()),
        NONE
    );
}

#[test]
fn a_rules_file_may_be_strict_and_have_a_symbol_of_that_name() {
    let stored = read_rules(&Input::open(data("stored/strict.toml")).unwrap());
    assert_eq!(
        stored.unwrap(),
        Rules::new().strict(true).legend("strict", -5)
    );

    let misplaced = read_rules(&Input::from_bytes("in", "[legend]\nstrict = true"));
    assert_eq!(misplaced.unwrap_err().message().kind(), "rule-in-legend");
}
