//! The rows of a plain file, in blocks.

use std::ops::Range;

use super::row::RowParser;
use crate::memory;
use crate::read::blocks::BLOCK_BYTES;
use crate::read::error::ReadError;
use crate::read::input::Input;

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
        let mut row = match self {
            Self::Line => row.strip_suffix(b"\r").unwrap_or(row),
            Self::Bracket => row
                .trim_ascii_end()
                .strip_suffix(b",")?
                .trim_ascii_end()
                .strip_suffix(b"]")?,
        };
        while let [rest @ .., b' '] = row {
            row = rest;
        }
        Some(row)
    }
}

pub struct Body {
    /// From the first value to the end of the last row, without its ending.
    pub bytes: Range<u64>,
    pub ending: Ending,
    pub delimiter: u8,
    pub cols: usize,
}

/// How a block turned out.
pub enum Block {
    Plain,
    /// The row that starts at this byte is not plain, or not as long as the others.
    OddRow(u64),
}

impl Body {
    pub fn blocks(&self) -> u64 {
        (self.bytes.end - self.bytes.start).div_ceil(BLOCK_BYTES as u64)
    }

    /// Replaces `values` with the rows that start within one block.
    pub fn decode(
        &self,
        input: &Input,
        block: u64,
        bytes: &mut Vec<u8>,
        values: &mut Vec<i32>,
    ) -> Result<Block, ReadError> {
        values.clear();
        // A row starts after an ending, so all but the first block look one byte back.
        let from = self.bytes.start + block * BLOCK_BYTES as u64 - u64::from(block > 0);
        let until = self
            .bytes
            .end
            .min(self.bytes.start + (block + 1) * BLOCK_BYTES as u64)
            - 1;
        let own_end = (until - from) as usize;
        let mut len = self.fill(input, from, 0..own_end + BLOCK_BYTES / 16, bytes)?;
        let last_byte = self.ending.last_byte();
        let mut start = match memchr::memchr(last_byte, &bytes[..own_end]) {
            _ if block == 0 => 0,
            Some(ending) => ending + 1,
            None => return Ok(Block::Plain),
        };

        let mut parser = RowParser::new(self.delimiter);
        while start <= own_end {
            let end = loop {
                match memchr::memchr(last_byte, &bytes[start..len]) {
                    Some(found) => break start + found,
                    None => len = self.fill(input, from, len..2 * len, bytes)?,
                }
            };
            memory::reserve(values, self.cols).map_err(|error| input.blame(error))?;
            let expected = values.len() + self.cols;
            let row = self.ending.strip(&bytes[start..end]);
            let is_plain = row.is_some_and(|row| parser.parse(row, values));
            if !is_plain || values.len() != expected {
                return Ok(Block::OddRow(from + start as u64));
            }
            start = end + 1;
        }
        Ok(Block::Plain)
    }

    /// Reads `part` of a buffer that stands for the file from `from` on, adding the last row's
    /// ending. Returns how far the buffer is filled.
    fn fill(
        &self,
        input: &Input,
        from: u64,
        part: Range<usize>,
        bytes: &mut Vec<u8>,
    ) -> Result<usize, ReadError> {
        let offset = from + part.start as u64;
        let left = self.bytes.end - offset;
        let end = part.start + left.min(part.len() as u64) as usize;
        let ending: &[u8] = match self.ending {
            _ if left > part.len() as u64 => b"",
            Ending::Line => b"\n",
            Ending::Bracket => b"],[",
        };
        let len = end + ending.len();
        if bytes.len() < len {
            // The parser takes as much again, if all this is one row.
            memory::resize(bytes, len, 0)
                .and_then(|()| memory::ensure(len))
                .map_err(|error| input.blame(error))?;
        }
        input.read_at(offset, &mut bytes[part.start..end])?;
        bytes[end..][..ending.len()].copy_from_slice(ending);
        Ok(end + ending.len())
    }
}
