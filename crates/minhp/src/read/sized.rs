//! `sized` and `cases`: a judge's input, in which a size comes before the values.

use super::fault::Fault;
use super::format::Format;
use super::levels::Levels;
use super::number;
use super::reader::Reader;
use super::reading::Reading;
use super::remedy;
use super::rooms::Rooms;
use super::table::Lines;
use super::text::Span;
use crate::level::{Legend, Origin};
use crate::plain_text::shortened;
use crate::words::Message;

/// A count of grids, rows or columns.
pub fn size(text: &str) -> Option<usize> {
    let is_unsigned = text.starts_with(|first: char| first.is_ascii_digit());
    text.parse().ok().filter(|&size| size > 0 && is_unsigned)
}

fn is_title(line: &Span<'_>) -> bool {
    line.text
        .starts_with(|first: char| first.is_alphabetic() || first == '\u{fffd}')
}

/// The lines under the titles that are not empty.
pub fn body<'a>(lines: &Lines<'a>) -> impl Iterator<Item = Span<'a>> {
    lines.filled().skip_while(is_title)
}

/// Which judge's format the lines are in, if they open with a size that can be no row of a table.
pub fn format_of(lines: &Lines<'_>) -> Option<Format> {
    let first = body(lines)
        .next()
        .filter(|_| b" \t".contains(&lines.delimiter))?;
    let sizes = first.split(b' ').take(4).map(|word| size(word.text));
    let sizes: Vec<usize> = sizes.collect::<Option<_>>()?;
    let mut widths = body(lines).map(|line| line.split(b' ').count());
    let mut others = body(lines).skip(1).map(|line| line.split(b' ').count());
    match (&sizes[..], others.next()?) {
        _ if sizes.len() > 2 || widths.all(|width| width == sizes.len()) => None,
        ([_, _], _) | (_, 1) => Some(Format::Sized),
        // Two grids of 2 x 2 start as one such grid does, but take more lines.
        (&[side], width) if side == width && (side > 2 || others.count() < 2) => {
            Some(Format::Sized)
        }
        _ => Some(Format::Cases),
    }
}

/// Says which title is skipped, if any.
pub fn note(lines: &Lines<'_>) -> Option<Message> {
    let title = lines.filled().next().filter(is_title)?;
    Some(Message::new("reading.skipped.only-title").with("text", shortened(title.text)))
}

/// Reads one grid, or for `cases` a count and that many.
pub fn read(
    lines: &Lines<'_>,
    format: Format,
    reader: &Reader,
    legend: &Legend<'_>,
) -> Result<Reading, Fault> {
    let mut words = Words {
        lines: body(lines),
        line: Span { text: "", at: 0 },
        delimiter: lines.delimiter,
    };
    let is_counted = format == Format::Cases;
    let count = if is_counted { words.size()? } else { 1 };
    let mut levels = Levels::new(&reader.rules);
    while levels.len() < count {
        if is_counted && !words.advance() {
            let message = Message::new("reading.missing-grids").with("promised", count);
            return Err(Fault::at(
                words.line.at,
                message.with("found", levels.len()),
            ));
        }
        let rows = words.size()?;
        let is_square = !is_counted && words.line_len() == 0 && {
            words.advance();
            words.line_len() > 1 || body(lines).count() == 2
        };
        let cols = if is_square { rows } else { words.size()? };
        let has_lines = is_square || words.line_len() == 0;
        let mut rooms = Rooms::new(reader, legend, Origin::Numbers);
        let filled = words.fill(&mut rooms, [rows, cols], has_lines, reader);
        filled.map_err(|fault| rooms.first_of(fault))?;
        rooms.finish_into(&mut levels, cols)?;
    }
    if words.advance() {
        return Err(Fault::at(words.line.at, Message::new("reading.left-over")));
    }
    Ok(Reading::new(levels, note(lines)))
}

struct Words<'a, L> {
    lines: L,
    /// What is left of the line that is being read.
    line: Span<'a>,
    delimiter: u8,
}

impl<'a, L: Iterator<Item = Span<'a>>> Words<'a, L> {
    fn line_len(&self) -> usize {
        self.line.split(self.delimiter).count()
    }

    /// Moves on to the next line if this one is used up. False at the end of the text.
    fn advance(&mut self) -> bool {
        while self.line.split(self.delimiter).next().is_none() {
            let Some(line) = self.lines.next() else {
                return false;
            };
            self.line = line;
        }
        true
    }

    fn pass(&mut self, word: Span<'a>) {
        let len = word.at + word.text.len() - self.line.at;
        self.line = self.line.narrowed(&self.line.text[len..]);
    }

    fn size(&mut self) -> Result<usize, Fault> {
        self.advance();
        let Some(word) = self.line.split(self.delimiter).next() else {
            return Err(Fault::at(
                self.line.at,
                Message::new("reading.missing-size"),
            ));
        };
        self.pass(word);
        let message = || Message::new("reading.bad-size").with("text", shortened(word.text));
        size(word.text).ok_or_else(|| Fault::at(word.at, message()))
    }

    /// Reads the values of one grid. If it `has_lines` of its own, each holds a row, one value or
    /// all of them. Only a format that is given allows any other layout.
    fn fill(
        &mut self,
        rooms: &mut Rooms<'_>,
        [rows, cols]: [usize; 2],
        has_lines: bool,
        reader: &Reader,
    ) -> Result<(), Fault> {
        let is_forced = reader.format.is_some();
        let total = rows.saturating_mul(cols);
        let mut first_len = None;
        while rooms.len() < total {
            if !self.advance() {
                return Err(Fault::at(self.line.at, missing(rows, cols, rooms.len())));
            }
            let (line, before) = (self.line, rooms.len());
            let mut last = None;
            for word in line.split(self.delimiter).take(total - before) {
                rooms.push(word, number::parse(word.text, is_forced))?;
                last = Some(word);
            }
            if let Some(word) = last {
                self.pass(word);
            }
            let len = rooms.len() - before + self.line_len();
            let first_len = *first_len.get_or_insert(len);
            let is_usual = len == first_len && [cols, total, 1].contains(&len);
            if has_lines && !is_usual && (!is_forced || first_len == cols) {
                let message = match before == 0 {
                    true => Message::new("reading.row-unlike-size.first")
                        .with("remedy", remedy::format()),
                    false => Message::new("reading.row-unlike-size"),
                };
                return Err(Fault::at(
                    line.at,
                    message.with("found", len).with("expected", cols),
                ));
            }
        }
        Ok(())
    }
}

fn missing(rows: usize, cols: usize, found: usize) -> Message {
    match found % cols {
        0 => Message::new("reading.missing-rows")
            .with("promised", rows)
            .with("found", found / cols),
        _ => Message::new("reading.missing-values")
            .with("rows", rows)
            .with("cols", cols)
            .with("found", found),
    }
}
