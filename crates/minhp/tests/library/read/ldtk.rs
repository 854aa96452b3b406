//! LDtk projects. The oracle is the same level as a map in text.

use fastrand::Rng;
use minhp::read::{Format, Input, Reader, Reading};
use minhp::{Clauses, Meaning, Rules, Solver};
use serde_json::{Value, json};

const SIDE: usize = 16;

fn rules() -> Rules {
    let clauses = |text: &str| text.parse::<Clauses>().unwrap();
    Rules::new()
        .step_cost(1)
        .legend("S", Meaning::Start)
        .legend("E", Meaning::Exit)
        .legend("~", Meaning::Repeat(-2))
        .legend("M", -10)
        .legend("k", clauses("+key"))
        .legend("D", clauses("-key"))
        .legend("T", clauses("to [target]"))
}

fn alone() -> Reader {
    Reader::new().rules(rules())
}

fn joined() -> Reader {
    alone().world(true)
}

fn layer(name: &str, kind: &str, side: usize) -> Value {
    json!({"__identifier": name, "__type": kind, "__gridSize": side, "__cWid": 0, "__cHei": 0})
}

/// `#`, `~` and `?` are the values 1, 2 and 3.
fn int_grid(side: usize, rows: &[&str]) -> Value {
    let value = |symbol| "#~?".find(symbol).map_or(0, |index| index + 1);
    let mut layer = layer("Ground", "IntGrid", side);
    layer["__cWid"] = rows[0].len().into();
    layer["__cHei"] = rows.len().into();
    layer["intGridCsv"] = rows.concat().chars().map(value).collect();
    layer
}

/// Each letter is an entity. The layers are the entities and then the IntGrid.
fn level(name: &str, (top, left): (i64, i64), rows: &[&str]) -> Value {
    let mut entities = Vec::new();
    for (row, symbols) in rows.iter().enumerate() {
        for (col, symbol) in symbols.char_indices() {
            if symbol.is_alphabetic() {
                entities.push(json!({
                    "__identifier": symbol, "iid": format!("{name} {row} {col}"), "__pivot": [0.5, 1],
                    "px": [col * SIDE + SIDE / 2, (row + 1) * SIDE], "width": SIDE, "height": SIDE,
                }));
            }
        }
    }
    let mut upper = layer("Entities", "Entities", SIDE);
    upper["entityInstances"] = entities.into();
    json!({
        "identifier": name, "worldX": left * SIDE as i64, "worldY": top * SIDE as i64,
        "pxWid": rows[0].len() * SIDE, "pxHei": rows.len() * SIDE,
        "layerInstances": [upper, int_grid(SIDE, rows)],
    })
}

fn entity(level: &mut Value, index: usize) -> &mut Value {
    &mut level["layerInstances"][0]["entityInstances"][index]
}

fn set_field(owner: &mut Value, name: &str, value: Value) {
    owner["fieldInstances"] = json!([{"__identifier": name, "__value": value}]);
}

fn add_layer(level: &mut Value, layer: Value) {
    level["layerInstances"].as_array_mut().unwrap().push(layer);
}

fn project(layout: &str, levels: &[Value]) -> Value {
    let values = json!([
        {"value": 2, "identifier": "~"}, {"value": 1, "identifier": "wall"}, {"value": 3, "identifier": null},
    ]);
    json!({
        "defs": {"layers": [{"identifier": "Ground", "intGridValues": values}]},
        "worldLayout": layout, "levels": levels,
    })
}

fn free(levels: &[Value]) -> Value {
    project("Free", levels)
}

fn read(reader: &Reader, project: &Value) -> Reading {
    let input = Input::from_bytes("in", project.to_string());
    reader
        .read(&input)
        .unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_refused(reader: &Reader, project: &Value, words: &str) {
    let input = Input::from_bytes("in", project.to_string());
    let error = reader.read(&input).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

fn answers(reading: &Reading) -> Vec<Option<i64>> {
    let solve = |level| Solver::new().solve(level).unwrap().min_health();
    reading.levels().iter().map(solve).collect()
}

fn names(reading: &Reading) -> Vec<&str> {
    reading
        .levels()
        .iter()
        .flat_map(|level| level.name())
        .collect()
}

#[track_caller]
fn assert_like(reader: &Reader, project: &Value, map: &str) {
    let as_text = alone().format(Format::Map);
    let expected = as_text.read(&Input::from_bytes("map", map)).unwrap();
    assert_eq!(answers(&read(reader, project)), answers(&expected), "{map}");
}

#[test]
fn a_map_that_is_cut_into_levels_joins_up_again() {
    const SIZE: usize = 6;
    let mut rng = Rng::with_seed(1);
    for _ in 0..50 {
        let mut rooms: Vec<u8> = (0..SIZE * SIZE)
            .map(|_| rng.choice(*b"......##~~MkD").unwrap())
            .collect();
        rooms[..2].copy_from_slice(b"SE");
        rng.shuffle(&mut rooms);
        let rows: Vec<&str> = rooms.chunks(SIZE).flat_map(str::from_utf8).collect();
        let cut = rng.usize(1..SIZE);
        let (upper, lower) = rows.split_at(cut);
        let (left, right): (Vec<_>, Vec<_>) = rows.iter().map(|row| row.split_at(cut)).unzip();
        let beyond = cut as i64 - 3;
        let cases = [
            (
                "LinearVertical",
                [level("A", (-1, -1), upper), level("B", (-1, -1), lower)],
            ),
            (
                "LinearHorizontal",
                [level("A", (-1, -1), &left), level("B", (-1, -1), &right)],
            ),
            (
                "GridVania",
                [level("B", (beyond, 2), lower), level("A", (-3, 2), upper)],
            ),
            (
                "Free",
                [level("B", (2, beyond), &right), level("A", (2, -3), &left)],
            ),
        ];
        for (layout, levels) in cases {
            assert_like(&joined(), &project(layout, &levels), &rows.join("\n"));
        }
    }
}

#[test]
fn places_in_no_level_are_wall() {
    let levels = [
        level("A", (0, 0), &["S"]),
        level("B", (0, 2), &["E"]),
        level("C", (1, 0), &[".M."]),
    ];
    assert_like(&joined(), &free(&levels), "S#E\n.M.");
}

#[test]
fn each_level_is_a_grid_with_a_name() {
    let both = free(&[level("A", (0, 0), &["SME#"]), level("B", (0, 4), &["S~E#"])]);
    let reading = read(&alone(), &both);
    assert_eq!(names(&reading), ["A", "B"]);
    assert_eq!(answers(&reading), [Some(13), Some(5)]);
    let capped = reading.levels()[1].with_rules(&Rules::new().cap(9));
    assert_eq!(capped.unwrap().into_owned().name(), Some("B"));

    assert_eq!(names(&read(&alone().level("B"), &both)), ["B"]);
    assert_refused(&alone().level("C"), &both, r#"one of "A", "B""#);
}

#[test]
fn a_level_that_needs_its_neighbour_points_to_the_world() {
    let halves = free(&[level("A", (0, 0), &["#S"]), level("B", (0, 2), &["E#"])]);
    assert_refused(&alone(), &halves, r#"level "A": "#);
    assert_refused(&alone(), &halves, "--world");
}

#[test]
fn each_depth_of_each_world_is_a_grid() {
    let mut cellar = level("Cellar", (0, 0), &["S~E"]);
    cellar["worldDepth"] = (-1).into();
    let mut worlds = free(&[]);
    worlds["worldLayout"] = Value::Null;
    worlds["worlds"] = json!([
        {"identifier": "Old", "worldLayout": "Free", "levels": [level("A", (0, 0), &["SME"]), cellar]},
        {"identifier": "New", "worldLayout": "LinearVertical", "levels": [level("A", (0, 0), &["SE"])]},
    ]);
    let reading = read(&joined(), &worlds);
    assert_eq!(names(&reading), ["Old@-1", "Old@0", "New"]);
    assert_eq!(answers(&reading), [Some(5), Some(13), Some(2)]);
    assert_eq!(
        names(&read(&alone(), &worlds)),
        ["Old/A", "Old/Cellar", "New/A"]
    );
    for (asked, given) in [("Cellar", "Old@-1"), ("Old/A", "Old@0"), ("New", "New")] {
        assert_eq!(names(&read(&joined().level(asked), &worlds)), [given]);
    }
    assert_refused(&alone().level("A"), &worlds, r#"one of "Old/A", "New/A""#);
}

#[test]
fn levels_that_overlap_are_refused_and_those_out_of_line_go_to_the_nearest_room() {
    let mut levels = [level("A", (0, 0), &["#S."]), level("B", (0, 2), &["ME"])];
    assert_refused(&joined(), &free(&levels), r#""B" overlaps"#);
    levels[1]["worldX"] = (3 * SIDE).into();
    levels[1]["worldY"] = 3.into();
    assert_like(&joined(), &free(&levels), "#S.ME");
}

#[test]
fn a_reference_leads_to_another_level() {
    let mut near = level("A", (0, 0), &["ST#"]);
    set_field(
        entity(&mut near, 1),
        "target",
        json!({"entityIid": "B 0 0"}),
    );
    let apart = free(&[near, level("B", (5, 5), &["M.E"])]);
    assert_eq!(answers(&read(&joined(), &apart)), [Some(14)]);

    assert_refused(&alone().level("A").check_places(false), &apart, "--world");
}

#[test]
fn fields_and_tags_give_meanings() {
    let mut hall = level("A", (0, 0), &["SXXXXE#"]);
    set_field(entity(&mut hall, 1), "minhp", "-100".into());
    set_field(entity(&mut hall, 2), "kinds", json!(["ice", null, "fire"]));
    set_field(entity(&mut hall, 3), "minhp", Value::Null);
    entity(&mut hall, 3)["__tags"] = json!(["enemy"]);
    set_field(entity(&mut hall, 4), "minhp", (-4000).into());
    let legend = rules()
        .legend("X[kinds=fire]", -20)
        .legend("[tag=enemy]", -300);
    let reading = read(&Reader::new().rules(legend), &free(&[hall.clone()]));
    assert_eq!(answers(&reading), [Some(4426)]);

    set_field(&mut hall, "minhp", (-1).into());
    let reader = Reader::new().rules(rules().others(0));
    assert_refused(&reader, &free(&[hall]), "only an entity may");
}

#[test]
fn a_value_with_no_identifier_needs_a_meaning() {
    let hall = free(&[level("A", (0, 0), &["S?~E#"])]);
    assert_refused(&alone(), &hall, r#""Ground:3" has no meaning"#);
    assert_like(
        &Reader::new().rules(rules().legend("Ground:3", -10)),
        &hall,
        "SM~E",
    );
}

#[test]
fn an_entity_lies_where_its_pivot_and_size_put_it() {
    // It grows up from its feet, and is one thing.
    let mut hall = level("A", (0, 0), &["S..E", "#M.#"]);
    entity(&mut hall, 2)["height"] = (2 * SIDE).into();
    assert_like(&alone(), &free(&[hall]), "SM.E");
}

#[test]
fn layers_are_moved_by_their_offsets() {
    let mut hall = level("A", (0, 0), &["S~.E", "#..#"]);
    hall["layerInstances"][0]["__pxTotalOffsetY"] = SIDE.into();
    hall["layerInstances"][1] = int_grid(SIDE, &["##..", "~..."]);
    hall["layerInstances"][1]["__pxTotalOffsetX"] = SIDE.into();
    assert_like(&alone(), &free(&[hall]), ".##.\nS~.E");
}

#[test]
fn the_finest_painted_layer_sets_the_size_of_a_room() {
    let mut hall = level("A", (0, 0), &["S...E#", "......"]);
    add_layer(&mut hall, int_grid(2 * SIDE, &[".~."]));
    add_layer(&mut hall, int_grid(SIDE / 2, &["............"; 4]));
    hall["layerInstances"][0]["__gridSize"] = 1.into();
    let hall = free(&[hall]);
    assert_like(&alone(), &hall, "S.~~E#\n..~~..");
}

#[test]
fn art_needs_a_meaning_and_counts_once_a_cell() {
    for (kind, key, side) in [
        ("Tiles", "gridTiles", SIDE),
        ("AutoLayer", "autoLayerTiles", SIDE),
    ] {
        let mut art = layer("Fire", kind, side);
        art[key] = json!([{"px": [16, 0]}, {"px": [22, -2]}, {"px": [32, 0]}]);
        let mut hall = level("A", (0, 0), &["S...E#"]);
        add_layer(&mut hall, art);
        let hall = free(&[hall]);
        assert_refused(&alone(), &hall, r#""Fire" has no meaning"#);
        assert_like(
            &Reader::new().rules(rules().legend("Fire", -10)),
            &hall,
            "SMM.E",
        );
    }
}

#[test]
fn levels_are_read_from_their_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, value: &Value| {
        std::fs::write(folder.path().join(name), value.to_string()).unwrap();
    };
    let open = |name: &str| alone().read(&Input::open(folder.path().join(name)).unwrap());
    let kind = |name: &str| open(name).unwrap_err().message().kind().to_owned();
    let stored = level("A", (0, 0), &["SME#"]);
    let mut entry = stored.clone();
    entry["layerInstances"] = Value::Null;
    entry["externalRelPath"] = "A.ldtkl".into();
    save("game.ldtk", &free(&[entry]));
    assert_eq!(kind("game.ldtk"), "missing-file");

    save("A.ldtkl", &stored);
    assert_eq!(answers(&open("game.ldtk").unwrap()), [Some(13)]);
    assert_eq!(kind("A.ldtkl"), "level-file-alone");

    save("A.ldtkl", &level("A", (0, 0), &["SE"]));
    let error = open("game.ldtk").unwrap_err().to_string();
    assert!(error.contains("as the project describes it"), "{error}");
}

#[test]
fn damaged_and_huge_projects_are_refused() {
    let cases = [
        ("/pxWid", json!(u32::MAX), "over the limit"),
        ("/pxWid", json!(-1), "save it again from LDtk"),
        ("/layerInstances", Value::Null, "no layers"),
        (
            "/layerInstances/1/__gridSize",
            json!(0),
            "save it again from LDtk",
        ),
        ("/layerInstances/1/__type", json!("Voxels"), "Voxels"),
        ("/layerInstances/1/intGridCsv", json!([]), "2 x 1 values"),
    ];
    for (path, value, words) in cases {
        let mut hall = level("A", (0, 0), &["SE"]);
        *hall.pointer_mut(path).unwrap() = value;
        assert_refused(&alone(), &free(&[hall]), words);
    }
    let far = [
        level("A", (0, 0), &["S"]),
        level("B", (99_999, 99_999), &["E"]),
    ];
    assert_refused(&joined(), &free(&far), "over the limit");

    let mut wide = level("A", (0, 0), &["SE"]);
    wide["pxWid"] = (SIDE << 25).into();
    assert_refused(
        &alone(),
        &free(&vec![wide; 3]),
        "the project's grids are over",
    );
}
