//! What a solution gave for one grid.

use super::process::Ending;
use super::sanitizer::Fault;
use crate::rooms::{self, Rooms};

/// The most that is kept of an answer that is no number.
const MAX_OTHER_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Number(i64),
    /// What was given in place of a whole number.
    Other(String),
    Failed {
        ending: Ending,
        printed: String,
        fault: Option<Fault>,
    },
}

impl Reply {
    /// `7.0` is as good as `7`.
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

    pub fn number(&self) -> Option<i64> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_right_for(&self, grid: &Rooms) -> bool {
        self.number() == Some(rooms::answer(grid))
    }

    pub fn has_failed(&self) -> bool {
        matches!(self, Self::Failed { .. })
    }

    /// The solution's line at which the sanitizer stopped it.
    pub fn place(&self) -> Option<&str> {
        match self {
            Self::Failed { fault, .. } => fault.as_ref()?.place.as_deref(),
            _ => None,
        }
    }

    pub fn is_too_slow(&self) -> bool {
        matches!(
            self,
            Self::Failed {
                ending: Ending::TooSlow,
                ..
            }
        )
    }
}
