//! Finds a table's one rectangle of values, under its titles and header and beside its labels.

use std::collections::HashSet;
use std::ops::Range;

use super::CellTable;
use super::cell::Cell;
use super::row::{Cells, Dialect, Row};
use crate::read::fault::Fault;
use crate::read::remedy;
use crate::words::Message;

/// Where the values are in a table. Rows are indices into all the table's rows.
pub struct Frame {
    /// From the first row of values to the last.
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub title: Option<usize>,
    pub header: Option<usize>,
    pub has_labels: bool,
}

impl<'a, C: Cells<'a>> CellTable<'_, C> {
    /// The frame around every non-empty cell, as a map needs.
    pub fn whole(&self) -> Result<Frame, Fault> {
        let first = self.filled(0).next().ok_or(Fault::no_rooms(None))?;
        Ok(self.around(first))
    }

    /// The rectangle of a grid's values.
    pub fn frame(&self) -> Result<Frame, Fault> {
        let whole = self.whole()?;
        let has_number = |row: &&Row<C>| row.values().any(Cell::is_numeric);
        let last = self.rows.iter().rfind(has_number);
        let last = last.unwrap_or(&self.rows[whole.rows.end - 1]);
        let first = self
            .filled(0)
            .find(|&at| !self.is_heading(&self.rows[at], last));
        let first = first.unwrap_or(whole.rows.start);
        let mut frame = self.around(first);

        let is_wide = |&at: &usize| self.rows[at].filled.len() + 1 >= last.filled.len();
        let above = self.filled(0).take_while(|&at| at < first);
        frame.header = above.filter(is_wide).last();
        let mut labels = self.reader.labels;
        if let Some(header) = frame.header {
            match self.role_of(&self.rows[header], &mut frame)? {
                TextRow::Title => frame.header = None,
                TextRow::Header => {}
                TextRow::HeaderBesideLabels => labels = labels.or(Some(true)),
            }
        }
        if let (None, Some(second)) = (frame.header, self.filled(first + 1).next()) {
            let below = self.around(second);
            let numbers_columns = self.numbers_columns(&self.rows[first], &below);
            if self.reader.header.unwrap_or(numbers_columns) {
                labels = labels.or(numbers_columns.then_some(true));
                frame = below;
                frame.header = Some(first);
            }
        }

        frame.title = self
            .filled(0)
            .next()
            .filter(|&at| at < frame.header.unwrap_or(first));
        frame.has_labels = labels.map_or_else(|| self.has_text_labels(&frame), Ok)?;
        frame.cols.start += usize::from(frame.has_labels);
        match frame.cols.is_empty() {
            true => Err(Fault::no_rooms(None)),
            false => Ok(frame),
        }
    }

    /// The indices of the non-empty rows, from `from` on.
    fn filled(&self, from: usize) -> impl Iterator<Item = usize> {
        (from..self.rows.len()).filter(|&at| !self.rows[at].is_empty())
    }

    /// The bounding frame of the non-empty row `first` and all rows below it.
    fn around(&self, first: usize) -> Frame {
        let mut frame = Frame {
            rows: first..first,
            cols: self.rows[first].filled.clone(),
            title: None,
            header: None,
            has_labels: false,
        };
        for at in self.filled(first) {
            let filled = &self.rows[at].filled;
            frame.cols = frame.cols.start.min(filled.start)..frame.cols.end.max(filled.end);
            frame.rows.end = at + 1;
        }
        frame
    }

    fn first_column(&self, frame: &Frame) -> impl Cells<'a> {
        let rows = self.rows[frame.rows.clone()].iter();
        let col = frame.cols.start;
        rows.filter(|row| !row.is_empty())
            .map(move |row| row.cell(col))
    }

    /// Whether a row is text, and cannot be rooms of the grid that ends with `last`.
    fn is_heading(&self, row: &Row<C>, last: &Row<C>) -> bool {
        let is_text = |cell: &Cell<'_>| cell.is_text(self.legend);
        let is_room = |cell: &Cell<'_>| cell.is_numeric() || self.legend.names(cell.text);
        if row.values().next().is_some_and(|first| is_room(&first)) {
            return false;
        }
        let words = row.values().filter(is_text).count();
        let rooms = row.values().filter(is_room).count();
        let has_blanks = self.blank().is_some();
        let has_others = self.legend.others().is_some();
        if words == 0 {
            false
        } else if rooms > 0 {
            // A title such as `Level 3` counts, if the grid has another width and no labels.
            let is_count = |cell: Cell<'_>| cell.number().is_some_and(|number| number >= 0);
            row.values().filter(is_room).all(is_count)
                && rooms <= words
                && row.filled.len() != last.filled.len()
                && !(is_text(&last.first()) || has_blanks)
        } else if row.filled == last.filled {
            let may_be_rooms = has_others || self.reader.header == Some(false);
            !may_be_rooms && row.values().skip(1).all(|it| is_text(&it)) && differ(row.values())
        } else {
            let is_symbol = words == 1 && row.first().is_one_character();
            !(has_blanks && (has_others || is_symbol) && row.filled.start <= last.filled.start)
        }
    }

    /// Whether a row of text is a title or a header for the values below it. A header may widen
    /// their frame.
    fn role_of(&self, text: &Row<C>, frame: &mut Frame) -> Result<TextRow, Fault> {
        let cols = frame.cols.clone();
        let has_count = text.values().any(Cell::is_numeric);
        let is_lone_word = text.filled.len() == 1;
        if has_count || self.reader.header == Some(false) {
            Ok(TextRow::Title)
        } else if text.filled == cols {
            Ok(TextRow::Header)
        } else if text.filled == (cols.start + 1..cols.end) {
            let is_sure = !is_lone_word || self.may_be_labels(frame);
            Ok(if is_sure {
                TextRow::HeaderBesideLabels
            } else {
                TextRow::Title
            })
        } else if text.len + 1 == cols.end && self.style != Dialect::Workbook {
            self.role_of_short(text, frame)
        } else if text.filled.len() < cols.len() || is_lone_word || self.style == Dialect::Aligned {
            Ok(TextRow::Title)
        } else if self.reader.rules.blank.is_some() && text.filled.start >= cols.start {
            frame.cols.end = text.filled.end;
            let is_beside = text.filled.start > cols.start;
            Ok(if is_beside {
                TextRow::HeaderBesideLabels
            } else {
                TextRow::Header
            })
        } else {
            let col = if text.filled.end > cols.end {
                cols.end
            } else {
                text.filled.start
            };
            Err(Fault::at(
                text.cell(col).at,
                Message::new("reading.empty-column"),
            ))
        }
    }

    /// R and pandas write a header that is one cell short, but a title may have that length by
    /// chance.
    fn role_of_short(&self, text: &Row<C>, frame: &Frame) -> Result<TextRow, Fault> {
        let labels = self.first_column(frame);
        let first = self.rows[frame.rows.start].first();
        let counts = matches!(
            counts_up(labels.clone().map(Cell::number)),
            Some((0 | 1, 2..))
        );
        let is_quoted = first.is_quoted && !self.rows[frame.rows.start].cell(1).is_quoted;
        let is_lone_word = text.len == 1;
        match self.reader.labels {
            Some(true) => Ok(TextRow::HeaderBesideLabels),
            Some(false) => Ok(TextRow::Title),
            None if !self.may_be_labels(frame) => Ok(TextRow::Title),
            None if is_quoted || !first.is_numeric() => Ok(TextRow::HeaderBesideLabels),
            None if is_lone_word && !counts => Ok(TextRow::Title),
            None if !is_lone_word && (counts || self.style != Dialect::Aligned) => {
                Ok(TextRow::HeaderBesideLabels)
            }
            None => Err(labels_or_rooms(first.at, "reading.labels-or-rooms")),
        }
    }

    /// Whether the first column is text, or distinct numbers that are not negative.
    fn may_be_labels(&self, frame: &Frame) -> bool {
        let mut labels = self.first_column(frame);
        let mut seen = HashSet::new();
        let is_new = |cell: Cell<'_>| cell.number().is_some_and(|it| it >= 0 && seen.insert(it));
        labels.clone().all(is_new) || labels.all(|cell| cell.is_text(self.legend))
    }

    /// Whether a row of numbers is a header, with labels under its corner.
    fn numbers_columns(&self, row: &Row<C>, below: &Frame) -> bool {
        let cols = &below.cols;
        let numbers = |skipped| row.values().skip(skipped).map(Cell::number);
        let labels = self.first_column(below);
        let labels_count = counts_up(labels.clone().map(Cell::number));
        let are_labels = labels_count.is_some_and(|(_, len)| len > 1)
            || labels.clone().all(|cell| cell.is_text(self.legend));
        if row.filled == (cols.start + 1..cols.end) {
            let rise = numbers(0).all(|it| it >= Some(0)) && numbers(0).is_sorted_by(|a, b| a < b);
            let is_filled = labels.clone().all(|cell| !cell.text.is_empty());
            rise && is_filled && (are_labels || self.reader.rules.blank.is_none())
        } else if row.len + 1 == cols.end {
            are_labels && matches!(counts_up(numbers(0)), Some((0 | 1, 2..)))
        } else {
            // A numeric corner must be part of the sequence, and the next row must not be a
            // sequence too.
            let second = self.rows[below.rows.start].values().map(Cell::number);
            let corner = row.first().number().map(|corner| corner.saturating_add(1));
            let goes_on =
                |count| matches!(count, Some((first, 2..)) if corner.is_none_or(|it| it == first));
            let is_corner =
                row.first().is_text(self.legend) || corner.is_some() && counts_up(second).is_none();
            row.filled == *cols
                && is_corner
                && goes_on(counts_up(numbers(1)))
                && goes_on(labels_count)
        }
    }

    fn has_text_labels(&self, frame: &Frame) -> Result<bool, Fault> {
        let mut labels = self.first_column(frame);
        let is_text = labels.clone().all(|cell| cell.is_text(self.legend));
        let is_alone = frame.rows.len() == 1 && frame.header.is_none();
        if !is_text || is_alone || frame.cols.len() == 1 || !differ(labels.clone()) {
            return Ok(false);
        }
        let has_symbols = self.reader.rules.has_symbols() || labels.any(|cell| cell.text == "S");
        if self.legend.others().is_some() || has_symbols && frame.header.is_none() {
            let at = self.rows[frame.rows.start].first().at;
            return Err(labels_or_rooms(at, "reading.labels-or-symbols"));
        }
        Ok(true)
    }
}

enum TextRow {
    Title,
    Header,
    HeaderBesideLabels,
}

/// Whether the cells vary as names do, and are not one word or a few letters repeated.
fn differ<'a>(cells: impl Cells<'a>) -> bool {
    // Bytes that were not decoded all look alike.
    if cells
        .clone()
        .any(|cell| cell.text.contains(char::REPLACEMENT_CHARACTER))
    {
        return true;
    }
    let kinds = HashSet::<&str>::from_iter(cells.clone().map(|cell| cell.text)).len();
    kinds == cells.clone().count() || kinds > 1 && !cells.clone().all(Cell::is_one_character)
}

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
