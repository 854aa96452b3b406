//! Many solutions, checked side by side: a line for each, and then the counts.

mod grades;
mod row;
mod tally;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use minhp::words::Message;
use unicode_width::UnicodeWidthStr;

use super::examiner::Examiner;
use super::submission::{Solution, Submission};
use crate::outcome::{Exit, Failure, Outcome, after_printing, printable, say, say_text};
use crate::parallel;
use crate::progress::Progress;
use grades::Student;
use row::Row;

/// Each solution may take a gigabyte.
const MAX_AT_ONCE: usize = 8;
/// A longer name does not widen the column for all.
const MAX_NAME_WIDTH: usize = 50;

pub struct Class<'a> {
    pub examiner: &'a Examiner<'a>,
    pub as_json: bool,
    /// Whether each solution gets its whole report, and not one line.
    pub in_full: bool,
    pub report_folder: Option<&'a Path>,
}

/// What a row will be made of.
struct Job {
    owner: usize,
    source: String,
    solution: Outcome<Solution>,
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
        // The solutions of one file are counted apart, as they are all by one author.
        let counted = match self.in_full {
            true => Vec::from_iter(&rows),
            false => students.iter().map(Student::worst).collect(),
        };
        let printed = self.tell(&format!(
            "\n{}",
            tally::lines(&counted, language).join("\n")
        ));
        if let Some(folder) = self.report_folder {
            say(
                &Message::new("class.wrote_report").with("folder", folder.display().to_string()),
                language,
            );
        }
        let worst = rows.iter().map(|row| row.grade().exit()).max();
        after_printing(printed, worst.unwrap_or(Exit::Success))
    }

    /// Prints each row as it is ready. If the reader goes away the rest are still checked, so that
    /// the exit code speaks for all.
    fn rows(&self, jobs: Vec<Job>, names: &[String]) -> Outcome<Vec<Row>> {
        let widths = jobs.iter().map(|job| printable(&job.source).width());
        let width = widths.filter(|&width| width <= MAX_NAME_WIDTH).max();
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        let total = jobs.len();
        let done = AtomicUsize::new(0);
        let work = |job: Job| {
            let examine = |solution| self.examiner.examine(&solution, &AtomicUsize::new(0));
            let result = match job.solution.and_then(examine) {
                Ok(report) => Ok(report),
                Err(Failure::Message(cause)) => Err(cause),
                Err(stop) => return Err(stop),
            };
            done.fetch_add(1, Relaxed);
            Ok(Row {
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
            let emit = |row: Outcome<Row>| -> Outcome<()> {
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

    fn print(&self, row: &Row, student: &str, width: usize) -> Outcome<()> {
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

/// One for each solution, and one for each submission that has none.
fn jobs(submissions: Vec<Submission>) -> Vec<Job> {
    let mut jobs = Vec::new();
    for (owner, submission) in submissions.into_iter().enumerate() {
        let job = |source, solution| Job {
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
