use std::path::{Path, PathBuf};
use std::sync::Arc;

use minhp::read::{Files, Input, ReadError, Reader, read_rules};
use minhp::{Clauses, Meaning, Moves, Rules, Solver};

use super::{bare_map, layer, legend, map, objects, read, rooms};

/// An object that fills one room of the first row. Its id is one more than its column.
fn thing(name: &str, col: usize, properties: &[(&str, &str)]) -> String {
    let property =
        |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    format!(
        r#"<object id="{}" name="{name}" x="{col}0" width="10" height="10"><properties>{}</properties></object>"#,
        col + 1,
        properties.iter().map(property).collect::<String>()
    )
}

fn corridor(cols: usize, things: &[String]) -> String {
    map(1, cols, &objects(&things.concat()))
}

/// The answer from the first room to the last, unless others are marked, or else the kind of refusal.
fn outcome(text: &str, rules: Rules) -> String {
    let reader = Reader::new().rules(rules).check_places(false);
    let level = match reader.read(&Input::from_bytes("in", text)) {
        Ok(reading) => reading.into_levels().remove(0),
        Err(error) => return error.message().kind().into(),
    };
    let mut ends = Rules::new();
    if !text.contains(r#"name="start""#) {
        ends = ends.start((0, 0));
    }
    if !text.contains(r#"name="exit""#) {
        ends = ends.exit((level.rows() - 1, level.cols() - 1));
    }
    let level = level.with_rules(&ends.moves(Moves::Four));
    match level.and_then(|level| Solver::new().solve(&level)) {
        Ok(solution) => {
            (solution.min_health()).map_or(solution.status().to_string(), |least| least.to_string())
        }
        Err(error) => error.message().kind().into(),
    }
}

#[test]
fn a_large_object_or_tile_is_one_thing() {
    let long = map(
        1,
        5,
        &objects(r#"<object name="it" x="10" width="30" height="10"/>"#),
    );
    let tileset = r#"<tileset firstgid="10" tilewidth="20"><tile id="0" type="it"/></tileset>"#;
    let two_tiles = map(1, 6, &format!("{tileset}{}", layer("top", "0,10,0,10,0,0")));
    let meaning = || legend(&[("it", "-10, -1:repeat")]);
    assert_eq!(outcome(&long, meaning()), "14");
    assert_eq!(outcome(&two_tiles, meaning()), "25");
    assert_eq!(
        outcome(&long, legend(&[("it", "-key"), ("t:0", "+key")])),
        "1"
    );
}

#[test]
fn a_start_is_under_its_centre_and_an_exit_may_overlap_a_wall() {
    let marks = objects(
        r#"<object name="start" width="30" height="10"/><object name="exit" x="30" width="30" height="10"/>"#,
    );
    let text = map(1, 6, &(layer("top", "0,0,0,0,2,2") + &marks));
    assert_eq!(outcome(&text, Rules::new().step_cost(1)), "3");
}

#[test]
fn a_selector_wins_over_the_bare_name() {
    let text = corridor(
        4,
        &[
            thing("Orc", 1, &[("rank", "chief")]),
            thing("Orc", 2, &[("rank", "grunt")]),
            thing("Elf", 3, &[("rank", "chief"), ("armed", "true")]),
        ],
    );
    let with = |entries| outcome(&text, legend(entries).legend("Orc", -1).legend("Elf", 0));
    assert_eq!(with(&[("Orc[rank=chief]", "-10")]), "12");
    assert_eq!(with(&[("[rank=chief]", "-100")]), "202");
    assert_eq!(
        with(&[("[rank=chief]", "-100"), ("Orc[rank=chief]", "-10")]),
        "112"
    );
    let both = legend(&[("[rank=chief]", "-1"), ("[armed=true]", "-2")]);
    assert!(
        read(&text, both)
            .unwrap_err()
            .contains("select the same thing")
    );
}

#[test]
fn a_jump_finds_its_landing_by_name_selector_or_field() {
    let text = corridor(
        7,
        &[
            thing("Gate", 1, &[("goal", "6")]),
            thing("wall", 2, &[]),
            thing("Pad", 3, &[("color", "red")]),
            thing("Orc", 4, &[]),
            thing("Pad", 5, &[("color", "blue")]),
        ],
    );
    let jumping = |jump| legend(&[("Gate", jump), ("Pad", "floor"), ("Orc", "-5")]);
    assert_eq!(outcome(&text, jumping("to Pad")), "1");
    assert_eq!(outcome(&text, jumping("to Pad[color=red]")), "6");
    assert_eq!(outcome(&text, jumping("to [color=blue]")), "1");
    assert_eq!(outcome(&text, jumping("to [goal]")), "1");
    assert_eq!(outcome(&text, jumping("to [gaol]")), "no-landing");

    let to_nameless = [
        thing("", 1, &[("minhp", "to [goal]"), ("goal", "4")]),
        thing("wall", 2, &[]),
        thing("", 3, &[]),
    ];
    assert_eq!(outcome(&corridor(5, &to_nameless), Rules::new()), "1");
}

#[test]
fn the_property_holds_any_meaning() {
    let with = |name, meaning| {
        corridor(
            4,
            &[
                thing("", 1, &[("minhp", "-3, +key")]),
                thing(name, 3, &[("minhp", meaning)]),
            ],
        )
    };
    assert_eq!(outcome(&with("Door", "-key"), Rules::new()), "4");
    assert_eq!(
        outcome(&with("exit", "exit, needs 2 key"), Rules::new()),
        "walled-off"
    );
    assert_eq!(outcome(&with("exit", "-1"), Rules::new()), "5");
    assert!(
        read(&with("Door", "lokced"), Rules::new())
            .unwrap_err()
            .contains("lokced")
    );
}

#[test]
fn what_covers_hides_only_lower_layers() {
    let below = layer("ground", "1,2,0,3,1");
    let bridge = r#"<object name="bridge" x="10" width="30" height="10"/>"#;
    let on_it = objects(&(thing("troll", 1, &[]) + bridge));
    let rules = || {
        legend(&[
            ("ground", "floor"),
            ("bridge", "covers"),
            ("orc", "-1"),
            ("troll", "-10"),
        ])
    };
    assert_eq!(
        outcome(&bare_map(1, 5, &(below.clone() + &on_it)), rules()),
        "11"
    );
    let under_it = bare_map(1, 5, &(objects(bridge) + &below));
    assert_eq!(outcome(&under_it, rules()), "walled-off");
}

#[test]
fn blank_takes_any_meaning_in_a_map_and_a_table() {
    let rules = read_rules(&Input::from_bytes("rules", "blank = '-2, +coin'")).unwrap();
    let gaps = bare_map(1, 4, &layer("floor", "1,0,0,1"));
    assert_eq!(outcome(&gaps, rules.clone()), "5");
    assert_eq!(outcome("0,,,0", rules.clone()), "5");
    assert_eq!(outcome(&bare_map(1, 2, ""), rules.clone()), "5");

    let stored = read_rules(&Input::from_bytes("rules", "[legend]\nblank = 'floor'")).unwrap();
    assert_eq!(
        stored,
        Rules::new().legend("blank", Clauses::from(Meaning::Floor))
    );
}

#[test]
fn what_cannot_be_honoured_is_refused_until_the_legend_settles_it() {
    let solid = r#"<layer name="floor"><properties><property name="isSolid" value="true"/></properties><data encoding="csv">0,0,0,0,1,0</data></layer>"#;
    let in_the_wall = objects(r#"<object name="orc" x="15" y="15"/>"#);
    let cases = [
        (
            solid.to_owned(),
            "unknown-symbol",
            ("[isSolid=true]", "wall"),
        ),
        (
            layer("floor", "0,0,0,0,10,0"),
            "missing-tile",
            ("t:9", "wall"),
        ),
        (
            layer("a", "0,0,0,0,2,0") + &in_the_wall,
            "inside-wall",
            ("orc", "-1, covers"),
        ),
        (
            layer("a", "0,0,0,0,2,0") + &layer("b", "0,0,0,3,3,0"),
            "inside-wall",
            ("orc", "floor"),
        ),
    ];
    for (inside, kind, entry) in cases {
        let text = map(2, 3, &inside);
        assert_eq!(outcome(&text, legend(&[("orc", "-1")])), kind);
        assert_eq!(outcome(&text, legend(&[("orc", "-1"), entry])), "1");
    }
    let ground_under_a_wall = map(2, 3, &layer("a", "0,0,0,0,2,0"));
    assert_eq!(
        outcome(&ground_under_a_wall, legend(&[("floor", "-1")])),
        "5"
    );
}

#[test]
fn a_property_that_blocks_is_refused_however_a_game_spells_it() {
    let outcome_with = |spelling: &str, rules| {
        let property = spelling.split_once('=').unwrap();
        outcome(&corridor(3, &[thing("floor", 1, &[property])]), rules)
    };
    let blocking = "ge_collide=true blocksMovement=1 HAS-COLLISION=yes canWalk=false \
                    not_walkable=true collision=full type=solid";
    for spelling in blocking.split(' ') {
        assert_eq!(
            outcome_with(spelling, Rules::new()),
            "unknown-symbol",
            "{spelling}"
        );
        let as_wall = legend(&[(&format!("[{spelling}]"), "wall")]);
        assert_eq!(outcome_with(spelling, as_wall), "walled-off", "{spelling}");
    }
    let harmless = "solid=false collision=none canWalk=true colour=red 墙=true";
    for spelling in harmless.split(' ') {
        assert_eq!(outcome_with(spelling, Rules::new()), "1", "{spelling}");
    }
}

#[test]
fn an_old_tileset_has_as_many_tiles_as_fit_its_image() {
    // Three columns and two rows fit: a fourth column would end at 49 pixels.
    let xml = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilewidth="10" tileheight="10" margin="3" spacing="2"><image width="48" height="25"/></tileset>
        <layer name="floor"><data encoding="csv">GID</data></layer></map>"#;
    let json = r#"{"orientation":"orthogonal","width":1,"height":1,"tilewidth":10,"tileheight":10,
        "tilesets":[{"firstgid":1,"tilewidth":10,"tileheight":10,"margin":3,"spacing":2,"imagewidth":48,"imageheight":25}],
        "layers":[{"type":"tilelayer","name":"floor","data":[GID]}]}"#;
    for text in [xml, json] {
        let outcome_of = |gid| outcome(&text.replace("GID", gid), Rules::new());
        assert_eq!(outcome_of("6"), "1");
        assert_eq!(outcome_of("7"), "missing-tile");
    }
}

#[test]
fn a_layer_has_the_class_of_its_group() {
    let grouped = format!(
        r#"<group class="wall">{}</group>"#,
        objects(&thing("", 1, &[]))
    );
    assert_eq!(rooms(&map(1, 3, &grouped)), ".#.");
}

#[test]
fn json_from_before_tiled_1_2_has_objects_for_lists() {
    let text = r#"{"orientation":"orthogonal","width":3,"height":1,"tilewidth":8,"tileheight":8,"properties":{},
        "tilesets":[{"firstgid":1,"tiles":{"1":{"type":"orc"}},"tileproperties":{"2":{"minhp":-4}}}],
        "layers":[{"type":"tilelayer","name":"floor","data":[1,2,3]},
            {"type":"objectgroup","objects":[{"x":1,"y":1,"properties":{"minhp":"-3"}}]}]}"#;
    assert_eq!(rooms(text), "314");
}

#[test]
fn a_plain_tile_is_floor_only_if_it_is_the_one_plain_kind() {
    let painted = |tiles| bare_map(1, 3, &layer("ground", tiles));
    assert_eq!(outcome(&painted("1,1,1"), Rules::new()), "1");
    assert_eq!(outcome(&painted("1,4,1"), Rules::new()), "unknown-symbol");
    assert_eq!(
        outcome(
            &painted("1,4,1"),
            legend(&[("t:0", "floor"), ("t:3", "-2")])
        ),
        "3"
    );
}

#[test]
fn floor_on_a_layer_hides_no_class_but_the_others_do() {
    let text = bare_map(1, 3, &layer("Floor", "1,3,1"));
    assert_eq!(outcome(&text, Rules::new()), "unknown-symbol");
    assert_eq!(
        outcome(&text, legend(&[("Floor", "floor")])),
        "unknown-symbol"
    );
    assert_eq!(outcome(&text, legend(&[("orc", "-4")])), "5");
    assert_eq!(outcome(&text, Rules::new().others(Meaning::Floor)), "1");
}

#[test]
fn a_property_counts_only_on_a_tile_or_an_object() {
    let property = r#"<properties><property name="MinHP" value="-5"/></properties>"#;
    assert_eq!(
        outcome(&map(1, 3, property), Rules::new()),
        "misplaced-property"
    );
    assert_eq!(
        outcome(&map(1, 3, &objects(property)), Rules::new()),
        "misplaced-property"
    );
    for spelling in ["minhp-repeat", "minhp_repeat"] {
        let lava = thing("", 1, &[("minhp", "-5"), (spelling, "true")]);
        let text = corridor(3, &[lava.replace(r#"width="10""#, r#"width="20""#)]);
        assert_eq!(outcome(&text, Rules::new()), "11");
    }
}

#[test]
fn too_many_inherited_properties_are_refused_before_they_are_copied() {
    let properties = (0..5000).map(|at| format!(r#"<property name="p{at}" value="1"/>"#));
    let tileset = format!(
        r#"<tileset firstgid="10"><tile id="0" type="orc"><properties>{}</properties></tile></tileset>"#,
        String::from_iter(properties)
    );
    let own = |at| format!(r#"<object gid="10" name="o{at}" x="0" y="10"/>"#);
    let text = map(
        1,
        3,
        &(tileset + &objects(&String::from_iter((0..5000).map(own)))),
    );
    assert_eq!(
        outcome(&text, legend(&[("orc", "-1")])),
        "too-many-properties"
    );
}

#[test]
fn a_map_s_other_files_may_come_from_anywhere() {
    #[derive(Debug)]
    struct InMemory;

    impl Files for InMemory {
        fn open(&self, path: &Path) -> Option<Result<Input, ReadError>> {
            let tileset = r#"<tileset name="more"><tile id="0" type="wall"/></tileset>"#;
            (path == "levels/more.tsx").then(|| Ok(Input::from_bytes("more.tsx", tileset)))
        }

        fn nearest(&self, _: &Path, _: &str) -> Vec<PathBuf> {
            Vec::new()
        }
    }

    let tileset = r#"<tileset firstgid="10" source="more.tsx"/>"#.to_owned();
    let text = map(1, 3, &(tileset + &layer("top", "0,10,0")));
    let input = Input::from_bytes("levels/a.tmx", text).among(Arc::new(InMemory));
    let reading = Reader::new().check_places(false).read(&input).unwrap();
    assert!(reading.levels()[0].is_wall((0, 1)));
}
