//! What came of an input that could be read.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::levels::Levels;
use crate::Level;
use crate::words::Message;

/// The levels of one input, and what its user should know. See [`Reader`](super::Reader) for an example.
#[derive(Clone, Debug)]
pub struct Reading {
    levels: Levels,
    /// The same, once they are asked for all at once.
    unpacked: OnceLock<Vec<Level<'static>>>,
    /// The notes on the input as a whole, and then the doubts of its levels.
    note_messages: Vec<Message>,
    /// The same, in English.
    notes: Vec<String>,
    /// How many of them are on the input as a whole.
    input_notes: usize,
    unused_symbols: Vec<String>,
}

impl Reading {
    pub(super) fn new(
        levels: Levels,
        mut note_messages: Vec<Message>,
        level_doubts: Vec<Message>,
        unused_symbols: Vec<String>,
    ) -> Self {
        let input_notes = note_messages.len();
        note_messages.extend(level_doubts);
        Self {
            levels,
            unpacked: OnceLock::new(),
            input_notes,
            notes: note_messages.iter().map(Message::to_string).collect(),
            note_messages,
            unused_symbols,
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

    // These two are for this project's command and Python package alone. They may change or go in
    // any release.
    #[doc(hidden)]
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// One at a time, very many small levels take far less memory than they do in a list.
    #[doc(hidden)]
    pub fn into_each_level(self) -> impl ExactSizeIterator<Item = Level<'static>> {
        self.levels.into_each()
    }

    /// One line each, for people: what was skipped, defaults that may surprise, and doubts.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The same [notes](Self::notes) as data, to act on or to word in another language.
    ///
    /// ```
    /// use minhp::read::{Input, Reader};
    ///
    /// let reading = Reader::new().read(&Input::from_bytes("a.csv", "left,right\n5,6"))?;
    /// assert_eq!(reading.note_messages()[0].kind(), "skipped");
    /// # Ok::<(), minhp::read::ReadError>(())
    /// ```
    pub fn note_messages(&self) -> &[Message] {
        &self.note_messages
    }

    /// The notes that are [doubts](Message::is_doubt): those about the input, and the first twenty
    /// different ones that [its levels](Level::doubts) have.
    ///
    /// ```
    /// use minhp::Rules;
    /// use minhp::read::{Input, Reader};
    ///
    /// let unmarked = Input::from_bytes("map", "..#\n#..");
    /// let reading = Reader::new().read(&unmarked)?;
    /// assert_eq!(Vec::from_iter(reading.doubts().map(|doubt| doubt.kind())), ["corners"]);
    /// assert!(Reader::new().rules(Rules::new().strict(true)).read(&unmarked).is_err());
    /// # Ok::<(), minhp::read::ReadError>(())
    /// ```
    pub fn doubts(&self) -> impl Iterator<Item = &Message> {
        self.note_messages.iter().filter(|note| note.is_doubt())
    }

    /// The doubts about the input, which concern each of its levels. Not part of the stable API.
    #[doc(hidden)]
    pub fn input_doubts(&self) -> impl Iterator<Item = &Message> {
        let notes = &self.note_messages[..self.input_notes];
        notes.iter().filter(|note| note.is_doubt())
    }

    /// The legend's symbols that match nothing in this input.
    pub fn unused_symbols(&self) -> &[String] {
        &self.unused_symbols
    }
}
