//! Rows of cells, whether they come from lines of text or from a workbook.

use super::cell::Cell;
use crate::words::Message;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// CSV or TSV.
    Delimited,
    Aligned,
    Markdown,
    /// Rows do not end: what is missing from one is empty.
    Workbook,
}

/// Rows of cells.
pub trait Sheet {
    fn rows(&self) -> usize;
    /// One at a time, since a row may have millions.
    fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>>;
    fn style(&self) -> Style;

    fn delimiter(&self) -> Option<u8> {
        None
    }

    fn is_indented(&self, _row: usize) -> bool {
        false
    }

    /// What the input holds besides these rows, if that is worth a note.
    fn left_out(&self) -> Option<Message> {
        None
    }
}
