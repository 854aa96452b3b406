use fastrand::Rng;
use minhp::{Moves, Rules, Solver, Status};

use super::{layer, legend, map, objects, read, rooms};

fn assert_drawn(cases: &[(String, &str)]) {
    for (inside, expected) in cases {
        assert_eq!(rooms(&map(3, 4, inside)), *expected, "{inside}");
    }
}

fn object(name: &str, [x, y, width, height]: [i32; 4], rest: &str) -> String {
    objects(&format!(
        r#"<object name="{name}" x="{x}" y="{y}" width="{width}" height="{height}" {rest}</object>"#
    ))
}

fn through(name: &str, tag: &str, points: &str) -> String {
    object(name, [0; 4], &format!(r#"><{tag} points="{points}"/>"#))
}

#[test]
fn an_object_lies_in_the_rooms_whose_centres_it_contains() {
    assert_drawn(&[
        (object("orc", [10, 0, 20, 20], ">"), ".11. .11. ...."),
        (object("orc", [16, 16, 3, 3], ">"), ".... .1.. ...."),
        (object("orc", [20, 10, 0, 0], "><point/>"), ".... ..1. ...."),
        (object("orc", [-90, 10, 110, 10], ">"), ".... 11.. ...."),
        (
            object("orc", [30, 0, 30, 10], r#"rotation="90">"#),
            "..1. ..1. ..1.",
        ),
        (
            object("orc", [0, 0, 40, 30], "><ellipse/>"),
            ".11. 1111 .11.",
        ),
        (
            object("orc", [0, 0, 40, 30], "><capsule/>"),
            "1111 1111 1111",
        ),
        (through("orc", "polygon", "0,0 32,0 0,32"), "111. 11.. 1..."),
        (
            through("orc", "polyline", "0,0 30,0 0,30"),
            "111. .1.. 1...",
        ),
    ]);
}

#[test]
fn half_a_room_off_the_grid_a_thing_keeps_its_size() {
    assert_drawn(&[
        (object("orc", [5, 5, 10, 10], ">"), ".... .1.. ...."),
        (object("orc", [5, 5, 20, 20], ">"), ".... .11. .11."),
        (object("lava", [5, 5, 20, 20], ">"), ".... .22. .22."),
        (object("wall", [5, 5, 10, 10], ">"), ".... .#.. ...."),
    ]);
}

#[test]
fn a_thin_wall_fills_the_rooms_that_it_passes_through() {
    let wall = |frame| object("wall", frame, ">");
    let line = |points| through("wall", "polyline", points);
    assert_drawn(&[
        (wall([10, 0, 2, 20]), ".#.. .#.. ...."),
        (wall([18, 0, 2, 20]), ".#.. .#.. ...."),
        (wall([19, 0, 2, 21]), ".##. .##. .##."),
        (wall([20, 0, 0, 20]), "..#. ..#. ...."),
        (wall([12, 2, 10, 20]), ".#.. .#.. ...."),
        (
            object("wall", [20, 0, 20, 2], r#"rotation="90">"#),
            ".#.. .#.. ....",
        ),
        (line("0,10 20,10"), ".... ##.. ...."),
        (line("20,20 20,0"), "..#. ..#. ...."),
        (line("0,0 30,30"), "#... .#.. ..#."),
        (line("1,1 39,1 39,29"), "#### ...# ...#"),
        (
            through("wall", "polygon", "0,0 40,0 40,30 38,30 38,2 0,2"),
            "#### ...# ...#",
        ),
        (
            through(
                "wall",
                "polygon",
                "0,0 20,0 20,11 40,11 40,12 20,12 20,30 0,30",
            ),
            "##.. #### ##..",
        ),
    ]);
}

#[test]
fn a_tile_lies_where_it_is_drawn() {
    let tileset = |attributes: &str, inside: &str| {
        format!(r#"<tileset firstgid="10" {attributes}>{inside}</tileset>"#)
    };
    let orc = r#"<tile id="0" type="orc"/>"#;
    let wide = |more: &str| tileset(&format!(r#"tilewidth="20" tileheight="10" {more}"#), orc);
    let painted = |gid: u32| layer("top", &format!("0,0,0,0,0,{gid},0,0,0,0,0,0"));
    let placed = |gid: u32| objects(&format!(r#"<object gid="{gid}" x="20" y="20"/>"#));
    let shifted = format!(r#"<tileoffset x="10" y="-10"/>{orc}"#);
    let tall_image = r#"<tile id="0" type="orc"><image width="10" height="20"/></tile>"#;
    let collection = tileset(r#"tilewidth="90" tileheight="90""#, tall_image);
    assert_drawn(&[
        (wide("") + &painted(10), ".... .11. ...."),
        (wide("") + &painted(10 | 1 << 31), ".... .11. ...."),
        (wide("") + &painted(10 | 1 << 29), ".1.. .1.. ...."),
        (
            wide(r#"tilerendersize="grid""#) + &painted(10),
            ".... .1.. ....",
        ),
        (
            tileset(r#"tileheight="15""#, orc) + &painted(10),
            ".... .1.. ....",
        ),
        (tileset("", &shifted) + &painted(10), "..1. .... ...."),
        (collection + &painted(10), ".1.. .1.. ...."),
        (wide("") + &placed(10), ".... ..11 ...."),
        (wide("") + &placed(10 | 1 << 31), ".... ..11 ...."),
        (
            wide(r#"objectalignment="topright""#) + &placed(10),
            ".... .... 11..",
        ),
        (
            format!(r#"<group offsetx="-6" offsety="6">{}</group>"#, painted(3)),
            ".... .... 1...",
        ),
    ]);
}

fn random_points(rng: &mut Rng, count: usize) -> Vec<(f64, f64)> {
    let mut place = || rng.f64() * 80.0 - 10.0;
    (0..count).map(|_| (place(), place())).collect()
}

fn spelled(points: &[(f64, f64)]) -> String {
    let pairs: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
    pairs.join(" ")
}

/// By the angle that the outline sweeps round the point.
fn contains(polygon: &[(f64, f64)], x: f64, y: f64) -> bool {
    let ends = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let angles = ends.map(|(a, b)| {
        let (ax, ay, bx, by) = (a.0 - x, a.1 - y, b.0 - x, b.1 - y);
        (ax * by - ay * bx).atan2(ax * bx + ay * by)
    });
    (angles.sum::<f64>() / std::f64::consts::TAU).round() % 2.0 != 0.0
}

/// Whether the outline comes within the room round this centre.
fn touches(polygon: &[(f64, f64)], x: f64, y: f64) -> bool {
    let mut ends = polygon.iter().zip(polygon.iter().cycle().skip(1));
    ends.any(|(a, b)| {
        let mut shares = (0..=500).map(|step| f64::from(step) / 500.0);
        shares.any(|at| {
            (a.0 + at * (b.0 - a.0) - x)
                .abs()
                .max((a.1 + at * (b.1 - a.1) - y).abs())
                < 5.2
        })
    })
}

#[test]
fn random_polygons_lie_where_their_winding_says_and_only_where_they_are_drawn() {
    let mut rng = Rng::with_seed(1);
    for round in 0..100 {
        let polygon = random_points(&mut rng, 3 + round % 5);
        let centre = |index: u8| f64::from(index) * 10.0 + 5.0;
        let room = |row, col| ['.', '2'][usize::from(contains(&polygon, centre(col), centre(row)))];
        let row = |row| (0..6).map(|col| room(row, col)).collect();
        let expected = (0..6).map(row).collect::<Vec<String>>().join(" ");
        let lava = through("lava", "polygon", &spelled(&polygon));
        if expected.contains('2') {
            let found = rooms(&map(6, 6, &lava));
            for (at, rooms) in (0_u8..).zip(found.chars().zip(expected.chars())) {
                let is_sealed = rooms.0 == '2' && touches(&polygon, centre(at % 7), centre(at / 7));
                assert!(rooms.0 == rooms.1 || is_sealed, "{lava}: {found}");
            }
        }
    }
}

#[test]
fn no_wall_across_the_map_leaks() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        // Whole and half rooms come up often, so that corners and borders are hit.
        let step = [1, 5, 10][rng.usize(..3)];
        let mut line = Vec::new();
        let mut back = Vec::new();
        for y in [-10, 10 + rng.i32(0..20) / step * step, 40, 70] {
            let x = rng.i32(10..60) / step * step;
            let thickness = [0, 1, 3, 10, 29][rng.usize(..5)] + 1;
            line.push((f64::from(x), f64::from(y)));
            back.insert(0, (f64::from(x + thickness), f64::from(y)));
        }
        let wall = match rng.bool() {
            true => through("wall", "polyline", &spelled(&line)),
            false => through("wall", "polygon", &spelled(&[line, back].concat())),
        };
        let rules = Rules::new().start((0, 0)).exit((5, 9)).moves(Moves::Eight);
        let reading = read(&map(6, 10, &wall), rules).unwrap();
        let solution = Solver::new().solve(&reading.levels()[0]).unwrap();
        assert_eq!(solution.status(), Status::WalledOff, "{wall}");
    }
}

#[test]
fn shapes_of_absurd_size_are_clipped_or_outside() {
    for size in ["1e30", "1e308", "inf", "NaN", "-1e30"] {
        for figure in [
            "",
            "<ellipse/>",
            &format!(r#"<polyline points="0,0 {size},{size}"/>"#),
        ] {
            let wall = format!(
                r#"<object name="wall" width="{size}" height="{size}" rotation="30">{figure}</object>"#
            );
            assert!(
                read(&map(2, 2, &objects(&wall)), Rules::new()).is_ok(),
                "{wall}"
            );
        }
    }
}

#[test]
fn nested_hazards_add_up_but_nested_monsters_have_a_limit() {
    const COUNT: usize = 3000;
    let nested: String = (1..=COUNT)
        .map(|rooms| format!(r#"<object name="it" width="{rooms}0" height="10"/>"#))
        .collect();
    let text = map(1, COUNT, &objects(&nested));
    let rules = legend(&[("it", "-1:repeat")]);
    let reading = read(&text, rules.start((0, 0)).exit((0, COUNT - 1))).unwrap();
    let solution = Solver::new().solve(&reading.levels()[0]).unwrap();
    assert_eq!(
        solution.min_health(),
        Some((COUNT * (COUNT + 1) / 2 + 1) as i64)
    );
    let refusal = read(&text, legend(&[("it", "-1:once")])).unwrap_err();
    assert!(refusal.contains("overlap too much"), "{refusal}");
}
