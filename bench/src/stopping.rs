//! How soon `stop_when` takes effect, on large levels that between them reach every phase of a solve.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use minhp::{Clauses, Effect, Grid, Level, Moves, Rules, Solver};

use crate::timing::duration;
use crate::{Outcome, generate};

const SIDE: usize = 2000;
const ROOMS: usize = SIDE * SIDE;
/// Each solve is stopped at this many moments, evenly spread over its time.
const MOMENTS: u32 = 4;

pub fn run() -> Outcome {
    println!(
        "| {SIDE} x {SIDE}, with the route | whole solve | longest without asking | longest from yes to the end |\n|---|---|---|---|"
    );
    for (name, rooms, rules) in cases()? {
        let level = Level::new(Grid::new(SIDE, SIDE, rooms)?, &rules)?;
        let moments = moments_of(&level, Duration::MAX)?;
        let whole = moments[moments.len() - 1];
        let silences = moments.windows(2).map(|pair| pair[1] - pair[0]);
        let mut delay = Duration::ZERO;
        for moment in 1..=MOMENTS {
            let deadline = whole * moment / (MOMENTS + 1);
            let moments = moments_of(&level, deadline)?;
            if let Some(&yes) = moments.iter().find(|&&moment| moment > deadline) {
                delay = delay.max(moments[moments.len() - 1] - yes);
            }
        }
        let figures = [whole, silences.max().unwrap_or_default(), delay];
        let figures = figures.map(|time| duration(time.as_secs_f64()));
        println!("| {name} | {} |", figures.join(" | "));
    }
    Ok(())
}

pub fn cases() -> Outcome<Vec<(&'static str, Vec<i32>, Rules)>> {
    let four = || Rules::new().moves(Moves::Four);
    let meaning = |text: &str| text.parse::<Clauses>();
    let potions = || generate::floor(ROOMS, &[5; 3000], -5 * 3000);
    let keys_and_doors = four()
        .legend("1", meaning("+key")?)
        .legend("2", meaning("-key")?)
        .legend("3", meaning("to 4")?)
        .legend("4", 5)
        .legend("0", 0)
        .legend("-10", -10)
        .legend("-100", -100);
    let things = [[1, 2, -10].repeat(1000), vec![3, 3, 4]].concat();
    Ok(vec![
        (
            "`repeat` rooms, 1% healing",
            generate::damage_and_healing(ROOMS),
            four().rooms(Effect::Repeat).cap(100),
        ),
        ("every room once", generate::harsh(ROOMS), four()),
        (
            "every room once, step cost 1",
            generate::harsh(ROOMS),
            four().step_cost(1),
        ),
        ("3,000 potions", potions(), four()),
        ("3,000 potions, step cost 1", potions(), four().step_cost(1)),
        (
            "keys, doors and jumps",
            generate::floor(ROOMS, &things, -100),
            keys_and_doors,
        ),
    ])
}

/// The times at which a solve starts, asks whether to stop, and ends. It is told to stop once the
/// deadline has passed.
fn moments_of(level: &Level<'_>, deadline: Duration) -> Outcome<Vec<Duration>> {
    let moments = Arc::new(Mutex::new(vec![Duration::ZERO]));
    let start = Instant::now();
    let note = {
        let moments = moments.clone();
        move || {
            let now = start.elapsed();
            moments.lock().unwrap().push(now);
            now > deadline
        }
    };
    let solver = Solver::new().route(true).stop_when(note.clone());
    solver.solve(level)?;
    note();
    Ok(moments.lock().unwrap().clone())
}
