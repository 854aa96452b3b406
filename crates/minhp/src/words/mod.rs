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

// Items that are `#[doc(hidden)]` serve this project's command and Python package alone. They may
// change or go in any release. `catalogue` says how to add a line, and `template` what it may hold.

mod catalogue;
mod errors;
mod language;
mod message;
mod system;
mod template;
#[cfg(test)]
mod tests;
mod wording;

pub use language::Language;
pub use message::{Message, Setting, Value};
#[doc(hidden)]
pub use wording::Wording;
