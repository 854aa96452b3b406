//! Turns the cells within a frame into rooms.

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};

use super::cell::Cell;
use super::frame::{Filled, Frame};
use super::names::{count_numbers, has_word};
use super::sheet::{Sheet, Style};
use super::thousands::ThreeDigits;
use crate::Level;
use crate::level::{Legend, Origin};
use crate::read::fault::Fault;
use crate::read::number::Problem;
use crate::read::reader::Reader;
use crate::read::rooms::Rooms;
use crate::words::{Message, Setting};

/// The most rooms that filling the empty cells of a workbook may make.
const MAX_FILL: usize = 1 << 26;

pub struct Interior<'a, S> {
    sheet: &'a S,
    frame: &'a Frame<'a>,
    reader: &'a Reader,
    legend: &'a Legend<'a>,
    rows: RangeInclusive<usize>,
    cols: Range<usize>,
    /// The position of the first cell.
    start: usize,
    /// Whether what is missing from the end of a row is empty cells to be filled.
    fills_short_rows: bool,
    /// Only worked out if a cell is ambiguous.
    three_digits: OnceCell<ThreeDigits>,
}

impl<'a, S: Sheet> Interior<'a, S> {
    pub fn new(
        sheet: &'a S,
        frame: &'a Frame<'a>,
        reader: &'a Reader,
        legend: &'a Legend<'a>,
    ) -> Result<Self, Fault> {
        let first = &frame.body[0];
        let last = &frame.body[frame.body.len() - 1];
        let start = first.first.at;
        let fills_short_rows = sheet.style() == Style::Workbook && reader.blank_meaning().is_some();
        let widest = frame.body.iter().map(|row| row.cols.end).max().unwrap_or(0);
        let right = if fills_short_rows {
            widest
        } else {
            widest.min(first.len)
        };
        let cols = frame.left..right;
        if cols.is_empty() {
            return Err(Fault::no_rooms(Some(start)));
        }
        let height = last.row + 1 - first.row;
        if fills_short_rows && height.saturating_mul(cols.len()) > MAX_FILL {
            let message = Message::new("reading.too-many-blanks").with("limit", MAX_FILL);
            return Err(Fault::at(start, message));
        }
        Ok(Self {
            sheet,
            frame,
            reader,
            legend,
            rows: first.row..=last.row,
            cols,
            start,
            fills_short_rows,
            three_digits: OnceCell::new(),
        })
    }

    pub fn read(&self) -> Result<Level<'static>, Fault> {
        let mut rooms = Rooms::new(self.legend, Origin::Numbers);
        self.push_rows(&mut rooms)
            .map_err(|fault| rooms.first_of(fault))?;
        rooms.finish(self.cols.len())
    }

    fn push_rows(&self, rooms: &mut Rooms<'_>) -> Result<(), Fault> {
        let mut filled_rows = self.frame.body.iter().peekable();
        for row in self.rows.clone() {
            match filled_rows.next_if(|filled| filled.row == row) {
                Some(filled) => self.check_width(filled)?,
                None if self.is_row_of_blanks(row) => {}
                None => continue,
            }
            let mut cells = self.sheet.cells(row).skip(self.cols.start);
            for _ in self.cols.clone() {
                match (cells.next(), self.reader.blank_meaning()) {
                    (Some(cell), _) if !cell.text.is_empty() => self.push_cell(rooms, cell)?,
                    (_, Some(meaning)) => rooms.push_blank(meaning),
                    (cell, None) => {
                        return Err(Fault::empty_cell(
                            cell.map_or(self.start, |cell| cell.at),
                            "0",
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    /// An empty line is no row, but a line of delimiters is a row of empty cells.
    fn is_row_of_blanks(&self, row: usize) -> bool {
        self.reader.blank_meaning().is_some()
            && (self.fills_short_rows || self.sheet.cells(row).count() >= self.cols.end.max(2))
    }

    fn check_width(&self, row: &Filled<'_>) -> Result<(), Fault> {
        let is_short = row.len < self.cols.end && !self.fills_short_rows;
        let is_long = row.cols.end > self.cols.end;
        if !is_short && !is_long {
            return Ok(());
        }
        let end = if is_short { row.len } else { row.cols.end };
        let sound_cells = if is_short { 0 } else { self.cols.end };
        let mut suspects = self.sheet.cells(row.row).skip(sound_cells);
        let culprit = suspects.find(|cell| !cell.text.is_empty());
        let message = if culprit.is_some_and(|cell| has_word(cell.text)) {
            Message::new("reading.ragged.text")
        } else if self.sheet.style() == Style::Workbook {
            Message::new("reading.ragged.workbook")
                .with("remedy", Setting::new("settings.blank.any"))
        } else {
            Message::new("reading.ragged")
        };
        let message = message
            .with("found", end.saturating_sub(self.cols.start))
            .with("expected", self.cols.len());
        Err(Fault::at(
            culprit.map_or(self.start, |cell| cell.at),
            message,
        ))
    }

    #[inline]
    fn push_cell(&self, rooms: &mut Rooms<'_>, cell: Cell<'_>) -> Result<(), Fault> {
        if self.legend.names(cell.text) {
            rooms.push_symbol(cell.text, cell.at);
            return Ok(());
        }
        let three_digits = || {
            self.three_digits
                .get_or_init(|| ThreeDigits::of(self.sheet, self.frame))
        };
        let is_thousands =
            cell.is_ambiguous() && three_digits().is_thousands(cell, self.sheet.style())?;
        match cell.parse(self.reader.format.is_some(), is_thousands) {
            // With no other cell in its row, `-5 100` may as well be two rooms.
            Ok(_) if self.cols.end == 1 && cell.has_bare_space() => {
                return Err(several_numbers(cell));
            }
            Ok(value) => rooms.push_number(value),
            Err(Problem::NotANumber) => {
                if !self.legend.explains(cell.text) {
                    check_unknown_symbol(cell)?;
                }
                rooms.push_symbol(cell.text, cell.at);
            }
            Err(problem) => return Err(problem.fault(cell.text, cell.at)),
        }
        Ok(())
    }
}

/// Fails where a legend is not what the cell lacks.
fn check_unknown_symbol(cell: Cell<'_>) -> Result<(), Fault> {
    if matches!(cell.text, "..." | ".." | "…") {
        Err(Fault::at(cell.at, Message::new("reading.abridged.table")))
    } else if count_numbers(cell.text).0 > 1 {
        Err(several_numbers(cell))
    } else {
        Ok(())
    }
}

fn several_numbers(cell: Cell<'_>) -> Fault {
    Fault::at(cell.at, Message::new("reading.several-numbers"))
}
