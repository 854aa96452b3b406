//! Takes one solution from its code to a report.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use minhp::words::{Language, Message};
use tempfile::TempDir;

use super::build::{Builder, Built};
use super::forms::Listing;
use super::report::{Report, Verdict};
use super::subject::{Protocol, Subject};
use super::trial;
use crate::generate::suite;
use crate::outcome::{Failure, Outcome};
use crate::rooms::Rooms;
use crate::words::Words;

/// What there is to check.
pub enum Candidate {
    Code(Listing),
    Command(Vec<OsString>),
}

/// A candidate after its build, which lasts as long as this does.
pub struct Prepared {
    built: Built,
    _folder: TempDir,
}

/// What is the same for every solution.
pub struct Examiner<'a> {
    /// A grid to try first.
    pub given: Option<Rooms>,
    pub seed: u64,
    pub time_limit: Duration,
    pub language: Language,
    pub words: &'a Words,
}

impl Examiner<'_> {
    pub fn prepare(&self, candidate: &Candidate) -> Outcome<Prepared> {
        let folder = temporary_folder()?;
        let built = match candidate {
            Candidate::Code(listing) => Builder {
                folder: folder.path(),
                time_limit: self.time_limit,
                words: self.words,
            }
            .build(listing)?,
            Candidate::Command(command) => Ok(Subject {
                command: command.clone(),
                protocol: Protocol::OneGrid,
                folder: folder.path().to_owned(),
                is_ours: false,
                time_limit: self.time_limit,
            }),
        };
        Ok(Prepared {
            built,
            _folder: folder,
        })
    }

    /// `cases` counts the grids of the suite as they run.
    pub fn judge(&self, prepared: &Prepared, cases: &AtomicUsize) -> Outcome<Report<'_>> {
        let verdict = match &prepared.built {
            Ok(subject) => self.run_suite(subject, cases)?,
            Err(messages) => Verdict::CompileError(messages.clone()),
        };
        Ok(Report {
            verdict,
            cases: cases.load(Relaxed),
            time_limit: self.time_limit,
            language: self.language,
            words: self.words,
        })
    }

    fn run_suite(&self, subject: &Subject, cases: &AtomicUsize) -> Outcome<Verdict> {
        let size = match subject.protocol {
            Protocol::Driven => suite::Size::Full,
            Protocol::OneGrid => suite::Size::Telling,
        };
        let given = self.given.iter().cloned();
        let suite: Vec<Rooms> = given.chain(suite::build(size, self.seed)).collect();
        let counterexample = trial::run(subject, &suite, || _ = cases.fetch_add(1, Relaxed))?;
        Ok(counterexample.map_or(Verdict::Accepted, Verdict::Failed))
    }
}

fn temporary_folder() -> Outcome<TempDir> {
    let folder = tempfile::Builder::new().prefix("minhp-").tempdir();
    folder.map_err(|error| {
        Failure::new(
            Message::new("command.cannot-write.temporary-folder").with("cause", error.to_string()),
        )
    })
}
