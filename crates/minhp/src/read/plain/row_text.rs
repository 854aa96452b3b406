//! Cuts the text of many rows into blocks that can be read in any order.

use std::ops::Range;

use super::rows::Ending;
use crate::memory;
use crate::read::blocks::BLOCK_BYTES;
use crate::read::error::ReadError;
use crate::read::input::Input;

pub struct RowText {
    /// From the start of the first row to the end of the last, without its ending.
    pub bytes: Range<u64>,
    pub ending: Ending,
}

impl RowText {
    pub fn blocks(&self) -> u64 {
        (self.bytes.end - self.bytes.start).div_ceil(BLOCK_BYTES as u64)
    }

    /// Where in the input the first row of a block starts, and all the rows that start in the block,
    /// each with its ending. `None` if no row starts there.
    pub fn block<'b>(
        &self,
        input: &Input,
        block: u64,
        bytes: &'b mut Vec<u8>,
    ) -> Result<Option<(u64, &'b [u8])>, ReadError> {
        // A row starts after an ending, so all but the first block look one byte back.
        let first = self.bytes.start + block * BLOCK_BYTES as u64 - u64::from(block > 0);
        let from = aligned_with(bytes, first);
        let own_first = (first - from) as usize;
        let next_block = self.bytes.start + (block + 1) * BLOCK_BYTES as u64;
        let own_last = (next_block.min(self.bytes.end) - 1 - from) as usize;
        let mut len = self.fill(input, from, 0..own_last + BLOCK_BYTES / 32, bytes)?;
        let last_byte = self.ending.last_byte();
        let start = match memchr::memchr(last_byte, &bytes[own_first..own_last]) {
            _ if block == 0 => own_first,
            Some(ending) => own_first + ending + 1,
            None => return Ok(None),
        };
        let end = loop {
            match memchr::memchr(last_byte, &bytes[own_last..len]) {
                Some(found) => break own_last + found,
                None => len = self.fill(input, from, len..2 * len + 1, bytes)?,
            }
        };
        Ok(Some((from + start as u64, &bytes[start..=end])))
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
            memory::resize(bytes, len, 0).map_err(|error| input.blame(error))?;
        }
        input.read_at(offset, &mut bytes[part.start..end])?;
        bytes[end..][..ending.len()].copy_from_slice(ending);
        Ok(end + ending.len())
    }
}

/// The last place in a file, up to `offset`, that lies in a cache line as the start of `buffer` does.
///
/// Some AMD processors copy four times more slowly to a place that is just a few bytes further into
/// its page than the source is, and a large buffer tends to start just there.
fn aligned_with(buffer: &[u8], offset: u64) -> u64 {
    const CACHE_LINE: u64 = 64;
    let excess = offset.wrapping_sub(buffer.as_ptr().addr() as u64) % CACHE_LINE;
    offset.saturating_sub(excess)
}
