//! Many solutions, checked side by side: a line for each, and then the counts.

mod tally;

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::thread;

use minhp::words::Message;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::examiner::{Candidate, Examiner};
use super::forms::Found;
use super::report::{Report, Verdict};
use crate::outcome::{Failure, Outcome, after_printing, printable, say_text};
use crate::parallel;
use crate::progress::Progress;
use tally::Tally;

/// Each solution may take a gigabyte.
const MAX_AT_ONCE: usize = 8;
/// A longer name does not widen the column for all.
const MAX_NAME_WIDTH: usize = 50;
/// What marks the line that says most among a compiler's messages.
const SIGNS_OF_ERROR: [&str; 4] = ["error:", "error ", "error[", "Error"];

pub struct Class<'a> {
    pub examiner: &'a Examiner<'a>,
    pub as_json: bool,
    /// Whether each solution gets its whole report, and not one line.
    pub in_full: bool,
}

impl Class<'_> {
    pub fn check(&self, solutions: Vec<Found>) -> Outcome {
        let words = self.examiner.words;
        let total = solutions.len();
        let widths = solutions
            .iter()
            .map(|found| printable(&found.source).width());
        let width = widths
            .filter(|&width| width <= MAX_NAME_WIDTH)
            .max()
            .unwrap_or(0);
        let threads = thread::available_parallelism().map_or(1, NonZero::get);

        let machine = RwLock::new(());
        let done = AtomicUsize::new(0);
        let work = |Found { source, listing }| {
            let report =
                listing.and_then(|listing| self.examine(Candidate::Code(listing), &machine));
            done.fetch_add(1, Relaxed);
            (source, report)
        };
        let status = || {
            Message::new("class.progress")
                .with("done", done.load(Relaxed))
                .with("total", total)
        };
        let mut tally = Tally::default();
        let printed = Progress::during(words.language(), status, |progress| {
            let emit = |(source, report): (String, Outcome<Report<'_>>)| {
                let result = match report {
                    Ok(report) => Ok(report),
                    Err(Failure::Message(cause)) => Err(cause),
                    Err(stop) => return Err(stop),
                };
                tally.add(result.as_ref().ok());
                progress.aside(|| self.print(&source, width, &result))
            };
            parallel::in_order(solutions.into_iter(), threads.min(MAX_AT_ONCE), work, emit)
        });
        let printed =
            printed.and_then(|()| self.tell(&format!("\n{}", tally.lines(words).join("\n"))));
        after_printing(printed, tally.exit())
    }

    /// Checks share the `machine`. A time-out may then be the fault of the others, so it stands only
    /// if it happens again with the machine to itself.
    fn examine(&self, candidate: Candidate, machine: &RwLock<()>) -> Outcome<Report<'_>> {
        let shared = machine.read().unwrap_or_else(PoisonError::into_inner);
        let prepared = self.examiner.prepare(candidate)?;
        let report = self.examiner.judge(&prepared, &AtomicUsize::new(0))?;
        drop(shared);
        let found = report.verdict.counterexample();
        let Some(slow) = found.filter(|found| found.reply.is_too_slow()) else {
            return Ok(report);
        };
        let _alone = machine.write().unwrap_or_else(PoisonError::into_inner);
        if prepared.is_too_slow_on(&slow.grid)? {
            return Ok(report);
        }
        self.examiner.judge(&prepared, &AtomicUsize::new(0))
    }

    fn print(
        &self,
        source: &str,
        width: usize,
        result: &Result<Report<'_>, Message>,
    ) -> Outcome<()> {
        if self.as_json {
            let object = match result {
                Ok(report) => report.json(source),
                Err(cause) => {
                    json!({"verdict": "error", "error": cause.to_string(), "source": source})
                }
            };
            writeln!(io::stdout(), "{object}")?;
        }
        let name = printable(source);
        let line = match result {
            Ok(report) if self.in_full => return self.print_in_full(&name, report),
            Ok(report) => one_line(report),
            Err(cause) => {
                let line = Message::new("class.not_checked").with("cause", cause.clone());
                self.examiner.words.say(line)
            }
        };
        let padding = " ".repeat(width.saturating_sub(name.width()));
        self.tell(&format!("{name}{padding}  {line}"))
    }

    fn print_in_full(&self, name: &str, report: &Report<'_>) -> Outcome<()> {
        self.tell(&format!("== {name}"))?;
        if self.as_json {
            self.tell(&report.lines().join("\n"))
        } else {
            report.print()
        }
    }

    /// Words give way to JSON on standard output.
    fn tell(&self, text: &str) -> Outcome<()> {
        if self.as_json {
            say_text(text);
        } else {
            writeln!(io::stdout(), "{text}")?;
        }
        Ok(())
    }
}

/// The verdict, with the names of the mistakes or the compiler's first error.
fn one_line(report: &Report<'_>) -> String {
    let lines = report.lines();
    let Some((headline, details)) = lines.split_first() else {
        return String::new();
    };
    let detail = match &report.verdict {
        Verdict::Failed(found) if !found.mistakes.is_empty() => {
            format!("[{}]", found.mistakes.join(", "))
        }
        Verdict::CompileError(_) => {
            let is_error = |line: &&String| SIGNS_OF_ERROR.iter().any(|sign| line.contains(sign));
            let error = details.iter().find(is_error).or(details.first());
            error.map(|line| line.trim().to_owned()).unwrap_or_default()
        }
        _ => return headline.clone(),
    };
    format!("{headline} {detail}")
}
