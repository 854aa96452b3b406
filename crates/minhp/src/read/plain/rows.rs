//! Rows of plain integers, with a delimiter between the values and any spaces around them.

use super::scanner::{Scanner, spells};

/// What follows each row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Line,
    /// `],[` with any white space around the comma.
    Bracket,
}

impl Ending {
    pub fn last_byte(self) -> u8 {
        if self == Self::Line { b'\n' } else { b'[' }
    }

    /// The values' part of what comes before a [`last_byte`](Self::last_byte).
    #[inline]
    pub fn strip(self, row: &[u8]) -> Option<&[u8]> {
        let row = match self {
            Self::Line => row.strip_suffix(b"\r").unwrap_or(row),
            Self::Bracket => row
                .trim_ascii_end()
                .strip_suffix(b",")?
                .trim_ascii_end()
                .strip_suffix(b"]")?,
        };
        Some(trim_end(row))
    }

    /// Whether the gap between two values is this ending, with nothing but spaces around it.
    #[inline]
    fn is(self, gap: &[u8]) -> bool {
        let before = trim_end(gap).strip_suffix(&[self.last_byte()]);
        before
            .and_then(|before| self.strip(before))
            .is_some_and(<[u8]>::is_empty)
    }
}

pub struct RowParser {
    delimiter: u8,
    scanner: Scanner,
}

impl RowParser {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            scanner: Scanner::new(delimiter),
        }
    }

    /// Replaces `values` with those of one row that has no ending. False if it is not plain.
    pub fn parse_one(&mut self, row: &[u8], values: &mut Vec<i32>) -> bool {
        let accept = |index, gap: &[u8]| match index {
            0 => spells(gap, b""),
            _ => is_delimiter(gap, self.delimiter),
        };
        let rest = self.scanner.scan(row, values, accept);
        // Between spaces there is no such thing as an empty cell.
        rest.is_some_and(|rest| spells(rest, b"")) && (self.delimiter == b' ' || !values.is_empty())
    }

    /// The same for rows that each have their ending. False unless each has `cols` values.
    pub fn parse_all(
        &mut self,
        rows: &[u8],
        ending: Ending,
        cols: usize,
        values: &mut Vec<i32>,
    ) -> bool {
        let mut row_end = cols;
        let accept = |index, gap: &[u8]| match index {
            0 => spells(gap, b""),
            _ if index == row_end && ending.is(gap) => {
                row_end += cols;
                true
            }
            _ => is_delimiter(gap, self.delimiter),
        };
        // After a row that is too long or too short, an ending is in the wrong place, and is refused.
        let rest = self.scanner.scan(rows, values, accept);
        rest.is_some_and(|rest| ending.is(rest)) && values.len() == row_end
    }
}

#[inline]
fn is_delimiter(gap: &[u8], delimiter: u8) -> bool {
    match delimiter {
        b' ' => !gap.is_empty() && spells(gap, b""),
        _ => spells(gap, &[delimiter]),
    }
}

#[inline]
fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' '] = text {
        text = rest;
    }
    text
}
