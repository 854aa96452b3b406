//! `minhp check`: finds the bug in someone's own solution.

mod build;
mod languages;
mod process;
mod report;
mod shrink;
mod subject;
mod submission;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use minhp::read::Reader;

use crate::generate::{CLASSIC_RANGE, suite};
use crate::outcome::{Exit, Failure, Outcome, say};
use crate::progress::Progress;
use crate::rooms::{self, Rooms};
use crate::source::Source;
use crate::words::{LanguageArg, Words};
use build::Builder;
use report::{Report, Verdict};
use subject::{Protocol, Subject};

pub const EXAMPLES: &str = "\
Examples:
  minhp check solution.py                             or .cpp .c .java .js .go .rs
  minhp check solution.cpp --grid failing-case.txt
  minhp check -- ./my-program

The solution is run as it is, with your rights and no sandbox.";

/// The most rooms in a grid that is given to shrink.
const MAX_GIVEN_ROOMS: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A solution as LeetCode takes it, or a whole program, in C++, C, Python, Java, JavaScript, Go or Rust
    #[arg(
        value_name = "SOLUTION_FILE",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    file: Option<PathBuf>,
    /// A program that reads ROWS COLS and the values from standard input, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Try this grid first, and shrink it if it fails
    #[arg(long, value_name = "INPUT")]
    grid: Option<OsString>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The seed of the random grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time allowed for each grid
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    language: LanguageArg,
}

pub fn run(args: &Args) -> Outcome {
    let (language, time_limit) = (args.language.get(), args.time_limit);
    let words = &Words::new(language);
    let given = args
        .grid
        .as_deref()
        .map(|grid| read_given(&Source::new(Some(grid)), words))
        .transpose()?;
    process::catch_interrupts();
    let folder = tempfile::Builder::new().prefix("minhp-").tempdir();
    let folder =
        folder.map_err(|error| Failure::new(format!("cannot make a temporary folder: {error}")))?;

    let ran = AtomicUsize::new(0);
    let check = |_: &Progress| {
        let built = match &args.file {
            Some(path) => Builder {
                folder: folder.path(),
                time_limit,
                words,
            }
            .build(path)?,
            None => Ok(Subject {
                command: args.command.clone(),
                protocol: Protocol::OneGrid,
                folder: folder.path().to_owned(),
                is_ours: false,
                time_limit,
            }),
        };
        let subject = match built {
            Ok(subject) => subject,
            Err(messages) => return Ok((0, Verdict::CompileError(messages))),
        };
        let size = if subject.protocol == Protocol::Driven {
            suite::Size::Full
        } else {
            suite::Size::Telling
        };
        let suite: Vec<Rooms> = given
            .into_iter()
            .chain(suite::build(size, args.seed))
            .collect();
        let (cases, counterexample) =
            trial::run(&subject, &suite, || _ = ran.fetch_add(1, Relaxed))?;
        Ok::<_, Failure>((
            cases,
            counterexample.map_or(Verdict::Accepted, Verdict::Failed),
        ))
    };
    let status = || match ran.load(Relaxed) {
        0 => words.line("check.building", &[]),
        cases => words.line("check.running", &[("cases", &cases)]),
    };
    let (cases, verdict) = Progress::during(status, check)?;

    let exit = if matches!(verdict, Verdict::Accepted) {
        Exit::Success
    } else {
        Exit::Negative
    };
    let report = Report {
        verdict,
        cases,
        time_limit,
        language,
        words,
    };
    match if args.json {
        report.print_json()
    } else {
        report.print()
    } {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(exit),
        Err(failure) => Err(failure),
    }
}

fn read_given(source: &Source, words: &Words) -> Outcome<Rooms> {
    let level = source.first_level(&Reader::new())?;
    let grid = level
        .classic_grid()
        .filter(|grid| grid.rows() * grid.cols() <= MAX_GIVEN_ROOMS);
    let grid = rooms::copy(grid.ok_or_else(|| {
        source.blame(words.line("check.not_classic", &[("most", &MAX_GIVEN_ROOMS)]))
    })?);
    if grid.len().max(grid[0].len()) > suite::MAX_SIDE
        || !grid
            .iter()
            .flatten()
            .all(|room| CLASSIC_RANGE.contains(room))
    {
        say(format_args!(
            "note: {}",
            words.line("check.beyond_limits", &[])
        ));
    }
    Ok(grid)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("write a number of seconds, from 0.001 to 86400")
}
