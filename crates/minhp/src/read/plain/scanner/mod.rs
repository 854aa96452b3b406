//! Finds the plain integers of a text, `-?(0|[1-9][0-9]*)`, and the gaps between them.
//!
//! A *cell* is a run of digits with all that stands between it and the run before. The *usual*
//! cell is the usual gap, perhaps a minus, and up to eight digits. Each [`window`] of the text
//! goes through three steps:
//!
//! 1. List where the cells end.
//! 2. Read every cell as if it were [`usual`], and flag those that are not.
//! 3. Read the flagged cells again, one [`value`] at a time, and show their gaps to the caller.
//!
//! The first two have no branch that depends on a cell, so the compiler turns most of them into
//! vector code. The caller sees only the gaps that matter to it, such as the ends of rows.

#[cfg(test)]
mod tests;
mod usual;
mod value;
mod window;

use crate::solve::with_widest_vectors;
use usual::{Gap, UsualCells};
use window::{CellEnds, Window};

pub struct Scanner {
    delimiter: u8,
    ends: CellEnds,
    cells: UsualCells,
}

impl Scanner {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            ends: CellEnds::new(),
            cells: UsualCells::new(),
        }
    }

    /// Replaces `values` with those of `text`, and returns what follows the last of them.
    ///
    /// `accept` is given the index of a value and the gap before it. It sees the first gap, and
    /// each other one that is not the delimiter with at most a space after it. It may see those too.
    ///
    /// `None` if it refuses a gap, or a value is not plain. A gap that is longer than a window ends
    /// the scan, so what is returned must be checked as well.
    pub fn scan<'t>(
        &mut self,
        text: &'t [u8],
        values: &mut Vec<i32>,
        mut accept: impl FnMut(usize, &[u8]) -> bool,
    ) -> Option<&'t [u8]> {
        values.clear();
        let usual_gap = Gap::first_in(text, self.delimiter);
        let mut from = 0;
        loop {
            let mut spare = None;
            let window = Window::at(text, from, &mut spare);
            let first = values.len();
            with_widest_vectors(
                #[inline(always)]
                || {
                    self.ends.find(window);
                    self.cells.read(window, &self.ends, usual_gap, values);
                },
            );
            if self.ends.count() == 0 {
                return Some(&text[from..]);
            }
            if first == 0 {
                self.cells.flag_first();
            }
            for cell in self.cells.flagged(self.ends.count()) {
                let start = from + self.ends.start_of(cell);
                let end = from + self.ends.start_of(cell + 1);
                let (value, len) = value::at_end_of(&text[..end])?;
                values[first + cell] = value;
                if !accept(first + cell, &text[start..end - len]) {
                    return None;
                }
            }
            from += self.ends.start_of(self.ends.count());
        }
    }
}

/// The most values that a text can hold.
pub fn max_values(text: &[u8]) -> usize {
    text.len().div_ceil(2)
}

/// Whether `gap` is these marks, with nothing but spaces around and between them.
#[inline]
pub fn spells(gap: &[u8], marks: &[u8]) -> bool {
    gap.iter().filter(|&&byte| byte != b' ').eq(marks)
}

/// Eight flags, each 0 or 1, as the bits of a byte. The product moves each to its place in the top
/// byte, and no two terms meet, so nothing carries.
#[inline]
fn bits_of(flags: &[u8; 8]) -> u8 {
    (u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
