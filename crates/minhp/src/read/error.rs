//! What goes wrong in reading: a [`Fault`] at a position, and the [`ReadError`] made of it.

use std::fmt::{self, Write};

use super::format::Format;
use super::reader::Reader;
pub(super) use crate::plain_text::{printable, shortened};

/// Why an input cannot be read. The message names the input, the place, the cause and the remedy.
///
/// ```
/// use minhp::read::{Input, Reader};
///
/// let error = Reader::new().read(&Input::from_bytes("a.csv", "1,2\n3,x")).unwrap_err();
/// assert!(error.to_string().starts_with("a.csv: line 2, column 3: "));
/// assert!(error.io_kind().is_none());
///
/// let doubt = Reader::new().read(&Input::from_bytes("b.csv", "0,1\n5,6")).unwrap_err();
/// let flags: Vec<_> = doubt.readings().map(|(flag, _)| flag).collect();
/// assert_eq!(flags, ["--header", "--no-header"]);
/// ```
#[derive(Clone, Debug)]
pub struct ReadError {
    message: String,
    io_kind: Option<std::io::ErrorKind>,
    readings: Vec<(String, Reader)>,
}

impl ReadError {
    /// If the input can be read in two ways: the flag for each, and a reader that takes that way.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &Reader)> {
        self.readings
            .iter()
            .map(|(flag, reader)| (flag.as_str(), reader))
    }

    /// What the system said, if it would not give the input's bytes.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.io_kind
    }

    pub(super) fn io(name: &str, error: &std::io::Error) -> Self {
        use std::io::ErrorKind::{IsADirectory, NotFound, UnexpectedEof};
        let cause = match error.kind() {
            NotFound => "there is no such file; check the path".to_owned(),
            IsADirectory => "this is a folder; name the files in it".to_owned(),
            UnexpectedEof => {
                "the file became shorter while it was read; try again once it is written".to_owned()
            }
            _ => format!("cannot be read: {error}"),
        };
        Self {
            io_kind: Some(error.kind()),
            ..Fault::general(cause).unplaced(name)
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

/// One way to settle a doubt.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Format(Format),
    Header(bool),
    Labels(bool),
}

/// Turns the positions of one kind of input into words.
pub(super) trait Positions {
    fn describe(&self, at: usize) -> String;

    /// Lines that show the place.
    fn excerpt(&self, _at: usize) -> String {
        String::new()
    }
}

impl<F: Fn(usize) -> String> Positions for F {
    fn describe(&self, at: usize) -> String {
        self(at)
    }
}

/// A symbol with no meaning.
#[derive(Clone, Debug)]
pub(super) struct Stranger {
    pub symbol: String,
    pub count: usize,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    /// A byte of the text, or whatever else the input's [`Positions`] understand.
    pub at: Option<usize>,
    pub message: String,
    pub strangers: Vec<Stranger>,
    pub choices: Option<[Choice; 2]>,
}

impl Fault {
    pub fn general(message: impl ToString) -> Self {
        Self {
            at: None,
            message: message.to_string(),
            strangers: Vec::new(),
            choices: None,
        }
    }

    pub fn at(at: usize, message: impl ToString) -> Self {
        Self {
            at: Some(at),
            ..Self::general(message)
        }
    }

    pub fn doubt(at: usize, message: impl ToString, choices: [Choice; 2]) -> Self {
        Self {
            choices: Some(choices),
            ..Self::at(at, message)
        }
    }

    pub fn ragged(at: usize, found: usize, expected: usize) -> Self {
        let found = counted(found, "value");
        Self::at(
            at,
            format!(
                "this row has {found}, but the first row has {expected}; make every row as long"
            ),
        )
    }

    pub fn no_rooms(at: Option<usize>) -> Self {
        Self {
            at,
            ..Self::general(crate::Error::Empty)
        }
    }

    pub fn unplaced(self, name: &str) -> ReadError {
        Self { at: None, ..self }.placed(name, &|_| String::new(), &Reader::new())
    }

    pub fn placed(self, name: &str, positions: &dyn Positions, reader: &Reader) -> ReadError {
        let place = self
            .at
            .map_or_else(String::new, |at| positions.describe(at) + ": ");
        let mut message = format!("{}: {place}{}", printable(name), self.message);
        message += &self.at.map_or_else(String::new, |at| positions.excerpt(at));
        let mut flags = String::new();
        for Stranger { symbol, count, at } in &self.strangers {
            let (times, place) = (counted(*count, "time"), positions.describe(*at));
            let _ = write!(message, "\n  {}: {times}, first at {place}", quoted(symbol));
            let joiner = if symbol.starts_with('-') { '=' } else { ' ' };
            let _ = write!(
                flags,
                " --legend{joiner}'{}=MEANING'",
                shortened(symbol).replace('\'', r"'\''")
            );
        }
        if !flags.is_empty() {
            let meanings = "wall, floor, start, exit, a number, NUMBER:once or NUMBER:repeat";
            let _ = write!(
                message,
                "\n  fill in:{flags}\n  MEANING is {meanings}; --others MEANING covers all the rest"
            );
        }
        let reading = |choice| match choice {
            Choice::Format(format) => (format!("--format {format}"), reader.clone().format(format)),
            Choice::Header(yes) => (
                if yes { "--header" } else { "--no-header" }.into(),
                reader.clone().header(yes),
            ),
            Choice::Labels(yes) => (
                if yes { "--labels" } else { "--no-labels" }.into(),
                reader.clone().labels(yes),
            ),
        };
        ReadError {
            message,
            io_kind: None,
            readings: self.choices.into_iter().flatten().map(reading).collect(),
        }
    }
}

impl From<crate::Error> for Fault {
    fn from(error: crate::Error) -> Self {
        Self::general(error)
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's text in quotes, short and safe to print.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}
