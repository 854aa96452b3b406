//! Free movement, with and without a search. Every route is checked to survive on the answer.

use minhp::read::{Input, Reader, read_rules};
use minhp::{Effect, Grid, Level, Meaning, Moves, Rules, Solution, Solver, Status};

use crate::timing::{Timed, duration, print_header, print_row, timed};
use crate::{Outcome, dungeon, generate, plain_search};

pub const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/minhp/tests/data");

pub fn run() -> Outcome {
    println!("| levels | decided | within a second | median | slowest |\n|---|---|---|---|---|");
    let medians = generated()?;
    corridors()?;
    every_room_once()?;
    println!();
    print_header();
    print_row(
        "7 x 11, median",
        medians.ours,
        "breadth-first search",
        medians.peer,
    );
    open_field()
}

pub fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

pub fn solve(level: &Level<'_>) -> Outcome<Timed<Solution>> {
    let Timed { result, seconds } = timed(|| Solver::new().solve(level));
    let result = result?;
    if result.status() == Status::Solved {
        let walked = Solver::new().route(true).solve(level)?;
        let route = walked.route().ok_or("no route")?;
        assert_eq!(Some(route.start_health()), result.min_health());
        assert!(route.health_after().iter().all(|&health| health > 0));
    }
    Ok(Timed { result, seconds })
}

/// Prints one row, and returns its median.
pub fn report(name: &str, runs: &[Timed<Solution>]) -> f64 {
    let decided = runs
        .iter()
        .filter(|run| run.result.status() != Status::Undecided);
    let quick = decided.clone().filter(|run| run.seconds < 1.0);
    let seconds: Vec<f64> = runs.iter().map(|run| run.seconds).collect();
    let slowest = seconds.iter().copied().fold(0.0, f64::max);
    let median = median(seconds);
    println!(
        "| {name} | {} of {} | {} | {} | {} |",
        decided.count(),
        runs.len(),
        quick.count(),
        duration(median),
        duration(slowest)
    );
    median
}

pub fn read(map: &str, rules: &Rules) -> Outcome<Level<'static>> {
    Ok(Reader::new()
        .rules(rules.clone())
        .read(&Input::from_bytes("map", map))?
        .into_levels()
        .remove(0))
}

/// The median seconds of minhp and of the plain search.
struct Medians {
    ours: f64,
    peer: f64,
}

/// The plain search can only do the smallest size.
fn generated() -> Outcome<Medians> {
    let rules = read_rules(&Input::open(format!("{DATA}/generated.toml"))?)?;
    let lines = std::fs::read_to_string(format!("{DATA}/generated.jsonl"))?;
    let levels: Vec<serde_json::Value> = lines
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?;
    let sizes = [
        ("7 x 11", 0..150),
        ("14 x 14", 150..200),
        ("24 x 24", 200..250),
    ];
    let mut medians = Vec::new();
    let mut peer_seconds = Vec::new();
    for (size, range) in sizes {
        let is_smallest = range.start == 0;
        let mut runs = Vec::new();
        for known in &levels[range] {
            let map = known["map"].as_str().ok_or("no map")?;
            let run = solve(&read(map, &rules)?)?;
            let solution = &run.result;
            let agrees = solution.status().to_string() == known["status"]
                && solution.min_health() == known["min_health"].as_i64();
            assert!(
                agrees || solution.status() == Status::Undecided,
                "a wrong answer for {known}"
            );
            if is_smallest {
                let peer = timed(|| plain_search::breadth_first(map));
                assert_eq!(peer.result, solution.min_health().unwrap_or(0));
                peer_seconds.push(peer.seconds);
            }
            runs.push(run);
        }
        medians.push(report(&format!("generated, {size}"), &runs));
    }
    Ok(Medians {
        ours: medians[0],
        peer: median(peer_seconds),
    })
}

pub fn capped(rules: Rules, cap: Option<i64>) -> Rules {
    match cap {
        Some(cap) => rules.cap(cap),
        None => rules,
    }
}

fn corridors() -> Outcome {
    for (potion, cap) in [(25, None), (60, None), (25, Some(400)), (100, Some(250))] {
        let rules = Rules::new()
            .step_cost(1)
            .legend("M", -10)
            .legend("P", potion)
            .legend("~", Meaning::Repeat(-3));
        let rules = capped(rules, cap);
        let mut rng = generate::seeded();
        let results: Outcome<Vec<_>> = (0..100)
            .map(|_| solve(&read(&dungeon::large(&mut rng), &rules)?))
            .collect();
        let cap = cap.map_or(String::new(), |cap| format!(", cap {cap}"));
        report(
            &format!("200 x 200 corridors, potions of {potion}{cap}"),
            &results?,
        );
    }
    Ok(())
}

fn every_room_once() -> Outcome {
    let grid = Grid::new(200, 200, generate::harsh(200 * 200))?;
    for step_cost in [0, 1] {
        let level = Level::new(
            grid.clone(),
            &Rules::new().moves(Moves::Four).step_cost(step_cost),
        )?;
        report(
            &format!("200 x 200, every room once, step cost {step_cost}"),
            &[solve(&level)?],
        );
    }
    Ok(())
}

fn open_field() -> Outcome {
    const SIDE: usize = 2000;
    let damage = generate::damage(SIDE * SIDE);
    let healing = generate::damage_and_healing(SIDE * SIDE);
    let ours = |rooms: &[i32], scale: i32, cap: Option<i64>| -> Outcome<Timed> {
        let grid = Grid::new(SIDE, SIDE, rooms.iter().map(|room| room * scale).collect())?;
        let rules = capped(Rules::new().moves(Moves::Four).rooms(Effect::Repeat), cap);
        let level = Level::new(grid, &rules)?;
        solve(&level)?;
        Ok(best_of_three(|| {
            Solver::new()
                .solve(&level)
                .ok()
                .and_then(|solution| solution.min_health())
                .unwrap_or(0)
        }))
    };
    let peer = best_of_three(|| plain_search::dijkstra(&damage, SIDE));
    let plain = ours(&damage, 1, None)?;
    let healed = ours(&healing, 1, Some(100))?;
    let scaled = ours(&healing, 1000, Some(100_000))?;
    assert_eq!(plain.result, peer.result);
    assert!(healed.result > 0);
    // In thousands, one point more than all that is lost is still the answer.
    assert_eq!(scaled.result, (healed.result - 1) * 1000 + 1);
    for (case, run) in [
        ("2000 x 2000, damage only", plain),
        ("2000 x 2000, 1% healing, cap 100", healed),
        ("the same, times 1000", scaled),
    ] {
        print_row(case, run.seconds, "Dijkstra, damage only", peer.seconds);
    }
    Ok(())
}

fn best_of_three(work: impl Fn() -> i64) -> Timed {
    let mut runs = [timed(&work), timed(&work), timed(&work)];
    runs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    runs[0]
}
