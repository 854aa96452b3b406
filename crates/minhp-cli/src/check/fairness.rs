//! Whether a failure is the solution's fault, and what its author should know of how it was run.

use super::judge::Judge;
use super::lacks;
use super::program::Input;
use super::reply::Reply;
use super::subject::{Protocol, Subject};
use super::trial::Counterexample;
use crate::outcome::Outcome;
use crate::rooms::Rooms;
use crate::words::Words;

/// Lines for the end of the report. It fails if the solution only wants what its judge supplies.
pub fn review(
    subject: &Subject,
    suite: &[Rooms],
    found: Option<&Counterexample>,
    words: &Words,
) -> Outcome<Vec<String>> {
    let mut notes = subject.notes.clone();
    let is_program = subject.protocol != Protocol::Driven;
    if is_program {
        let key = match subject.input {
            Input::Grid => "check.reads_grid",
            Input::Cases | Input::OneCase => "check.reads_cases",
        };
        notes.push(words.line(key, &[]));
    }
    let Some(found) = found else {
        return Ok(notes);
    };
    rule_out_lacks(subject, suite, &found.reply)?;
    if is_program && !Judge::Spoj.could_give(&found.grid) {
        let promised = Judge::Spoj.fit_all(suite.to_vec());
        if subject.is_right_on(&Vec::from_iter(&promised))? {
            notes.push(words.line("check.hint_spoj", &[]));
        }
    }
    Ok(notes)
}

fn rule_out_lacks(subject: &Subject, suite: &[Rooms], reply: &Reply) -> Outcome<()> {
    let Some(source) = &subject.source else {
        return Ok(());
    };
    if let Reply::Failed { printed, .. } = reply {
        lacks::rule_out(printed, source)?;
    }
    match &subject.with_old_division {
        Some(twin) if twin.is_right_on(&Vec::from_iter(suite))? => {
            Err(lacks::cannot_judge("check.lacks_old_division", source))
        }
        _ => Ok(()),
    }
}
