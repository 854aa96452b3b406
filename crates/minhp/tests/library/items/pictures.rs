//! Pictures of levels with items, locks, jumps and large objects.

use fastrand::Rng;
use minhp::draw::{Language, Scene};
use minhp::read::{Input, Reader};
use minhp::{Clauses, Level, Moves, Rules, Solver};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::quest::{Quest, Sort};
use super::random::lawful_quests;
use crate::draw::rooms_shown_alive;

fn without_locks(quest: &Quest) -> Quest {
    let opened = |sort: &Sort| Sort {
        jumps_to: sort.jumps_to,
        ..Sort::default()
    };
    Quest {
        sorts: quest.sorts.iter().map(opened).collect(),
        ..quest.clone()
    }
}

#[test]
fn the_reach_shown_is_what_brute_force_reaches() {
    let mut rng = Rng::with_seed(30);
    let mut dying = 0;
    let mut locked_out = 0;
    for quest in lawful_quests(31, 1500) {
        let health = rng.i64(1..=quest.cap.unwrap_or(8));
        let scene = Scene::new(&quest.level(), &Solver::new().health(health)).unwrap();
        let text = scene.text(500);
        let has_way_out = quest.gets_out(quest.start, None);
        let reached = quest.reach(quest.start, has_way_out.then_some(health));
        assert_eq!(
            rooms_shown_alive(&text),
            reached.into_iter().collect(),
            "{quest:?}\n{text}"
        );

        let wants_items = text.contains("for want of items");
        let is_locked_out = !has_way_out && without_locks(&quest).gets_out(quest.start, None);
        // Even an open lock bars a diagonal move past its corner.
        let may_cut_corners = quest.moves == Moves::Eight && !wants_items;
        assert!(wants_items == is_locked_out || may_cut_corners, "{quest:?}");
        locked_out += usize::from(wants_items);
        dying += usize::from(text.contains("dies here"));
    }
    assert!(dying > 100 && locked_out > 50, "{dying} {locked_out}");
}

#[test]
fn any_scene_fits_any_width_and_tells_each_event() {
    let mut rng = Rng::with_seed(32);
    for (round, quest) in lawful_quests(33, 200).enumerate() {
        let language = [Language::English, Language::Chinese][round % 2];
        let scene = Scene::new(&quest.level(), &Solver::new())
            .unwrap()
            .language(language);
        let width = rng.usize(20..60);
        let text = scene.text(width);
        assert!(
            text.lines().all(|line| line.width() <= width),
            "{width}\n{text}"
        );

        let svg = scene.svg();
        roxmltree::Document::parse(&svg).unwrap();
        assert!(!svg.contains("NaN"), "{quest:?}");
        let events = scene
            .solution()
            .route()
            .map_or(0, |route| route.events().len());
        for number in 1..=events {
            assert!(text.contains(&format!("\n{number}. ")), "{text}");
            assert!(svg.contains(&format!(">{number}. ")), "{svg}");
        }
    }
}

fn read(text: &str, legend: &[(&str, &str)]) -> Level<'static> {
    let add = |rules: Rules, &(symbol, meaning): &(&str, &str)| {
        rules.legend(symbol, meaning.parse::<Clauses>().unwrap())
    };
    let reader = Reader::new().rules(legend.iter().fold(Rules::new(), add));
    let reading = reader.read(&Input::from_bytes("level", text));
    reading.unwrap().into_levels().remove(0)
}

fn scene(text: &str, legend: &[(&str, &str)]) -> Scene {
    Scene::new(&read(text, legend), &Solver::new()).unwrap()
}

#[test]
fn only_a_level_that_wants_items_says_so() {
    let wants_items = |map| {
        scene(map, &[("k", "+key"), ("D", "-key")])
            .text(80)
            .contains("items")
    };
    assert!(wants_items("SkDDE"));
    assert!(!wants_items("SkDD#E"));
}

#[test]
fn a_jump_is_not_a_walk_even_to_the_next_room() {
    for map in ["ST#TE", "STTE"] {
        let text = scene(map, &[("T", "to T")]).text(80);
        assert!(text.contains("T»") && text.contains("T→E"), "{text}");
    }
}

#[test]
fn an_object_has_one_mark_and_keeps_its_name() {
    let object = |name: &str, col: u32, side: u32| json!({"name": name, "x": 16 * col, "y": 0, "width": 16 * side, "height": 16 * side});
    let objects = [
        object("Hero", 0, 1),
        object("Big boss", 1, 2),
        object("Bat", 3, 2),
        object("Home", 5, 1),
    ];
    let map = json!({
        "orientation": "orthogonal", "width": 6, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "plain", "tilecount": 1}],
        "layers": [
            {"type": "tilelayer", "name": "floor", "width": 6, "height": 2, "data": vec![1; 12]},
            {"type": "objectgroup", "name": "things", "objects": objects},
        ],
    });
    let legend = [
        ("Hero", "start"),
        ("Big boss", "-40"),
        ("Bat", "-1:repeat"),
        ("Home", "exit"),
    ];
    let text = scene(&map.to_string(), &legend).text(200);
    for part in [
        "B Big boss: -40 once",
        "b Bat: -1 each time",
        "1│. ╚═╝ ╚═╝ .",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn empty_margins_are_left_out_and_the_numbers_stay() {
    let wall = "########\n".repeat(3);
    let text = scene(&format!("{wall}####SE##\n{wall}"), &[]).text(80);
    assert!(
        text.contains("\n  3 4 5 6") && text.contains("\n3│##S!E ##"),
        "{text}"
    );
    assert!(!text.contains("1│") && !text.contains("5│"), "{text}");
}

#[test]
fn bare_floor_is_a_margin_unless_a_health_may_run_out_on_it() {
    let level = read("SE......\n........\n........\n", &[]);
    let shows_last_row = |solver| Scene::new(&level, &solver).unwrap().text(80).contains("2│");
    assert!(!shows_last_row(Solver::new()));
    assert!(shows_last_row(Solver::new().health(1)));
}

#[test]
fn a_map_as_wide_as_the_terminal_is_drawn_room_for_room() {
    let map = format!("S{}M{}E", "#".repeat(38), "#".repeat(39));
    let text = scene(&map, &[("M", "-1")]).text(80);
    assert!(text.lines().any(|line| line == map), "{text}");
}

#[test]
fn the_ring_of_the_chart_is_on_the_start_if_that_is_the_tightest_room() {
    for map in ["S..E", "SP.E"] {
        let svg = scene(map, &[("P", "5")]).svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let last_x = |is_wanted: fn(&roxmltree::Node<'_, '_>) -> bool| -> f64 {
            let node = document.descendants().rfind(is_wanted).unwrap();
            node.attribute("x").unwrap().parse().unwrap()
        };
        let ring = last_x(|node| node.has_tag_name("rect"));
        let caption = last_x(|node| node.has_tag_name("text") && node.text() == Some("start"));
        assert!((ring - caption).abs() < 10.0, "{svg}");
    }
}
