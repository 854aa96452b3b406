//! Levels that are easy for a person, but large enough to show any work that is done again and again.

use minhp::{Grid, Level, Moves, Rules, Solver, Status};

use crate::levels::{DATA, read};
use crate::timing::{duration, timed};
use crate::{Outcome, generate};

pub fn run() -> Outcome {
    println!("| level | `solve`, with the route | `advise` | things decided |\n|---|---|---|---|");
    for (side, potions) in [(1000, 900), (1000, 3000), (200, 12_000)] {
        // The boss takes 10 more than all the potions give.
        let rooms = generate::floor(side * side, &vec![1; potions], -10 - potions as i32);
        let rules = Rules::new().moves(Moves::Four);
        let level = Level::new(Grid::new(side, side, rooms)?, &rules)?;
        report(
            &format!("{side} x {side} floor, {potions} potions"),
            &level,
            11,
        )?;
    }
    let legend = [("g", -5), ("M", -10), ("D", -25), ("p", 10), ("P", 20)];
    let add = |rules: Rules, (symbol, value)| rules.legend(symbol, value);
    let rules = legend.into_iter().fold(Rules::new().cap(100), add);
    let map = std::fs::read_to_string(format!("{DATA}/dungeon64-cap.txt"))?;
    report("64 x 64 dungeon, cap 100", &read(&map, &rules)?, 1)
}

fn report(name: &str, level: &Level<'_>, answer: i64) -> Outcome {
    let solved = timed(|| Solver::new().route(true).solve(level));
    let solution = solved.result?;
    assert_eq!(solution.min_health(), Some(answer));
    let route = solution.route().ok_or("no route")?;
    assert_eq!(route.start_health(), answer);
    assert!(route.health_after().iter().all(|&health| health > 0));

    let advised = timed(|| Solver::new().advise(level));
    let advice = advised.result?;
    assert_eq!(advice.solution().min_health(), Some(answer));
    let things = advice.things();
    let decided = things
        .iter()
        .filter(|thing| thing.status() != Status::Undecided);
    println!(
        "| {name} | {} | {} | {} of {} |",
        duration(solved.seconds),
        duration(advised.seconds),
        decided.count(),
        things.len()
    );
    Ok(())
}
