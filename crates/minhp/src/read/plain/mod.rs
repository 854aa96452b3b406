//! The fast path for large text: one row of plain integers after another, as a table, as `sized`
//! or as a literal.
//!
//! It accepts a strict subset of what the tolerant readers accept. [`layout`] finds where the rows
//! lie, [`row_text`] cuts them into blocks, and [`rows`] turns each block into numbers with the
//! [`scanner`]. At anything that is not plain it gives up, and the tolerant readers read the file, so
//! every error is theirs.
//!
//! [`cases`] and [`literals`] are the like for inputs that hold very many small grids.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod body;
pub mod cases;
mod ends;
mod layout;
pub mod literals;
mod rivals;
mod row_text;
mod rows;
mod scanner;

use super::blocks::{self, BLOCK_BYTES};
use super::error::ReadError;
use super::fault::{Fault, line_place};
use super::input::{Input, MAX_WHOLE};
use super::reader::Reader;
use crate::Grid;
use crate::words::Message;
use body::Block;
use ends::Ends;
use layout::Layout;

/// A shorter input is not worth it.
const MIN_BYTES: u64 = BLOCK_BYTES as u64 / 16;

pub struct Plain {
    layout: Layout,
}

impl Plain {
    /// `None` if the input is small, or does not begin and end as a plain one does.
    pub fn open(input: &Input, reader: &Reader) -> Result<Option<Self>, ReadError> {
        if !may_take(input, reader) {
            return Ok(None);
        }
        let layout = Ends::read(input)?.and_then(|ends| Layout::of(&ends, reader));
        match layout {
            Some(layout) if !rivals::any_fits(&layout, input)? => Ok(Some(Self { layout })),
            _ => Ok(None),
        }
    }

    pub fn cols(&self) -> usize {
        self.layout.body.cols
    }

    /// Gives `sink` blocks of rows from the bottom up, and returns the notes. `None` if the input
    /// is not plain after all.
    pub fn stream(
        &self,
        input: &Input,
        reader: &Reader,
        sink: &mut dyn FnMut(&Grid<'_>),
    ) -> Result<Option<Vec<Message>>, ReadError> {
        let body = &self.layout.body;
        let decode = |block, bytes: &mut _, values: &mut _| {
            Ok(matches!(
                body.decode(input, block, bytes, values)?,
                Block::Plain
            ))
        };
        let mut rows = 0;
        let mut doubts = self.layout.doubts.clone();
        let mut watch = |block: &Grid<'_>| {
            rows += block.rows();
            doubts.watch(block);
            sink(block);
        };
        let is_plain =
            blocks::bottom_up(body.blocks(), body.cols, reader.threads, decode, &mut watch)?;
        let promised = self.layout.size.map_or(rows, |[height, _]| height as usize);
        if is_plain && rows == promised {
            let notes = self.layout.note.iter().cloned().chain(doubts.raised());
            return Ok(Some(notes.collect()));
        } else if input.size() <= MAX_WHOLE {
            return Ok(None);
        }
        // The tolerant readers will not take it, so the error must come from here.
        if !is_plain {
            self.check_each_row(input)?;
        }
        let message = Message::new("reading.wrong-height")
            .with("promised", promised)
            .with("found", rows);
        Err(Fault::general(message).unplaced(&input.name))
    }

    /// Fails at the first row that is not plain.
    fn check_each_row(&self, input: &Input) -> Result<(), ReadError> {
        let mut bytes = Vec::new();
        let mut values = Vec::new();
        let body = &self.layout.body;
        for block in 0..body.blocks() {
            if let Block::OddRow(at) = body.decode(input, block, &mut bytes, &mut values)? {
                let place = place_of(input, at)?;
                let message = Message::new("reading.row-not-plain").with("expected", body.cols);
                return Err(ReadError::new(
                    &input.name,
                    Some(place),
                    message,
                    Vec::new(),
                ));
            }
        }
        Ok(())
    }
}

/// Whether the input is large, and its digits can only be numbers.
fn may_take(input: &Input, reader: &Reader) -> bool {
    input.size() >= MIN_BYTES && !reader.rules.has_symbols() && reader.is_ascii_compatible()
}

/// The line and column of a byte, found without holding the input in memory.
fn place_of(input: &Input, at: u64) -> Result<Message, ReadError> {
    let mut line = 1;
    let mut line_start = 0;
    for offset in (0..at).step_by(BLOCK_BYTES) {
        let bytes = input.part(offset, (at - offset).min(BLOCK_BYTES as u64))?;
        for end in memchr::memchr_iter(b'\n', &bytes) {
            line += 1;
            line_start = offset + end as u64 + 1;
        }
    }
    Ok(line_place(line, at - line_start + 1))
}
