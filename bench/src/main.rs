//! minhp beside its peers, in one run. docs/benchmark.md says how each answer is checked.

mod baselines;
mod budget;
mod cpp;
mod dungeon;
mod generate;
mod kernel;
mod keys;
mod levels;
mod memory;
mod plain_search;
mod search;
mod stopping;
mod timing;
mod towers;

use std::error::Error;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("kernel") => kernel::run(),
        Some("levels") => levels::run(),
        Some("search") => search::run(),
        Some("keys") => keys::run(),
        Some("towers") => towers::run(),
        Some("advice") => keys::advise(),
        Some("budget") => budget::run(),
        Some("stopping") => stopping::run(),
        Some("call-probe") => kernel::probe(),
        Some("memory") => memory::run(),
        Some("memory-probe") => memory::probe(),
        _ => Err(
            "name a suite: kernel, memory, levels, search, keys, towers, advice, budget or stopping".into(),
        ),
    }
}
