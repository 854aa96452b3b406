use fastrand::Rng;
use minhp::draw::{Language, Scene};
use minhp::read::{Input, Reader};
use minhp::{Grid, Level, Meaning, Moves, Place, Rules, Solver};
use unicode_width::UnicodeWidthStr;

use crate::brute::Game;

#[test]
fn the_reach_shown_is_what_brute_force_reaches() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..3000 {
        let game = Game::random(&mut rng);
        let health = rng.i64(1..=game.cap.unwrap_or(12));
        if game.survives(game.start, health) || !game.has_way_out() {
            continue;
        }
        let text = Scene::new(&game.level(), &Solver::new().health(health))
            .unwrap()
            .text(500);
        let lines = text
            .lines()
            .skip(1)
            .filter(|line| !line.trim().is_empty())
            .take(game.rooms.len());
        let alive = game.reach(game.start, health, false);
        for (row, line) in lines.enumerate() {
            for (col, room) in line
                .split_whitespace()
                .take(game.rooms[0].len())
                .enumerate()
            {
                let is_shown_alive = !room.contains(['×', '·', '#']);
                assert_eq!(
                    is_shown_alive,
                    alive.contains(&Place::new(row, col)),
                    "{game:?}\n{text}"
                );
            }
        }
    }
}

#[test]
fn any_scene_fits_any_width_and_is_well_formed() {
    let mut rng = Rng::with_seed(6);
    for round in 0..150 {
        let [rows, cols] =
            [0; 2].map(|_| [1, 2, 7, 41, 260][rng.usize(..if round % 10 == 0 { 5 } else { 4 })]);
        let low = [-9, -1000, i32::MIN][rng.usize(..3)];
        let grid = Grid::new(
            rows,
            cols,
            (0..rows * cols).map(|_| rng.i32(low..=3)).collect(),
        )
        .unwrap();
        let rules = [
            Rules::new(),
            Rules::new().moves(Moves::Eight),
            Rules::new().cap(20),
        ];
        let level = Level::new(grid, &rules[round % 3]).unwrap();
        let solver = Solver::new()
            .budget(10_000)
            .health(rng.bool().then_some(15));
        let language = [Language::English, Language::Chinese][round % 2];
        let (scene, width) = (
            Scene::new(&level, &solver).unwrap().language(language),
            rng.usize(30..200),
        );
        let text = scene.text(width);
        assert!(
            text.lines().all(|line| line.width() <= width),
            "{width}\n{text}"
        );
        assert!(!text.contains('\u{1b}'));
        roxmltree::Document::parse(&scene.svg()).unwrap();
        if round % 10 == 0 {
            png::Decoder::new(std::io::Cursor::new(scene.png()))
                .read_info()
                .unwrap();
        }
    }
}

#[test]
fn a_users_text_stays_text() {
    let rules = Rules::new()
        .legend("<script>", -3)
        .legend("]]>&\u{1b}[2J\u{ffff}", 2);
    let input = Input::from_bytes("grid", "0,<script>,1\n-9,]]>&\u{1b}[2J\u{ffff},0\n");
    let level = Reader::new()
        .rules(rules)
        .read(&input)
        .unwrap()
        .into_levels()
        .remove(0);
    let scene = Scene::new(&level, &Solver::new())
        .unwrap()
        .title("\"><script>\u{7}.csv");
    let svg = scene.svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        !document
            .descendants()
            .any(|node| node.has_tag_name("script"))
    );
    assert!(
        document
            .descendants()
            .any(|node| node.text() == Some("<script>"))
    );
    assert!(!scene.text(200).contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_wall_never_looks_like_a_value() {
    let level = Level::new(
        Grid::from_rows(&[[0, 77], [0, 0]]).unwrap(),
        &Rules::new().legend("77", Meaning::Wall),
    );
    let text = Scene::new(&level.unwrap(), &Solver::new())
        .unwrap()
        .text(80);
    assert!(text.contains('#') && !text.contains("77"), "{text}");
}
