//! The internal error of reading. It has a raw position, which is later turned into a place that a
//! person can find.

use super::error::{ReadError, UnknownSymbol};
use crate::level::Origin;
use crate::plain_text::shortened;
use crate::words::{Message, Setting, Value};

/// The most characters of another library's complaint that a message repeats.
const MAX_COMPLAINT: usize = 120;

/// The most that an error lists.
const MAX_LISTED: usize = 20;

#[derive(Clone, Debug)]
pub struct Fault {
    /// A byte offset in a text, or any other position that the input's [`Positions`] can translate.
    pub at: Option<usize>,
    pub message: Message,
    pub unknown: Box<[RawUnknownSymbol]>,
    /// Further remedies, in case the real cause is something else.
    hints: Vec<Message>,
}

/// A symbol with no meaning, at a position.
#[derive(Clone, Debug)]
pub struct RawUnknownSymbol {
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
            unknown: Box::default(),
            hints: Vec::new(),
        }
    }

    pub fn at(at: usize, message: Message) -> Self {
        Self {
            at: Some(at),
            ..Self::general(message)
        }
    }

    pub fn no_rooms(at: Option<usize>) -> Self {
        Self {
            at,
            ..crate::Error::Empty.into()
        }
    }

    pub fn ragged(at: usize, found: usize, expected: usize) -> Self {
        let message = Message::new("reading.ragged").with("found", found);
        Self::at(at, message.with("expected", expected))
    }

    pub fn empty_cell(at: usize) -> Self {
        let blank = |meaning| Setting::new("settings.blank.to").to(meaning);
        let message = Message::new("reading.empty-cell")
            .with("as_floor", blank("floor"))
            .with("as_wall", blank("wall"));
        Self::at(at, message)
    }

    pub fn with_hint(mut self, key: &'static str, remedy: Setting) -> Self {
        self.hints.push(Message::new(key).with("remedy", remedy));
        self
    }

    /// Converts it to an error about the input called `name`, with no place.
    pub fn unplaced(self, name: &str) -> ReadError {
        ReadError::new(name, None, self.message, self.hints)
    }

    /// Converts it to an error about the input called `name`, at its position.
    pub fn placed(self, name: &str, positions: &dyn Positions) -> ReadError {
        let located = |it: RawUnknownSymbol| UnknownSymbol {
            place: positions.place(it.first_at),
            symbol: it.symbol,
            count: it.count,
        };
        let unknown = Vec::from_iter(self.unknown.into_iter().map(located));
        let mut cause = self.message;
        let mut details = Vec::from_iter(self.at.and_then(|at| positions.excerpt(at)));
        if !unknown.is_empty() {
            let help = legend_help(&unknown);
            cause = cause.with("help", help.clone());
            details.push(help);
        }
        details.extend(self.hints);
        let place = self.at.map(|at| positions.place(at));
        let mut error = ReadError::new(name, place, cause, details);
        error.unknown_symbols = unknown;
        error
    }
}

impl From<crate::Error> for Fault {
    fn from(error: crate::Error) -> Self {
        Self::general(error.message())
    }
}

/// Lists the symbols, and the legend to fill in for them.
fn legend_help(unknown: &[UnknownSymbol]) -> Message {
    let symbols: Value = unknown
        .iter()
        .map(|unknown| {
            Message::new("reading.legend-help.symbol")
                .with("symbol", shortened(&unknown.symbol))
                .with("count", unknown.count)
                .with("place", unknown.place.clone())
        })
        .collect();
    let entries: Value = unknown
        .iter()
        .map(|unknown| {
            Message::new("reading.legend-help.entry")
                .with("remedy", Setting::legend(&shortened(&unknown.symbol)))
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

/// Another library's error message, truncated.
pub fn complaint(error: impl ToString) -> String {
    error.to_string().chars().take(MAX_COMPLAINT).collect()
}

#[derive(Default)]
pub struct UnknownSymbols {
    /// In the order met.
    listed: Vec<RawUnknownSymbol>,
    has_more: bool,
}

impl UnknownSymbols {
    pub fn add(&mut self, symbol: &str, at: usize) {
        if let Some(seen) = self.listed.iter_mut().find(|seen| seen.symbol == symbol) {
            seen.count += 1;
        } else if self.listed.len() < MAX_LISTED {
            self.listed.push(RawUnknownSymbol {
                symbol: symbol.to_owned(),
                count: 1,
                first_at: at,
            });
        } else {
            self.has_more = true;
        }
    }

    /// Fails if there are any.
    pub fn check(&self, origin: Origin) -> Result<(), Fault> {
        let Some(first) = self.listed.first() else {
            return Ok(());
        };
        let is_among_numbers = origin == Origin::Numbers;
        let message = match (is_among_numbers, self.has_more) {
            (false, false) => Message::new("reading.unknown-symbol"),
            (false, true) => Message::new("reading.unknown-symbol.many"),
            (true, false) => Message::new("reading.unknown-symbol.among-numbers"),
            (true, true) => Message::new("reading.unknown-symbol.many-among-numbers"),
        };
        let message = message
            .with("symbol", shortened(&first.symbol))
            .with("listed", self.listed.len());
        let mut fault = Fault::at(first.first_at, message);
        fault.unknown = self.listed.clone().into();
        Err(fault)
    }
}
