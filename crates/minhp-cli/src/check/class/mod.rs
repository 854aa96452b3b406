//! Many solutions, checked side by side: a line for each, and then the counts.

mod grades;
mod row;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use minhp::words::{Language, Message};
use unicode_width::UnicodeWidthStr;

use super::examiner::Examiner;
use super::report::Grade;
use super::submission::{Submission, SubmittedSolution};
use crate::outcome::{Exit, Failure, Outcome, after_printing, printable, say, say_text};
use crate::parallel;
use crate::progress::Progress;
use grades::Student;
use row::ClassRow;

/// Each solution may take a gigabyte.
const MAX_AT_ONCE: usize = 8;
/// A longer name overflows its column, so that it does not widen every row.
const MAX_NAME_WIDTH: usize = 50;

pub struct Class<'a> {
    pub examiner: &'a Examiner<'a>,
    pub as_json: bool,
    /// Whether each solution gets its whole report, and not one line.
    pub in_full: bool,
    pub report_folder: Option<&'a Path>,
}

/// One solution to check, which becomes one row.
struct ClassJob {
    owner: usize,
    source: String,
    solution: Outcome<SubmittedSolution>,
}

impl Class<'_> {
    pub fn check(&self, submissions: Vec<Submission>) -> Outcome {
        let language = self.examiner.language;
        let names = Vec::from_iter(submissions.iter().map(|one| one.student.clone()));
        let rows = self.rows(jobs(submissions), &names)?;
        let students = rows.chunk_by(|one, next| one.owner == next.owner);
        let students = Vec::from_iter(students.map(|rows| Student {
            name: &names[rows[0].owner],
            rows,
        }));
        if let Some(folder) = self.report_folder {
            grades::write(folder, &students, language)?;
        }
        // The solutions in a single file have one author, so each is counted and not only the
        // worst.
        let counted = match self.in_full {
            true => Vec::from_iter(&rows),
            false => students.iter().map(Student::worst).collect(),
        };
        let printed = self.tell(&format!("\n{}", summary(&counted, language).join("\n")));
        if let Some(folder) = self.report_folder {
            say(
                &Message::new("class.wrote_report").with("folder", folder.display().to_string()),
                language,
            );
        }
        let worst = rows.iter().map(|row| row.grade().exit()).max();
        after_printing(printed, worst.unwrap_or(Exit::Success))
    }

    /// Checks the solutions, and prints each row as it is ready. If the pipe closes the rest are
    /// still checked, so that the exit code covers them all.
    fn rows(&self, jobs: Vec<ClassJob>, names: &[String]) -> Outcome<Vec<ClassRow>> {
        let widths = jobs.iter().map(|job| printable(&job.source).width());
        let width = widths.filter(|&width| width <= MAX_NAME_WIDTH).max();
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        let total = jobs.len();
        let done = AtomicUsize::new(0);
        let work = |job: ClassJob| {
            let examine = |solution| self.examiner.examine(&solution, &AtomicUsize::new(0));
            let result = match job.solution.and_then(examine) {
                Ok(report) => Ok(report),
                Err(Failure::Message(cause)) => Err(cause),
                Err(stop) => return Err(stop),
            };
            done.fetch_add(1, Relaxed);
            Ok(ClassRow {
                owner: job.owner,
                source: job.source,
                result,
            })
        };
        let status = || {
            Message::new("class.progress")
                .with("done", done.load(Relaxed))
                .with("total", total)
        };
        let mut rows = Vec::new();
        Progress::during(self.examiner.language, status, |progress| {
            let emit = |row: Outcome<ClassRow>| -> Outcome<()> {
                let row = row?;
                let printed =
                    progress.aside(|| self.print(&row, &names[row.owner], width.unwrap_or(0)));
                rows.push(row);
                after_printing(printed, Exit::Success).map(drop)
            };
            parallel::in_order(jobs.into_iter(), threads.min(MAX_AT_ONCE), work, emit)
        })?;
        Ok(rows)
    }

    fn print(&self, row: &ClassRow, student: &str, width: usize) -> Outcome<()> {
        if self.as_json {
            writeln!(io::stdout(), "{}", row.json(student))?;
        }
        let name = printable(&row.source);
        match &row.result {
            Ok(report) if self.in_full => {
                self.tell(&format!("== {name}"))?;
                if self.as_json {
                    self.tell(&report.lines().join("\n"))
                } else {
                    report.print()
                }
            }
            _ => {
                let padding = " ".repeat(width.saturating_sub(name.width()));
                self.tell(&format!(
                    "{name}{padding}  {}",
                    row.one_line(self.examiner.language)
                ))
            }
        }
    }

    /// Prints text to standard output, or to standard error if JSON goes there.
    fn tell(&self, text: &str) -> Outcome<()> {
        if self.as_json {
            say_text(text);
        } else {
            writeln!(io::stdout(), "{text}")?;
        }
        Ok(())
    }
}

/// A job for each solution, and one for each submission that has none.
fn jobs(submissions: Vec<Submission>) -> Vec<ClassJob> {
    let mut jobs = Vec::new();
    for (owner, submission) in submissions.into_iter().enumerate() {
        let job = |source, solution| ClassJob {
            owner,
            source,
            solution,
        };
        match submission.solutions {
            Ok(all) => jobs.extend(
                all.into_iter()
                    .map(|one| job(one.listing.label.clone(), Ok(one))),
            ),
            Err(failure) => jobs.push(job(submission.name, Err(failure))),
        }
    }
    jobs
}

/// The summary of a class. `rows` has the row that counts for each student.
fn summary(rows: &[&ClassRow], language: Language) -> Vec<String> {
    let line = |count: usize, text: Message| format!("{count:>4}  {}", text.text(language));
    let mut lines = vec![
        Message::new("class.verdicts")
            .with("total", rows.len())
            .text(language),
    ];
    let grades = counts(rows.iter().map(|row| row.grade()));
    lines.extend(
        grades
            .into_iter()
            .map(|(grade, count)| line(count, describe(grade))),
    );

    let mut mistakes = Vec::from_iter(counts(rows.iter().flat_map(|row| row.mistakes())));
    if mistakes.is_empty() {
        return lines;
    }
    lines.push(format!(
        "\n{}",
        Message::new("class.mistakes").text(language)
    ));
    mistakes.sort_by_key(|&(_, count)| Reverse(count));
    for (name, count) in mistakes {
        let summary = Message::in_topic("mistakes", name).text(language);
        lines.push(format!("{count:>4}  [{name}] {summary}"));
    }
    let is_unexplained =
        |row: &&&ClassRow| row.grade() == Grade::WrongAnswer && row.mistakes().is_empty();
    if let count @ 1.. = rows.iter().filter(is_unexplained).count() {
        lines.push(line(count, Message::new("class.unexplained")));
    }
    lines
}

fn counts<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

fn describe(grade: Grade) -> Message {
    Message::new(match grade {
        Grade::Accepted => "class.count.accepted",
        Grade::WrongAnswer => "class.count.wrong-answer",
        Grade::RuntimeError => "class.count.runtime-error",
        Grade::TimeLimit => "class.count.time-limit",
        Grade::CompileError => "class.count.compile-error",
        Grade::NotChecked => "class.count.not-checked",
    })
}
