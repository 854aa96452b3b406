//! `minhp check`: finds the bug in someone's own solution.

mod build;
mod class;
mod clues;
mod compiler;
mod diagnosis;
mod examiner;
mod fairness;
mod forms;
mod judge;
mod lacks;
mod languages;
mod process;
mod program;
mod reply;
mod report;
mod sanitizer;
mod shrink;
mod slowness;
mod subject;
mod submission;
mod trial;
mod witness;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use minhp::read::{Encoding, Reader};
use minhp::words::{Language, Message};

use crate::args::BadValue;
use crate::generate::{CLASSIC_RANGE, suite};
use crate::outcome::{Outcome, after_printing, as_note, say};
use crate::progress::Progress;
use crate::rooms::{self, Rooms};
use crate::source::Source;
use crate::words::Words;
use class::Class;
use examiner::{Candidate, Examiner};
use forms::{Finder, Found};
use judge::Judge;

pub const EXAMPLES: &str = "\
Examples:
  minhp check solution.py                             or .cpp .c .cs .java .js .ts .go .rs .md .ipynb
  minhp check submissions/                            a line for each, then counts
  minhp check solution.cpp --grid failing-case.txt
  minhp check -- ./my-program

The solution is run as it is, with your rights and no sandbox.";

/// The most rooms in a grid that is given to shrink.
const MAX_GIVEN_ROOMS: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A solution or whole program in C++, C, C#, Python, Java, JavaScript, TypeScript, Go or Rust, notes in Markdown, a notebook, a folder of these, or - for standard input
    #[arg(
        value_name = "PATH",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    paths: Vec<PathBuf>,
    /// A program that reads ROWS COLS and the values from standard input, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The judge whose promises the grids keep to
    #[arg(long, value_enum, default_value_t)]
    judge: Judge,
    /// Try this grid first, and shrink it if it fails
    #[arg(long, value_name = "INPUT")]
    grid: Option<OsString>,
    /// The encoding of the files, such as latin1, gbk or shift_jis [default: UTF-8, else GB18030, else Latin-1]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Print one JSON object for each solution
    #[arg(long)]
    json: bool,
    /// The seed of the random grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The time allowed for each grid
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
}

pub fn run(args: &Args, language: Language) -> Outcome {
    let words = &Words::new(language);
    refuse_standard_input_twice(args)?;
    let given = match &args.grid {
        Some(grid) => Some(read_given(&Source::new(Some(grid)), args, language)?),
        None => None,
    };
    let finder = Finder {
        encoding: args.encoding,
        language,
    };
    let solutions: Vec<Found> = args
        .paths
        .iter()
        .flat_map(|path| finder.find(path))
        .collect();
    let examiner = Examiner {
        given,
        judge: args.judge,
        seed: args.seed,
        time_limit: args.time_limit,
        words,
    };
    process::catch_interrupts();
    if args.paths.is_empty() {
        let source = args.command.join(" ".as_ref());
        let candidate = Candidate::Command(args.command.clone());
        return check_one(&examiner, &source.to_string_lossy(), candidate, args.json);
    }
    // A folder is a class however few it holds, so that its output always has one form.
    let is_one_file = matches!(&args.paths[..], [path] if !path.is_dir());
    let solutions = match <[Found; 1]>::try_from(solutions) {
        Ok([Found { source, listing }]) if is_one_file => {
            return check_one(&examiner, &source, Candidate::Code(listing?), args.json);
        }
        Ok(one) => one.into(),
        Err(several) => several,
    };
    let class = Class {
        examiner: &examiner,
        as_json: args.json,
        in_full: is_one_file,
    };
    class.check(solutions)
}

fn refuse_standard_input_twice(args: &Args) -> Outcome<()> {
    let inputs = args
        .paths
        .iter()
        .map(|path| path.as_os_str())
        .chain(args.grid.as_deref());
    if inputs
        .filter(|&input| input == forms::STANDARD_INPUT)
        .count()
        > 1
    {
        return Err(Message::new("command.standard-input-twice").into());
    }
    Ok(())
}

fn check_one(
    examiner: &Examiner<'_>,
    source: &str,
    candidate: Candidate,
    as_json: bool,
) -> Outcome {
    let cases = AtomicUsize::new(0);
    let status = || match cases.load(Relaxed) {
        0 => Message::new("check.building"),
        cases => Message::new("check.running").with("cases", cases),
    };
    let report = Progress::during(examiner.words.language(), status, |_| {
        examiner.judge(&examiner.prepare(candidate)?, &cases)
    })?;
    let printed = if as_json {
        report.print_json(source)
    } else {
        report.print()
    };
    after_printing(printed, report.exit())
}

fn read_given(source: &Source, args: &Args, language: Language) -> Outcome<Rooms> {
    let level = source.first_level(&Reader::new().encoding(args.encoding), language)?;
    let grid = level
        .classic_grid()
        .filter(|grid| grid.rows() * grid.cols() <= MAX_GIVEN_ROOMS)
        .ok_or_else(|| {
            source.about(Message::new("check.not_classic").with("most", MAX_GIVEN_ROOMS))
        })?;
    let rooms = rooms::copy(grid);
    if !args.judge.could_give(&rooms) {
        return Err(source.about(Message::new("check.not_spoj")).into());
    }
    let sides_fit = grid.rows().max(grid.cols()) <= suite::MAX_SIDE;
    let values_fit = rooms
        .iter()
        .flatten()
        .all(|room| CLASSIC_RANGE.contains(room));
    if !(sides_fit && values_fit) {
        say(&as_note(Message::new("check.beyond_limits")), language);
    }
    Ok(rooms)
}

fn seconds(text: &str) -> Result<Duration, BadValue> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| BadValue::new("flags.write.seconds"))
}
