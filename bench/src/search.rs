//! How many dungeons the search decides, among those that are hard for it.

use minhp::read::{Input, read_rules};
use minhp::{Grid, Level, Moves, Rules, Status};

use crate::levels::{DATA, capped, median, read, report, solve};
use crate::timing::duration;
use crate::{Outcome, dungeon, generate};

const SIDES: [usize; 3] = [32, 64, 128];
const PERCENTS_OF_MONSTERS: [usize; 2] = [4, 10];
/// The step cost and the cap.
const RULES: [(i64, Option<i64>); 4] = [(0, None), (0, Some(100)), (1, None), (1, Some(100))];
const LEVELS_OF_EACH_KIND: usize = 10;

pub fn run() -> Outcome {
    let legend = read_rules(&Input::open(format!("{DATA}/hard.toml"))?)?;
    share_decided(&legend)?;
    println!("\n| level | cap | result | time |\n|---|---|---|---|");
    hard_levels(&legend)?;
    arena()?;
    println!("\n| levels | decided | within a second | median | slowest |\n|---|---|---|---|---|");
    grids_of_numbers()?;
    arenas()
}

fn share_decided(legend: &Rules) -> Outcome {
    println!("| size | monsters | neither | cap 100 | step cost 1 | both |");
    println!("|---|---|---|---|---|---|");
    for side in SIDES {
        for percent in PERCENTS_OF_MONSTERS {
            print!("| {side} x {side} | {percent}% |");
            for (step_cost, cap) in RULES {
                let rules = capped(legend.clone().step_cost(step_cost), cap);
                let mut rng = generate::seeded();
                let mut decided = 0;
                let mut seconds = Vec::new();
                for _ in 0..LEVELS_OF_EACH_KIND {
                    let run = solve(&read(&dungeon::crowded(side, percent, &mut rng), &rules)?)?;
                    decided += usize::from(run.result.status() != Status::Undecided);
                    seconds.push(run.seconds);
                }
                let median = duration(median(seconds));
                print!(" {decided} of {LEVELS_OF_EACH_KIND}, {median} |");
            }
            println!();
        }
    }
    Ok(())
}

/// Each result must agree with the bounds that are stored with the level.
fn hard_levels(legend: &Rules) -> Outcome {
    for line in std::fs::read_to_string(format!("{DATA}/hard.jsonl"))?.lines() {
        let known: serde_json::Value = serde_json::from_str(line)?;
        let cap = known["cap"].as_i64();
        let rules = capped(legend.clone().step_cost(1), cap);
        let run = solve(&read(known["map"].as_str().ok_or("no map")?, &rules)?)?;
        let exact = run.result.min_health().map(|least| (least, Some(least)));
        let above_cap = cap
            .filter(|_| run.result.status() == Status::CapTooLow)
            .map(|cap| (cap + 1, None));
        let (low, high) = exact
            .or(run.result.bounds())
            .or(above_cap)
            .ok_or("no bounds")?;
        assert!(high.is_none_or(|high| Some(high) >= known["released"][0].as_i64()));
        assert!(known["best_known"].as_i64().is_none_or(|best| low <= best));
        let result = match high {
            Some(high) if high == low => high.to_string(),
            Some(high) => format!("from {low} to {high}"),
            None if above_cap.is_some() => "`cap-too-low`".to_owned(),
            None => format!("{low} or more"),
        };
        println!(
            "| {} | {} | {result} | {} |",
            known["id"].as_str().ok_or("no name")?,
            cap.map_or("none".to_owned(), |cap| cap.to_string()),
            duration(run.seconds)
        );
    }
    Ok(())
}

/// Open floor, where the best order in which to fetch 21 potions must be found.
fn arena() -> Outcome {
    let rules = Rules::new().step_cost(1).legend("P", 5).legend("B", -100);
    let map = std::fs::read_to_string(format!("{DATA}/arena12.txt"))?;
    let run = solve(&read(&map, &rules)?)?;
    assert_eq!(run.result.min_health(), Some(57));
    println!("| 12 x 12 arena | none | 57 | {} |", duration(run.seconds));
    Ok(())
}

/// Every room is a monster or a potion, and walking is free.
fn grids_of_numbers() -> Outcome {
    let mut rng = generate::seeded();
    for side in [12, 15] {
        let mut runs = Vec::new();
        for _ in 0..50 {
            let rooms: Vec<i32> = (0..side * side).map(|_| rng.i32(-100..=30)).collect();
            let rules = Rules::new().moves(Moves::Four);
            runs.push(solve(&Level::new(Grid::new(side, side, rooms)?, &rules)?)?);
        }
        report(&format!("{side} x {side}, -100 to 30"), &runs);
    }
    Ok(())
}

/// Open floor with a step cost, and a boss on the exit that takes all that the potions give.
fn arenas() -> Outcome {
    let mut rng = generate::seeded();
    for (side, potions) in [(15, 40), (20, 60)] {
        let mut runs = Vec::new();
        for _ in 0..20 {
            let mut rooms = vec![0; side * side];
            rooms[1..=potions].fill(5);
            rng.shuffle(&mut rooms[1..side * side - 1]);
            rooms[side * side - 1] = -5 * potions as i32;
            let rules = Rules::new().moves(Moves::Four).step_cost(1);
            runs.push(solve(&Level::new(Grid::new(side, side, rooms)?, &rules)?)?);
        }
        report(&format!("{side} x {side} arenas, {potions} potions"), &runs);
    }
    Ok(())
}
