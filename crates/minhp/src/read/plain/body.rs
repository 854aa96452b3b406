//! The rooms of a plain file, in blocks.

use super::row_text::RowText;
use super::rows::RowParser;
use super::scanner::max_values;
use crate::memory;
use crate::read::error::ReadError;
use crate::read::input::Input;

pub struct Body {
    pub text: RowText,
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
        self.text.blocks()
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
        let ending = self.text.ending;
        let Some((mut at, rows)) = self.text.block(input, block, bytes)? else {
            return Ok(Block::Plain);
        };
        memory::reserve(values, max_values(rows)).map_err(|error| input.blame(error))?;
        let mut parser = RowParser::new(self.delimiter);
        if parser.parse_all(rows, ending, self.cols, values) {
            return Ok(Block::Plain);
        }
        for row in rows.split_inclusive(|&byte| byte == ending.last_byte()) {
            if !parser.parse_all(row, ending, self.cols, values) {
                break;
            }
            at += row.len() as u64;
        }
        Ok(Block::OddRow(at))
    }
}
