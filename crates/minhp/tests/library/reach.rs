//! Reach, wires and numbers from fields, alone and beside fights. The oracle tries every walk.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use minhp::read::{Input, Reader, read_rules};
use minhp::{Clauses, Level, Meaning, Moves, Place, Rules, Solver};

const ROWS: usize = 4;
const COLS: usize = 4;
const MAX_HEALTH: i64 = 127;
const LEGEND: [(&str, &str); 11] = [
    ("S", "start, +4 attack"),
    ("E", "exit"),
    ("G", "-4, within 1"),
    ("A", "-1:repeat, within 2"),
    ("P", "6, within 1"),
    ("F", "fight 12/3/0, within 1"),
    ("M", "fight 9/4/4"),
    ("/", "+2 attack, +1 defense"),
    ("k", "+key"),
    ("D", "-key"),
    ("W", "floor"),
];

fn legend(entries: &[(&str, &str)]) -> Rules {
    let add = |rules: Rules, &(symbol, meaning): &(&str, &str)| {
        rules.legend(symbol, meaning.parse::<Clauses>().unwrap())
    };
    entries.iter().fold(Rules::new(), add)
}

/// The level, or the kind of its refusal.
fn read(text: &str, rules: Rules) -> Result<Level<'static>, String> {
    let reading = Reader::new()
        .rules(rules)
        .read(&Input::from_bytes("in", text));
    let reading = reading.map_err(|error| error.message().kind().to_owned())?;
    Ok(reading.into_levels().remove(0))
}

fn least(level: &Level<'_>) -> Option<i64> {
    Solver::new().solve(level).unwrap().min_health()
}

/// The rows as a Tiled map. Each symbol is an object, whose id is one more than its room's number.
/// `b` lies in a wall.
fn tiled(rows: &[&str], properties: impl Fn(char) -> String) -> String {
    let (height, width) = (rows.len(), rows[0].len());
    let (mut tiles, mut objects) = (String::new(), String::new());
    for (room, symbol) in rows.concat().chars().enumerate() {
        tiles += if "#b".contains(symbol) { "0," } else { "1," };
        if !".#".contains(symbol) {
            let (id, x, y) = (room + 1, room % width * 10 + 5, room / width * 10 + 5);
            let inside = properties(symbol);
            write!(objects, r#"<object id="{id}" name="{symbol}" x="{x}" y="{y}"><properties>{inside}</properties></object>"#).unwrap();
        }
    }
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10">
        <tileset firstgid="1"/><layer><data encoding="csv">{tiles}</data></layer><objectgroup>{objects}</objectgroup></map>"#
    )
}

fn property(name: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<property name="{name}" value="{value}"/>"#)
}

/// A level under [`LEGEND`], in which the buttons `B` and `b` open the one `W`.
struct Oracle {
    rooms: Vec<u8>,
    has_diagonals: bool,
    cap: i64,
    step_cost: i64,
}

impl Oracle {
    fn is_shut(&self, room: usize) -> bool {
        b"#bDW".contains(&self.rooms[room])
    }

    /// Whether the thing that stands in `home` lies in `room` too.
    fn lies_in(&self, home: usize, room: usize) -> bool {
        let steps = match self.rooms[home] {
            b'A' => 2,
            b'G' | b'P' | b'F' | b'b' => 1,
            _ => 0,
        };
        self.gets_to(home, room, steps)
    }

    fn gets_to(&self, from: usize, to: usize, steps: usize) -> bool {
        let is_beside = |&next: &usize| {
            (from / COLS).abs_diff(next / COLS) + (from % COLS).abs_diff(next % COLS) == 1
        };
        let mut beside = (0..ROWS * COLS).filter(is_beside);
        from == to
            || steps > 0
                && beside.any(|next| !self.is_shut(next) && self.gets_to(next, to, steps - 1))
    }

    /// The change of health on entering a room, and the things that are then used up.
    fn enter(&self, room: usize, used: u32) -> Option<(i64, u32)> {
        let count = |symbols: &[u8]| {
            let is_used =
                |&home: &usize| used >> home & 1 == 1 && symbols.contains(&self.rooms[home]);
            (0..ROWS * COLS).filter(is_used).count() as i64
        };
        let fight = |health: i64, attack: i64, defense: i64| {
            let blow = 4 + 2 * count(b"/") - defense;
            (blow > 0).then(|| -((health - 1) / blow) * (attack - count(b"/")).max(0))
        };
        let (mut change, mut after) = (0, used);
        for home in
            (0..ROWS * COLS).filter(|&home| self.lies_in(home, room) && used >> home & 1 == 0)
        {
            match self.rooms[home] {
                b'.' | b'S' | b'E' => continue,
                b'A' => {
                    change -= 1;
                    continue;
                }
                b'D' if count(b"k") == count(b"D") => return None,
                b'W' if count(b"Bb") == 0 => return None,
                b'G' => change -= 4,
                b'P' => change += 6,
                b'F' => change += fight(12, 3, 0)?,
                b'M' => change += fight(9, 4, 4)?,
                _ => {}
            }
            after |= 1 << home;
        }
        Some((change, after)).filter(|_| !b"#b".contains(&self.rooms[room]))
    }

    fn can_move(&self, from: usize, to: usize) -> bool {
        let corners = [
            from / COLS * COLS + to % COLS,
            to / COLS * COLS + from % COLS,
        ];
        match (
            (from / COLS).abs_diff(to / COLS),
            (from % COLS).abs_diff(to % COLS),
        ) {
            (0, 1) | (1, 0) => true,
            (1, 1) => self.has_diagonals && !corners.iter().any(|&room| self.is_shut(room)),
            _ => false,
        }
    }

    fn best_finish(&self, health: i64) -> Option<i64> {
        let start = self.rooms.iter().position(|&room| room == b'S').unwrap();
        let (change, used) = self.enter(start, 0)?;
        let mut pending = vec![(start, used, (health + change).min(self.cap))];
        let (mut most, mut best) = (HashMap::new(), None);
        while let Some((room, used, health)) = pending.pop() {
            if health <= most.get(&(room, used)).copied().unwrap_or(0) {
                continue;
            }
            most.insert((room, used), health);
            if self.rooms[room] == b'E' {
                best = best.max(Some(health));
                continue;
            }
            for next in (0..ROWS * COLS).filter(|&next| self.can_move(room, next)) {
                if let Some((change, used)) = self.enter(next, used) {
                    pending.push((next, used, (health + change - self.step_cost).min(self.cap)));
                }
            }
        }
        best
    }
}

#[test]
fn random_levels_agree_with_a_search_of_every_walk() {
    let mut rng = Rng::with_seed(1);
    let mut solved = 0;
    for _ in 0..1500 {
        let is_wired = rng.bool();
        let mut rooms = Vec::from_iter(
            (0..ROWS * COLS).map(|_| rng.choice(*b"..........###GAPFM//kD").unwrap()),
        );
        let ends: &[u8] = if is_wired {
            [b"SEWB", b"SEWb"][rng.usize(..2)]
        } else {
            b"SE"
        };
        rooms[..ends.len()].copy_from_slice(ends);
        rng.shuffle(&mut rooms);
        let oracle = Oracle {
            rooms,
            has_diagonals: rng.bool(),
            cap: [MAX_HEALTH, rng.i64(5..20)][rng.usize(..2)],
            step_cost: rng.i64(0..2),
        };
        let rows = Vec::from_iter(oracle.rooms.chunks(COLS).flat_map(str::from_utf8));
        let text = match rows.concat().find('W') {
            Some(door) => tiled(&rows, |_| property("door", door + 1)),
            None => rows.join("\n"),
        };
        let rules = legend(&LEGEND)
            .or(&legend(&[
                ("B", "opens [door]"),
                ("b", "opens [door], within 1"),
            ]))
            .moves([Moves::Four, Moves::Eight][usize::from(oracle.has_diagonals)])
            .cap(oracle.cap)
            .step_cost(oracle.step_cost);
        let level = match read(&text, rules) {
            Ok(level) => level,
            Err(kind) => {
                assert!(
                    kind == "fight-on-start" || kind == "inside-wall",
                    "{rows:?}: {kind}"
                );
                continue;
            }
        };

        let solver = Solver::new().health(oracle.cap).finish(true);
        let solution = solver.solve(&level).unwrap();
        assert_eq!(
            solution.best_finish(),
            oracle.best_finish(oracle.cap),
            "{rows:?}"
        );
        assert_eq!(
            solution.min_health().is_some(),
            solution.best_finish().is_some(),
            "{rows:?}"
        );
        if let Some(least) = solution.min_health() {
            assert!(oracle.best_finish(least).is_some(), "{rows:?}");
            assert!(
                least == 1 || oracle.best_finish(least - 1).is_none(),
                "{rows:?}"
            );
            solved += 1;
        }
    }
    assert!(solved > 600, "{solved}");
}

#[test]
fn an_edit_changes_what_is_reached() {
    let level = read("S..E\n#.##\n#G##", legend(&[("G", "-10, within 2")])).unwrap();
    assert_eq!(least(&level), Some(11));
    let [guard] = &level.things().unwrap()[..] else {
        panic!()
    };
    assert_eq!((guard.place(), guard.places().len()), (Place::new(2, 1), 3));
    assert_eq!(level.symbol((0, 1)).as_deref(), Some("."));

    assert_eq!(
        least(&level.with_room((1, 1), Meaning::Wall).unwrap()),
        Some(1)
    );
    assert_eq!(
        least(&level.with_room((2, 1), Meaning::Floor).unwrap()),
        Some(1)
    );
    assert_eq!(least(&level.with_room((0, 1), -1).unwrap()), Some(12));
    assert_eq!(
        least(
            &level
                .with_rules(&legend(&[("G", "-10, within 1")]))
                .unwrap()
        ),
        Some(1)
    );
    let walls = Vec::from_iter((0..12).map(|room| room == 5));
    assert_eq!(least(&level.clone().with_walls(&walls).unwrap()), Some(1));
    let advice = Solver::new().advise(&level).unwrap();
    assert_eq!(advice.things()[0].min_health(), Some(1));
}

#[test]
fn reach_adds_to_plain_numbers_under_any_moves() {
    let rules = legend(&[("X", "-10, within 1")]).moves(Moves::RightDown);
    assert_eq!(
        least(&read("0,-1,X\n-20,-2,0\n-1,-30,-4", rules).unwrap()),
        Some(16)
    );
}

#[test]
fn a_number_may_come_from_a_property() {
    let with = |meaning, value: &str| {
        let map = tiled(&["SkkXE"], |_| property("n", value));
        let rules = legend(&[
            ("S", "start, +5 attack"),
            ("E", "exit"),
            ("k", "+key"),
            ("X", meaning),
        ]);
        read(&map, rules).map(|level| least(&level))
    };
    assert_eq!(with("-[n]:repeat", "25"), Ok(Some(26)));
    assert_eq!(with("[n]", "-7.0"), Ok(Some(8)));
    assert_eq!(with("-[n]", "-7"), Ok(Some(1)));
    assert_eq!(with("-[n] key", "2"), Ok(Some(1)));
    assert_eq!(with("-[n] key", "3"), Ok(None));
    assert_eq!(with("-[n] key, -1", "0"), Ok(Some(2)));
    assert_eq!(with("fight [n]/[n]/0", "11"), Ok(Some(23)));

    assert_eq!(with("-[m]", "1"), Err("no-field".into()));
    assert_eq!(with("opens [m]", "1"), Err("no-field".into()));
    for (meaning, value) in [
        ("-[n]", "2.5"),
        ("-[n]", "key"),
        ("+[n] key", "-1"),
        ("[n]", "3000000000"),
    ] {
        assert_eq!(
            with(meaning, value),
            Err("bad-property".into()),
            "{meaning} {value}"
        );
    }
    assert_eq!(
        read("SXE", legend(&[("X", "-[n]")])).unwrap_err(),
        "no-field"
    );
    for text in [
        "-[]",
        "-1[n]",
        "[a][b]",
        "+key[n]",
        "-[n",
        "to [n], within [n]",
    ] {
        assert!(text.parse::<Clauses>().is_err(), "{text}");
    }
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    for fixed in ["-key", "needs key", "to T", "start", "exit", "within 2"] {
        assert!(
            format!("{fixed}, within 1").parse::<Clauses>().is_err(),
            "{fixed}"
        );
    }
    let under =
        |text, more: &[(&str, &str)]| read(text, legend(more).or(&legend(&LEGEND))).unwrap_err();
    assert_eq!(under("SFE", &[]), "fight-on-start");
    assert_eq!(under("S.ME", &[("S", "start")]), "no-attack");
    assert_eq!(under("SDME", &[("D", "+4 Defense")]), "no-item");
    assert_eq!(under("SDME", &[("D", "-attack")]), "stat-taken");
    assert_eq!(
        read("SME", legend(&LEGEND).moves(Moves::RightDown)).unwrap_err(),
        "not-right-down"
    );
    let landing = read("ST#ME", legend(&[("T", "to M")]).or(&legend(&LEGEND))).unwrap();
    assert_eq!(
        Solver::new().solve(&landing).unwrap_err().message().kind(),
        "fight-on-landing"
    );

    let wired = tiled(&["SBWE"], |_| property("door", 3));
    assert_eq!(
        under(&wired, &[("B", "opens [door]"), ("W", "wall")]),
        "wired-wall"
    );
    let crowded = format!("S{}E", "G".repeat(2000));
    assert_eq!(
        under(&crowded, &[("G", "-1, within 2000")]),
        "too-much-reach"
    );
}

#[test]
fn a_fight_that_is_edited_out_asks_for_no_attack() {
    let reader = Reader::new()
        .rules(legend(&[("M", "fight 9/4/4")]))
        .check_places(false);
    let reading = reader.read(&Input::from_bytes("in", "SME")).unwrap();
    assert_eq!(
        least(&reading.levels()[0].with_room((0, 1), -2).unwrap()),
        Some(3)
    );
}

#[test]
fn a_stored_rules_file_keeps_its_meaning() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/stored/fights.toml");
    let rules = read_rules(&Input::open(path).unwrap()).unwrap();
    assert_eq!(least(&read("S.ME\n.G##", rules).unwrap()), Some(59));
}
