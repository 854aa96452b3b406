//! `sized` and `cases`: a judge's input, in which a size comes before the values.

use std::iter::Peekable;

use super::fault::Fault;
use super::levels::Levels;
use super::number::{self, Problem};
use super::reader::Reader;
use super::remedy;
use super::rooms::Rooms;
use super::table::{Lines, has_word};
use super::text::Span;
use crate::Level;
use crate::level::{Legend, Origin};
use crate::plain_text::shortened;
use crate::words::Message;

/// Lines of text, seen as a judge's input.
pub struct SizedText<'a> {
    /// The lines that are not empty.
    filled: Vec<Span<'a>>,
    /// How many of them are titles.
    titles: usize,
    legend: &'a Legend<'a>,
    /// Whether the format was given, so that what is only suspect is taken as written.
    is_forced: bool,
}

impl<'a> SizedText<'a> {
    pub fn new(lines: &Lines<'a>, reader: &Reader, legend: &'a Legend<'a>) -> Self {
        let filled: Vec<Span<'a>> = lines.filled().collect();
        let is_title =
            |line: &&Span<'_>| line.text.starts_with(char::is_alphabetic) && has_word(line.text);
        Self {
            titles: filled.iter().take_while(is_title).count(),
            filled,
            legend,
            is_forced: reader.format.is_some(),
        }
    }

    /// The lines under the titles.
    pub fn lines(&self) -> &[Span<'a>] {
        &self.filled[self.titles..]
    }

    /// Says which title is skipped, if any.
    pub fn note(&self) -> Option<Message> {
        let title = self.filled[..self.titles].first()?;
        Some(Message::new("reading.skipped.only-title").with("text", shortened(title.text)))
    }

    /// Whether the first lines are laid out as sizes are: on lines of their own, or all on one.
    pub fn opens_with_size(&self, is_counted: bool) -> bool {
        let wanted = 2 + usize::from(is_counted);
        let words = self.lines().iter().flat_map(|line| line.words());
        let sizes = words.take(wanted).filter_map(|word| size(word.text));
        let all_sizes = sizes.count() == wanted;
        let mut ends = self.lines().iter().take(wanted).scan(0, |seen, line| {
            *seen += line.words().take(wanted + 1).count();
            Some(*seen)
        });
        all_sizes && (self.lines().len() == 1 || ends.any(|end| end == wanted))
    }

    /// Reads one grid, or with `is_counted` a count and that many.
    pub fn read(&self, is_counted: bool) -> Result<Levels, Fault> {
        let mut words = self.words().peekable();
        let count = if is_counted {
            self.next_size(&mut words, Quantity::Grids)?
        } else {
            1
        };
        let mut levels = Levels::default();
        while levels.len() < count {
            if is_counted && words.peek().is_none() {
                let message = Message::new("reading.missing-grids")
                    .with("promised", count)
                    .with("found", levels.len());
                return Err(Fault::at(self.end(), message));
            }
            levels.push(self.read_grid(&mut words)?)?;
        }
        let Some(Word { span, .. }) = words.next() else {
            return Ok(levels);
        };
        let is_text = has_word(span.text);
        let message = if is_counted {
            match is_text {
                true => Message::new("reading.left-over.text-after-grids"),
                false => Message::new("reading.left-over.after-grids"),
            }
            .with("count", count)
        } else {
            match is_text {
                true => Message::new("reading.left-over.text"),
                false => Message::new("reading.left-over"),
            }
            .with("rows", levels.first().map_or(0, Level::rows))
            .with("cols", levels.first().map_or(0, Level::cols))
        };
        Err(Fault::at(span.at, message))
    }

    fn words(&self) -> impl Iterator<Item = Word<'a>> {
        let lines = self.lines().iter().enumerate();
        lines.flat_map(|(line, text)| text.words().map(move |span| Word { line, span }))
    }

    /// The position just after the last line.
    fn end(&self) -> usize {
        self.lines()
            .last()
            .map_or(0, |line| line.at + line.text.len())
    }

    fn next_size(
        &self,
        words: &mut impl Iterator<Item = Word<'a>>,
        quantity: Quantity,
    ) -> Result<usize, Fault> {
        match words.next() {
            Some(Word { span, .. }) => {
                size(span.text).ok_or_else(|| Fault::at(span.at, quantity.malformed(span.text)))
            }
            None => Err(Fault::at(self.end(), quantity.missing())),
        }
    }

    /// Reads a size, and that many values.
    fn read_grid(
        &self,
        words: &mut Peekable<impl Iterator<Item = Word<'a>>>,
    ) -> Result<Level<'static>, Fault> {
        let size_line = words.peek().map_or(0, |word| word.line);
        let size_at = words.peek().map_or(0, |word| word.span.at);
        let rows = self.next_size(words, Quantity::Rows)?;
        let cols = self.next_size(words, Quantity::Columns)?;
        let promised = rows.saturating_mul(cols);
        let first_line = words
            .peek()
            .map(|word| word.line)
            .filter(|&line| line > size_line);
        let layout = self.check_layout(first_line, size_at, rows, cols);

        // The values before a fault in the layout are still read, as one of them may be at fault too.
        let layout_fault_at = layout.as_ref().err().and_then(|fault| fault.at);
        let limit = layout_fault_at.unwrap_or(usize::MAX);
        let values = words.take(promised).map(|word| word.span);
        let mut rooms = Rooms::new(self.legend, Origin::Numbers);
        let mut found = 0;
        for Span { text, at } in values.take_while(|value| value.at < limit) {
            found += 1;
            match number::parse(text, self.is_forced) {
                _ if self.legend.names(text) => rooms.push_symbol(text, at),
                Ok(value) => rooms.push_number(value),
                Err(Problem::NotANumber) => rooms.push_symbol(text, at),
                Err(problem) => return Err(rooms.first_of(problem.fault(text, at))),
            }
        }
        layout.map_err(|fault| rooms.first_of(fault))?;
        if found < promised {
            let message = match found % cols {
                0 => Message::new("reading.missing-rows")
                    .with("promised", rows)
                    .with("found", found / cols),
                _ => Message::new("reading.missing-values")
                    .with("rows", rows)
                    .with("cols", cols)
                    .with("found", found),
            };
            return Err(rooms.first_of(Fault::at(self.end(), message)));
        }
        rooms.finish(cols)
    }

    /// Values may be laid out in any way, but lines that look like rows must be the rows promised.
    fn check_layout(
        &self,
        first_line: Option<usize>,
        size_at: usize,
        rows: usize,
        cols: usize,
    ) -> Result<(), Fault> {
        let Some(lines) = first_line.map(|first| &self.lines()[first..]) else {
            return Ok(());
        };
        let total = rows.saturating_mul(cols);
        let mut left = total;
        let needed = lines
            .iter()
            .map(|line| line.words().count())
            .take_while(|&len| {
                let is_needed = left > 0;
                left = left.saturating_sub(len);
                is_needed
            });
        let lengths: Vec<usize> = needed.collect();
        // Lines of two fit a table as well, and then the caller reports both readings.
        let is_swapped = rows != cols
            && rows > 2
            && cols > 1
            && lengths.len() == cols
            && lengths.iter().all(|&len| len == rows);
        if is_swapped && !self.is_forced {
            let message = Message::new("reading.swapped-size")
                .with("rows", rows)
                .with("cols", cols)
                .with("remedy", remedy::format());
            return Err(Fault::at(size_at, message));
        }
        let looks_like_rows =
            lengths.len() > 1 && (lengths[0] == cols && cols > 1 || lengths.len() == rows);
        match lengths
            .iter()
            .position(|&len| len != cols)
            .filter(|_| looks_like_rows)
        {
            Some(row) => {
                let message = Message::new("reading.row-unlike-size")
                    .with("found", lengths[row])
                    .with("expected", cols);
                Err(Fault::at(lines[row].at, message))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy)]
struct Word<'a> {
    /// Its index among the lines under the titles.
    line: usize,
    span: Span<'a>,
}

/// What a number in a size line counts.
#[derive(Clone, Copy)]
enum Quantity {
    Grids,
    Rows,
    Columns,
}

impl Quantity {
    fn malformed(self, text: &str) -> Message {
        let message = match self {
            Self::Grids => Message::new("reading.bad-size.grids"),
            Self::Rows => Message::new("reading.bad-size.rows"),
            Self::Columns => Message::new("reading.bad-size.columns"),
        };
        message.with("text", shortened(text))
    }

    fn missing(self) -> Message {
        match self {
            Self::Grids => Message::new("reading.missing-size.grids"),
            Self::Rows => Message::new("reading.missing-size.rows"),
            Self::Columns => Message::new("reading.missing-size.columns"),
        }
    }
}

/// A count of grids, rows or columns.
pub fn size(text: &str) -> Option<usize> {
    text.parse()
        .ok()
        .filter(|&size| size > 0 && text.starts_with(|first: char| first.is_ascii_digit()))
}
