//! `table`: one row a line, or the cells of a sheet.
//!
//! `lines` cuts a text into rows of cells. `frame` finds the rectangle of values among those, this
//! module makes rooms of it, and `ambiguity` refuses whatever may not be rooms after all.

mod ambiguity;
mod cell;
mod frame;
mod lines;
mod row;

pub use ambiguity::may_be_size;
pub use cell::Cell;
pub use frame::{Frame, counts_up};
pub use lines::Lines;
pub use lines::{cells, delimiter_of};
pub use row::{Cells, Dialect};

use std::cell::OnceCell;

use super::enclosure;
use super::fault::Fault;
use super::reader::Reader;
use super::reading::Reading;
use super::remedy;
use super::rooms::Rooms;
use crate::level::{Legend, Origin};
use crate::words::Message;
use crate::{Clauses, Level, Meaning, Place, memory};
use row::Row;

/// A grid of numbers, as lines of text.
pub fn read(lines: &Lines<'_>, reader: &Reader, legend: &Legend<'_>) -> Result<Reading, Fault> {
    let table = CellTable::new(lines.rows(), Dialect::of(lines.delimiter), reader, legend)?;
    let frame = table.frame()?;
    let level = table.numbers(&frame, b" \t".contains(&lines.delimiter))?;
    Ok(Reading::new(
        vec![level].into(),
        table.note(&frame, lines.had_prose),
    ))
}

/// Whether the cells are those of a map: none is a number, or each is one character and some are
/// the `#` or `.` that only a map knows.
pub fn holds_map<'a>(rows: impl Iterator<Item: Cells<'a>>, legend: &Legend<'_>) -> bool {
    let (mut has_number, mut has_word, mut has_mark) = (false, false, false);
    for cell in rows.flatten() {
        has_number |= cell.is_numeric();
        has_word |= !cell.is_one_character();
        has_mark |= matches!(cell.text, "#" | ".") && !legend.names(cell.text);
        if has_number && has_word {
            return false;
        }
    }
    !has_number || has_mark
}

pub struct CellTable<'t, C> {
    rows: Vec<Row<C>>,
    style: Dialect,
    reader: &'t Reader,
    legend: &'t Legend<'t>,
}

impl<'t, 'a, C: Cells<'a>> CellTable<'t, C> {
    pub fn new(
        rows: impl Iterator<Item = C>,
        style: Dialect,
        reader: &'t Reader,
        legend: &'t Legend<'t>,
    ) -> Result<Self, Fault> {
        Ok(Self {
            rows: memory::collect(rows.map(Row::new))?,
            style,
            reader,
            legend,
        })
    }

    /// The level in a frame of numbers. `is_spaced` says that they are separated by spaces, as in a
    /// judge's input.
    pub fn numbers(&self, frame: &Frame, is_spaced: bool) -> Result<Level<'static>, Fault> {
        // In a single column, `-5 100` could be thousands or two rooms.
        let rows = self.rows[frame.rows.clone()]
            .iter()
            .take_while(|_| frame.cols.len() == 1);
        let has_space =
            |cell: &Cell<'_>| !cell.is_quoted && cell.text.contains(' ') && cell.is_numeric();
        if let Some(cell) = rows.map(|row| row.cell(frame.cols.start)).find(has_space) {
            return Err(Fault::at(cell.at, Message::new("reading.several-numbers")));
        }
        let level = self.level(frame, Origin::Numbers);
        let level = level.map_err(|fault| self.with_hints(fault, frame))?;
        self.check_ambiguity(&level, frame, is_spaced)
            .map(|()| level)
    }

    pub fn level(&self, frame: &Frame, origin: Origin) -> Result<Level<'static>, Fault> {
        let blank = self.blank();
        let is_row = |row: &&Row<C>| !row.is_empty() || blank.is_some() && self.has_cells(row);
        let body = self.rows[frame.rows.clone()].iter().filter(is_row);
        if blank.is_none() && self.style != Dialect::Workbook {
            self.check_lengths(frame)?;
        }

        let mut rooms = Rooms::new(self.reader, self.legend, origin);
        let written = body.clone().map(|row| row.filled.len()).sum();
        rooms.reserve(
            body.clone().count().saturating_mul(frame.cols.len()),
            written,
        )?;
        let decimals = OnceCell::new();
        for row in body {
            let mut cells = row.cells.clone().skip(frame.cols.start);
            for col in frame.cols.clone() {
                let pushed = match (cells.next().filter(|cell| !cell.text.is_empty()), blank) {
                    (Some(cell), _) if origin == Origin::Numbers => self
                        .is_thousands(cell, frame, &decimals)
                        .map(|is_thousands| cell.parse(self.reader.format.is_some(), is_thousands))
                        .and_then(|parsed| rooms.push(cell.span(), parsed)),
                    (Some(cell), _) => rooms.push_symbol(cell.span()).map_err(Fault::from),
                    (None, Some(blank)) => rooms.push_blank(blank).map_err(Fault::from),
                    (None, None) => Err(Fault::empty_cell(self.position(row, col))),
                };
                pushed.map_err(|fault| rooms.first_of(fault))?;
            }
        }
        let level = rooms.finish(frame.cols.len())?;
        if blank.is_some_and(|blank| !blank.is(Meaning::Wall)) {
            self.check_margins(frame, &level)?;
        }
        self.check_blocks(frame).map(|()| level)
    }

    /// The meaning of an empty cell. A table that is separated by spaces has none.
    fn blank(&self) -> Option<&Clauses> {
        self.reader
            .rules
            .blank
            .as_ref()
            .filter(|_| self.style != Dialect::Aligned)
    }

    /// Whether it is more than an empty line.
    fn has_cells(&self, row: &Row<C>) -> bool {
        row.len > 0 || self.style == Dialect::Workbook
    }

    /// Where a cell is, or would be.
    pub fn position_of(&self, row: usize, col: usize) -> usize {
        self.position(&self.rows[row], col)
    }

    fn position(&self, row: &Row<C>, col: usize) -> usize {
        let beyond = (col + 1).saturating_sub(row.len);
        row.cell(col).at
            + if self.style == Dialect::Workbook {
                beyond
            } else {
                0
            }
    }

    fn check_lengths(&self, frame: &Frame) -> Result<(), Fault> {
        let first = &self.rows[frame.rows.start];
        let is_ragged = |row: &&Row<C>| {
            !row.is_empty() && (row.filled.end > first.len || row.len < first.filled.end)
        };
        let Some(row) = self.rows[frame.rows.clone()].iter().find(is_ragged) else {
            return Ok(());
        };
        let at = row.first().at;
        if row.values().all(|cell| !cell.is_numeric()) && row.first().is_text(self.legend) {
            return Err(Fault::at(at, Message::new("reading.text-below")));
        }
        let len = |row: &Row<C>| row.filled.end.saturating_sub(frame.cols.start);
        Err(Fault::ragged(at, len(row), len(first)))
    }

    /// Whether a cell such as `1,200` is thousands. It is a decimal if all the grid's numbers have
    /// three `decimals`, and a quoted one is thousands unless they do.
    #[inline]
    fn is_thousands(
        &self,
        cell: Cell<'_>,
        frame: &Frame,
        decimals: &OnceCell<bool>,
    ) -> Result<bool, Fault> {
        if !cell.is_ambiguous() {
            return Ok(false);
        }
        let are_decimals = *decimals.get_or_init(|| {
            let rows = self.rows[frame.rows.clone()].iter();
            let cells = rows.flat_map(|row| row.cells.clone().skip(frame.cols.start));
            let numbers = cells.filter(|cell| cell.is_numeric());
            let mark = |cell: Cell<'_>| {
                let is_only = |&mark: &u8| cell.text.matches(char::from(mark)).count() == 1;
                cell.mark_before_three_digits().filter(is_only)
            };
            let shows_it = |cell: Cell<'_>| mark(cell) == Some(b'.') || !cell.is_ambiguous();
            numbers.clone().all(|cell| mark(cell).is_some())
                && (self.style == Dialect::Semicolons || numbers.clone().any(shows_it))
        });
        match (are_decimals, cell.is_quoted) {
            (true, _) => Ok(false),
            (false, true) => Ok(true),
            (false, false) => Err(cell.thousands_or_decimal_fault()),
        }
    }

    /// Fails if empty rows split the table into blocks, unless it is double-spaced or they are
    /// rooms.
    fn check_blocks(&self, frame: &Frame) -> Result<(), Fault> {
        let body = &self.rows[frame.rows.clone()];
        let is_gap =
            |row: &Row<C>| row.is_empty() && !(self.blank().is_some() && self.has_cells(row));
        let is_spacing = |row: &Row<C>| row.is_empty() && !self.has_cells(row);
        let is_double_spaced = body.split(is_spacing).all(|block| block.len() < 2);
        let mut later = body.iter().skip_while(|row| !is_gap(row));
        match later.find(|row| !row.is_empty()) {
            Some(row) if !is_double_spaced && self.reader.format.is_none() => {
                let remedy = remedy::format_as(self.style.format());
                let message = Message::new("reading.several-blocks").with("remedy", remedy);
                Err(Fault::at(row.first().at, message))
            }
            _ => Ok(()),
        }
    }

    /// Where empty cells are rooms, an empty row or column at the edge may be rooms too. Fails if
    /// the player could reach one.
    fn check_margins(&self, frame: &Frame, level: &Level<'_>) -> Result<(), Fault> {
        let is_margin = |row: &Row<C>| row.is_empty() && self.has_cells(row);
        let body = &self.rows[frame.rows.clone()];
        let above = self.rows[..frame.rows.start].last().is_some_and(is_margin);
        let below = self.rows.get(frame.rows.end).is_some_and(is_margin);
        let left = frame.cols.start > 0 && !frame.has_labels && frame.header.is_none();
        let right = frame.header.is_none() && body.iter().any(|row| row.len > frame.cols.end);
        let is_beside_margin = |Place { row, col }| {
            above && row == 0
                || below && row + 1 == level.rows()
                || left && col == 0
                || right && col + 1 == level.cols()
        };
        if !(above || below || left || right) {
            return Ok(());
        }
        match enclosure::reached(level, is_beside_margin)? {
            Some(Place { row, col }) => {
                let at = self.position(&body[row], frame.cols.start + col);
                Err(Fault::at(at, Message::new("reading.margin-or-rooms")))
            }
            None => Ok(()),
        }
    }

    /// Adds hints to a fault in the first row or column, which may be an unrecognised header or
    /// labels.
    fn with_hints(&self, mut fault: Fault, frame: &Frame) -> Fault {
        let first = &self.rows[frame.rows.start];
        let is_of_rows = ["ragged", "text-below", "several-blocks", "margin-or-rooms"];
        let (Some(at), false) = (fault.at, is_of_rows.contains(&fault.message.kind())) else {
            return fault;
        };
        if frame.header.is_none() && frame.rows.len() > 1 && at <= first.cell(first.len).at {
            fault = fault.with_hint("reading.hint.header", remedy::header(true));
        }
        let mut body = self.rows[frame.rows.clone()].iter();
        if !frame.has_labels
            && frame.cols.len() > 1
            && body.any(|row| row.cell(frame.cols.start).at == at)
        {
            fault = fault.with_hint("reading.hint.labels", remedy::labels(true));
        }
        fault
    }

    /// Says what was skipped, if anything was.
    pub fn note(&self, frame: &Frame, had_prose: bool) -> Option<Message> {
        let quoting =
            |key, row: usize| Message::new(key).with("text", self.rows[row].first().shown());
        let parts = [
            had_prose.then(|| Message::new("reading.skipped-prose")),
            frame.title.map(|row| quoting("reading.skipped-title", row)),
            frame
                .header
                .map(|row| quoting("reading.skipped-header", row)),
            frame
                .has_labels
                .then(|| quoting("reading.skipped-labels", frame.rows.start)),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        (!parts.is_empty()).then(|| Message::new("reading.skipped").with("parts", parts))
    }
}
