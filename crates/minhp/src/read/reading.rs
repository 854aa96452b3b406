//! The result of reading an input.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::levels::Levels;
use crate::words::Message;
use crate::{LegendUse, Level};

/// The levels of one input, with notes on what was skipped. See [`Reader`](super::Reader) for an
/// example.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) levels: Levels,
    /// The unpacked levels, filled in when they are first asked for as a slice.
    unpacked: OnceLock<Vec<Level<'static>>>,
    pub(super) note: Option<Message>,
    /// An editor's reader fills this in, since its levels do not keep every name.
    pub(super) legend_use: OnceLock<LegendUse>,
}

impl Reading {
    pub(super) fn new(levels: Levels, note: Option<Message>) -> Self {
        Self {
            levels,
            unpacked: OnceLock::new(),
            note,
            legend_use: OnceLock::new(),
        }
    }

    /// The levels in the order written: from [`Reader::read`](super::Reader::read), at least one.
    pub fn levels(&self) -> &[Level<'static>] {
        let unpack = || self.levels.iter().map(Cow::into_owned).collect();
        self.levels
            .as_slice()
            .unwrap_or_else(|| self.unpacked.get_or_init(unpack))
    }

    /// The same levels, owned.
    pub fn into_levels(self) -> Vec<Level<'static>> {
        self.into_each_level().collect()
    }

    /// The levels, one at a time. For very many small levels this takes far less memory than a
    /// list.
    pub fn into_each_level(self) -> impl ExactSizeIterator<Item = Level<'static>> {
        self.levels.into_each()
    }

    /// What was skipped: a title, a header or labels. Each note displays as one line.
    pub fn notes(&self) -> &[Message] {
        self.note.as_slice()
    }

    /// Which entries of the legend match nothing in this input.
    pub fn legend_use(&self) -> &LegendUse {
        self.legend_use.get_or_init(|| {
            let uses = self.levels.samples().map(|level| level.legend_use());
            uses.reduce(LegendUse::and).unwrap_or_default()
        })
    }
}
