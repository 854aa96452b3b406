//! Takes one solution from its code to a report.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use minhp::words::Message;
use tempfile::TempDir;

use super::build::{Builder, Built};
use super::fairness;
use super::forms::Listing;
use super::judge::Judge;
use super::reply::Reply;
use super::report::{Report, Verdict};
use super::subject::Subject;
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
    pub judge: Judge,
    pub seed: u64,
    pub time_limit: Duration,
    pub words: &'a Words,
}

impl Examiner<'_> {
    pub fn prepare(&self, candidate: Candidate) -> Outcome<Prepared> {
        let folder = TempDir::with_prefix("minhp-").map_err(no_temporary_folder)?;
        let built = match &candidate {
            Candidate::Code(listing) => self.build(listing, folder.path())?,
            Candidate::Command(command) => Ok(self.builder(folder.path()).adopt(command)?),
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
            self.builder(folder).build(listing)
        };
        match (build_in("all", listing)?, listing.alone()) {
            (Err(_), Some(alone)) => build_in("alone", &alone),
            (built, _) => Ok(built),
        }
    }

    fn builder<'a>(&'a self, folder: &'a Path) -> Builder<'a> {
        Builder {
            folder,
            judge: self.judge,
            time_limit: self.time_limit,
            words: self.words,
        }
    }

    /// `cases` counts the grids of the suite as they run.
    pub fn judge(&self, prepared: &Prepared, cases: &AtomicUsize) -> Outcome<Report<'_>> {
        let (mut verdict, mut notes) = match &prepared.built {
            Ok(subject) => self.run_suite(subject, cases)?,
            Err(messages) => (Verdict::CompileError(messages.clone()), Vec::new()),
        };
        if let Candidate::Code(listing) = &prepared.candidate {
            relocate(&mut verdict, &mut notes, listing);
        }
        Ok(Report {
            verdict,
            notes,
            cases: cases.load(Relaxed),
            time_limit: self.time_limit,
            words: self.words,
        })
    }

    /// The verdict, and the notes that go with it.
    fn run_suite(&self, subject: &Subject, cases: &AtomicUsize) -> Outcome<(Verdict, Vec<String>)> {
        let size = if subject.takes_many_grids() {
            suite::Size::Full
        } else {
            suite::Size::Telling
        };
        let given = self.given.iter().cloned();
        let grids = self.judge.fit_all(suite::build(size, self.seed));
        let suite: Vec<Rooms> = given.chain(grids).collect();
        let counterexample = trial::run(subject, &suite, || _ = cases.fetch_add(1, Relaxed))?;
        let notes = fairness::review(subject, &suite, counterexample.as_ref(), self.words)?;
        Ok((
            counterexample.map_or(Verdict::Accepted, Verdict::Failed),
            notes,
        ))
    }
}

/// Gives each place in a notebook by its cell.
fn relocate(verdict: &mut Verdict, notes: &mut [String], listing: &Listing) {
    let mut texts = Vec::from_iter(notes);
    match verdict {
        Verdict::Accepted => {}
        Verdict::CompileError(messages) => texts.push(messages),
        Verdict::Failed(found) => {
            if let Reply::Failed { printed, fault, .. } = &mut found.reply {
                texts.push(printed);
                texts.extend(fault.as_mut().and_then(|fault| fault.place.as_mut()));
            }
        }
    }
    for text in texts {
        *text = listing.cells.relocate(text, &listing.name);
    }
}

fn no_temporary_folder(error: io::Error) -> Failure {
    Failure::of_system(
        Message::new("command.cannot-write.temporary-folder"),
        &error,
    )
}
