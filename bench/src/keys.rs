//! Dungeons with keys and doors.

use minhp::read::{Input, read_rules};
use minhp::{Advice, Level, Removal, Rules, Solver, Status, Trap};

use crate::levels::{DATA, capped, median, read, report, solve};
use crate::timing::{duration, timed};
use crate::{Outcome, dungeon, generate};

const KNOWN: &str = "24 x 24 and 32 x 32";
/// Enough for most of the generated dungeons, but low enough to waste potions in many.
const CAPS: [(Option<i64>, i64); 4] = [(None, 0), (Some(100), 0), (None, 1), (Some(300), 1)];
const HEADROOM: i64 = 5;

pub fn run() -> Outcome {
    println!("| levels | decided | within a second | median | slowest |\n|---|---|---|---|---|");
    let mut runs = Vec::new();
    for (level, known) in with_known_answers()? {
        let run = solve(&level)?;
        assert_eq!(run.result.status().to_string(), known["status"]);
        assert_eq!(run.result.min_health(), known["min_health"].as_i64());
        runs.push(run);
    }
    report(KNOWN, &runs);
    for (name, levels) in generated()? {
        let runs: Outcome<Vec<_>> = levels.iter().map(solve).collect();
        report(&name, &runs?);
    }
    [0, 1].into_iter().try_for_each(under_a_tight_cap)
}

/// The generated dungeons that are solved without a cap, each under a cap just above that answer.
fn under_a_tight_cap(step_cost: i64) -> Outcome {
    let rules = legend()?.step_cost(step_cost);
    let mut rng = generate::seeded();
    let mut runs = Vec::new();
    for _ in 0..100 {
        let level = read(&dungeon::with_keys(&mut rng), &rules)?;
        if let Some(least) = Solver::new().solve(&level)?.min_health() {
            let run = solve(&level.with_rules(&Rules::new().cap(least + HEADROOM))?)?;
            assert!(run.result.min_health().is_none_or(|capped| capped >= least));
            runs.push(run);
        }
    }
    report(
        &format!("64 x 64, step cost {step_cost}, cap {HEADROOM} above the answer"),
        &runs,
    );
    Ok(())
}

/// Advice on the same dungeons. Each solution is checked against that of `solve`.
pub fn advise() -> Outcome {
    println!(
        "| levels | fully decided | within 5 seconds | median | slowest | median, against `solve` |"
    );
    println!("|---|---|---|---|---|---|");
    let known = with_known_answers()?
        .into_iter()
        .map(|(level, _)| level)
        .collect();
    for (name, levels) in [(KNOWN.to_owned(), known)].into_iter().chain(generated()?) {
        let mut seconds = Vec::new();
        let mut ratios = Vec::new();
        let mut decided = Vec::new();
        for level in &levels {
            let solved = solve(level)?;
            let advised = timed(|| Solver::new().advise(level));
            let advice = advised.result?;
            assert_eq!(*advice.solution(), solved.result);
            seconds.push(advised.seconds);
            ratios.push(advised.seconds / solved.seconds);
            decided.extend(is_fully_decided(&advice).then_some(advised.seconds));
        }
        println!(
            "| {name} | {} of {} | {} | {} | {} | {:.0}x |",
            decided.len(),
            levels.len(),
            decided.iter().filter(|&&seconds| seconds < 5.0).count(),
            duration(median(seconds.clone())),
            duration(seconds.into_iter().fold(0.0, f64::max)),
            median(ratios),
        );
    }
    Ok(())
}

pub fn is_fully_decided(advice: &Advice) -> bool {
    let status = advice.solution().status();
    let mut statuses = advice
        .things()
        .iter()
        .chain(advice.hazards())
        .map(Removal::status)
        .chain([status]);
    statuses.all(|status| status != Status::Undecided)
        && advice.trap() != Trap::Undecided
        && (status != Status::CapTooLow || advice.least_cap().is_some())
}

fn legend() -> Outcome<Rules> {
    Ok(read_rules(&Input::open(format!("{DATA}/keys.toml"))?)?)
}

pub fn with_known_answers() -> Outcome<Vec<(Level<'static>, serde_json::Value)>> {
    let legend = legend()?;
    let mut levels = Vec::new();
    for line in std::fs::read_to_string(format!("{DATA}/keys.jsonl"))?.lines() {
        let known: serde_json::Value = serde_json::from_str(line)?;
        let step_cost = known["step_cost"].as_i64().ok_or("no step cost")?;
        let rules = capped(legend.clone().step_cost(step_cost), known["cap"].as_i64());
        levels.push((read(known["map"].as_str().ok_or("no map")?, &rules)?, known));
    }
    Ok(levels)
}

/// The same hundred maps under each set of rules, with its name.
pub fn generated() -> Outcome<Vec<(String, Vec<Level<'static>>)>> {
    let mut rng = generate::seeded();
    let maps: Vec<String> = (0..100).map(|_| dungeon::with_keys(&mut rng)).collect();
    let mut sets = Vec::new();
    for (cap, step_cost) in CAPS {
        let rules = capped(legend()?.step_cost(step_cost), cap);
        let levels: Outcome<Vec<_>> = maps.iter().map(|map| read(map, &rules)).collect();
        let cap = cap.map_or(String::new(), |cap| format!(", cap {cap}"));
        sets.push((format!("64 x 64, step cost {step_cost}{cap}"), levels?));
    }
    Ok(sets)
}
