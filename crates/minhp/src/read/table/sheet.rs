//! Rows of cells, whether they come from lines of text or from a workbook.

use super::cell::Cell;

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
    /// Replaces `cells` with those of one row.
    fn cells<'s>(&'s self, row: usize, cells: &mut Vec<Cell<'s>>);
    fn style(&self) -> Style;

    fn is_indented(&self, _row: usize) -> bool {
        false
    }

    /// Whether its delimiter says that a comma is a decimal point.
    fn has_decimal_commas(&self) -> bool {
        false
    }
}
