//! `minhp solve`, and the loop over inputs that `advise` shares with it.

mod args;
mod job;
mod json;
mod printer;
mod text;

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use minhp::words::Language;

use crate::outcome::{Failure, Outcome};
use crate::parallel;
use crate::progress::Progress;
use crate::source::Source;
pub use args::{Args, EXAMPLES, SolveArgs};
use job::Job;
use printer::Printer;
pub use text::{name_of_move, report};

/// What is done with each level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Solve,
    Advise,
}

pub fn run(args: &Args, task: Task, language: Language) -> Outcome {
    let sources = Source::all(&args.inputs)?;
    let cores = available_parallelism().map_or(1, NonZeroUsize::get);
    // More threads than cores would only take turns, and wait for each other.
    let threads = args.threads.map_or(cores, |limit| cores.min(limit.get()));
    let threads_per_input = (threads / sources.len()).max(1);
    let job = Job::new(args, task, &sources, threads_per_input, language)?;

    let mut printer = Printer::new(args, task, language);
    let printed = Progress::during(
        language,
        || job.status(),
        |progress| {
            parallel::in_order(
                sources.iter(),
                threads,
                |source| (source, job.solve(source)),
                |(source, mut findings)| {
                    progress.aside(|| printer.print_notes(source, &findings));
                    while !findings.answers.is_empty() {
                        progress.aside(|| printer.print_answers(source, &findings))?;
                        job.solve_batch(source, &mut findings, threads);
                    }
                    Ok::<_, Failure>(())
                },
            )
        },
    );
    match printed {
        Ok(()) => printer.finish(job.is_strict),
        Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    Ok(printer.exit())
}
