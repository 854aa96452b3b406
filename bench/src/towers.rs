//! Towers with fights, keys and stairs: the least health, and the best finish.

use std::ops::Range;

use fastrand::Rng;
use minhp::{Clauses, Level, Rules, Solution, Solver, Status};

use crate::levels::{DATA, median, read, report, solve};
use crate::timing::{Timed, duration, timed};
use crate::{Outcome, generate};

const SIDE: usize = 11;
const FLOORS: usize = 10;
const GENERATED: usize = 8;
/// A generated tower is finished from this much above its least health, as the stored ones are.
const MARGIN: i64 = 200;
/// The stats and the keys, each as often as it is likely.
const GIFTS: &str = "///)))*pppPkkkku";
const LEGEND: [(char, &str); 10] = [
    ('S', "start, +10 attack, +10 defense, +yellow"),
    ('/', "+2 attack"),
    (')', "+2 defense"),
    ('*', "+3 shield"),
    ('p', "50"),
    ('P', "200"),
    ('k', "+yellow"),
    ('u', "+blue"),
    ('D', "-yellow"),
    ('U', "-blue"),
];

pub fn run() -> Outcome {
    let (mut low, mut high) = (Runs::default(), Runs::default());
    for line in std::fs::read_to_string(format!("{DATA}/towers.jsonl"))?.lines() {
        let known: serde_json::Value = serde_json::from_str(line)?;
        let mut rules = Rules::new();
        for (symbol, meaning) in known["legend"].as_object().ok_or("no legend")? {
            let meaning: Clauses = meaning.to_string().trim_matches('"').parse()?;
            rules = rules.legend(symbol.as_str(), meaning);
        }
        let level = read(known["map"].as_str().ok_or("no map")?, &rules)?;
        let runs = if level.cols() > 4 * SIDE {
            &mut high
        } else {
            &mut low
        };
        let (least, finish) = runs.add(&level)?;
        assert_eq!(least, known["min_health"].as_i64());
        assert_eq!(finish, known["best_finish"].as_i64());
    }

    let mut generated = Runs::default();
    let mut rng = generate::seeded();
    while generated.least.len() < GENERATED {
        let level = tower(&mut rng)?;
        if Solver::new().budget(10_000_000).solve(&level)?.status() != Status::WalledOff {
            generated.add(&level)?;
        }
    }

    let sets = [
        ("1 to 3 floors", low),
        ("5 and 7 floors", high),
        ("10 floors", generated),
    ];
    println!(
        "| least health | decided | within a second | median | slowest |\n|---|---|---|---|---|"
    );
    for (name, runs) in &sets {
        report(name, &runs.least);
    }
    println!("\n| best finish | with a route | proven | median | slowest |\n|---|---|---|---|---|");
    for (name, runs) in &sets {
        let seconds: Vec<f64> = runs.finishes.iter().map(|run| run.seconds).collect();
        let proven = runs
            .finishes
            .iter()
            .filter_map(|run| run.result.best_finish());
        println!(
            "| {name} | {} of {} | {} | {} | {} |",
            runs.finishes.len(),
            runs.least.len(),
            proven.count(),
            duration(median(seconds.clone())),
            duration(seconds.into_iter().fold(0.0, f64::max)),
        );
    }
    Ok(())
}

#[derive(Default)]
struct Runs {
    least: Vec<Timed<Solution>>,
    /// For each tower that has a route.
    finishes: Vec<Timed<Solution>>,
}

impl Runs {
    /// Returns the least health that is known to survive, and the best finish that is known.
    fn add(&mut self, level: &Level<'_>) -> Outcome<(Option<i64>, Option<i64>)> {
        let run = solve(level)?;
        let least = (run.result.min_health()).or(run.result.bounds().and_then(|(_, high)| high));
        self.least.push(run);
        let Some(health) = least.map(|least| least + MARGIN) else {
            return Ok((None, None));
        };
        let solver = Solver::new().health(health).finish(true).route(true);
        let Timed { result, seconds } = timed(|| solver.solve(level));
        let result = result?;
        let finish = *result
            .route()
            .and_then(|route| route.health_after().last())
            .ok_or("no route")?;
        assert!(result.best_finish().is_none_or(|best| best == finish));
        self.finishes.push(Timed { result, seconds });
        Ok((least, Some(finish)))
    }
}

/// Floors side by side. Each is divided into chambers with gifts in them, and has three kinds of monster.
fn tower(rng: &mut Rng) -> Outcome<Level<'static>> {
    let mut legend = LEGEND
        .map(|(symbol, meaning)| (symbol, meaning.to_owned()))
        .to_vec();
    let mut symbols = ('α'..='ω').chain('а'..='я');
    let mut lines = vec![String::new(); SIDE];
    let mut way_in = 'S';
    for storey in 0..FLOORS {
        let monsters: Vec<char> = symbols.by_ref().take(3).collect();
        legend.extend(
            (0..)
                .zip(&monsters)
                .map(|(rank, &symbol)| (symbol, monster(storey, rank, rng))),
        );
        let way_out = if storey + 1 < FLOORS {
            symbols.next().ok_or("too few symbols")?
        } else {
            'E'
        };
        legend.push(match way_out {
            'E' => (
                'E',
                format!(
                    "exit, fight {}/{}/{}",
                    50 + 25 * FLOORS,
                    22 + 6 * FLOORS,
                    4 + 4 * FLOORS
                ),
            ),
            stairs => (stairs, format!("to {stairs}")),
        });

        let mut floor = [['.'; SIDE]; SIDE];
        divide(&mut floor, [0..SIDE, 0..SIDE], &monsters, rng);
        // Walls lie in odd rows and columns, so no two stairs touch, and none is in a doorway.
        let mut corners: Vec<_> = (0..SIDE * SIDE)
            .filter(|room| room / SIDE % 2 + room % SIDE % 2 == 0)
            .collect();
        rng.shuffle(&mut corners);
        let gifts = std::iter::repeat_with(|| {
            rng.choice(GIFTS.as_bytes())
                .map_or('.', |&gift| gift.into())
        });
        for (room, symbol) in corners
            .into_iter()
            .zip([way_in, way_out].into_iter().chain(gifts.take(15)))
        {
            floor[room / SIDE][room % SIDE] = symbol;
        }
        for (line, row) in lines.iter_mut().zip(floor) {
            line.extend(row.into_iter().chain(['#']));
        }
        way_in = way_out;
    }
    let mut rules = Rules::new();
    for (symbol, meaning) in legend {
        rules = rules.legend(symbol, meaning.parse::<Clauses>()?);
    }
    read(&lines.join("\n"), &rules)
}

/// Monsters grow stronger with their floor, and with their rank on it.
fn monster(storey: usize, rank: usize, rng: &mut Rng) -> String {
    let health = 30 + 4 * storey + 16 * rank + rng.usize(..10);
    let attack = 15 + 5 * storey + 6 * rank + rng.usize(..5);
    let defense = storey + rng.usize(..=2 + rank * storey);
    let manner = ["first", "magic", "x2", "", "", "", "", ""][rng.usize(..8)];
    format!("fight {health}/{attack}/{defense} {manner}")
}

/// Divides the longer side with a wall, in which there is a door or a monster, and at times two.
fn divide(
    floor: &mut [[char; SIDE]; SIDE],
    sides: [Range<usize>; 2],
    monsters: &[char],
    rng: &mut Rng,
) {
    let long = usize::from(sides[1].len() > sides[0].len());
    if sides[0].len() * sides[1].len() <= 15 {
        return;
    }
    let wall = sides[long].start + 1 + 2 * rng.usize(..sides[long].len() / 2);
    let mut set = |along: usize, symbol| match long {
        0 => floor[wall][along] = symbol,
        _ => floor[along][wall] = symbol,
    };
    let short = &sides[1 - long];
    short.clone().for_each(|along| set(along, '#'));
    for _ in 0..1 + rng.usize(..5) / 2 {
        let guard = match rng.usize(..16) {
            0 => 'U',
            1..7 => 'D',
            _ => monsters[rng.usize(..monsters.len())],
        };
        set(
            short.start + 2 * rng.usize(..short.len().div_ceil(2)),
            guard,
        );
    }
    for half in [sides[long].start..wall, wall + 1..sides[long].end] {
        let mut sides = sides.clone();
        sides[long] = half;
        divide(floor, sides, monsters, rng);
    }
}
