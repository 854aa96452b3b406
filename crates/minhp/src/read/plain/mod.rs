//! The fast path for large text: one row of plain integers after another, as a table, as `sized`
//! or as a literal.
//!
//! It accepts a strict subset of what the other readers accept. [`layout`] finds where the rows lie,
//! [`row_text`] cuts them into blocks, and [`rows`] turns each block into numbers with the
//! [`scanner`]. At anything that is not plain it gives up, and the file is read whole, so every
//! error comes from there.
//!
//! [`literals`] is the like for an input that holds very many small grids.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod body;
mod ends;
mod layout;
mod literals;
mod row_text;
mod rows;
mod scanner;
mod totals;

pub use layout::Plain;

use super::blocks::{self, BLOCK_BYTES};
use super::error::ReadError;
use super::fault::{Fault, line_place};
use super::format::Format;
use super::input::{Input, MAX_WHOLE};
use super::reader::Reader;
use super::reading::Reading;
use super::{remedy, table};
use crate::words::Message;
use crate::{Grid, Level, memory};
use body::Block;
use ends::Ends;
use layout::Syntax;
use totals::Totals;

/// A shorter input is not worth it.
const MIN_BYTES: u64 = BLOCK_BYTES as u64 / 16;

/// `None` if the input is small, or is not plain.
pub fn read(input: &Input, reader: &Reader) -> Result<Option<Reading>, ReadError> {
    if let Some(levels) = literals::read(input, reader)? {
        return Ok(Some(Reading::new(levels, None)));
    }
    let Some(plain) = Plain::open(input, reader)? else {
        return Ok(None);
    };
    // Blocks come from the bottom up, so each goes in backward, and the whole is turned at the end.
    let mut values = Vec::new();
    let mut reserved = Ok(());
    let mut keep = |block: &Grid<'_>| {
        let block = block.as_i32().unwrap_or_default();
        if reserved.is_ok() {
            reserved = memory::reserve(&mut values, block.len())
                .map(|()| values.extend(block.iter().rev()));
        }
    };
    if !plain.stream(input, reader, &mut keep)? {
        return Ok(None);
    }
    values.reverse();
    let cols = plain.body.cols;
    let level = reserved
        .and_then(|()| Grid::new::<i32>(values.len() / cols, cols, values))
        .and_then(|grid| Level::new(grid, &reader.rules))
        .map_err(|error| input.blame(error))?;
    Ok(Some(Reading::new(vec![level].into(), plain.note)))
}

impl Plain {
    /// `None` if the input is small, or does not begin and end as a plain one does.
    pub fn open(input: &Input, reader: &Reader) -> Result<Option<Self>, ReadError> {
        if !may_take(input, reader) {
            return Ok(None);
        }
        Ok(Ends::read(input)?.and_then(|ends| Self::of(&ends, reader)))
    }

    /// Gives `sink` blocks of rows from the bottom up. False if the input must be read whole after
    /// all.
    pub fn stream(
        &self,
        input: &Input,
        reader: &Reader,
        sink: &mut dyn FnMut(&Grid<'_>),
    ) -> Result<bool, ReadError> {
        let body = &self.body;
        let decode = |block, bytes: &mut _, values: &mut _| {
            let block = body.decode(input, block, bytes, values)?;
            Ok(matches!(block, Block::Plain))
        };
        let mut rows = 0;
        let mut totals = Totals::default();
        let mut watch = |block: &Grid<'_>| {
            rows += block.rows();
            totals.watch(block.as_i32().unwrap_or_default(), body.cols);
            sink(block);
        };
        let is_plain =
            blocks::bottom_up(body.blocks(), body.cols, reader.threads, decode, &mut watch)?;
        let is_spaced = b" \t".contains(&body.delimiter);
        let message = match self.kind {
            Syntax::Sized(promised) if promised != rows => Message::new("reading.missing-rows")
                .with("promised", promised)
                .with("found", rows),
            Syntax::Table(ref first)
                if reader.format.is_none()
                    && (totals.are_possible()
                        || table::may_be_size(first, rows, body.cols, is_spaced)) =>
            {
                Message::new("reading.totals.or-size")
                    .with("remedy", remedy::format_as(Format::Table))
            }
            _ if is_plain => return Ok(true),
            _ => Message::new("reading.input-too-large"),
        };
        if input.size() <= MAX_WHOLE {
            return Ok(false);
        }
        // It cannot be read whole, so the error must come from here.
        if !is_plain {
            self.check_each_row(input)?;
        }
        Err(Fault::general(message).unplaced(&input.name))
    }

    /// Fails at the first row that is not plain.
    fn check_each_row(&self, input: &Input) -> Result<(), ReadError> {
        let mut bytes = Vec::new();
        let mut values = Vec::new();
        let body = &self.body;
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
