//! The fast path for large text: one row of plain integers after another, as a table, as `sized`
//! or as a literal.
//!
//! It accepts a strict subset of what the tolerant readers accept. [`layout`] finds where the rows
//! lie, [`body`] cuts them into blocks, and [`row`] turns each into numbers. At anything that is not
//! plain it gives up, and the tolerant readers read the file, so every error is theirs.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod body;
mod ends;
mod layout;
mod row;

use super::blocks::{self, BLOCK_BYTES};
use super::error::{Fault, ReadError};
use super::input::{Input, MAX_WHOLE};
use super::reader::Reader;
use crate::Grid;
use body::{Block, Body};
use ends::Ends;
use layout::{Height, Layout};

/// A shorter input is not worth it.
const MIN_BYTES: u64 = BLOCK_BYTES as u64 / 16;

pub struct Plain {
    body: Body,
    height: Height,
    pub notes: Vec<String>,
}

impl Plain {
    /// `None` if the input is small, or does not begin and end as a plain one does.
    pub fn open(input: &Input, reader: &Reader) -> Result<Option<Self>, ReadError> {
        if input.size() < MIN_BYTES || reader.rules.has_symbols() {
            return Ok(None);
        }
        let layout = Ends::read(input)?.and_then(|ends| Layout::of(&ends, reader));
        Ok(layout.map(|layout| Self {
            body: layout.body,
            height: layout.height,
            notes: Vec::from_iter(layout.note),
        }))
    }

    pub fn cols(&self) -> usize {
        self.body.cols
    }

    /// Gives `sink` blocks of rows from the bottom up. False if the input is not plain after all.
    pub fn stream(
        &self,
        input: &Input,
        reader: &Reader,
        sink: &mut dyn FnMut(&Grid<'_>),
    ) -> Result<bool, ReadError> {
        let body = &self.body;
        let decode = |block, bytes: &mut _, values: &mut _| {
            Ok(matches!(
                body.decode(input, block, bytes, values)?,
                Block::Plain
            ))
        };
        let mut rows = 0;
        let mut count = |block: &Grid<'_>| {
            rows += block.rows();
            sink(block);
        };
        let is_plain =
            blocks::bottom_up(body.blocks(), body.cols, reader.threads, decode, &mut count)?;
        if input.size() > MAX_WHOLE {
            // The tolerant readers will not take it, so the error must come from here.
            let message = match self.height {
                _ if !is_plain => self.describe_odd_row(input)?,
                Height::Exactly(promised) if promised != rows => Some(format!(
                    "{promised} rows promised, {rows} found; correct the size"
                )),
                _ => None,
            };
            if let Some(message) = message {
                return Err(Fault::general(message).unplaced(&input.name));
            }
        }
        Ok(is_plain && self.height.allows(rows))
    }

    fn describe_odd_row(&self, input: &Input) -> Result<Option<String>, ReadError> {
        let (mut bytes, mut values) = (Vec::new(), Vec::new());
        for block in 0..self.body.blocks() {
            let Block::OddRow(at) = self.body.decode(input, block, &mut bytes, &mut values)? else {
                continue;
            };
            let (mut line, mut line_start) = (1, 0);
            for offset in (0..at).step_by(BLOCK_BYTES) {
                for end in memchr::memchr_iter(
                    b'\n',
                    &input.part(offset, (at - offset).min(BLOCK_BYTES as u64))?,
                ) {
                    (line, line_start) = (line + 1, offset + end as u64 + 1);
                }
            }
            return Ok(Some(format!(
                "line {line}, column {}: this row is not {} plain whole numbers, as every row must be in a file over 1 GiB; correct it",
                at - line_start + 1,
                self.body.cols
            )));
        }
        Ok(None)
    }
}
