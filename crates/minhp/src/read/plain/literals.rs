//! Very many literals, one a line, with nothing else around them.

use super::ends::UTF8_MARK;
use super::may_take;
use super::row_text::RowText;
use super::rows::Ending;
use super::scanner::{Scanner, max_values, spells};
use crate::memory;
use crate::read::blocks;
use crate::read::error::ReadError;
use crate::read::format::Format;
use crate::read::input::{Input, MAX_WHOLE};
use crate::read::levels::Levels;
use crate::read::reader::Reader;

/// The most bytes of the first line. A longer one is likely to be the only one.
const MAX_FIRST_LINE: u64 = 1 << 20;

/// `None` unless each line is empty, or is one grid of plain integers in square brackets.
pub fn read(input: &Input, reader: &Reader) -> Result<Option<Levels>, ReadError> {
    let may_be_literal = matches!(reader.format, None | Some(Format::Literal));
    // All the grids are held at once, so the limit for a whole input applies.
    if !may_be_literal || !may_take(input, reader) || input.size() > MAX_WHOLE {
        return Ok(None);
    }
    let Some(text) = lines_of(input)? else {
        return Ok(None);
    };
    let decode = |block, bytes: &mut _, grids: &mut Grids| {
        let lines = text.block(input, block, bytes)?;
        let lines = lines.map_or(&[][..], |(_, lines)| lines);
        grids.values.clear();
        memory::reserve(&mut grids.values, max_values(lines))
            .map_err(|error| input.blame(error))?;
        Ok(grids.parse(lines))
    };
    let mut levels = Levels::new(&reader.rules);
    let keep = |grids: &mut Grids| {
        let mut values = &grids.values[..];
        for &Size { rooms, cols } in &grids.sizes {
            let (own, rest) = values.split_at(rooms);
            values = rest;
            levels
                .push_numbers(own, cols)
                .map_err(|error| input.blame(error))?;
        }
        Ok(())
    };
    let is_plain = blocks::in_order(text.blocks(), reader.threads, decode, keep)?;
    Ok(is_plain.then_some(levels))
}

/// `None` unless the first line looks like a whole grid.
fn lines_of(input: &Input) -> Result<Option<RowText>, ReadError> {
    let opening = input.part(0, UTF8_MARK.len() as u64 + 2)?;
    let start = match opening.strip_prefix(UTF8_MARK) {
        Some(b"[[") => UTF8_MARK.len() as u64,
        None if opening.starts_with(b"[[") => 0,
        _ => return Ok(None),
    };
    let head = input.part(start, MAX_FIRST_LINE)?;
    let first_line = memchr::memchr(b'\n', &head).map(|end| &head[..end]);
    let is_grid = first_line.is_some_and(|line| line.trim_ascii_end().ends_with(b"]]"));
    Ok(is_grid.then_some(RowText {
        bytes: start..input.size(),
        ending: Ending::Line,
    }))
}

/// The grids of some lines.
#[derive(Default)]
struct Grids {
    /// The rooms of one grid after another.
    values: Vec<i32>,
    sizes: Vec<Size>,
}

struct Size {
    rooms: usize,
    cols: usize,
}

impl Grids {
    /// Replaces the grids with those of `lines`. False if these hold anything else.
    fn parse(&mut self, lines: &[u8]) -> bool {
        self.sizes.clear();
        let mut grid = OpenGrid::at(0);
        let accept = |index, gap: &[u8]| {
            if index == 0 {
                gap.strip_suffix(b"[[").is_some_and(is_blank)
            } else if matches!(gap, b"], [" | b"],[") {
                grid.end_row(index)
            } else if is_between_grids(gap) {
                let size = std::mem::replace(&mut grid, OpenGrid::at(index)).close(index);
                size.is_some_and(|size| memory::push(&mut self.sizes, size).is_ok())
            } else {
                spells(gap, b",")
            }
        };
        let Some(rest) = Scanner::new(b',').scan(lines, &mut self.values, accept) else {
            return false;
        };
        if self.values.is_empty() {
            return is_blank(rest);
        }
        let size = grid.close(self.values.len());
        rest.strip_prefix(b"]]").is_some_and(is_blank)
            && size.is_some_and(|size| memory::push(&mut self.sizes, size).is_ok())
    }
}

/// A grid whose end has not been seen. Its places are indices of values.
struct OpenGrid {
    start: usize,
    row_start: usize,
    /// Known once a row has ended.
    cols: Option<usize>,
}

impl OpenGrid {
    fn at(start: usize) -> Self {
        Self {
            start,
            row_start: start,
            cols: None,
        }
    }

    /// False if the row is not as long as the first.
    fn end_row(&mut self, end: usize) -> bool {
        let len = end - std::mem::replace(&mut self.row_start, end);
        len == *self.cols.get_or_insert(len)
    }

    fn close(mut self, end: usize) -> Option<Size> {
        let cols = end - self.row_start;
        let rooms = end - self.start;
        self.end_row(end).then_some(Size { rooms, cols })
    }
}

fn is_between_grids(gap: &[u8]) -> bool {
    let between = gap
        .strip_prefix(b"]]")
        .and_then(|rest| rest.strip_suffix(b"[["));
    between.is_some_and(|between| is_blank(between) && between.contains(&b'\n'))
}

fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|byte| matches!(byte, b' ' | b'\r' | b'\n'))
}
