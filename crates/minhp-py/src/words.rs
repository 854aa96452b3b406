//! The library's errors and notes, with their remedies spelled as keywords.

use minhp::read::ReadError;
use minhp::words::{Language, Message, Wording};
use pyo3::prelude::*;

use crate::value_error;

const WORDING: Wording = Wording::new(Language::English).spellings(include_str!("keywords.txt"));

pub fn say(message: &Message) -> String {
    WORDING.say(message)
}

pub fn level_error(error: minhp::Error) -> PyErr {
    value_error(say(&error.message()))
}

/// A file that cannot be opened raises what `open` would.
pub fn read_error(error: ReadError) -> PyErr {
    let text = say(error.report());
    match error.io_kind() {
        Some(kind) => std::io::Error::new(kind, text).into(),
        None => value_error(text),
    }
}
