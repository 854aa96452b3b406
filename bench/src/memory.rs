//! Memory beside the grid: the rise in a fresh process's peak resident set, on Linux.

use std::process::Command;

use minhp::{Effect, Grid, Level, Moves, Rules, Solver};

use crate::{Outcome, baselines, generate};

const SIDE: usize = 10_000;
const LEVEL_SIDE: usize = 2000;
/// Less than this cannot be measured.
const PAGE_BYTES: f64 = 4096.0;

pub fn run() -> Outcome {
    println!(
        "| {SIDE} x {SIDE} | memory beside the grid | bits a room | share of the textbook table's |\n|---|---|---|---|"
    );
    let measure = |method: &str| -> Outcome<f64> {
        let output = Command::new(std::env::current_exe()?)
            .args(["memory-probe", method])
            .output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    let textbook = measure("textbook table")?;
    for method in ["answer", "route"] {
        let bytes = measure(method)?;
        let bits = bytes * 8.0 / (SIDE * SIDE) as f64;
        println!(
            "| {method} | {:.2} MB | {bits:.3} | 1/{:.0} |",
            bytes / 1e6,
            textbook / bytes.max(PAGE_BYTES)
        );
    }

    println!(
        "\n| route over {LEVEL_SIDE} x {LEVEL_SIDE} `repeat` rooms | memory beside the grid |\n|---|---|"
    );
    for rooms in ["damage only", "1% healing"] {
        println!("| {rooms} | {:.0} MB |", measure(rooms)? / 1e6);
    }
    Ok(())
}

/// Prints the bytes that the method named on the command line took.
pub fn probe() -> Outcome {
    let bytes = match std::env::args().nth(2).as_deref() {
        Some("damage only") => free_route(generate::damage(LEVEL_SIDE * LEVEL_SIDE)),
        Some("1% healing") => free_route(generate::damage_and_healing(LEVEL_SIDE * LEVEL_SIDE)),
        method => classic(method),
    };
    println!("{}", bytes?);
    Ok(())
}

fn free_route(rooms: Vec<i32>) -> Outcome<u64> {
    let rules = Rules::new().moves(Moves::Four).rooms(Effect::Repeat);
    let level = Level::new(Grid::new(LEVEL_SIDE, LEVEL_SIDE, rooms)?, &rules)?;
    let before = peak_bytes()?;
    let solution = Solver::new().route(true).solve(&level)?;
    let route = solution.route().ok_or("no route")?;
    assert_eq!(Some(route.start_health()), solution.min_health());
    assert!(route.health_after().iter().all(|&health| health > 0));
    Ok(peak_bytes()? - before)
}

fn classic(method: Option<&str>) -> Outcome<u64> {
    let rooms = generate::harsh(SIDE * SIDE);
    let nested: Vec<Vec<i32>> = rooms.chunks(SIDE).map(<[i32]>::to_vec).collect();
    let grid = Grid::view(SIDE, SIDE, &rooms)?;
    let expected = baselines::rolling(&rooms, SIDE);
    let solver = Solver::new().threads(1);
    let before = peak_bytes()?;
    let answer = match method {
        Some("answer") => solver.min_health(&grid)?,
        Some("route") => solver
            .route(true)
            .solve(&grid.into())?
            .route()
            .ok_or("no route")?
            .start_health(),
        _ => baselines::textbook(&nested),
    };
    assert_eq!(answer, expected);
    Ok(peak_bytes()? - before)
}

fn peak_bytes() -> Outcome<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .ok_or("no VmHWM")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024)
}
