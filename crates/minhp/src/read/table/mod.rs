//! `table`: one row a line, or the cells of a sheet.
//!
//! [`Lines`] cuts a text into rows of cells. [`CellTable`] finds the one rectangle of values among
//! those, under the titles and header and beside the labels, and makes rooms of it. [`ambiguity`]
//! then refuses the numbers that may not be rooms.

mod ambiguity;
mod cell;
mod lines;
mod row;

use std::cell::OnceCell;
use std::collections::HashSet;

use super::fault::Fault;
use super::reader::Reader;
use super::reading::Reading;
use super::rooms::Rooms;
use super::{enclosure, remedy};
use crate::level::{Legend, Origin};
use crate::words::Message;
use crate::{Clauses, Level, Meaning, Place, memory};
use ambiguity::{Framed, labels_or_rooms};
use row::Row;

pub use ambiguity::{counts_up, may_be_size};
pub use cell::Cell;
pub use lines::{Lines, cells, delimiter_of};
pub use row::{Cells, Dialect, Frame};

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
    dialect: Dialect,
    reader: &'t Reader,
    legend: &'t Legend<'t>,
}

impl<'t, 'a, C: Cells<'a>> CellTable<'t, C> {
    pub fn new(
        rows: impl Iterator<Item = C>,
        dialect: Dialect,
        reader: &'t Reader,
        legend: &'t Legend<'t>,
    ) -> Result<Self, Fault> {
        Ok(Self {
            rows: memory::collect(rows.map(Row::new))?,
            dialect,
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
        Framed {
            level: &level,
            rows: &self.rows,
            frame,
            dialect: self.dialect,
            is_spaced,
            reader: self.reader,
        }
        .check()
        .map(|()| level)
    }

    pub fn level(&self, frame: &Frame, origin: Origin) -> Result<Level<'static>, Fault> {
        let blank = self.blank();
        let is_row = |row: &&Row<C>| !row.is_empty() || blank.is_some() && self.has_cells(row);
        let body = self.rows[frame.rows.clone()].iter().filter(is_row);
        if blank.is_none() && self.dialect != Dialect::Workbook {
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
            .filter(|_| self.dialect != Dialect::Aligned)
    }

    /// Whether it is more than an empty line.
    fn has_cells(&self, row: &Row<C>) -> bool {
        row.len > 0 || self.dialect == Dialect::Workbook
    }

    /// Where a cell is, or would be.
    pub fn position_of(&self, row: usize, col: usize) -> usize {
        self.position(&self.rows[row], col)
    }

    fn position(&self, row: &Row<C>, col: usize) -> usize {
        let beyond = (col + 1).saturating_sub(row.len);
        row.cell(col).at
            + if self.dialect == Dialect::Workbook {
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
                && (self.dialect == Dialect::Semicolons || numbers.clone().any(shows_it))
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
                let remedy = remedy::format_as(self.dialect.format());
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
        } else if text.len + 1 == cols.end && self.dialect != Dialect::Workbook {
            self.role_of_short(text, frame)
        } else if text.filled.len() < cols.len() || is_lone_word || self.dialect == Dialect::Aligned
        {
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
            None if !is_lone_word && (counts || self.dialect != Dialect::Aligned) => {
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
