//! Flags that several subcommands share.

mod format;
mod legend;
mod rules;

use std::fmt;

use minhp::words::Message;

pub use format::FormatArgs;
pub use rules::RuleArgs;

/// What to write in place of a flag's value. clap carries it as an error.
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

/// For the `NonZero` types, whose own message speaks of Rust.
pub fn positive<T: std::str::FromStr>(text: &str) -> Result<T, BadValue> {
    text.parse().map_err(|_| BadValue::new("flags.write.count"))
}
