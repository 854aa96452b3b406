//! minhp beside its peers, in one run. docs/benchmark.md says how each answer is checked.

mod baselines;
mod cpp;
mod generate;
mod kernel;
mod levels;
mod memory;
mod plain_search;
mod timing;

use std::error::Error;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("kernel") => kernel::run(),
        Some("levels") => levels::run(),
        Some("call-probe") => kernel::probe(),
        Some("memory") => memory::run(),
        Some("memory-probe") => memory::probe(),
        _ => Err("name a suite: kernel, memory or levels".into()),
    }
}
