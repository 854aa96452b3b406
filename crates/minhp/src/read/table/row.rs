//! One row of a table, whether it is a line of text or lies in a workbook.

use std::ops::Range;

use super::cell::Cell;
use crate::read::format::Format;

/// The cells of a row, as an iterator that can be cloned.
pub trait Cells<'a>: Iterator<Item = Cell<'a>> + Clone {}

impl<'a, T: Iterator<Item = Cell<'a>> + Clone> Cells<'a> for T {}

/// How the cells are separated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// By white space, so that none is empty.
    Aligned,
    Delimited,
    /// By semicolons, so a comma is a decimal point.
    Semicolons,
    Markdown,
    /// A sheet's cells: rows have no end, and an empty row still counts.
    Workbook,
}

impl Dialect {
    pub fn of(delimiter: u8) -> Self {
        match delimiter {
            b' ' => Self::Aligned,
            b';' => Self::Semicolons,
            b'|' => Self::Markdown,
            _ => Self::Delimited,
        }
    }

    pub fn format(self) -> Format {
        match self {
            Self::Workbook => Format::Xlsx,
            _ => Format::Table,
        }
    }
}

pub struct Row<C> {
    pub cells: C,
    /// From its first cell that is not empty to its last.
    pub filled: Range<usize>,
    /// How many cells it has. An empty line has none.
    pub len: usize,
}

impl<'a, C: Cells<'a>> Row<C> {
    pub fn new(cells: C) -> Self {
        let mut filled = 0..0;
        let mut len = 0;
        for cell in cells.clone() {
            len += 1;
            if !cell.text.is_empty() {
                filled = if filled.is_empty() {
                    len - 1
                } else {
                    filled.start
                }..len;
            }
        }
        Self { cells, filled, len }
    }

    pub fn is_empty(&self) -> bool {
        self.filled.is_empty()
    }

    pub fn values(&self) -> impl Cells<'a> + use<'a, C> {
        self.cells.clone().filter(|cell| !cell.text.is_empty())
    }

    /// The cell in this column. Past the row's end, an empty cell at the position of the last one.
    pub fn cell(&self, col: usize) -> Cell<'a> {
        let last = self.cells.clone().take(col + 1).last();
        let last = last.unwrap_or(Cell::unplaced(""));
        if col < self.len {
            last
        } else {
            Cell { text: "", ..last }
        }
    }

    pub fn first(&self) -> Cell<'a> {
        self.cell(self.filled.start)
    }
}

/// Where the values are in a table. Rows are indices into all the table's rows.
pub struct Frame {
    /// From the first row of values to the last.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub title: Option<usize>,
    pub header: Option<usize>,
    pub has_labels: bool,
}
