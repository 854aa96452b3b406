//! `minhp solve`.

mod job;
mod json;
mod text;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use crate::args::{FormatArgs, RuleArgs};
use crate::outcome::{Exit, Failure, Outcome, printable, say};
use crate::parallel;
use crate::progress::Progress;
use crate::source::{self, Source};
use job::{Answer, Job, Report};
pub use text::name_of_move;

pub const EXAMPLES: &str = "\
Examples:
  minhp solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'     prints 7
  minhp solve grid.csv --route --table
  minhp solve map.txt --legend M=-10 --legend P=10 --cap 30
  minhp solve levels/*.txt --rules rules.toml --health 20";

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// A path, a bracketed grid, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// Also print the route, with the health along it
    #[arg(long)]
    route: bool,
    /// Also print the least health from every room
    #[arg(long)]
    table: bool,
    /// Say whether starting with H survives; the exit code then says the same
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    health: Option<i64>,
    /// Print one JSON object a grid
    #[arg(long)]
    json: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = crate::args::positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: &Args) -> Outcome {
    let mut sources: Vec<Source> = args
        .inputs
        .iter()
        .map(|input| Source::new(Some(input)))
        .collect();
    if sources.is_empty() {
        sources.push(Source::StandardInput);
    } else if sources
        .iter()
        .filter(|source| matches!(source, Source::StandardInput))
        .count()
        > 1
    {
        return Err(Failure::new(
            "standard input can be read only once; give - one time",
        ));
    }
    let threads = args
        .threads
        .or_else(|| std::thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get)
        .min(MAX_THREADS);
    let job = Job::new(args, &sources, (threads / sources.len()).max(1))?;

    let mut printer = Printer {
        args,
        has_several: sources.len() > 1,
        tally: Tally::default(),
        unused: None,
    };
    let printed = Progress::during(
        || job.status(),
        |progress| {
            parallel::in_order(
                &sources,
                threads,
                |source| job.solve(source),
                |source, report| progress.aside(|| printer.print(source, report)),
            )
        },
    );
    match printed.map_err(Failure::from) {
        Ok(()) => printer.finish(),
        Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    Ok(printer.tally.exit())
}

/// How many grids ended in each way.
#[derive(Default)]
struct Tally([usize; 4]);

impl Tally {
    const KINDS: [(Exit, &str); 4] = [
        (Exit::Success, "can be survived"),
        (Exit::Undecided, "undecided"),
        (Exit::Negative, "cannot be survived"),
        (Exit::BadInput, "in error"),
    ];

    fn counts(&self) -> impl Iterator<Item = (usize, Exit, &'static str)> {
        Self::KINDS
            .into_iter()
            .map(|(exit, words)| (self.0[exit as usize], exit, words))
            .filter(|kind| kind.0 > 0)
    }

    fn exit(&self) -> Exit {
        self.counts()
            .map(|(_, exit, _)| exit)
            .max()
            .unwrap_or(Exit::Success)
    }
}

struct Printer<'a> {
    args: &'a Args,
    has_several: bool,
    tally: Tally,
    /// The legend's symbols that no input has matched so far.
    unused: Option<Vec<String>>,
}

impl Printer<'_> {
    fn print(&mut self, source: &Source, report: Report) -> io::Result<()> {
        let (name, mut out) = (
            source.name(),
            BufWriter::with_capacity(1 << 16, io::stdout().lock()),
        );
        let shown = printable(&name);
        report
            .notes
            .iter()
            .for_each(|note| say(format_args!("note: {shown}: {note}")));
        match &mut self.unused {
            Some(unused) => unused.retain(|symbol| report.unused_symbols.contains(symbol)),
            first => *first = Some(report.unused_symbols),
        }

        for (index, answer) in report.answers.iter().enumerate() {
            self.tally.0[answer.solution.as_ref().map_or(Exit::BadInput, Exit::of) as usize] += 1;
            if self.args.json {
                json::write(&mut out, &name, index, answer, self.args)?;
            } else if let Ok(solution) = &answer.solution {
                if self.has_several {
                    write!(out, "{shown}: ")?;
                }
                text::write(&mut out, solution, self.args.health)?;
            }
            if let Some(remark) = self.remark(&shown, answer) {
                out.flush()?;
                say(remark);
            }
        }
        out.flush()
    }

    fn remark(&self, name: &str, answer: &Answer) -> Option<String> {
        let solution = match &answer.solution {
            Ok(solution) => solution,
            Err(message) => return Some(format!("error: {message}")),
        };
        let has_way = solution
            .min_health()
            .or(solution.bounds().and_then(|(_, high)| high))
            .is_some();
        if self.args.route && has_way && solution.route().is_none() {
            return Some(format!(
                "note: {name}: the route steps to and fro to heal, over the limit of a million rooms, so it is left out"
            ));
        }
        let bounds = solution
            .bounds()
            .filter(|_| !self.args.json && solution.survives().is_none())?;
        Some(format!(
            "note: {name}: the least health is {}; a larger --budget may settle it",
            text::bounds(bounds)
        ))
    }

    fn finish(&self) {
        source::note_unused(self.unused.as_deref().unwrap_or_default());
        let total: usize = self.tally.0.iter().sum();
        if let Some(health) = self.args.health.filter(|_| total > 1) {
            let counts: Vec<String> = self
                .tally
                .counts()
                .map(|(count, _, words)| format!("{count} {words}"))
                .collect();
            say(format_args!(
                "{total} levels, starting with {health}: {}",
                counts.join(", ")
            ));
        }
    }
}
