//! `minhp check`: finds the bug in someone's own solution.
//!
//! `submission` works out whose solutions there are, and `forms` extracts them from source files,
//! notes and notebooks. The `examiner` builds each by the recipe of its language, and `run` feeds
//! it the grids of the crate `minhp-check`. Every `process` that touches a solution is in the
//! `sandbox`.

mod build;
mod class;
mod code;
mod compiler;
mod examiner;
mod fairness;
mod forms;
mod hints;
mod lacks;
mod languages;
mod process;
mod report;
mod run;
mod sandbox;
mod submission;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use minhp::read::{Encoding, Reader};
use minhp::words::{Language, Message};
use minhp_check::Checker;
use minhp_check::grids::{CLASSIC_RANGE, Judge};
use minhp_check::rooms::{self, Rooms};

use crate::args::BadValue;
use crate::outcome::{Outcome, after_printing, as_note, say};
use crate::output::create_folder;
use crate::progress::Progress;
use crate::source::Source;
use class::Class;
use code::{Function, outline};
use examiner::Examiner;
use report::Report;
use sandbox::Sandbox;
use submission::{Roster, Submission};

pub const EXAMPLES: &str = "\
Examples:
  minhp check solution.py                             or .cpp .c .cs .java .js .ts .go .rs .md .ipynb
  minhp check submissions.zip --report grades/        a line for each student, and a grade sheet
  minhp check solution.cpp --grid failing-case.txt
  minhp check -- ./my-program

On Linux a solution is confined: it gets no network and none of your other files or variables.
A command after -- runs as typed.";

/// The most rooms in a grid that is given to shrink.
const MAX_GIVEN_ROOMS: usize = 1 << 20;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum JudgeName {
    /// Sides from 1 to 200
    #[default]
    Leetcode,
    /// Sides from 2 to 500, and 0 in the first and last rooms
    Spoj,
}

#[derive(clap::Args)]
pub struct Args {
    /// A solution or whole program in C++, C, C#, Python, Java, JavaScript, TypeScript, Go or Rust,
    /// notes in Markdown, a notebook, a folder or zip file of these, or - for standard input
    #[arg(
        value_name = "PATH",
        required_unless_present = "command",
        conflicts_with = "command"
    )]
    paths: Vec<PathBuf>,
    /// A program that reads ROWS COLS and the values from standard input, and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The function to call [default: calculateMinimumHP, minPoints or minInitialPoints, in any
    /// case]
    #[arg(long, value_name = "NAME", value_parser = identifier, conflicts_with = "command")]
    function: Option<String>,
    /// Write grades.csv and each student's report into DIR
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    report: Option<PathBuf>,
    /// Run solutions with all your rights, files and variables
    #[arg(long)]
    unconfined: bool,
    /// The judge whose promises the grids keep to
    #[arg(long, value_enum, default_value_t)]
    judge: JudgeName,
    /// Try this grid first, and shrink it if it fails
    #[arg(long, value_name = "INPUT")]
    grid: Option<OsString>,
    /// The encoding of the files, such as latin1, gbk or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Print one JSON object for each solution
    #[arg(long)]
    json: bool,
    /// The seed of the random grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The processor time allowed for each grid
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
}

pub fn run(args: &Args, language: Language) -> Outcome {
    refuse_standard_input_twice(args)?;
    let mut examiner = Examiner {
        checker: checker(args, language)?,
        reader: forms::CodeReader {
            encoding: args.encoding,
            function: Function(args.function.as_deref()),
            language: Some(language),
        },
        sandbox: None,
        language,
    };
    if args.paths.is_empty() {
        process::catch_interrupts();
        let source = args.command.join(" ".as_ref()).display().to_string();
        let examine = |cases: &AtomicUsize| examiner.examine_command(&args.command, cases);
        return check_one(examine, &source, args, language);
    }

    if let Some(folder) = &args.report {
        prepare_report_folder(folder, &args.paths)?;
    }
    // Catch Ctrl-C so that unpacked folders are removed, unless that would keep it from ending a
    // wait for pasted code.
    if !args.paths.iter().any(|path| path == forms::STANDARD_INPUT) {
        process::catch_interrupts();
    }
    let mut roster = Roster::new(&args.paths, args.report.as_deref(), &examiner.reader);
    process::catch_interrupts();
    // A folder is treated as a class however few it holds, so that its output always has one form.
    let is_one_file = matches!(&args.paths[..], [path] if !Roster::opens(path));
    if is_one_file && roster.submissions[0].solutions.is_err() {
        roster.submissions.remove(0).solutions?;
    }
    examiner.sandbox = sandbox(args, &roster.submissions, language)?;
    if is_one_file
        && args.report.is_none()
        && let Ok([solution]) = roster.submissions[0].solutions.as_deref()
    {
        let examine = |cases: &AtomicUsize| examiner.examine(solution, cases);
        return check_one(examine, &solution.listing.label, args, language);
    }
    let class = Class {
        examiner: &examiner,
        as_json: args.json,
        in_full: is_one_file,
        report_folder: args.report.as_deref(),
    };
    class.check(std::mem::take(&mut roster.submissions))
}

fn checker(args: &Args, language: Language) -> Outcome<Checker> {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    let judge = match args.judge {
        JudgeName::Leetcode => Judge::Leetcode,
        JudgeName::Spoj => Judge::Spoj,
    };
    let read = |grid| read_given(&Source::new(Some(grid)), judge, args, language);
    Ok(Checker {
        judge,
        seed: args.seed,
        given: args.grid.as_deref().map(read).transpose()?,
        time_limit: args.time_limit,
        clock: || STARTED.elapsed(),
    })
}

/// The sandbox. Where the system has none, a single file is assumed to be the user's own, and a
/// class is refused.
fn sandbox(
    args: &Args,
    submissions: &[Submission],
    language: Language,
) -> Outcome<Option<Sandbox>> {
    if args.unconfined {
        return Ok(None);
    }
    let folder_of = |path: &PathBuf| match path.is_dir() {
        true => Some(path.clone()),
        false => Some(std::path::absolute(path).ok()?.parent()?.to_owned()),
    };
    let sandbox = Sandbox::new(args.paths.iter().chain(&args.report).filter_map(folder_of));
    if sandbox.is_none() {
        let solutions = submissions.iter().flat_map(|one| &one.solutions).flatten();
        let files = BTreeSet::from_iter(solutions.map(|one| &one.listing.source.location.origin));
        if submissions.len() > 1 || files.len() > 1 {
            return Err(Message::new("class.cannot_confine").into());
        }
        say(&as_note(Message::new("check.not_confined")), language);
    }
    Ok(sandbox)
}

/// Creates the report's folder before any work is done, since a class may take minutes.
fn prepare_report_folder(folder: &Path, paths: &[PathBuf]) -> Outcome<()> {
    if paths
        .iter()
        .any(|path| same_file::is_same_file(path, folder).unwrap_or(false))
    {
        return Err(Message::new("class.report_is_input").into());
    }
    create_folder(folder)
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
    examine: impl FnOnce(&AtomicUsize) -> Outcome<Report>,
    source: &str,
    args: &Args,
    language: Language,
) -> Outcome {
    let cases = AtomicUsize::new(0);
    let status = || match cases.load(Relaxed) {
        0 => Message::new("check.building"),
        cases => Message::new("check.running").with("cases", cases),
    };
    let report = Progress::during(language, status, |_| examine(&cases))?;
    let printed = if args.json {
        report.print_json(source)
    } else {
        report.print()
    };
    after_printing(printed, report.grade().exit())
}

fn read_given(source: &Source, judge: Judge, args: &Args, language: Language) -> Outcome<Rooms> {
    let level = source.first_level(&Reader::new().encoding(args.encoding), language)?;
    let grid = level
        .classic_grid()
        .filter(|grid| grid.rows() * grid.cols() <= MAX_GIVEN_ROOMS)
        .ok_or_else(|| {
            source.about(Message::new("check.not_classic").with("most", MAX_GIVEN_ROOMS))
        })?;
    let rooms = rooms::copy(grid);
    if !judge.could_give(&rooms) {
        return Err(source.about(Message::new("check.not_spoj")).into());
    }
    let sides_fit = grid.rows().max(grid.cols()) <= judge.max_side();
    let values_fit = rooms
        .iter()
        .flatten()
        .all(|room| CLASSIC_RANGE.contains(room));
    if !(sides_fit && values_fit) {
        let note = Message::new("check.beyond_limits").with("side", judge.max_side());
        say(&as_note(note), language);
    }
    Ok(rooms)
}

/// Accepts only an identifier, since the name is pasted into a driver's code.
fn identifier(text: &str) -> Result<String, BadValue> {
    if outline::words(text).next() == Some(text) && !text.starts_with(char::is_numeric) {
        Ok(text.to_owned())
    } else {
        Err(BadValue::new("flags.write.function"))
    }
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
