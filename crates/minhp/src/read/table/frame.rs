//! Where the grid lies within a sheet.

use std::ops::Range;

use super::cell::Cell;
use super::sheet::Sheet;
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
    /// Whether a title stands over every column but the first, as a printed header would.
    pub may_have_index: bool,
    /// The titles, the header and the labels that were left out.
    pub skipped: Vec<Message>,
}

impl Frame<'_> {
    /// Says what is skipped, if anything but empty space is.
    pub fn note(&self) -> Option<Message> {
        let note = || Message::new("reading.skipped").with("parts", self.skipped.clone());
        (!self.skipped.is_empty()).then(note)
    }
}
