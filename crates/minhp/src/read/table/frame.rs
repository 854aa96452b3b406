//! Finds the grid within a sheet: under its titles and header, and beside its labels and margins.

use std::collections::HashSet;
use std::ops::Range;

use super::cell::Cell;
use super::lines::{SPREADSHEET_ERRORS, has_word};
use super::sheet::{Sheet, Style};
use crate::level::Legend;
use crate::read::error::{Choice, Fault, quoted};
use crate::read::number;
use crate::read::reader::Reader;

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

/// A row that is not empty.
pub struct Filled<'s> {
    pub row: usize,
    /// From its first cell that is not empty to its last.
    pub cols: Range<usize>,
    first: Cell<'s>,
}

pub struct Frame<'s> {
    pub body: Vec<Filled<'s>>,
    /// The grid's first column.
    pub left: usize,
    /// What was left out, in words.
    pub skipped: Vec<String>,
}

impl Frame<'_> {
    /// Says what is skipped, if anything but empty space is.
    pub fn note(&self, reader: &Reader) -> Option<String> {
        let blocks = || {
            self.body
                .chunk_by(|above, below| above.row + 1 == below.row)
        };
        let count = blocks().count();
        let has_gaps = reader.blank.is_none() && count > 1 && blocks().all(|rows| rows.len() > 1);
        let gaps =
            has_gaps.then(|| format!("the empty rows between {count} blocks, which make one grid"));
        let skipped: Vec<String> = self.skipped.iter().cloned().chain(gaps).collect();
        (!skipped.is_empty()).then(|| format!("skipped {}", skipped.join(", ")))
    }
}

pub struct Framer<'s, S> {
    pub sheet: &'s S,
    pub reader: &'s Reader,
    pub legend: &'s Legend<'s>,
}

impl<'s, S: Sheet> Framer<'s, S> {
    pub fn frame(&self) -> Result<Frame<'s>, Fault> {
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
        let mut body: Vec<Filled<'s>> = filled.collect();
        let Some(model) = body
            .iter()
            .rposition(|row| self.cells(row).iter().any(|&cell| self.is_data(cell)))
        else {
            return match body.first() {
                Some(_) if self.sheet.style() == Style::Delimited && body.len() > 1 => Ok(Frame {
                    body,
                    left: 0,
                    skipped: Vec::new(),
                }),
                Some(row) => Err(Fault::at(
                    row.first.at,
                    "there are no rows of numbers here; give one row a line, or a grid like [[1, 2], [3, 4]]",
                )),
                None => Err(Fault::no_rooms(None)),
            };
        };

        let titles = body[..model]
            .iter()
            .take_while(|row| self.is_title(row, &body[model]))
            .count();
        let width = body[model].cols.len();
        let is_text_header = |row: &Filled<'_>| {
            width > 1 && row.cols.len() == width || self.has_corner(row, &body[titles..])
        };
        let mut header = titles
            .checked_sub(1)
            .filter(|&row| is_text_header(&body[row]) || width == 1);
        let mut start = titles;
        match (self.reader.header, header) {
            (Some(false), Some(row)) => (start, header) = (row, None),
            (Some(false), None) => {}
            (None, Some(row)) => self.check_symbol_row(&body[row])?,
            (Some(true), Some(_)) => {}
            (Some(true), None) => (start, header) = (start + 1, Some(start)),
            (None, None) => {}
        }
        if self.reader.header.is_none()
            && start + 1 < body.len()
            && self.is_counting_header(&body[start], &body[start + 1..])?
        {
            (start, header) = (start + 1, Some(start));
        }

        let rows = &body[start..];
        let left = rows
            .iter()
            .map(|row| row.cols.start)
            .min()
            .ok_or_else(|| Fault::no_rooms(None))?;
        let has_labels = match self.reader.labels {
            Some(given) => given,
            None => self.has_labels(header.map(|row| &body[row]), rows, left)?,
        };
        let counts =
            |row: &Filled<'_>| row.cols.len() > 2 && counts_up(self.cells(row).into_iter().skip(1));
        if has_labels
            && rows.len() > 1
            && (header, self.reader.header) == (None, None)
            && counts(&rows[0])
        {
            let message = "this row counts up, so it may be column numbers or rooms; give --header to skip it, or --no-header to keep it";
            return Err(Fault::doubt(rows[0].first.at, message, HEADER_OR_NOT));
        }
        let last_label = rows.last().map(|row| row.first).filter(|_| has_labels);
        let last_heading = header.and_then(|row| self.cells(&body[row]).pop());
        self.check_totals(last_heading.into_iter().chain(last_label))?;

        let name = |index: usize| {
            let kind = if Some(index) == header {
                "header"
            } else {
                "title"
            };
            format!(
                "the {kind} that starts with {}",
                quoted(body[index].first.text)
            )
        };
        let mut skipped: Vec<String> = (0..start.min(3)).map(name).collect();
        skipped.extend((start > 3).then(|| format!("{} more rows of text", start - 3)));
        skipped.extend(has_labels.then(|| {
            format!(
                "the row labels that start with {}",
                quoted(rows[0].first.text)
            )
        }));
        body.drain(..start);
        Ok(Frame {
            body,
            left: left + usize::from(has_labels),
            skipped,
        })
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
            let symbol = crate::read::error::shortened(row.first.text).replace('\'', r"'\''");
            let message = format!(
                "this row repeats one symbol, so it may be a header or rooms; give --header to skip it, or a legend to keep it, as in --legend '{symbol}=wall'"
            );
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
                let message =
                    "these may be totals and not rooms; delete them, or give --format to keep them";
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
            let message = "this row may be column numbers, or rooms after an empty one; give --header to skip it, or --no-header to keep it";
            let may_be_rooms = self.reader.blank.is_some() && !self.could_be_labels(below);
            return if may_be_rooms {
                Err(Fault::doubt(row.first.at, message, HEADER_OR_NOT))
            } else {
                Ok(true)
            };
        }
        let is_csv = matches!(self.sheet.style(), Style::Delimited | Style::Workbook);
        if is_csv && cells.len() > 1 && row.first.text == "0" {
            let message = "this row counts up from 0, so it may be column numbers or rooms; give --header to skip it, or --no-header to keep it";
            return Err(Fault::doubt(row.first.at, message, HEADER_OR_NOT));
        }
        Ok(false)
    }

    fn has_labels(
        &self,
        header: Option<&Filled<'_>>,
        rows: &[Filled<'_>],
        left: usize,
    ) -> Result<bool, Fault> {
        let doubt = |message: &str| {
            let message = format!("{message}; give --labels to skip it, or --no-labels to keep it");
            Err(Fault::doubt(rows[0].first.at, message, LABELS_OR_NOT))
        };
        if header.is_some_and(|header| self.has_corner(header, rows)) {
            return Ok(true);
        } else if rows.iter().any(|row| row.cols.start != left)
            || rows.iter().all(|row| row.cols.len() < 2)
        {
            return Ok(false);
        }
        let mut seen = HashSet::new();
        if rows.iter().all(|row| {
            !self.is_data(row.first)
                && !is_damaged_row(row.first.text)
                && seen.insert(row.first.text)
        }) {
            if header.is_none() && rows.len() > 1 && self.reader.rules.has_symbols() {
                return doubt(
                    "the first column may be row labels, or symbols that the legend lacks",
                );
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
            return doubt("the first column may be row numbers or rooms");
        }
        Ok(false)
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
    let undressed = text.trim_matches(['(', ')', '\'', '$', '€', '£', '¥', '%']);
    matches!(undressed.as_bytes(), [b'-' | b'+', b'0'..=b'9', ..])
        || number::is_numeric(undressed)
        || SPREADSHEET_ERRORS.contains(&text)
        || 2 * pieces().filter(|piece| number::is_numeric(piece)).count() > pieces().count()
}
