//! minhp beside its peers, in one run. docs/benchmark.md says how each answer is checked.

mod baselines;
mod cpp;
mod dungeon;
mod generate;
mod kernel;
mod keys;
mod levels;
mod memory;
mod plain_search;
mod search;
mod timing;

use std::error::Error;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("kernel") => kernel::run(),
        Some("levels") => levels::run(),
        Some("search") => search::run(),
        Some("keys") => keys::run(),
        Some("advice") => keys::advise(),
        Some("call-probe") => kernel::probe(),
        Some("memory") => memory::run(),
        Some("memory-probe") => memory::probe(),
        _ => Err("name a suite: kernel, memory, levels, search, keys or advice".into()),
    }
}
