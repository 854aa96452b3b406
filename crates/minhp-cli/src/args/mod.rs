//! Flags that several subcommands share.

mod format;
mod legend;
mod rules;

pub use format::FormatArgs;
pub use rules::RuleArgs;

/// For the `NonZero` types, whose own message speaks of Rust.
pub fn positive<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("write a whole number from 1"))
}
