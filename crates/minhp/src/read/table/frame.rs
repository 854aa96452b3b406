//! Where the grid lies within a sheet.

use std::ops::Range;

use super::cell::Cell;
use crate::read::reader::Reader;
use crate::words::Message;

/// A row that is not empty.
pub struct Filled<'s> {
    pub row: usize,
    /// From its first cell that is not empty to its last.
    pub cols: Range<usize>,
    pub first: Cell<'s>,
}

pub struct Frame<'s> {
    pub body: Vec<Filled<'s>>,
    /// The grid's first column.
    pub left: usize,
    /// The titles, the header and the labels that were left out.
    pub skipped: Vec<Message>,
}

impl Frame<'_> {
    /// Says what is skipped, if anything but empty space is.
    pub fn note(&self, reader: &Reader) -> Option<Message> {
        let blocks = || {
            self.body
                .chunk_by(|above, below| above.row + 1 == below.row)
        };
        let count = blocks().count();
        let has_gaps = reader.blank.is_none() && count > 1 && blocks().all(|rows| rows.len() > 1);
        let mut parts = self.skipped.clone();
        if has_gaps {
            parts.push(Message::new("reading.skipped-gaps").with("blocks", count));
        }
        (!parts.is_empty()).then(|| Message::new("reading.skipped").with("parts", parts))
    }
}
