//! Free movement, with and without a search. Every route is checked to survive on the answer.

use std::time::Instant;

use fastrand::Rng;
use minhp::read::{Input, Reader, read_rules};
use minhp::{Effect, Grid, Level, Meaning, Moves, Rules, Solution, Solver, Status};

use crate::timing::{duration, print_header, print_row};
use crate::{Outcome, generate, plain_search};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/minhp/tests/data");

pub fn run() -> Outcome {
    println!("| levels | decided | within a second | median | slowest |\n|---|---|---|---|---|");
    let against_peer = generated()?;
    corridors()?;
    every_room_once()?;
    println!();
    print_header();
    print_row(
        "7 x 11, median",
        against_peer.0,
        "breadth-first search",
        against_peer.1,
    );
    open_field()
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed().as_secs_f64(), result)
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn solve(level: &Level<'_>) -> Outcome<(f64, Solution)> {
    let (seconds, solution) = timed(|| Solver::new().solve(level));
    let solution = solution?;
    if solution.status() == Status::Solved {
        let walked = Solver::new().route(true).solve(level)?;
        let route = walked.route().ok_or("no route")?;
        assert!(
            Some(route.start_health()) == solution.min_health()
                && route.health_after().iter().all(|&health| health > 0)
        );
    }
    Ok((seconds, solution))
}

fn report(name: &str, results: &[(f64, Solution)]) -> f64 {
    let decided = || {
        results
            .iter()
            .filter(|(_, solution)| solution.status() != Status::Undecided)
    };
    let (count, quick) = (
        decided().count(),
        decided().filter(|(seconds, _)| *seconds < 1.0).count(),
    );
    let seconds: Vec<f64> = results.iter().map(|result| result.0).collect();
    let (slowest, median) = (seconds.iter().copied().fold(0.0, f64::max), median(seconds));
    println!(
        "| {name} | {count} of {} | {quick} | {} | {} |",
        results.len(),
        duration(median),
        duration(slowest)
    );
    median
}

fn read(map: &str, rules: &Rules) -> Outcome<Level<'static>> {
    Ok(Reader::new()
        .rules(rules.clone())
        .read(&Input::from_bytes("map", map))?
        .into_levels()
        .remove(0))
}

/// Returns the median times of minhp and of the plain search at the smallest size.
fn generated() -> Outcome<(f64, f64)> {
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
    let (mut medians, mut peer) = (Vec::new(), Vec::new());
    for (size, range) in sizes {
        let mut results = Vec::new();
        for known in &levels[range.clone()] {
            let map = known["map"].as_str().ok_or("no map")?;
            let (seconds, solution) = solve(&read(map, &rules)?)?;
            let agrees = solution.status().to_string() == known["status"]
                && solution.min_health() == known["min_health"].as_i64();
            assert!(
                agrees || solution.status() == Status::Undecided,
                "a wrong answer for {known}"
            );
            if range.start == 0 {
                let (seconds, least) = timed(|| plain_search::breadth_first(map));
                assert_eq!(least, solution.min_health().unwrap_or(0));
                peer.push(seconds);
            }
            results.push((seconds, solution));
        }
        medians.push(report(&format!("generated, {size}"), &results));
    }
    Ok((medians[0], median(peer)))
}

fn corridors() -> Outcome {
    for (potion, cap) in [(25, None), (60, None), (25, Some(400)), (100, Some(250))] {
        let rules = Rules::new()
            .step_cost(1)
            .legend("M", -10)
            .legend("P", potion)
            .legend("~", Meaning::Repeat(-3));
        let (rules, mut rng) = (cap.into_iter().fold(rules, Rules::cap), Rng::with_seed(174));
        let results: Outcome<Vec<_>> = (0..100)
            .map(|_| solve(&read(&generate::rooms_and_corridors(&mut rng), &rules)?))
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
    let grid = Grid::new(200, 200, crate::kernel::harsh(200 * 200))?;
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
    let mut rng = Rng::with_seed(174);
    let damage: Vec<i32> = (0..SIDE * SIDE).map(|_| rng.i32(-9..=0)).collect();
    let healing: Vec<i32> = damage
        .iter()
        .map(|&room| {
            if rng.u8(..100) == 0 {
                rng.i32(1..=9)
            } else {
                room
            }
        })
        .collect();
    let best_of_three = |work: &dyn Fn() -> i64| {
        (0..3)
            .map(|_| timed(work))
            .fold((f64::MAX, 0), |best, run| (best.0.min(run.0), run.1))
    };
    let ours = |rooms: &[i32], scale: i32, cap: Option<i64>| -> Outcome<(f64, i64)> {
        let rules = cap.into_iter().fold(
            Rules::new().moves(Moves::Four).rooms(Effect::Repeat),
            Rules::cap,
        );
        let level = Level::new(
            Grid::new(SIDE, SIDE, rooms.iter().map(|room| room * scale).collect())?,
            &rules,
        )?;
        solve(&level)?;
        Ok(best_of_three(&|| {
            Solver::new()
                .solve(&level)
                .ok()
                .and_then(|solution| solution.min_health())
                .unwrap_or(0)
        }))
    };
    let (peer, expected) = best_of_three(&|| plain_search::dijkstra(&damage, SIDE));
    let (plain, healed, scaled) = (
        ours(&damage, 1, None)?,
        ours(&healing, 1, Some(100))?,
        ours(&healing, 1000, Some(100_000))?,
    );
    // In thousands, one point more than all that is lost is still the answer.
    assert!(plain.1 == expected && healed.1 > 0 && scaled.1 == (healed.1 - 1) * 1000 + 1);
    let name = "pathfinding's Dijkstra, damage only";
    print_row("2000 x 2000, damage only", plain.0, name, peer);
    print_row("2000 x 2000, 1% healing, cap 100", healed.0, name, peer);
    print_row("the same, times 1000", scaled.0, name, peer);
    Ok(())
}
