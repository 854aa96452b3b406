//! Errors and notes as data, and their words in each language.
//!
//! A [`Message`] has a kind, a place and named [`Value`]s. A program can act on those, and show the
//! words to a person. Kinds are stable; the words may improve from release to release.
//!
//! ```
//! use minhp::words::Value;
//!
//! let error = minhp::min_health(&[vec![1, 2], vec![3]]).unwrap_err();
//! let message = error.message();
//! assert_eq!(message.kind(), "ragged");
//! assert_eq!(message.value("expected"), Some(&Value::Number(2)));
//! assert!(message.to_string().starts_with("row 1 has length 1"));
//! ```
//!
//! A front end can also make messages from the catalogue's lines, and spell the settings in them in
//! its own way with a [`Wording`].

// `catalogue` says how to add a line, and `template` what it may hold.

mod catalogue;
mod errors;
mod language;
mod message;
mod template;
#[cfg(test)]
mod tests;
mod wording;

pub use crate::plain_text::{is_unprintable, printable, shortened};
pub use language::Language;
pub use message::{Message, Setting, Value};
pub use wording::Wording;
