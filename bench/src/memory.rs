//! Memory beside the grid: the rise in a fresh process's peak resident set, on Linux.

use std::process::Command;

use minhp::{Grid, Solver};

use crate::{Outcome, baselines, generate};

const SIDE: usize = 10_000;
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
    Ok(())
}

/// Prints the bytes that the method named on the command line took.
pub fn probe() -> Outcome {
    let rooms = generate::harsh(SIDE * SIDE);
    let nested: Vec<Vec<i32>> = rooms.chunks(SIDE).map(<[i32]>::to_vec).collect();
    let grid = Grid::view(SIDE, SIDE, &rooms)?;
    let expected = baselines::rolling(&rooms, SIDE);
    let solver = Solver::new().threads(1);
    let before = peak_bytes()?;
    let answer = match std::env::args().nth(2).as_deref() {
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
    println!("{}", peak_bytes()? - before);
    Ok(())
}

fn peak_bytes() -> Outcome<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .ok_or("no VmHWM")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024)
}
