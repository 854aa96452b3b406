//! Refuses rows and columns of numbers that may not be rooms: a numbering, totals, or a size.

use super::cell::Cell;
use super::row::{Cells, Dialect, Frame, Row};
use crate::level::{Legend, MAP_SYMBOLS};
use crate::read::fault::Fault;
use crate::read::format::Format;
use crate::read::reader::Reader;
use crate::read::remedy;
use crate::words::Message;
use crate::{Level, Place};

/// Headings of a last row or column that holds totals.
const TOTALS: [&str; 9] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "合计",
    "总计",
    "平均",
];
/// Headings of a first column that only numbers the rows.
const INDEXES: [&str; 10] = [
    "id",
    "index",
    "no",
    "no.",
    "row",
    "unnamed: 0",
    "行",
    "行号",
    "序号",
    "编号",
];

/// The fault for a first column that could be labels or rooms.
pub fn labels_or_rooms(at: usize, key: &'static str) -> Fault {
    let message = Message::new(key).with("one", remedy::labels(true));
    Fault::at(at, message.with("other", remedy::labels(false)))
}

/// If the numbers are consecutive and not negative, the first and their count.
pub fn counts_up(numbers: impl IntoIterator<Item = Option<i32>>) -> Option<(i32, usize)> {
    let mut numbers = numbers.into_iter();
    let first = numbers.next()?.filter(|&first| first >= 0)?;
    let len = numbers.try_fold(1, |len, number| {
        (i64::from(number?) == i64::from(first) + len as i64).then_some(len + 1)
    })?;
    Some((first, len))
}

/// Whether the first `values` of a table of this size could be a judge's size line.
pub fn may_be_size(values: &[i32], rows: usize, cols: usize, is_spaced: bool) -> bool {
    let size = |at: usize| values.get(at).map_or(0, |&value| value.max(0) as usize);
    let (height, width) = (size(0), size(1));
    let fits =
        |at: usize| size(at) * size(at + 1) > 0 && size(at) * size(at + 1) + at + 2 == rows * cols;
    match cols {
        1 => height > 0 && height + 1 == rows || fits(0),
        2 => fits(0) || height > 0 && width == 2 && rows > 1 && (is_spaced || height < rows),
        _ => {
            is_spaced
                && (rows == 1 && fits(0) || (rows == 1 || cols == 3) && height == 1 && fits(1))
        }
    }
}

/// A table's grid, with the cells that it came from.
pub struct Framed<'t, C> {
    pub level: &'t Level<'static>,
    pub rows: &'t [Row<C>],
    pub frame: &'t Frame,
    pub dialect: Dialect,
    pub is_spaced: bool,
    pub reader: &'t Reader,
}

impl<'a, C: Cells<'a>> Framed<'_, C> {
    /// Fails if part of the grid could be something other than rooms, unless a setting has decided
    /// that.
    pub fn check(&self) -> Result<(), Fault> {
        let (rows, cols) = (self.level.rows(), self.level.cols());
        let by_rows = (0..rows * cols).map(|at| self.number(at / cols, at % cols));
        let by_cols = (0..rows * cols).map(|at| self.number(at % rows, at / rows));
        let first_values: Vec<i32> = by_rows.clone().take(3).map_while(|it| it).collect();
        self.check_size(&first_values)?;
        self.check_map()?;
        if counts_up(by_rows).or_else(|| counts_up(by_cols)).is_some() {
            return Ok(());
        }
        self.check_numbering()?;
        match self.totals().filter(|_| self.reader.format.is_none()) {
            Some(at) => {
                let message = Message::new("reading.totals");
                Err(Fault::at(
                    at,
                    message.with("remedy", remedy::format_as(self.dialect.format())),
                ))
            }
            None => Ok(()),
        }
    }

    /// `None` for a room that is not written as a number.
    fn number(&self, row: usize, col: usize) -> Option<i32> {
        let place = Place::new(row, col);
        let is_symbol = self
            .level
            .tile(place)
            .is_some_and(|it| it.symbol().parse::<i64>().is_err());
        self.level.grid().get(place).filter(|_| !is_symbol)
    }

    fn corner(&self) -> usize {
        self.rows[self.frame.rows.start]
            .cell(self.frame.cols.start)
            .at
    }

    fn check_size(&self, values: &[i32]) -> Result<(), Fault> {
        let Reader {
            format,
            header,
            labels,
            ..
        } = self.reader;
        let is_bare = self.frame.header.is_none() && !self.frame.has_labels;
        let is_open = is_bare && format.is_none() && header.is_none() && labels.is_none();
        let (rows, cols) = (self.level.rows(), self.level.cols());
        if !is_open
            || self.dialect == Dialect::Markdown
            || !may_be_size(values, rows, cols, self.is_spaced)
        {
            return Ok(());
        }
        let is_judged = self.is_spaced && (cols > 1 || values[0] as usize + 1 != rows || rows == 2);
        let is_counted = cols > 2 && values[0] == 1 && values[1] as usize + 2 != cols;
        let judge = if is_counted {
            Format::Cases
        } else {
            Format::Sized
        };
        let (one, other) = match is_judged {
            true => (remedy::format_as(judge), remedy::format_as(Format::Table)),
            false => (remedy::header(true), remedy::header(false)),
        };
        let message = Message::new("reading.size-or-rooms")
            .with("one", one)
            .with("other", other);
        Err(Fault::at(self.corner(), message))
    }

    /// Fails if the text may be a map, whose rows can look like a title or symbols, and its key
    /// like a table.
    fn check_map(&self) -> Result<(), Fault> {
        if self.reader.format.is_some() {
            return Ok(());
        }
        let legend = Legend::verbatim(self.level.rules());
        let is_drawn = |cell: &Cell<'_>| {
            let mut symbols = cell.text.split_inclusive(|_| true);
            let is_symbol = cell.is_one_character() || cell.is_numeric() || legend.names(cell.text);
            !is_symbol
                && (cell.text.contains("##")
                    || symbols.all(|it| {
                        legend.names(it) || MAP_SYMBOLS.iter().any(|(usual, _)| *usual == it)
                    }))
        };
        let titles = self.rows[..self.frame.rows.start]
            .iter()
            .filter(|row| row.filled.len() == 1);
        let has_others = self.level.rules().others.is_some();
        let body = self.rows[self.frame.rows.clone()]
            .iter()
            .take_while(|_| has_others);
        let drawn = titles.chain(body).flat_map(Row::values).find(is_drawn);
        let first = self.rows[self.frame.rows.start].first();
        let is_key = self.frame.has_labels
            && self.level.cols() == 1
            && first.text.trim_end_matches(':').chars().count() == 1;
        let Some(cell) = drawn
            .or((is_key && self.frame.rows.start > 0 && self.level.rows() == 1).then_some(first))
        else {
            return Ok(());
        };
        let remedy = remedy::format_as(self.dialect.format());
        Err(Fault::at(
            cell.at,
            Message::new("reading.map-or-table").with("remedy", remedy),
        ))
    }

    fn check_numbering(&self) -> Result<(), Fault> {
        let (rows, cols) = (self.level.rows(), self.level.cols());
        let Frame {
            header, has_labels, ..
        } = *self.frame;
        // Two numbers are enough where programs write them: pandas' `0,1`, a header beside labels,
        // ids under a header, and a numbered list.
        let is_from_pandas =
            header.is_none() && !matches!(self.dialect, Dialect::Aligned | Dialect::Markdown);
        let is_header = match counts_up((0..cols).map(|col| self.number(0, col))) {
            Some((_, 2)) if has_labels && header.is_none() => true,
            Some((0, 2)) => is_from_pandas,
            count => count.is_some_and(|(_, len)| len > 2),
        };
        let corner = self.rows[self.frame.rows.start].first();
        let heading = header
            .filter(|_| !has_labels)
            .map(|header| self.rows[header].first().text.to_lowercase());
        let is_called_index = heading.is_some_and(|it| INDEXES.contains(&&*it));
        let is_labels = match counts_up((0..rows).map(|row| self.number(row, 0))) {
            _ if is_called_index => true,
            Some((0 | 1, 2)) => (header.is_some() || corner.text.ends_with('.')) && !has_labels,
            count => count.is_some_and(|(_, len)| len > 2),
        };
        let message = if is_header && rows > 1 && self.reader.header.is_none() {
            match header {
                Some(_) => {
                    Message::new("reading.header-or-rooms.second").with("one", remedy::header(true))
                }
                None => Message::new("reading.header-or-rooms")
                    .with("one", remedy::header(true))
                    .with("other", remedy::header(false)),
            }
        } else if is_labels && cols > 1 && self.reader.labels.is_none() {
            if !has_labels {
                return Err(labels_or_rooms(self.corner(), "reading.labels-or-rooms"));
            }
            Message::new("reading.labels-or-rooms.second").with("one", remedy::labels(true))
        } else {
            return Ok(());
        };
        Err(Fault::at(self.corner(), message))
    }

    /// The position of a last row or column that is the sum of the others, or is labelled as one.
    fn totals(&self) -> Option<usize> {
        let (rows, cols) = (self.level.rows(), self.level.cols());
        let Frame {
            header, has_labels, ..
        } = *self.frame;
        let is_named = |cell: Cell<'_>| TOTALS.contains(&&*cell.text.to_lowercase());
        let last_row = &self.rows[self.frame.rows.end - 1];
        let last_heading = header.and_then(|header| self.rows[header].values().last());
        // Tile ids are not amounts, so a sum among them is chance.
        let has_amounts = Legend::of_numbers(self.level.rules()).is_empty()
            || self.level.plain_numbers().any(|number| number != 0);
        if has_labels && is_named(last_row.first())
            || has_amounts && is_sum(rows, cols, |row, col| self.number(row, col))
        {
            Some(last_row.first().at)
        } else if last_heading.is_some_and(is_named)
            || has_amounts && is_sum(cols, rows, |col, row| self.number(row, col))
        {
            Some(
                self.rows[self.frame.rows.start]
                    .cell(self.frame.cols.end - 1)
                    .at,
            )
        } else {
            None
        }
    }
}

/// Whether the last of some lines is the sum of two or more others, and is not all zeros.
fn is_sum(lines: usize, len: usize, number: impl Fn(usize, usize) -> Option<i32>) -> bool {
    let last = |at| number(lines - 1, at).map(i64::from);
    let sum = |at| {
        (0..lines - 1)
            .filter_map(|line| number(line, at))
            .map(i64::from)
            .sum()
    };
    lines > 2
        && (0..len).all(|at| last(at) == Some(sum(at)))
        && (0..len).any(|at| last(at) != Some(0))
}
