//! Positions and rectangles of a sheet. A cell's position is its row times [`MAX_COLS`], plus its column.

use std::ops::Range;

use crate::plain_text::shortened;
use crate::words::Message;

pub const MAX_COLS: usize = 1 << 14;
pub const MAX_ROWS: usize = 1 << 20;

pub fn place(sheet: &str, at: usize) -> Message {
    let cell = format!("{}{}", column_name(at % MAX_COLS), at / MAX_COLS + 1);
    Message::new("reading.cell")
        .with("sheet", shortened(sheet))
        .with("cell", cell)
}

fn column_name(col: usize) -> String {
    let letter = char::from(b'A' + (col % 26) as u8);
    if col < 26 {
        letter.into()
    } else {
        format!("{}{letter}", column_name(col / 26 - 1))
    }
}

/// A rectangle of cells, counted from 0.
pub struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Area {
    pub const NONE: Self = Self {
        rows: 0..0,
        cols: 0..0,
    };

    /// From a name such as `B2:D3`.
    pub fn named(name: &str) -> Option<Self> {
        let (first, last) = name.split_once(':')?;
        let (top, left) = row_and_column(first)?;
        let (bottom, right) = row_and_column(last)?;
        Some(Self {
            rows: top..bottom + 1,
            cols: left..right + 1,
        })
    }

    pub fn is_one_cell(&self) -> bool {
        self.rows.len() == 1 && self.cols.len() == 1
    }

    pub fn contains(&self, at: usize) -> bool {
        self.rows.contains(&(at / MAX_COLS)) && self.cols.contains(&(at % MAX_COLS))
    }

    /// The position of the first cell that is in both.
    pub fn first_shared(&self, other: &Self) -> Option<usize> {
        let row = self.rows.start.max(other.rows.start);
        let col = self.cols.start.max(other.cols.start);
        let has_cell = |area: &Self| area.rows.contains(&row) && area.cols.contains(&col);
        (has_cell(self) && has_cell(other)).then(|| row * MAX_COLS + col)
    }
}

fn row_and_column(cell: &str) -> Option<(usize, usize)> {
    let (letters, digits) = cell.split_at(cell.find(|digit: char| digit.is_ascii_digit())?);
    let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
    let col = letters.chars().try_fold(0_usize, |col, letter| {
        let letter = letter.to_digit(36)? as usize - 9;
        col.checked_mul(26)?.checked_add(letter)
    })?;
    Some((row.min(MAX_ROWS), col.checked_sub(1)?.min(MAX_COLS)))
}
