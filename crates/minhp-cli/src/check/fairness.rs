//! Whether a failure is the solution's fault, and what its author should know of how it was run.

use minhp::words::Message;
use minhp_check::grids::Judge;
use minhp_check::{Checker, Counterexample, Reply, Runner};

use super::build::Build;
use super::code::SourceFile;
use super::lacks;
use super::run::{InputFormat, Interface, Runnable};
use crate::outcome::Outcome;

/// Lines for the end of a whole program's report.
pub fn notes(
    subject: &Runnable,
    found: Option<&Counterexample>,
    checker: &Checker,
) -> Outcome<Vec<Message>> {
    let mut notes = vec![Message::new(match subject.interface {
        Interface::Function | Interface::Program(InputFormat::Nothing) => return Ok(Vec::new()),
        Interface::Program(InputFormat::Grid) => "check.reads_grid",
        Interface::Program(InputFormat::Cases | InputFormat::OneCase) => "check.reads_cases",
    })];
    if found.is_some_and(|found| !Judge::Spoj.could_give(&found.grid)) {
        let promised = Judge::Spoj.fit_all(checker.suite(subject));
        if subject.is_right_on(&Vec::from_iter(&promised), checker.time_limit)? {
            notes.push(Message::new("check.hint_spoj"));
        }
    }
    Ok(notes)
}

/// Fails if the solution, which gave `reply`, only lacks something that its judge supplies.
pub fn rule_out_lacks(
    build: &Build,
    source: &SourceFile,
    reply: &Reply,
    checker: &Checker,
) -> Outcome<()> {
    if let Reply::Crashed(crash) = reply {
        lacks::rule_out(&crash.printed, source)?;
    }
    if let Some(twin) = &build.with_old_division
        && twin.is_right_on(&Vec::from_iter(&checker.suite(twin)), checker.time_limit)?
    {
        return Err(lacks::cannot_judge("check.lacks_old_division", source));
    }
    Ok(())
}
