//! `minhp check`: finds the bug in someone's own solution.

mod build;
mod diagnosis;
mod examiner;
mod forms;
mod languages;
mod process;
mod reply;
mod report;
mod shrink;
mod subject;
mod submission;
mod trial;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use minhp::read::{Encoding, Reader};

use crate::generate::{CLASSIC_RANGE, suite};
use crate::outcome::{Outcome, after_printing, say};
use crate::progress::Progress;
use crate::rooms::{self, Rooms};
use crate::source::Source;
use crate::words::{LanguageArg, Words};
use examiner::{Candidate, Examiner};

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
    /// The encoding of the files, such as latin1, gbk or shift_jis [default: UTF-8, else GB18030, else Latin-1]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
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
    let language = args.language.get();
    let words = &Words::new(language);
    let given = match &args.grid {
        Some(grid) => Some(read_given(&Source::new(Some(grid)), args.encoding, words)?),
        None => None,
    };
    let candidate = match &args.file {
        Some(path) => Candidate::Code(forms::read(path, args.encoding, words)?),
        None => Candidate::Command(args.command.clone()),
    };
    let examiner = Examiner {
        given,
        seed: args.seed,
        time_limit: args.time_limit,
        language,
        words,
    };
    process::catch_interrupts();
    check_one(&examiner, &candidate, args.json)
}

fn check_one(examiner: &Examiner<'_>, candidate: &Candidate, as_json: bool) -> Outcome {
    let words = examiner.words;
    let cases = AtomicUsize::new(0);
    let status = || match cases.load(Relaxed) {
        0 => words.line("check.building", &[]),
        cases => words.line("check.running", &[("cases", &cases)]),
    };
    let report = Progress::during(status, |_| {
        examiner.judge(&examiner.prepare(candidate)?, &cases)
    })?;
    let printed = if as_json {
        report.print_json()
    } else {
        report.print()
    };
    after_printing(printed, report.exit())
}

fn read_given(source: &Source, encoding: Option<Encoding>, words: &Words) -> Outcome<Rooms> {
    let level = source.first_level(&Reader::new().encoding(encoding))?;
    let grid = level
        .classic_grid()
        .filter(|grid| grid.rows() * grid.cols() <= MAX_GIVEN_ROOMS)
        .ok_or_else(|| {
            source.blame(words.line("check.not_classic", &[("most", &MAX_GIVEN_ROOMS)]))
        })?;
    let rooms = rooms::copy(grid);
    let sides_fit = grid.rows().max(grid.cols()) <= suite::MAX_SIDE;
    let values_fit = rooms
        .iter()
        .flatten()
        .all(|room| CLASSIC_RANGE.contains(room));
    if !(sides_fit && values_fit) {
        say(format_args!(
            "note: {}",
            words.line("check.beyond_limits", &[])
        ));
    }
    Ok(rooms)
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
