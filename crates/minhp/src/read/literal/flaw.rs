//! What can be wrong within a pair of brackets.

use crate::read::fault::Fault;
use crate::read::number::Problem;
use crate::words::Message;

/// Something that spoils a grid, if the brackets that hold it turn out to be one.
#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    Number { problem: Problem, len: usize },
    Ragged { found: usize, expected: usize },
    Ellipsis,
    Semicolon,
    Missing,
    MixedGaps,
    Stray,
    Computed,
    AddedRow,
    EmptyLine,
}

impl Flaw {
    pub fn fault(self, text: &str, at: usize) -> Fault {
        let message = match self {
            Self::Number { problem, len } => return problem.fault(&text[at..at + len], at),
            Self::Ragged { found, expected } => Message::new("reading.ragged")
                .with("found", found)
                .with("expected", expected),
            Self::Ellipsis => Message::new("reading.abridged"),
            Self::Semicolon => Message::new("reading.semicolon"),
            Self::Missing => Message::new("reading.missing-value"),
            Self::MixedGaps => Message::new("reading.mixed-separators"),
            Self::Computed => Message::new("reading.computed"),
            Self::AddedRow => Message::new("reading.added-rows"),
            Self::EmptyLine => Message::new("reading.spaced-rows"),
            Self::Stray => Message::new("reading.stray-item"),
        };
        Fault::at(at, message)
    }
}
