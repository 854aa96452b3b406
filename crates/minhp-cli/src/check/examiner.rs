//! Takes one solution from its code to a report.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use minhp::words::Language;
use minhp_check::grids::Judge;
use minhp_check::{Checker, Reply};
use tempfile::TempDir;

use super::build::{Built, SolutionBuilder};
use super::forms::{CodeReader, Listing};
use super::process::no_temporary_folder;
use super::report::{JudgeVerdict, Report};
use super::run::{Launcher, Runnable};
use super::sandbox::Sandbox;
use super::submission::SubmittedSolution;
use super::{fairness, hints};
use crate::outcome::Outcome;

/// The settings that are the same for every solution.
pub struct Examiner<'a> {
    pub checker: Checker,
    pub reader: CodeReader<'a>,
    pub sandbox: Option<Sandbox>,
    pub language: Language,
}

impl Examiner<'_> {
    /// Checks a program that the user has built. `cases` counts the grids of the suite as they run.
    pub fn examine_command(&self, command: &[OsString], cases: &AtomicUsize) -> Outcome<Report> {
        let folder = temporary_folder()?;
        let launcher = Launcher {
            folder: folder.path().to_owned(),
            ..Launcher::default()
        };
        let subject = Runnable::program(launcher, command.to_vec(), None, self.checker.time_limit)?;
        self.report_on(&subject, cases)
    }

    pub fn examine(&self, solution: &SubmittedSolution, cases: &AtomicUsize) -> Outcome<Report> {
        let folder = temporary_folder()?;
        let (listing, built) = self.build(solution, folder.path())?;
        let source = &listing.source;
        let mut report = match built {
            Ok(build) => {
                let mut report = self.report_on(&build.subject, cases)?;
                if let Some(found) = report.verdict.counterexample() {
                    fairness::rule_out_lacks(&build, source, &found.reply, &self.checker)?;
                    let hint = hints::hint(&listing, build.subject.interface, found);
                    report
                        .notes
                        .extend(hint.map(|hint| hint.text(self.language)));
                }
                report.notes.splice(..0, build.notes);
                report
            }
            Err(messages) => Report::new(JudgeVerdict::CompileError(messages), 0, self.language),
        };
        report.met_confinement =
            self.sandbox.is_some() && hints::met_confinement(&report.verdict, source);
        relocate(&mut report, &listing);
        Ok(report)
    }

    /// Builds the first form of the solution that compiles. If none does, the messages are those
    /// for its own block of notes, with all the helpers that were found.
    fn build(&self, solution: &SubmittedSolution, folder: &Path) -> Outcome<(Listing, Built)> {
        let attempt = |listing: Listing| -> Outcome<(Listing, Built)> {
            let mut built = Err(String::new());
            for helpers in solution.helpers(&listing, &self.reader) {
                let builder = SolutionBuilder {
                    listing: &listing,
                    helpers: &helpers,
                    function: self.reader.function,
                    prefers_program: self.checker.judge == Judge::Spoj,
                    folder,
                    sandbox: self.sandbox.as_ref(),
                    own_paths: &solution.own_paths(),
                    time_limit: self.checker.time_limit,
                    language: self.language,
                };
                built = builder.build()?;
                if built.is_ok() {
                    break;
                }
            }
            Ok((listing, built))
        };
        let mut outcome = attempt(solution.listing.clone())?;
        if outcome.1.is_err()
            && let Some(alone) = solution.listing.alone()
        {
            outcome = attempt(alone)?;
        }
        if outcome.1.is_err()
            && let Some(caller) = solution.caller()
            && let program @ (_, Ok(_)) = attempt(caller.clone())?
        {
            outcome = program;
        }
        Ok(outcome)
    }

    fn report_on(&self, subject: &Runnable, cases: &AtomicUsize) -> Outcome<Report> {
        let found = self
            .checker
            .check(subject, || _ = cases.fetch_add(1, Relaxed))?;
        let notes = fairness::notes(subject, found.as_ref(), &self.checker)?;
        let verdict = found.map_or(JudgeVerdict::Accepted, |found| {
            JudgeVerdict::Failed(Box::new(found))
        });
        let mut report = Report::new(verdict, cases.load(Relaxed), self.language);
        report
            .notes
            .extend(notes.iter().map(|note| note.text(self.language)));
        Ok(report)
    }
}

fn temporary_folder() -> Outcome<TempDir> {
    TempDir::with_prefix("minhp-").map_err(no_temporary_folder)
}

/// In a notebook, rewrites each line number as a cell and a line in it.
fn relocate(report: &mut Report, listing: &Listing) {
    let mut texts = Vec::from_iter(&mut report.notes);
    match &mut report.verdict {
        JudgeVerdict::Accepted => {}
        JudgeVerdict::CompileError(messages) => texts.push(messages),
        JudgeVerdict::Failed(found) => {
            if let Reply::Crashed(crash) = &mut found.reply {
                texts.push(&mut crash.printed);
                texts.extend(&mut crash.place);
            }
        }
    }
    for text in texts {
        *text = listing.cells.relocate(text, &listing.source.name());
    }
}
