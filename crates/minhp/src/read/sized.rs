//! `sized` and `cases`: a judge's input, in which a size comes before the values.

use super::error::{Fault, counted, quoted};
use super::number::{self, Problem};
use super::reader::Reader;
use super::rooms::Rooms;
use super::table::{Lines, has_word};
use super::text::Span;
use crate::Level;
use crate::level::{Legend, Origin};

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
    pub fn note(&self) -> Option<String> {
        let title = self.filled[..self.titles].first()?;
        Some(format!("skipped the title {}", quoted(title.text)))
    }

    /// Whether the first lines are laid out as sizes are: on lines of their own, or all on one.
    pub fn opens_with_size(&self, is_counted: bool) -> bool {
        let wanted = 2 + usize::from(is_counted);
        let mut words = self.lines().iter().flat_map(|line| line.words());
        let all_sizes = words
            .by_ref()
            .take(wanted)
            .filter(|word| size(word.text).is_some())
            .count()
            == wanted;
        let mut ends = self.lines().iter().take(wanted).scan(0, |seen, line| {
            *seen += line.words().take(wanted + 1).count();
            Some(*seen)
        });
        all_sizes && (self.lines().len() == 1 || ends.any(|end| end == wanted))
    }

    /// Reads one grid, or with `is_counted` a count and that many.
    pub fn read(&self, is_counted: bool) -> Result<Vec<Level<'static>>, Fault> {
        let numbered = self
            .lines()
            .iter()
            .enumerate()
            .flat_map(|(index, line)| line.words().map(move |word| (index, word)));
        let mut words = numbered.peekable();
        let end = self
            .lines()
            .last()
            .map_or(0, |line| line.at + line.text.len());
        let next_size =
            |words: &mut dyn Iterator<Item = (usize, Span<'_>)>, what: &str| match words.next() {
                Some((_, word)) => size(word.text).ok_or_else(|| {
                    Fault::at(
                        word.at,
                        format!(
                            "{} should be the number of {what}, a whole number from 1",
                            quoted(word.text)
                        ),
                    )
                }),
                None => Err(Fault::at(
                    end,
                    format!("the input ends where the number of {what} should be; add the rest"),
                )),
            };

        let count = if is_counted {
            next_size(&mut words, "grids")?
        } else {
            1
        };
        let mut levels = Vec::new();
        while levels.len() < count {
            let (size_line, at) = words
                .peek()
                .map_or((0, end), |(line, word)| (*line, word.at));
            if is_counted && words.peek().is_none() {
                let (promised, found) = (counted(count, "grid"), levels.len());
                return Err(Fault::at(
                    end,
                    format!(
                        "{promised} promised, {found} found; correct the count, or add the rest"
                    ),
                ));
            }
            let (rows, cols) = (
                next_size(&mut words, "rows")?,
                next_size(&mut words, "columns")?,
            );
            let first_line = words
                .peek()
                .map(|&(line, _)| line)
                .filter(|&line| line > size_line);
            let layout = self.check_layout(first_line, at, rows, cols);

            let (mut rooms, mut found) = (Rooms::new(self.legend, Origin::Numbers), 0);
            let limit = layout
                .as_ref()
                .err()
                .and_then(|fault| fault.at)
                .unwrap_or(usize::MAX);
            for (_, word) in words
                .by_ref()
                .take(rows.saturating_mul(cols))
                .take_while(|(_, word)| word.at < limit)
            {
                found += 1;
                match number::parse(word.text, self.is_forced) {
                    _ if self.legend.names(word.text) => rooms.push_symbol(word.text, word.at),
                    Ok(value) => rooms.push_number(value),
                    Err(Problem::NotANumber) => rooms.push_symbol(word.text, word.at),
                    Err(problem) => return Err(rooms.first_of(problem.fault(word.text, word.at))),
                }
            }
            layout.map_err(|fault| rooms.first_of(fault))?;
            if found < rows.saturating_mul(cols) {
                let shortfall = match found % cols {
                    0 => format!("{} promised, {} found", counted(rows, "row"), found / cols),
                    _ => format!("{rows} x {cols} values promised, {found} found"),
                };
                return Err(rooms.first_of(Fault::at(
                    end,
                    shortfall + "; correct the size, or add the rest",
                )));
            }
            levels.push(rooms.finish(cols)?);
        }
        match words.next() {
            None => Ok(levels),
            Some((_, word)) => {
                let promised = match &levels[..] {
                    [level] if !is_counted => format!("{} x {} values", level.rows(), level.cols()),
                    _ => counted(count, "grid"),
                };
                let remedy = if has_word(word.text) {
                    "delete the text after the values"
                } else {
                    "correct the size, or for several grids put their count on the first line"
                };
                Err(Fault::at(
                    word.at,
                    format!("this is left over after the {promised} promised; {remedy}"),
                ))
            }
        }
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
            let message = format!(
                "the size says {rows} rows of {cols}, but {cols} lines of {rows} follow; put the rows first, or give --format to read it as it stands"
            );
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
                let found = counted(lengths[row], "value");
                Err(Fault::at(
                    lines[row].at,
                    format!("this row has {found}, but the size says {cols}; correct one of them"),
                ))
            }
            None => Ok(()),
        }
    }
}

fn size(text: &str) -> Option<usize> {
    text.parse()
        .ok()
        .filter(|&size| size > 0 && text.starts_with(|first: char| first.is_ascii_digit()))
}
