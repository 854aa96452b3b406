//! What is wrong with an input, before its position is turned into a place that a person can find.

use super::error::ReadError;
use super::reader::Reader;
use super::remedy::{self, Choice};
use crate::plain_text::shortened;
use crate::words::{Message, Setting, Value};

/// The most characters of another library's complaint that a message repeats.
const MAX_COMPLAINT: usize = 120;

#[derive(Clone, Debug)]
pub struct Fault {
    /// A byte of the text, or whatever else the input's [`Positions`] understand.
    pub at: Option<usize>,
    pub message: Message,
    pub unknown_symbols: Vec<UnknownSymbol>,
    /// The two ways to read the input, if it is ambiguous.
    pub choices: Option<[Choice; 2]>,
}

/// A symbol with no meaning.
#[derive(Clone, Debug)]
pub struct UnknownSymbol {
    pub symbol: String,
    pub count: usize,
    pub first_at: usize,
}

impl Fault {
    /// A fault of the input as a whole.
    pub fn general(message: Message) -> Self {
        Self {
            at: None,
            message,
            unknown_symbols: Vec::new(),
            choices: None,
        }
    }

    pub fn at(at: usize, message: Message) -> Self {
        Self {
            at: Some(at),
            ..Self::general(message)
        }
    }

    /// The message gets the settings for the two choices as its values `one` and `other`.
    pub fn ambiguous(at: usize, message: Message, choices: [Choice; 2]) -> Self {
        let [one, other] = choices.map(Choice::setting);
        Self::either(at, message.with("one", one).with("other", other), choices)
    }

    /// As [`ambiguous`](Self::ambiguous), for a message that already holds the two settings.
    pub fn either(at: usize, message: Message, choices: [Choice; 2]) -> Self {
        Self {
            choices: Some(choices),
            ..Self::at(at, message)
        }
    }

    pub fn no_rooms(at: Option<usize>) -> Self {
        Self {
            at,
            ..crate::Error::Empty.into()
        }
    }

    /// `floor` is how the remedy spells a harmless room.
    pub fn empty_cell(at: usize, floor: &str) -> Self {
        let blank = || Setting::new("settings.blank.to");
        let message = Message::new("reading.empty-cell")
            .with("as_floor", blank().to(floor))
            .with("as_wall", blank().to("wall"));
        Self::at(at, message)
    }

    /// The error of the input called `name`, with no place.
    pub fn unplaced(self, name: &str) -> ReadError {
        ReadError::new(name, None, self.message, Vec::new())
    }

    /// The error of the input called `name`, which `reader` was reading.
    pub fn placed(self, name: &str, positions: &dyn Positions, reader: &Reader) -> ReadError {
        let mut cause = self.message;
        let mut details = Vec::from_iter(self.at.and_then(|at| positions.excerpt(at)));
        if !self.unknown_symbols.is_empty() {
            let help = legend_help(&self.unknown_symbols, positions);
            cause = cause.with("help", help.clone());
            details.push(help);
        }
        let place = self.at.map(|at| positions.place(at));
        let mut error = ReadError::new(name, place, cause, details);
        let unknown = self.unknown_symbols.into_iter();
        error.unknown_symbols = unknown.map(|unknown| unknown.symbol).collect();
        for choice in self.choices.into_iter().flatten() {
            error = error.with_reading(&choice.setting(), choice.applied_to(reader.clone()));
        }
        error
    }
}

impl From<crate::Error> for Fault {
    fn from(error: crate::Error) -> Self {
        Self::general(error.message())
    }
}

/// Lists the symbols, and the legend to fill in for them.
fn legend_help(unknown: &[UnknownSymbol], positions: &dyn Positions) -> Message {
    let symbols: Value = unknown
        .iter()
        .map(|unknown| {
            Message::new("reading.legend-help.symbol")
                .with("symbol", shortened(&unknown.symbol))
                .with("count", unknown.count)
                .with("place", positions.place(unknown.first_at))
        })
        .collect();
    let entries: Value = unknown
        .iter()
        .map(|unknown| {
            Message::new("reading.legend-help.entry")
                .with("remedy", remedy::legend(&unknown.symbol))
        })
        .collect();
    Message::new("reading.legend-help")
        .with("symbols", symbols)
        .with("entries", entries)
        .with("others", Setting::new("settings.others.any"))
        .with("draft", Setting::new("settings.rules.draft"))
}

/// Turns the positions of one kind of input into places.
pub trait Positions {
    fn place(&self, at: usize) -> Message;

    /// Lines that show the place.
    fn excerpt(&self, _at: usize) -> Option<Message> {
        None
    }
}

impl<F: Fn(usize) -> Message> Positions for F {
    fn place(&self, at: usize) -> Message {
        self(at)
    }
}

/// A place in a text. Both count from 1.
pub fn line_place(line: u64, column: u64) -> Message {
    Message::new("reading.line")
        .with("line", line)
        .with("column", column)
}

/// A place in a grid. Both count from 0.
pub fn room_place(row: usize, col: usize) -> Message {
    Message::new("reading.room")
        .with("row", row)
        .with("col", col)
}

/// A grid that has a name.
pub fn level_place(name: &str) -> Message {
    Message::new("reading.level").with("level", shortened(name))
}

/// The start of what another library has to say of an input.
pub fn complaint(error: impl ToString) -> String {
    error.to_string().chars().take(MAX_COMPLAINT).collect()
}
