//! Finds the grid within a sheet: under its titles and header, and beside its labels and margins.

use std::collections::HashSet;

use super::cell::Cell;
use super::frame::{Filled, Frame};
use super::lines::{SPREADSHEET_ERRORS, has_word};
use super::sheet::{Sheet, Style};
use crate::level::Legend;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::number;
use crate::read::reader::Reader;
use crate::read::remedy::{self, Choice};
use crate::words::{Message, Setting};

const HEADER_OR_NOT: [Choice; 2] = [Choice::Header(true), Choice::Header(false)];
const LABELS_OR_NOT: [Choice; 2] = [Choice::Labels(true), Choice::Labels(false)];
const INDEX_NAMES: [&str; 9] = ["id", "index", "idx", "row", "#", "no", "no.", "序号", "行"];
const TOTAL_NAMES: [&str; 7] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "合计",
    "总计",
    "总和",
];

/// The most skipped rows that a note names.
const MAX_NAMED: usize = 3;

pub struct Framer<'s, S> {
    pub sheet: &'s S,
    pub reader: &'s Reader,
    pub legend: &'s Legend<'s>,
}

impl<'s, S: Sheet> Framer<'s, S> {
    pub fn frame(&self) -> Result<Frame<'s>, Fault> {
        let mut body = self.filled_rows();
        let has_data = |row: &Filled<'_>| self.cells(row).iter().any(|&cell| self.is_data(cell));
        let Some(model) = body.iter().rposition(has_data) else {
            return self.frame_without_data(body);
        };
        let top = self.top(&body, model)?;
        let header = top.header.map(|row| &body[row]);
        let rows = &body[top.len..];
        let left = rows
            .iter()
            .map(|row| row.cols.start)
            .min()
            .ok_or_else(|| Fault::no_rooms(None))?;

        let has_labels = match self.reader.labels {
            Some(given) => given,
            None => self.has_labels(header, rows, left)?,
        };
        if has_labels && header.is_none() {
            self.check_labelled_first_row(rows)?;
        }
        let last_heading = header.and_then(|row| self.cells(row).pop());
        let last_label = rows.last().map(|row| row.first).filter(|_| has_labels);
        self.check_totals(last_heading.into_iter().chain(last_label))?;

        let mut skipped = top.describe(&body);
        if has_labels {
            skipped.push(
                Message::new("reading.skipped-labels").with("text", shortened(rows[0].first.text)),
            );
        }
        body.drain(..top.len);
        Ok(Frame {
            body,
            left: left + usize::from(has_labels),
            skipped,
        })
    }

    fn filled_rows(&self) -> Vec<Filled<'s>> {
        let mut cells = Vec::new();
        let filled = (0..self.sheet.rows()).filter_map(|row| {
            self.sheet.cells(row, &mut cells);
            let first = cells.iter().position(|cell| !cell.text.is_empty())?;
            let last = cells.iter().rposition(|cell| !cell.text.is_empty())?;
            Some(Filled {
                row,
                cols: first..last + 1,
                first: cells[first],
            })
        });
        filled.collect()
    }

    /// Delimited rows are kept whole, so that the error will list their symbols.
    fn frame_without_data(&self, body: Vec<Filled<'s>>) -> Result<Frame<'s>, Fault> {
        match body.first() {
            Some(_) if self.sheet.style() == Style::Delimited && body.len() > 1 => Ok(Frame {
                body,
                left: 0,
                skipped: Vec::new(),
            }),
            Some(row) => Err(Fault::at(row.first.at, Message::new("reading.no-numbers"))),
            None => Err(Fault::no_rooms(None)),
        }
    }

    /// What stands above the grid. The row at `model` is surely in the grid.
    fn top(&self, body: &[Filled<'_>], model: usize) -> Result<Top, Fault> {
        let text_rows = body[..model]
            .iter()
            .take_while(|row| self.is_title(row, &body[model]))
            .count();
        let width = body[model].cols.len();
        let is_header = |row: &Filled<'_>| {
            width == 1 || row.cols.len() == width || self.has_corner(row, &body[text_rows..])
        };
        let text_header = text_rows
            .checked_sub(1)
            .filter(|&row| is_header(&body[row]));

        match self.reader.header {
            Some(true) => Ok(Top::through_header(text_header.unwrap_or(text_rows))),
            Some(false) => Ok(Top {
                len: text_header.unwrap_or(text_rows),
                header: None,
            }),
            None => {
                if let Some(row) = text_header {
                    self.check_symbol_row(&body[row])?;
                }
                let below = &body[text_rows + 1..];
                if !below.is_empty() && self.is_counting_header(&body[text_rows], below)? {
                    return Ok(Top::through_header(text_rows));
                }
                Ok(Top {
                    len: text_rows,
                    header: text_header,
                })
            }
        }
    }

    /// Beside a label, a first row that counts up may be a header with a name in its corner.
    fn check_labelled_first_row(&self, rows: &[Filled<'_>]) -> Result<(), Fault> {
        let first = &rows[0];
        let may_be_header = self.reader.header.is_none() && rows.len() > 1 && first.cols.len() > 2;
        if may_be_header && counts_up(self.cells(first).into_iter().skip(1)) {
            let message = Message::new("reading.header-or-rooms.labelled");
            return Err(Fault::ambiguous(first.first.at, message, HEADER_OR_NOT));
        }
        Ok(())
    }

    fn cells(&self, row: &Filled<'_>) -> Vec<Cell<'s>> {
        let mut cells = Vec::new();
        self.sheet.cells(row.row, &mut cells);
        cells.drain(row.cols.clone()).collect()
    }

    fn is_data(&self, cell: Cell<'_>) -> bool {
        cell.is_numeric() || (!cell.text.is_empty() && self.legend.explains(cell.text))
    }

    /// Whether a leading row is text, given a `model` row of the grid.
    fn is_title(&self, row: &Filled<'_>, model: &Filled<'_>) -> bool {
        let cells = self.cells(row);
        if !cells
            .iter()
            .any(|&cell| self.is_data(cell) || is_damaged_row(cell.text))
        {
            return true;
        }
        // "Level 3" is a title, unless it could be a row of the grid, or a short one with a label.
        let is_wordy = has_word(row.first.text)
            && !row.first.is_numeric()
            && !self.legend.names(row.first.text);
        let is_labelled =
            !self.is_data(model.first) && cells[1..].iter().all(|&cell| self.is_data(cell));
        let numbers = || cells.iter().filter(|cell| cell.is_numeric());
        let is_mostly_data = numbers().count() > cells.len().div_ceil(2)
            || numbers().any(|cell| cell.text.starts_with('-'));
        let has_blanks = self.reader.blank.is_some() && self.legend.explains(row.first.text);
        is_wordy
            && row.cols.len() != model.cols.len()
            && !(is_labelled || is_mostly_data || has_blanks)
            && !is_damaged_row(row.first.text)
    }

    /// Whether `header` leaves empty the place above the first column of `rows`.
    fn has_corner(&self, header: &Filled<'_>, rows: &[Filled<'_>]) -> bool {
        let Some(below) = rows.first() else {
            return false;
        };
        let is_short = header.cols.len() + 1 == below.cols.len();
        match self.sheet.style() {
            Style::Aligned => {
                is_short
                    && self.sheet.is_indented(header.row)
                    && !self.sheet.is_indented(rows[rows.len() - 1].row)
                    && self.could_be_labels(rows)
            }
            _ => {
                header.cols.start == below.cols.start + 1
                    && (is_short || self.reader.blank.is_some() && header.cols.len() > 1)
            }
        }
    }

    fn could_be_labels(&self, rows: &[Filled<'_>]) -> bool {
        counts_up(rows.iter().map(|row| row.first))
            || rows.iter().all(|row| !self.is_data(row.first))
    }

    fn check_symbol_row(&self, row: &Filled<'_>) -> Result<(), Fault> {
        let cells = self.cells(row);
        if cells.len() > 1 && cells.iter().all(|cell| cell.text == row.first.text) {
            let legend = Setting::new("settings.legend.to")
                .with("symbol", shortened(row.first.text))
                .to("wall");
            let message = Message::new("reading.header-or-symbols")
                .with("header", Choice::Header(true).setting())
                .with("legend", legend);
            return Err(Fault::at(row.first.at, message));
        }
        Ok(())
    }

    fn check_totals(&self, mut names: impl Iterator<Item = Cell<'s>>) -> Result<(), Fault> {
        let is_total = |cell: &Cell<'_>| {
            TOTAL_NAMES
                .iter()
                .any(|name| name.eq_ignore_ascii_case(cell.text.trim_end_matches(':')))
        };
        match names
            .find(is_total)
            .filter(|_| self.reader.format.is_none())
        {
            Some(cell) => {
                let message = Message::new("reading.totals").with("remedy", remedy::format());
                Err(Fault::at(cell.at, message))
            }
            None => Ok(()),
        }
    }

    fn is_counting_header(&self, row: &Filled<'_>, below: &[Filled<'_>]) -> Result<bool, Fault> {
        let cells = self.cells(row);
        if !counts_up(cells.iter().copied()) {
            return Ok(false);
        } else if self.has_corner(row, below)
            && below
                .iter()
                .all(|next| next.cols.start == below[0].cols.start)
        {
            let message = Message::new("reading.header-or-rooms.after-blank");
            let may_be_rooms = self.reader.blank.is_some() && !self.could_be_labels(below);
            return if may_be_rooms {
                Err(Fault::ambiguous(row.first.at, message, HEADER_OR_NOT))
            } else {
                Ok(true)
            };
        }
        let is_csv = matches!(self.sheet.style(), Style::Delimited | Style::Workbook);
        if is_csv && cells.len() > 1 && row.first.text == "0" {
            let message = Message::new("reading.header-or-rooms");
            return Err(Fault::ambiguous(row.first.at, message, HEADER_OR_NOT));
        }
        Ok(false)
    }

    fn has_labels(
        &self,
        header: Option<&Filled<'_>>,
        rows: &[Filled<'_>],
        left: usize,
    ) -> Result<bool, Fault> {
        let ambiguous = |message| Err(Fault::ambiguous(rows[0].first.at, message, LABELS_OR_NOT));
        if header.is_some_and(|header| self.has_corner(header, rows)) {
            return Ok(true);
        } else if rows.iter().any(|row| row.cols.start != left)
            || rows.iter().all(|row| row.cols.len() < 2)
        {
            return Ok(false);
        }
        let mut seen = HashSet::new();
        let are_distinct_names = rows.iter().all(|row| {
            !self.is_data(row.first)
                && !is_damaged_row(row.first.text)
                && seen.insert(row.first.text)
        });
        if are_distinct_names {
            if header.is_none() && rows.len() > 1 && self.reader.rules.has_symbols() {
                return ambiguous(Message::new("reading.labels-or-symbols"));
            }
            return Ok(rows.len() > 1 || header.is_some());
        }
        let Some(header) = header.filter(|header| !header.first.is_numeric()) else {
            return Ok(false);
        };
        let is_index = INDEX_NAMES
            .iter()
            .any(|name| name.eq_ignore_ascii_case(header.first.text));
        if is_index || (rows.len() > 1 && counts_up(rows.iter().map(|row| row.first))) {
            return ambiguous(Message::new("reading.labels-or-rooms"));
        }
        Ok(false)
    }
}

/// The rows above the grid: titles, and perhaps a header.
struct Top {
    len: usize,
    header: Option<usize>,
}

impl Top {
    fn through_header(header: usize) -> Self {
        Self {
            len: header + 1,
            header: Some(header),
        }
    }

    fn describe(&self, body: &[Filled<'_>]) -> Vec<Message> {
        let name = |row: usize| {
            let part = if Some(row) == self.header {
                Message::new("reading.skipped-header")
            } else {
                Message::new("reading.skipped-title")
            };
            part.with("text", shortened(body[row].first.text))
        };
        let mut parts: Vec<Message> = (0..self.len.min(MAX_NAMED)).map(name).collect();
        if self.len > MAX_NAMED {
            parts.push(Message::new("reading.skipped-rows").with("count", self.len - MAX_NAMED));
        }
        parts
    }
}

/// 0, 1, 2, … or 1, 2, 3, …
fn counts_up<'s>(cells: impl Iterator<Item = Cell<'s>>) -> bool {
    let mut numbers = cells.map(|cell| {
        cell.text
            .parse::<usize>()
            .ok()
            .filter(|_| !cell.text.starts_with('+'))
    });
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    first.is_some_and(|first| {
        numbers
            .zip(first + 1..)
            .all(|(number, due)| number == Some(due))
    })
}

/// Text that is more likely numbers gone wrong than a name: `-1o`, or a row with another delimiter.
fn is_damaged_row(text: &str) -> bool {
    let pieces = || {
        text.split([',', ';', '|', ' ', '\t', '[', ']', '"'])
            .filter(|piece| !piece.is_empty())
    };
    let bare = text.trim_matches(['(', ')', '\'', '$', '€', '£', '¥', '%']);
    matches!(bare.as_bytes(), [b'-' | b'+', b'0'..=b'9', ..])
        || number::is_numeric(bare)
        || SPREADSHEET_ERRORS.contains(&text)
        || 2 * pieces().filter(|piece| number::is_numeric(piece)).count() > pieces().count()
}
