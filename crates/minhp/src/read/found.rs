//! What each format's reader hands back.

use super::format::Format;
use super::levels::Levels;
use crate::words::Message;

/// What one format's reader found.
pub struct Found {
    pub format: Format,
    pub levels: Levels,
    pub notes: Vec<Message>,
    /// Given where the levels' own symbols do not show it.
    pub unused_symbols: Option<Vec<String>>,
}

impl Found {
    pub fn new(format: Format, levels: impl Into<Levels>, note: Option<Message>) -> Self {
        Self {
            format,
            levels: levels.into(),
            notes: Vec::from_iter(note),
            unused_symbols: None,
        }
    }
}
