use std::collections::HashSet;

use fastrand::Rng;
use minhp::draw::{Language, Scene};
use minhp::read::{Input, Reader};
use minhp::{Error, Grid, Level, Meaning, Moves, Place, Rules, Solver};
use unicode_width::UnicodeWidthStr;

use crate::brute::Game;

/// A line of rooms, or of the links between them, has one of these.
const ROOM_MARKS: [char; 19] = [
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '░', '▒', '▓', '+', '·', '×', '!', '→', '↓',
];

/// The rooms that the first panel of a picture does not mark as walls, deaths or out of reach. They
/// are found by the numbers along its sides.
pub fn rooms_shown_alive(text: &str) -> HashSet<Place> {
    let lines: Vec<&str> = text.lines().collect();
    let border = lines.iter().position(|line| line.contains('┌')).unwrap();
    let width = lines[border]
        .split_whitespace()
        .next()
        .unwrap()
        .chars()
        .count()
        - 1;
    let margin = lines[border].find('┌').unwrap() + 1;
    let numbers: String = lines[border - 1].chars().skip(margin).take(width).collect();
    // Two columns with numbers give the pitch, and with it the first column.
    let ticks: Vec<(usize, usize)> = numbers
        .split_inclusive(' ')
        .scan(0, |at, word| {
            Some((std::mem::replace(at, *at + word.len()), word))
        })
        .filter_map(|(at, word)| Some((at, word.trim().parse().ok()?)))
        .collect();
    let pitch = match ticks[..] {
        [(left, first), (right, second), ..] => (right - left) / (second - first),
        _ => width,
    };
    let first_col = ticks[0].1 - ticks[0].0 / pitch;

    let mut alive = HashSet::new();
    for (number, rooms) in lines[border + 1..]
        .iter()
        .map_while(|line| line.split_once('│'))
    {
        let Ok(row) = number.trim().parse() else {
            continue;
        };
        let rooms: Vec<char> = rooms.chars().take(width).collect();
        for (index, room) in rooms.chunks(pitch).enumerate() {
            if !room.iter().any(|sign| "×·#".contains(*sign)) {
                alive.insert(Place::new(row, first_col + index));
            }
        }
    }
    alive
}

#[test]
fn the_reach_shown_is_what_brute_force_reaches() {
    let mut rng = Rng::with_seed(5);
    let mut compared = 0;
    for _ in 0..3000 {
        let game = Game::random(&mut rng);
        let health = rng.i64(1..=game.cap.unwrap_or(12));
        if game.survives(game.start, health) || !game.has_way_out() {
            continue;
        }
        let text = Scene::new(&game.level(), &Solver::new().health(health))
            .unwrap()
            .text(500);
        let shown = rooms_shown_alive(&text);
        let reached = game.reach(game.start, health, false);
        assert_eq!(shown, reached.into_iter().collect(), "{game:?}\n{text}");
        compared += 1;
    }
    assert!(compared > 100, "{compared}");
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
        let scene = Scene::new(&level, &solver).unwrap().language(language);
        let width = rng.usize(30..200);
        let text = scene.text(width);
        assert!(
            text.lines().all(|line| line.width() <= width),
            "{width}\n{text}"
        );
        assert!(!text.contains('\u{1b}'));
        let room_lines = text
            .lines()
            .filter_map(|line| Some(line.split_once('│')?.1))
            .filter(|line| line.contains(ROOM_MARKS));
        assert!(room_lines.count() >= rows.min(7), "{text}");

        let svg = scene.svg();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let count = |tag| {
            svg.descendants()
                .filter(|node| node.has_tag_name(tag))
                .count()
        };
        let has_every_room = count("rect") > rows * cols && count("text") > rows * cols;
        assert!(has_every_room || count("image") == 1, "{rows} x {cols}");
        if round % 10 == 0 {
            let colours: HashSet<Colour> =
                Pixels::decode(&scene.png()).colours.into_iter().collect();
            assert!(colours.len() > 2, "{rows} x {cols}");
        }
    }
}

type Colour = [u8; 3];

struct Pixels {
    width: usize,
    colours: Vec<Colour>,
}

impl Pixels {
    fn decode(png: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(png))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgb);
        Self {
            width: frame.width as usize,
            colours: bytes.as_chunks().0.to_vec(),
        }
    }

    /// The colour at a point that is measured in rooms, in a picture that is `cols` rooms wide.
    fn at(&self, cols: usize, row: f64, col: f64) -> Colour {
        const MARGIN: usize = 16;
        let side = (self.width - 2 * MARGIN) as f64 / cols as f64;
        let x = MARGIN + (col * side) as usize;
        let y = MARGIN + (row * side) as usize;
        self.colours[y * self.width + x]
    }
}

fn is_dark(colour: Colour) -> bool {
    colour.iter().all(|&part| part < 128)
}

fn is_orange([red, green, blue]: Colour) -> bool {
    red > green && green > blue && red - blue > 60
}

fn is_blue([red, _, blue]: Colour) -> bool {
    blue.saturating_sub(red) > 60
}

fn is_crimson([red, green, _]: Colour) -> bool {
    red > 128 && green < 64
}

/// Its one best route goes right, down and right, and needs 4.
fn crypt() -> Level<'static> {
    let grid = Grid::from_rows(&[[0, -3, 77], [-9, 9, 0]]).unwrap();
    Level::new(
        grid,
        &Rules::new()
            .legend("77", Meaning::Wall)
            .moves(minhp::Moves::Four),
    )
    .unwrap()
}

#[test]
fn a_png_shows_the_rooms_and_the_route() {
    let pixels = Pixels::decode(&Scene::new(&crypt(), &Solver::new()).unwrap().png());
    let corner_of = |row: f64, col: f64| pixels.at(3, row + 0.9, col + 0.9);
    assert!(is_orange(corner_of(0.0, 1.0)) && is_orange(corner_of(1.0, 0.0)));
    assert!(is_blue(corner_of(1.0, 1.0)));
    assert!(is_dark(corner_of(0.0, 2.0)), "the wall");
    assert!(corner_of(0.0, 0.0).iter().all(|&part| part > 220), "floor");

    let is_crossed = |(row, col)| is_dark(pixels.at(3, row, col));
    assert_eq!(
        [(0.5, 1.0), (1.0, 1.5), (1.5, 2.0)].map(is_crossed),
        [true; 3]
    );
    assert_eq!([(1.0, 0.5), (1.5, 1.0)].map(is_crossed), [false; 2]);
}

#[test]
fn a_png_has_the_answer_and_the_key_below_its_rooms() {
    let below_the_rooms = |last_room: i32| {
        let level = Grid::from_rows(&[[0, 0, last_room]]).unwrap().into();
        let pixels = Pixels::decode(&Scene::new(&level, &Solver::new()).unwrap().png());
        pixels.colours[pixels.width * pixels.width / 3 + 16 * pixels.width..].to_vec()
    };
    assert_ne!(below_the_rooms(-3), below_the_rooms(-4), "the answer");
    assert!(
        below_the_rooms(-3).into_iter().any(is_orange),
        "harm is in the key"
    );
    assert!(!below_the_rooms(3).into_iter().any(is_orange));
}

#[test]
fn a_png_shows_where_too_little_health_dies() {
    let scene = Scene::new(&crypt(), &Solver::new().health(3)).unwrap();
    let pixels = Pixels::decode(&scene.png());
    assert!(is_crimson(pixels.at(3, 0.5, 1.5)) && is_crimson(pixels.at(3, 1.5, 0.5)));
    assert!(!is_blue(pixels.at(3, 1.9, 1.9)), "the potion is in fog");
    assert!(!is_dark(pixels.at(3, 0.5, 1.0)), "there is no route");
}

#[test]
fn a_solution_is_drawn_as_solving_would_draw_it() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..200 {
        let level = Game::random(&mut rng).level();
        let solver = Solver::new().route(true).health(rng.bool().then_some(1));
        let with_table = solver.clone().table(true).solve(&level);
        let solution = with_table.or_else(|_| solver.solve(&level)).unwrap();
        let scene = Scene::from_solution(&level, &solution, &solver).unwrap();
        assert_eq!(scene.solution(), &solution);
        assert_eq!(scene.svg(), Scene::new(&level, &solver).unwrap().svg());
    }
}

#[test]
fn drawing_a_solution_does_not_solve_again() {
    // Solving this would not give the answer of the other grid.
    let level = Grid::from_rows(&[[-1, -1]]).unwrap().into();
    let solver = Solver::new();
    let solution = solver.solve(&Grid::from_rows(&[[-40, -1]]).unwrap().into());
    let scene = Scene::from_solution(&level, &solution.unwrap(), &solver).unwrap();
    let text = scene.text(80);
    assert!(text.contains("at least 42 health"), "{text}");
    assert!(!text.contains("too long"), "no route was asked for: {text}");
}

#[test]
fn a_solution_that_does_not_fit_is_refused() {
    let other = Grid::from_rows(&[[0; 4]; 4]).unwrap().into();
    for solver in [Solver::new().route(true), Solver::new().table(true)] {
        let scene = Scene::from_solution(&crypt(), &solver.solve(&other).unwrap(), &solver);
        assert_eq!(scene.unwrap_err(), Error::OtherLevel);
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
            .any(|node| node.text() == Some("<script>: -3 once"))
    );
    assert!(!scene.text(200).contains(['\u{1b}', '\u{7}']));
}

#[test]
fn a_wall_never_looks_like_a_value() {
    let level = Level::new(
        Grid::from_rows(&[[0, 77], [0, 0]]).unwrap(),
        &Rules::new()
            .legend("77", Meaning::Wall)
            .moves(minhp::Moves::Four),
    );
    let text = Scene::new(&level.unwrap(), &Solver::new())
        .unwrap()
        .text(80);
    assert!(text.contains('#') && !text.contains("77"), "{text}");
}

#[test]
fn parts_show_every_room_of_a_level_that_is_not_fit_to_solve() {
    let input = Input::from_bytes("map", "#####\n#####\n##.E#");
    let reading = Reader::new().check_places(false).read(&input).unwrap();
    let level = &reading.levels()[0];
    let parts = minhp::draw::SvgParts::unsolved(level, Language::English, 400.0).unwrap();
    assert_eq!(((parts.size.1 - parts.corner.1) / parts.room.1) as usize, 3);
    assert!(roxmltree::Document::parse(&parts.map).is_ok() && parts.chart.is_none());

    let painted = level.with_room((2, 0), Meaning::Start).unwrap();
    assert_eq!(painted.to_text().unwrap(), "#####\n#####\nS#.E#\n");
}
