//! Checks a solution that the page runs.

use std::time::Duration;

use minhp::words::{Language, Message};
use minhp_check::rooms::Rooms;
use minhp_check::{Checker, Counterexample, Crash, Reply, Runner};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Runs the user's code.
    pub type Solution;

    /// Makes the next call start the solution afresh.
    #[wasm_bindgen(method)]
    fn restart(this: &Solution);

    /// Calls the solution, and returns the JSON of a `CallResult`.
    #[wasm_bindgen(method)]
    fn call(this: &Solution, grid: &str) -> String;

    /// Is called after each grid of the suite, with the number run so far.
    #[wasm_bindgen(method)]
    fn count(this: &Solution, cases: usize);

    /// The milliseconds that all calls have taken.
    #[wasm_bindgen(js_name = minhpClock)]
    fn clock() -> f64;
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum CallResult {
    Answer {
        text: String,
    },
    Slow,
    Crash {
        place: Option<String>,
        printed: String,
    },
}

impl Runner for Solution {
    type Error = serde_json::Error;

    fn run(
        &self,
        grids: &[&Rooms],
        _limit: Duration,
        take: &mut dyn FnMut(usize, Reply) -> bool,
    ) -> Result<(), Self::Error> {
        self.restart();
        for (index, grid) in grids.iter().enumerate() {
            let reply = match serde_json::from_str(&self.call(&serde_json::to_string(grid)?))? {
                CallResult::Answer { text } => Reply::parse(&text),
                CallResult::Slow => Reply::TooSlow,
                CallResult::Crash { place, printed } => Reply::Crashed(Crash {
                    cause: Message::new("page.threw"),
                    place,
                    printed,
                }),
            };
            let has_failed = reply.has_failed();
            if !take(index, reply) || has_failed {
                break;
            }
        }
        Ok(())
    }
}

/// The report, in both languages. The page itself ends a call that takes over `seconds`.
#[wasm_bindgen]
pub fn check(solution: &Solution, seconds: u32) -> Result<String, JsError> {
    let checker = Checker {
        time_limit: Duration::from_secs(seconds.into()),
        ..Checker::new(|| Duration::from_millis(clock() as u64))
    };
    let mut cases = 0;
    let found = checker.check(solution, || {
        cases += 1;
        solution.count(cases);
    })?;
    let lines = |language| match &found {
        Some(found) => found.sentences(language),
        None => vec![
            Message::new("check.accepted")
                .with("cases", cases)
                .text(language),
        ],
    };
    let report = json!({
        "verdict": match found.as_ref().map(|found| &found.reply) {
            None => "accepted",
            Some(Reply::TooSlow) => "time-limit",
            Some(Reply::Crashed(_)) => "runtime-error",
            Some(_) => "wrong-answer",
        },
        "lines": {"en": lines(Language::English), "zh": lines(Language::Chinese)},
        "grid": found.as_ref().map(|found| &found.grid),
        "mistakes": found.as_ref().map_or(&[][..], |found| &found.mistakes),
        "tables": found.as_ref().and_then(tables),
    });
    Ok(report.to_string())
}

fn tables(found: &Counterexample) -> Option<Json> {
    let table = found.table()?;
    Some(json!({"rooms": table.grid, "yours": table.yours(), "right": table.right()}))
}
