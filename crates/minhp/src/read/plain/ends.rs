//! The two ends of a large input, which are all that is looked at before its rows are read.

use std::borrow::Cow;

use super::rows::Ending;
use crate::read::error::ReadError;
use crate::read::input::Input;

/// How far from each end of the file the rows may begin and end.
const MAX_MARGIN: usize = 1 << 12;
/// How many rows it takes to tell them from titles, a header or a size.
pub const FIRST_ROWS: usize = 4;
/// The most that is read to find these rows.
const MAX_HEAD: u64 = 1 << 26;

pub const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Ends<'a> {
    /// From the start of the input to beyond its first rows.
    pub head: Cow<'a, [u8]>,
    /// All that follows the last digit.
    pub tail: Vec<u8>,
    /// Where the tail starts.
    pub tail_at: u64,
    pub ending: Ending,
    /// Where the head's pieces start. A piece is what lies between two endings: a row, perhaps.
    starts: Vec<usize>,
}

impl<'a> Ends<'a> {
    /// `None` if no number is near the end, or the first rows are too long or too few.
    pub fn read(input: &'a Input) -> Result<Option<Self>, ReadError> {
        let margin = MAX_MARGIN as u64;
        let last_bytes = input.part(input.size().saturating_sub(margin), margin)?;
        let Some(last_digit) = last_bytes.iter().rposition(u8::is_ascii_digit) else {
            return Ok(None);
        };
        let tail = last_bytes[last_digit + 1..].to_vec();
        let tail_at = input.size() - tail.len() as u64;
        let ending = if tail.contains(&b']') {
            Ending::Bracket
        } else {
            Ending::Line
        };

        let mut reach = margin;
        let head = loop {
            let head = input.part(0, reach.min(tail_at))?;
            let past_margin = head.get(MAX_MARGIN..).unwrap_or_default();
            let rows = memchr::memchr_iter(ending.last_byte(), past_margin).count();
            if reach >= tail_at || rows > FIRST_ROWS {
                break head;
            } else if reach >= MAX_HEAD {
                return Ok(None);
            }
            reach *= 4;
        };

        let first = if head.starts_with(UTF8_MARK) {
            UTF8_MARK.len()
        } else {
            0
        };
        let others = memchr::memchr_iter(ending.last_byte(), &head).map(|at| at + 1);
        let starts: Vec<usize> = std::iter::once(first).chain(others).collect();
        let has_enough_rows = starts.len() > FIRST_ROWS;
        Ok(has_enough_rows.then_some(Self {
            head,
            tail,
            tail_at,
            ending,
            starts,
        }))
    }

    /// The pieces that start near enough to be the first row.
    pub fn early_pieces(&self) -> std::ops::Range<usize> {
        0..self.starts.partition_point(|&start| start <= MAX_MARGIN)
    }

    pub fn start_of(&self, piece: usize) -> usize {
        self.starts[piece]
    }

    /// A piece without its ending; `None` if it has not the ending of a row.
    pub fn piece(&self, piece: usize) -> Option<&[u8]> {
        let start = *self.starts.get(piece)?;
        let end = *self.starts.get(piece + 1)? - 1;
        self.ending.strip(&self.head[start..end])
    }

    /// The last piece that the head holds whole.
    pub fn last_piece(&self) -> Option<&[u8]> {
        self.piece(self.starts.len().checked_sub(2)?)
    }

    /// The input from its start to the last value of `piece`.
    pub fn through(&self, piece: usize) -> Option<&[u8]> {
        let len = self.piece(piece)?.len();
        Some(&self.head[..self.starts[piece] + len])
    }
}
