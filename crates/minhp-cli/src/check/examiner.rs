//! Takes one solution from its code to a report.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use minhp::words::{Language, Message};
use tempfile::TempDir;

use super::build::{Builder, Built};
use super::forms::Listing;
use super::reply::Reply;
use super::report::{Report, Verdict};
use super::subject::{Protocol, Subject};
use super::trial::{self, Counterexample};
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
    candidate: Candidate,
    built: Built,
    _folder: TempDir,
}

impl Prepared {
    pub fn is_too_slow_on(&self, grid: &Rooms) -> Outcome<bool> {
        match &self.built {
            Ok(subject) => Ok(subject.run_alone(grid)?.is_too_slow()),
            Err(_) => Ok(false),
        }
    }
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
    pub fn prepare(&self, candidate: Candidate) -> Outcome<Prepared> {
        let folder = TempDir::with_prefix("minhp-").map_err(no_temporary_folder)?;
        let built = match &candidate {
            Candidate::Code(listing) => self.build(listing, folder.path())?,
            Candidate::Command(command) => Ok(Subject {
                command: command.clone(),
                protocol: Protocol::OneGrid,
                folder: folder.path().to_owned(),
                is_ours: false,
                time_limit: self.time_limit,
            }),
        };
        Ok(Prepared {
            candidate,
            built,
            _folder: folder,
        })
    }

    fn build(&self, listing: &Listing, folder: &Path) -> Outcome<Built> {
        let build_in = |name: &str, listing: &Listing| {
            let folder = &folder.join(name);
            std::fs::create_dir(folder).map_err(no_temporary_folder)?;
            let builder = Builder {
                folder,
                time_limit: self.time_limit,
                words: self.words,
            };
            builder.build(listing)
        };
        match (build_in("all", listing)?, listing.alone()) {
            (Err(_), Some(alone)) => build_in("alone", &alone),
            (built, _) => Ok(built),
        }
    }

    /// `cases` counts the grids of the suite as they run.
    pub fn judge(&self, prepared: &Prepared, cases: &AtomicUsize) -> Outcome<Report<'_>> {
        let mut verdict = match &prepared.built {
            Ok(subject) => self.run_suite(subject, cases)?,
            Err(messages) => Verdict::CompileError(messages.clone()),
        };
        if let Candidate::Code(listing) = &prepared.candidate {
            relocate(&mut verdict, listing);
        }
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

/// Gives each place in a notebook by its cell.
fn relocate(verdict: &mut Verdict, listing: &Listing) {
    if let Verdict::CompileError(messages)
    | Verdict::Failed(Counterexample {
        reply: Reply::Failed {
            printed: messages, ..
        },
        ..
    }) = verdict
    {
        *messages = listing.cells.relocate(messages, &listing.name);
    }
}

fn no_temporary_folder(error: io::Error) -> Failure {
    Failure::new(
        Message::new("command.cannot-write.temporary-folder").with("cause", error.to_string()),
    )
}
