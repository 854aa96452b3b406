//! The fast path for large text: one row of plain integers after another, as a table, as `sized`
//! or as a literal.
//!
//! It accepts a strict subset of what the tolerant readers accept, and has them read the first rows
//! with whatever comes before. At anything else it gives up, and they read the file, so every
//! error is theirs.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod body;
mod row;

use super::blocks::{self, BLOCK_BYTES};
use super::error::{Fault, ReadError};
use super::format::Format;
use super::input::Input;
use super::input::MAX_WHOLE;
use super::reader::Reader;
use super::{detect, sized};
use crate::Grid;
use body::{Block, Body, Ending};
use row::RowParser;

/// A shorter input is not worth it.
const MIN_BYTES: u64 = BLOCK_BYTES as u64 / 16;
/// How far from each end of the file the rows may begin and end.
const MAX_MARGIN: u64 = 1 << 12;
/// The rows that the tolerant readers are shown.
const SAMPLE_ROWS: usize = 4;
/// The most that these rows may take.
const MAX_SAMPLE: u64 = 1 << 26;

pub struct Plain {
    body: Body,
    /// The rows that a size line promises.
    promised: Option<usize>,
    /// The first values, if the file might turn out to be a judge's input after all.
    possible_size: Option<(usize, usize)>,
    pub notes: Vec<String>,
}

impl Plain {
    /// `None` if the input is small, or does not begin and end as a plain one does.
    pub fn open(input: &Input, reader: &Reader) -> Result<Option<Self>, ReadError> {
        if input.size() < MIN_BYTES || reader.rules.has_symbols() {
            return Ok(None);
        }
        let tail = input.part(input.size().saturating_sub(MAX_MARGIN), MAX_MARGIN)?;
        let Some(last_digit) = tail.iter().rposition(u8::is_ascii_digit) else {
            return Ok(None);
        };
        let suffix = &tail[last_digit + 1..];
        let ending = if suffix.contains(&b']') {
            Ending::Bracket
        } else {
            Ending::Line
        };
        let end = input.size() - suffix.len() as u64;

        let mut reach = MAX_MARGIN;
        let head = loop {
            let head = input.part(0, reach.min(end))?;
            let late_rows = memchr::memchr_iter(
                ending.last_byte(),
                &head[head.len().min(MAX_MARGIN as usize)..],
            );
            if reach >= end || late_rows.count() > SAMPLE_ROWS {
                break head;
            } else if reach >= MAX_SAMPLE {
                return Ok(None);
            }
            reach *= 4;
        };
        Ok(Self::from_sample(&head, suffix, end, ending, reader))
    }

    fn from_sample(
        head: &[u8],
        suffix: &[u8],
        end: u64,
        ending: Ending,
        reader: &Reader,
    ) -> Option<Self> {
        let mark = if head.starts_with(b"\xef\xbb\xbf") {
            3
        } else {
            0
        };
        let starts = memchr::memchr_iter(ending.last_byte(), head).map(|ending| ending + 1);
        let starts: Vec<usize> = std::iter::once(mark).chain(starts).collect();
        let row_at =
            |index: usize| ending.strip(&head[*starts.get(index)?..*starts.get(index + 1)? - 1]);
        let delimiter = match ending {
            Ending::Bracket => b',',
            Ending::Line => {
                let row = row_at(starts.len().checked_sub(2)?)?;
                [b'\t', b';', b',']
                    .into_iter()
                    .find(|delimiter| row.contains(delimiter))
                    .unwrap_or(b' ')
            }
        };
        let values_at = |index: usize| {
            let (row, mut values) = (row_at(index)?, Vec::new());
            RowParser::new(delimiter)
                .parse(row, &mut values)
                .then_some(values)
        };
        let is_near = |&index: &usize| starts[index] as u64 <= MAX_MARGIN;
        let (first, opening) = (0..starts.len())
            .take_while(is_near)
            .find_map(|index| Some((index, values_at(index)?)))?;

        let size = |value: i32| usize::try_from(value).ok().filter(|&size| size > 0);
        let cols = values_at(first + 1)?.len();
        let promised = match (&opening[..], reader.format) {
            (&[rows, width], None | Some(Format::Sized))
                if delimiter == b' ' && size(width) == Some(cols) =>
            {
                size(rows).filter(|_| cols != 2 || reader.format.is_some())
            }
            _ => None,
        };
        let first = first + usize::from(promised.is_some());
        let rows: Vec<Vec<i32>> = (first..first + SAMPLE_ROWS)
            .map(values_at)
            .collect::<Option<_>>()?;

        // One column shows no delimiter, and whether one is then taken from a title depends on its height.
        if cols == 1
            && ending == Ending::Line
            && head[..starts[first]]
                .iter()
                .any(|byte| b"|\t;,".contains(byte))
        {
            return None;
        }

        // The same beginning and end, around only these rows.
        let last = first + SAMPLE_ROWS - 1;
        let mut sample = head[..starts[first - usize::from(promised.is_some())]].to_vec();
        if promised.is_some() {
            sample.extend(format!("{SAMPLE_ROWS} {cols}\n").bytes());
        }
        sample.extend(
            [
                &head[starts[first]..starts[last] + row_at(last)?.len()],
                suffix,
            ]
            .concat(),
        );
        let found = detect::read_text(&sample, &Input::from_bytes("", ""), reader).ok()?;
        let expected = match (ending, promised) {
            (Ending::Bracket, _) => Format::Literal,
            (Ending::Line, Some(_)) => Format::Sized,
            (Ending::Line, None) => Format::Table,
        };
        let [level] = &found.levels[..] else {
            return None;
        };
        let is_same = |(row, values): (usize, &Vec<i32>)| {
            values.len() == level.cols()
                && (0..)
                    .zip(values)
                    .all(|(col, &value)| level.grid.get((row, col)) == Some(value))
        };
        let agrees = found.format == expected
            && level.rows() == SAMPLE_ROWS
            && level.tiles.is_none()
            && rows.iter().enumerate().all(is_same);

        let numbers: Vec<Option<usize>> = rows
            .iter()
            .flatten()
            .take(3)
            .map(|value| sized::size(&value.to_string()))
            .collect();
        let is_open =
            expected == Format::Table && reader.format.is_none() && delimiter == b' ' && cols <= 2;
        // Whether one column is a count and its cases cannot be told from the number of rows.
        if !agrees || (is_open && cols == 1 && numbers.iter().all(Option::is_some)) {
            return None;
        }
        let possible_size = numbers[0].zip(numbers[1]).filter(|_| is_open);
        let body = Body {
            bytes: starts[first] as u64..end,
            ending,
            delimiter,
            cols,
        };
        Some(Self {
            body,
            promised,
            possible_size,
            notes: found.notes,
        })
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
        let is_also_sized = self
            .possible_size
            .is_some_and(|(a, b)| a.checked_mul(b) == (rows * body.cols).checked_sub(2));
        let broken_promise = self
            .promised
            .filter(|&promised| is_plain && promised != rows);
        if input.size() > MAX_WHOLE {
            // The tolerant readers will not take it, so the error must come from here.
            let message = match broken_promise {
                Some(promised) => Some(format!(
                    "{promised} rows promised, {rows} found; correct the size"
                )),
                None if is_plain => None,
                None => self.describe_odd_row(input)?,
            };
            message.map_or(Ok(()), |message| {
                Err(Fault::general(message).unplaced(&input.name))
            })?;
        }
        Ok(is_plain && !is_also_sized && broken_promise.is_none())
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
