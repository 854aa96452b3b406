//! `table`: one row a line. Workbooks share all but the splitting.

mod cell;
mod frame;
mod framer;
mod lines;
mod sheet;
mod thousands;

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};

pub use cell::Cell;
pub use framer::Framer;
pub use lines::{Lines, delimiter_of, has_word, is_decoration};
pub use sheet::{Sheet, Style};

use super::fault::Fault;
use super::number::Problem;
use super::reader::Reader;
use super::rooms::Rooms;
use crate::Level;
use crate::level::{Legend, Origin};
use crate::words::{Message, Setting};

use frame::Frame;
use thousands::ThreeDigits;

/// The most rooms that filling the empty cells of a workbook may make.
const MAX_FILL: usize = 1 << 26;

/// The grid, and a note if anything but empty space was skipped.
pub fn read(
    sheet: &impl Sheet,
    reader: &Reader,
    legend: &Legend<'_>,
) -> Result<(Level<'static>, Option<Message>), Fault> {
    let frame = Framer {
        sheet,
        reader,
        legend,
    }
    .frame()?;
    let level = Table::new(sheet, &frame, reader, legend)?.read()?;
    Ok((level, frame.note(reader)))
}

/// Turns the cells within a frame into rooms.
struct Table<'a, S> {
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

impl<'a, S: Sheet> Table<'a, S> {
    fn new(
        sheet: &'a S,
        frame: &'a Frame<'a>,
        reader: &'a Reader,
        legend: &'a Legend<'a>,
    ) -> Result<Self, Fault> {
        let first = &frame.body[0];
        let last = &frame.body[frame.body.len() - 1];
        let start = first.first.at;
        let fills_short_rows = sheet.style() == Style::Workbook && reader.blank.is_some();
        let widest = frame.body.iter().map(|row| row.cols.end).max().unwrap_or(0);
        let mut cells = Vec::new();
        sheet.cells(first.row, &mut cells);
        let right = if fills_short_rows {
            widest
        } else {
            widest.min(cells.len())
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

    fn read(&self) -> Result<Level<'static>, Fault> {
        let mut rooms = Rooms::new(self.legend, Origin::Numbers);
        self.push_rows(&mut rooms)
            .map_err(|fault| rooms.first_of(fault))?;
        rooms.finish(self.cols.len())
    }

    fn push_rows(&self, rooms: &mut Rooms<'_>) -> Result<(), Fault> {
        let mut cells = Vec::new();
        let mut filled_rows = self.frame.body.iter().peekable();
        for row in self.rows.clone() {
            let filled = filled_rows.next_if(|filled| filled.row == row);
            if filled.is_none() && self.reader.blank.is_none() {
                continue;
            }
            self.sheet.cells(row, &mut cells);
            // An empty line is no row, but a line of delimiters is a row of empty cells.
            let is_empty_line =
                filled.is_none() && !self.fills_short_rows && cells.len() < self.cols.end.max(2);
            if is_empty_line {
                continue;
            }
            self.check_width(&cells, filled.map_or(0, |filled| filled.cols.end))?;
            for col in self.cols.clone() {
                let cell = cells.get(col).filter(|cell| !cell.text.is_empty());
                match (cell, self.reader.blank) {
                    (Some(&cell), _) => self.push_cell(rooms, cell)?,
                    (None, Some(meaning)) => rooms.push_blank(meaning),
                    (None, None) => return Err(empty_cell(cells[col].at)),
                }
            }
        }
        Ok(())
    }

    /// `filled_end` is the column after the last cell that is not empty.
    fn check_width(&self, cells: &[Cell<'_>], filled_end: usize) -> Result<(), Fault> {
        let is_short = cells.len() < self.cols.end && !self.fills_short_rows;
        let is_long = filled_end > self.cols.end;
        if !is_short && !is_long {
            return Ok(());
        }
        let end = if is_short { cells.len() } else { filled_end };
        let suspects = if is_short {
            cells
        } else {
            &cells[self.cols.end..]
        };
        let culprit = suspects.iter().find(|cell| !cell.text.is_empty());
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
        let is_ellipsis =
            || matches!(cell.text, "..." | ".." | "…") && !self.legend.explains(cell.text);
        match cell.parse(self.reader.format.is_some(), is_thousands) {
            Ok(value) => rooms.push_number(value),
            Err(Problem::NotANumber) if is_ellipsis() => {
                return Err(Fault::at(cell.at, Message::new("reading.abridged.table")));
            }
            Err(Problem::NotANumber) => rooms.push_symbol(cell.text, cell.at),
            Err(problem) => return Err(problem.fault(cell.text, cell.at)),
        }
        Ok(())
    }
}

fn empty_cell(at: usize) -> Fault {
    let blank = || Setting::new("settings.blank.to");
    let message = Message::new("reading.empty-cell")
        .with("as_floor", blank().to(0))
        .with("as_wall", blank().to("wall"));
    Fault::at(at, message)
}
