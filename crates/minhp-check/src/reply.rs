//! What a solution gave for one grid.

use minhp::words::Message;

use crate::rooms::{self, Rooms};

/// The most characters that are kept of an answer that is not a number.
const MAX_OTHER_CHARS: usize = 40;

/// What a solution gave for one grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A whole number.
    Number(i64),
    /// What was given in place of a whole number.
    Other(String),
    /// Nothing, within the time limit.
    TooSlow,
    /// It ended, or was ended, before it answered.
    Crashed(Crash),
}

/// How a solution ended before it answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// A clause such as "it divided by zero".
    pub cause: Message,
    /// `FILE:LINE: CODE` for the solution's line, if that is known.
    pub place: Option<String>,
    /// The end of what it printed as errors.
    pub printed: String,
}

impl Reply {
    /// Reads an answer. `7.0` is as good as `7`.
    pub fn parse(text: &str) -> Self {
        let digits = match text.split_once('.') {
            Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
            _ => text,
        };
        match digits.parse() {
            Ok(number) => Self::Number(number),
            Err(_) => Self::Other(text.chars().take(MAX_OTHER_CHARS).collect()),
        }
    }

    /// The answer, if it is a whole number.
    pub fn number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether this is the answer to `grid`.
    pub fn is_right_for(&self, grid: &Rooms) -> bool {
        self.number() == Some(rooms::answer(grid))
    }

    /// Whether it crashed or was too slow.
    pub fn has_failed(&self) -> bool {
        matches!(self, Self::TooSlow | Self::Crashed(_))
    }

    /// Whether the time ran out.
    pub fn is_too_slow(&self) -> bool {
        *self == Self::TooSlow
    }
}
