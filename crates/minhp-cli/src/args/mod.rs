//! Flags that several subcommands share.

mod format;
mod rules;

use std::fmt;

use minhp::words::Message;

pub use format::FormatArgs;
pub use rules::RuleArgs;

/// A bad value for a flag, as a message that says what to write instead. clap passes it on as an
/// error.
#[derive(Debug)]
pub struct BadValue(pub Message);

impl BadValue {
    pub fn new(key: &'static str) -> Self {
        Self(Message::new(key))
    }
}

impl fmt::Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for BadValue {}

/// Parses a `NonZero` type, whose own error message would speak of Rust's types.
pub fn positive<T: std::str::FromStr>(text: &str) -> Result<T, BadValue> {
    text.parse().map_err(|_| BadValue::new("flags.write.count"))
}
