//! The library's errors and notes, with their remedies spelled as keywords.

use minhp::Error;
use minhp::read::ReadError;
use minhp::words::{Language, Message, Wording};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::value_error;

const WORDING: Wording = Wording::new(Language::English).spellings(include_str!("keywords.txt"));

pub fn say(message: &Message) -> String {
    WORDING.say(message)
}

pub fn level_error(error: Error) -> PyErr {
    let text = say(&error.message());
    match error {
        Error::OutOfMemory => PyMemoryError::new_err(text),
        Error::InStack { cause, .. } if *cause == Error::OutOfMemory => {
            PyMemoryError::new_err(text)
        }
        _ => value_error(text),
    }
}

/// A file that cannot be opened raises what `open` would.
pub fn read_error(error: ReadError) -> PyErr {
    let text = say(error.report());
    let is_out_of_memory = error.message().kind() == Error::OutOfMemory.message().kind();
    match error.io_kind() {
        _ if is_out_of_memory => PyMemoryError::new_err(text),
        Some(kind) => std::io::Error::new(kind, text).into(),
        None => value_error(text),
    }
}
