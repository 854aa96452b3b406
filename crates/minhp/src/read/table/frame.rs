//! Where the grid lies within a sheet.

use std::ops::Range;

use super::cell::Cell;
use super::sheet::Sheet;
use crate::read::reader::Reader;
use crate::words::Message;

/// A row that is not empty.
pub struct Filled<'s> {
    pub row: usize,
    /// From its first cell that is not empty to its last.
    pub cols: Range<usize>,
    pub first: Cell<'s>,
    /// How many cells it has, empty or not.
    pub len: usize,
}

impl<'s> Filled<'s> {
    /// `None` if the row is empty.
    pub fn of(sheet: &'s impl Sheet, row: usize) -> Option<Self> {
        let mut cells = sheet.cells(row).enumerate();
        let (start, first) = cells.find(|(_, cell)| !cell.text.is_empty())?;
        let mut filled = Self {
            row,
            cols: start..start + 1,
            first,
            len: start + 1,
        };
        for (col, cell) in cells {
            filled.len = col + 1;
            if !cell.text.is_empty() {
                filled.cols.end = col + 1;
            }
        }
        Some(filled)
    }
}

pub struct Frame<'s> {
    pub body: Vec<Filled<'s>>,
    /// The grid's first column.
    pub left: usize,
    pub has_header: bool,
    pub has_labels: bool,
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
