//! The public error of reading.

use std::fmt;
use std::io::{self, ErrorKind};

use crate::words::Message;

/// Why an input cannot be read. The message names the input, the place, the cause and the remedy.
///
/// ```
/// use minhp::read::{Input, Reader};
///
/// let error = Reader::new().read(&Input::from_bytes("a.csv", "1,2\n3,x")).unwrap_err();
/// assert!(error.to_string().starts_with("a.csv: line 2, column 3: "));
/// assert!(error.io_kind().is_none());
///
/// let ambiguous = Reader::new().read(&Input::from_bytes("b.csv", "0,1\n5,6")).unwrap_err();
/// let flags = Vec::from_iter(ambiguous.message().remedies().iter().map(|it| it.to_string()));
/// assert_eq!(flags, ["--header", "--no-header"]);
/// ```
#[derive(Clone, Debug)]
pub struct ReadError {
    message: Box<Message>,
    report: Box<Message>,
    io_kind: Option<ErrorKind>,
    pub(super) unknown_symbols: Vec<UnknownSymbol>,
}

/// A symbol of an input that has no meaning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnknownSymbol {
    /// The symbol, spelled as the legend must name it.
    pub symbol: String,
    /// How often it occurs.
    pub count: usize,
    /// Where it first occurs.
    pub place: Message,
}

impl ReadError {
    /// The cause, as data: its kind, its place, its values and its remedies.
    ///
    /// A place in an input is a message too. Its kind is `line` (with a `line` and a `column`,
    /// counted from 1), `cell` (with a `sheet` and a `cell`), `room` (with a `row` and a `col`,
    /// counted from 0, and a `grid` if there are several), `grid`, `level` (with its name as
    /// `level`) or `room-of-map` (with such a level as its `map`, and a `room`).
    ///
    /// ```
    /// use minhp::read::{Input, Reader};
    /// use minhp::words::Value;
    ///
    /// let error = Reader::new().read(&Input::from_bytes("a.csv", "1,2\n,4")).unwrap_err();
    /// let message = error.message();
    /// assert_eq!(message.kind(), "empty-cell");
    /// assert_eq!(message.remedies()[0].name(), "blank");
    ///
    /// let Some(Value::Message(place)) = message.place() else { unreachable!() };
    /// assert_eq!(place.value("line"), Some(&Value::Number(2)));
    /// ```
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The whole error as `Display` shows it, to be worded in any language: the name of the
    /// `input`, the place, the `cause`, and any lines that show the place.
    ///
    /// ```
    /// use minhp::read::{Input, Reader};
    /// use minhp::words::Language;
    ///
    /// let error = Reader::new().read(&Input::from_bytes("a.csv", "1,2\n3,x")).unwrap_err();
    /// assert_eq!(error.report().text(Language::English), error.to_string());
    /// ```
    pub fn report(&self) -> &Message {
        &self.report
    }

    /// The first symbols that have no meaning, if that is the cause.
    pub fn unknown_symbols(&self) -> &[UnknownSymbol] {
        &self.unknown_symbols
    }

    /// The kind of I/O error, if the input's bytes could not be read.
    pub fn io_kind(&self) -> Option<ErrorKind> {
        self.io_kind
    }

    /// `details` are the lines that follow the first.
    pub(super) fn new(
        input: &str,
        place: Option<Message>,
        mut cause: Message,
        details: Vec<Message>,
    ) -> Self {
        let report = match place {
            Some(place) => {
                // A cause that names a room keeps that as its place.
                if cause.place().is_none() {
                    cause = cause.with("place", place.clone());
                }
                Message::new("reading.report.placed").with("place", place)
            }
            None => Message::new("reading.report"),
        };
        let report = report
            .with("input", input)
            .with("cause", cause.clone())
            .with("details", details);
        Self {
            message: Box::new(cause),
            report: Box::new(report),
            io_kind: None,
            unknown_symbols: Vec::new(),
        }
    }

    pub(super) fn io(input: &str, error: &io::Error) -> Self {
        let cause = match error.kind() {
            ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::OutOfMemory => {
                Message::from_io(error)
            }
            ErrorKind::UnexpectedEof => Message::new("reading.file-shrank"),
            _ => Message::new("reading.unreadable").with("cause", Message::from_io(error)),
        };
        Self {
            io_kind: Some(error.kind()),
            ..Self::new(input, None, cause, Vec::new())
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(f)
    }
}

impl std::error::Error for ReadError {}
