//! What a caller learns when an input cannot be read.

use std::fmt;
use std::io::{self, ErrorKind};

use super::reader::Reader;
use crate::words::{Message, Setting};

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
/// let flags: Vec<_> = ambiguous.readings().map(|(flag, _)| flag).collect();
/// assert_eq!(flags, ["--header", "--no-header"]);
/// ```
#[derive(Clone, Debug)]
pub struct ReadError {
    message: Box<Message>,
    report: Box<Message>,
    io_kind: Option<ErrorKind>,
    readings: Vec<(String, Reader)>,
    doubts: Vec<Message>,
    /// The symbols with no meaning that it lists.
    pub(super) unknown_symbols: Vec<String>,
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

    /// All that `Display` says, to be worded in any language: the name of the `input`, the place,
    /// the `cause`, and any lines that show the place.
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

    /// If the input can be read in two ways: the flag for each, and a reader that takes that way.
    pub fn readings(&self) -> impl Iterator<Item = (&str, &Reader)> {
        self.readings
            .iter()
            .map(|(flag, reader)| (flag.as_str(), reader))
    }

    /// The doubts for which [strict](crate::Rules::strict) rules refused the input, if they did.
    /// The [message](Self::message) is then the first of them.
    pub fn doubts(&self) -> &[Message] {
        &self.doubts
    }

    /// What the system said, if it would not give the input's bytes.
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
            readings: Vec::new(),
            doubts: Vec::new(),
            unknown_symbols: Vec::new(),
        }
    }

    /// The refusal of an input for its doubts; `None` if there are none.
    pub(super) fn doubtful(input: &str, doubts: Vec<Message>) -> Option<Self> {
        let (first, rest) = doubts.split_first()?;
        let line =
            |doubt: &Message| Message::new("reading.report.doubt").with("doubt", doubt.clone());
        let reason = Message::new("reading.report.strict")
            .with("count", doubts.len())
            .with("setting", Setting::new("settings.strict"));
        let details = rest.iter().map(line).chain([reason]).collect();
        let error = Self::new(input, None, first.clone(), details);
        Some(Self { doubts, ..error })
    }

    /// Adds a line to the report.
    pub(super) fn with_detail(mut self, detail: Message) -> Self {
        self.report.push_to("details", detail);
        self
    }

    /// Adds one of the ways in which the input can be read.
    pub(super) fn with_reading(mut self, setting: &Setting, reader: Reader) -> Self {
        self.readings.push((setting.to_string(), reader));
        self
    }

    pub(super) fn io(input: &str, error: &io::Error) -> Self {
        let cause = match error.kind() {
            ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::OutOfMemory => {
                Message::of_system(error)
            }
            ErrorKind::UnexpectedEof => Message::new("reading.file-shrank"),
            _ => Message::new("reading.unreadable").with("cause", Message::of_system(error)),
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
