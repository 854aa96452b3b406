//! What stands above the grid: titles, and perhaps a header.
//!
//! A row that is as wide as the grid and may hold a room is never a title. It is a header only if it
//! numbers the columns, and the table's shape shows that it heads a column of labels too.

use super::frame::Filled;
use super::framer::Framer;
use super::labels::{is_dated, is_numbered};
use super::names::{counts_up, has_word, holds_room, is_damaged};
use super::sheet::{Sheet, Style};
use crate::read::fault::Fault;
use crate::read::remedy::Choice;
use crate::words::{Message, Setting};

const HEADER_OR_NOT: [Choice; 2] = [Choice::Header(true), Choice::Header(false)];

/// The most skipped rows that a note names.
const MAX_NAMED: usize = 3;

/// The rows above the grid.
pub struct Top {
    pub len: usize,
    pub header: Option<usize>,
    /// Whether the header's shape shows that the first column holds labels.
    pub proves_labels: bool,
}

impl Top {
    fn new(len: usize, header: Option<usize>) -> Self {
        Self {
            len,
            header,
            proves_labels: false,
        }
    }

    fn through_header(header: usize) -> Self {
        Self::new(header + 1, Some(header))
    }

    pub fn describe(&self, body: &[Filled<'_>]) -> Vec<Message> {
        let name = |row: usize| {
            let part = if Some(row) == self.header {
                Message::new("reading.skipped-header")
            } else {
                Message::new("reading.skipped-title")
            };
            part.with("text", body[row].first.shown())
        };
        let mut parts: Vec<Message> = (0..self.len.min(MAX_NAMED)).map(name).collect();
        if self.len > MAX_NAMED {
            parts.push(Message::new("reading.skipped-rows").with("count", self.len - MAX_NAMED));
        }
        parts
    }
}

impl<S: Sheet> Framer<'_, S> {
    /// The row at `model` is surely in the grid.
    pub(super) fn top(&self, body: &[Filled<'_>], model: usize) -> Result<Top, Fault> {
        let text_rows = body[..model]
            .iter()
            .take_while(|row| self.is_text(row, &body[model]))
            .count();
        let width = body[model].cols.len();
        let is_header = |row: &Filled<'_>| {
            width == 1 || row.cols.len() == width || self.has_corner(row, &body[text_rows])
        };
        let text_header = text_rows
            .checked_sub(1)
            .filter(|&row| is_header(&body[row]));

        if self.reader.header == Some(false) {
            return Ok(Top::new(text_header.unwrap_or(text_rows), None));
        } else if let Some(top) = self.top_of_data_frame(body, text_rows) {
            return Ok(top);
        } else if self.reader.header == Some(true) {
            return Ok(Top::through_header(text_header.unwrap_or(text_rows)));
        }
        if let Some(row) = text_header {
            self.check_symbol_row(&body[row])?;
        }
        let below = &body[text_rows + 1..];
        if !below.is_empty() && self.is_counting_header(&body[text_rows], below)? {
            return Ok(Top::through_header(text_rows));
        }
        Ok(Top::new(text_rows, text_header))
    }

    /// Whether a leading row is text, given a `model` row of the grid.
    fn is_text(&self, row: &Filled<'_>, model: &Filled<'_>) -> bool {
        let cells = || self.cells(row);
        if row.cols.len() == model.cols.len() {
            return !cells().any(|cell| cell.is_data(self.legend) || holds_room(cell.text));
        } else if !cells().any(|cell| cell.is_data(self.legend) || is_damaged(cell.text)) {
            return true;
        }
        // "Level 3" is a title, unless it could be a short row with a label.
        let first = row.first.text;
        let is_wordy = has_word(first) && !is_damaged(first) && !self.legend.names(first);
        let is_labelled = !model.first.is_data(self.legend)
            && cells().skip(1).all(|cell| cell.is_data(self.legend));
        let numbers = || cells().filter(|cell| cell.is_numeric());
        let is_mostly_data = numbers().count() > row.cols.len().div_ceil(2)
            || numbers().any(|cell| cell.text.starts_with('-'));
        let has_blanks = self.reader.blank_meaning().is_some() && self.legend.explains(first);
        is_wordy && !(row.first.is_numeric() || is_labelled || is_mostly_data || has_blanks)
    }

    /// Whether `header` has an empty cell above the first of the row `below`.
    pub(super) fn has_corner(&self, header: &Filled<'_>, below: &Filled<'_>) -> bool {
        let is_short = header.cols.len() + 1 == below.cols.len();
        header.cols.start == below.cols.start + 1
            && (is_short || self.reader.blank_meaning().is_some() && header.cols.len() > 1)
    }

    /// The top as R and pandas write it: a header with no cell for the labels, or with their name.
    fn top_of_data_frame(&self, body: &[Filled<'_>], text_rows: usize) -> Option<Top> {
        // The header is the first row with numbers, or the last of text, or stands over a name.
        (text_rows.saturating_sub(2)..=text_rows)
            .rev()
            .find_map(|index| {
                let header = &body[index];
                let next = body.get(index + 1)?;
                // pandas prints the name of an index on a line of its own.
                let has_name_line = self.sheet.style() == Style::Aligned
                    && next.cols.len() < body.get(index + 2).map_or(0, |row| row.cols.len())
                    && !self.has_data(next);
                let len = index + 1 + usize::from(has_name_line);
                let rows = &body[len..];
                let is_text = index < text_rows;
                let heads_labels = || {
                    self.is_one_cell_short(header, is_text, rows)
                        || self.names_index(header, is_text, has_name_line, rows)
                };
                (len >= text_rows && heads_labels()).then_some(Top {
                    len,
                    header: Some(index),
                    proves_labels: true,
                })
            })
    }

    fn is_one_cell_short(&self, header: &Filled<'_>, is_text: bool, rows: &[Filled<'_>]) -> bool {
        let is_short = header.len + 1 == rows[0].len
            && header.cols == (rows[0].cols.start..rows[0].cols.end - 1);
        if !is_short || self.sheet.style() == Style::Workbook {
            return false;
        }
        let is_numbering = || counts_up(self.cells(header).map(|cell| cell.text));
        let is_declared = !is_text && self.reader.header == Some(true);
        let is_printed = self.sheet.style() == Style::Aligned
            && self.sheet.is_indented(header.row)
            && !self.sheet.is_indented(rows[rows.len() - 1].row);
        if is_printed && self.could_be_labels(rows) {
            return is_text || is_declared || is_numbering();
        }
        // Without the indent, one word or "Level 3" is more likely a title.
        let is_names = is_text && !self.cells(header).any(|cell| cell.is_numeric());
        (header.cols.len() > 1 || header.first.is_quoted)
            && (is_names || is_declared || is_numbering())
            && self.is_plainly_index(rows)
    }

    /// Whether the words of an indented `title` are spaced as the cells of `row` are, after its first.
    pub(super) fn stands_over_all_but_first(&self, title: &Filled<'_>, row: &Filled<'_>) -> bool {
        let ends = |row| self.cells(row).map(|cell| cell.at + cell.text.len());
        let pitches = |row| {
            ends(row)
                .zip(ends(row).skip(1))
                .map(|(left, right)| right - left)
        };
        self.sheet.style() == Style::Aligned
            && self.sheet.is_indented(title.row)
            && title.cols.len() > 1
            && pitches(title).eq(pitches(row).skip(1))
    }

    /// Whether `header` has the name of an index in its corner, as `y,0,1,2` has.
    fn names_index(
        &self,
        header: &Filled<'_>,
        is_text: bool,
        has_name_line: bool,
        rows: &[Filled<'_>],
    ) -> bool {
        let name = header.first;
        let may_be_symbol = self.reader.rules.has_symbols() && !has_word(name.text);
        if header.cols != rows[0].cols || name.is_data(self.legend) || holds_room(name.text) {
            return false;
        }
        let is_numbering = || counts_up(self.cells(header).skip(1).map(|cell| cell.text));
        if has_name_line {
            (is_text || is_numbering()) && self.could_be_labels(rows)
        } else {
            // The name must be unlike the labels, or it could be the label of a row of rooms.
            let is_unlike = || is_numbered(rows) || is_dated(rows);
            header.cols.len() > 2 && !may_be_symbol && is_numbering() && is_unlike()
        }
    }

    fn is_counting_header(&self, row: &Filled<'_>, below: &[Filled<'_>]) -> Result<bool, Fault> {
        let ambiguous = |message| Err(Fault::ambiguous(row.first.at, message, HEADER_OR_NOT));
        if !counts_up(self.cells(row).map(|cell| cell.text)) {
            return Ok(false);
        }
        let starts_alike = |next: &Filled<'_>| next.cols.start == below[0].cols.start;
        if self.has_corner(row, &below[0]) && below.iter().all(starts_alike) {
            if self.reader.blank_meaning().is_some() && !self.could_be_labels(below) {
                return ambiguous(Message::new("reading.header-or-rooms.after-blank"));
            }
            return Ok(true);
        }
        let is_csv = matches!(self.sheet.style(), Style::Delimited | Style::Workbook);
        if is_csv && row.cols.len() > 1 && row.first.text == "0" {
            return ambiguous(Message::new("reading.header-or-rooms"));
        }
        Ok(false)
    }

    /// Beside a label, a first row that counts up may be a header with a name in its corner.
    pub(super) fn check_labelled_first_row(&self, rows: &[Filled<'_>]) -> Result<(), Fault> {
        let first = &rows[0];
        let may_be_header = self.reader.header.is_none() && rows.len() > 1 && first.cols.len() > 2;
        if may_be_header && counts_up(self.cells(first).skip(1).map(|cell| cell.text)) {
            let message = Message::new("reading.header-or-rooms.labelled");
            return Err(Fault::ambiguous(first.first.at, message, HEADER_OR_NOT));
        }
        Ok(())
    }

    fn check_symbol_row(&self, row: &Filled<'_>) -> Result<(), Fault> {
        if row.cols.len() > 1 && self.cells(row).all(|cell| cell.text == row.first.text) {
            let legend = Setting::new("settings.legend.to")
                .with("symbol", row.first.shown())
                .to("wall");
            let message = Message::new("reading.header-or-symbols")
                .with("header", Choice::Header(true).setting())
                .with("legend", legend);
            return Err(Fault::at(row.first.at, message));
        }
        Ok(())
    }
}
