//! The cells of one sheet, as text. A cell's position is its row times [`MAX_COLS`], plus its column.

use std::collections::HashMap;

use calamine::DataRef;

use super::value::{self, MAX_TEXT};
use crate::level::Legend;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::table::{Cell, Cells};
use crate::words::Message;
use crate::{Error, memory};

pub const MAX_COLS: usize = 1 << 14;
pub const MAX_ROWS: usize = 1 << 20;
/// The most cells, counting the empty ones to the left of each row's last.
const MAX_CELLS: usize = 1 << 26;

pub fn check_size(cells: usize) -> Result<(), Fault> {
    if cells > MAX_CELLS {
        let message = Message::new("reading.sheet-too-large").with("limit", MAX_CELLS);
        return Err(Fault::general(message));
    }
    Ok(())
}

pub fn place(sheet: &str, at: usize) -> Message {
    fn letters(col: usize) -> String {
        let before = if col < 26 {
            String::new()
        } else {
            letters(col / 26 - 1)
        };
        format!("{before}{}", char::from(b'A' + (col % 26) as u8))
    }
    let cell = format!("{}{}", letters(at % MAX_COLS), at / MAX_COLS + 1);
    Message::new("reading.cell")
        .with("sheet", shortened(sheet))
        .with("cell", cell)
}

/// The fields are narrow so that [`MAX_CELLS`] of these fit in 1 GiB.
struct Stored {
    row: u32,
    col: u16,
    /// Where it is in the sheet's text.
    start: u32,
    len: u8,
    is_text: bool,
}

impl Stored {
    fn at(&self) -> usize {
        self.row as usize * MAX_COLS + usize::from(self.col)
    }
}

/// The cells that are not empty, so that a far one costs no more than a near one.
#[derive(Default)]
pub struct Sheet {
    text: String,
    cells: Vec<Stored>,
    /// Where each of the workbook's shared strings is in `text`, keyed by its address.
    shared: HashMap<*const u8, (u32, u8)>,
    /// The first formula that has no saved value.
    pub unsaved: Option<usize>,
    /// The formulas whose saved value is 0.
    pub zeros: Vec<usize>,
}

impl Sheet {
    pub fn add(
        &mut self,
        (row, col): (u32, u32),
        value: &DataRef<'_>,
        is_formula: bool,
        legend: &Legend<'_>,
    ) -> Result<(), Fault> {
        if row as usize >= MAX_ROWS || col as usize >= MAX_COLS {
            return Err(Fault::general(Message::new(
                "reading.damaged-workbook.cells",
            )));
        }
        let (start, len) = match value {
            DataRef::SharedString(text) => match self.shared.get(&text.as_ptr()) {
                Some(&kept) => kept,
                None => {
                    let kept = self.keep(value, is_formula, legend)?;
                    *self.shared.entry(text.as_ptr()).or_insert(kept)
                }
            },
            _ => self.keep(value, is_formula, legend)?,
        };
        let is_text = matches!(value, DataRef::String(_) | DataRef::SharedString(_));
        let cell = Stored {
            row,
            col: col as u16,
            start,
            len,
            is_text,
        };
        if is_formula && *value == DataRef::Empty {
            self.unsaved.get_or_insert(cell.at());
        } else if is_formula && self.cell(&cell).text == "0" {
            memory::push(&mut self.zeros, cell.at())?;
        }
        if len > 0 {
            memory::push(&mut self.cells, cell)?;
        }
        Ok(())
    }

    /// Adds a value to the sheet's text, and returns its start and its length there.
    fn keep(
        &mut self,
        value: &DataRef<'_>,
        is_formula: bool,
        legend: &Legend<'_>,
    ) -> Result<(u32, u8), Error> {
        let start = self.text.len();
        self.text.try_reserve(2 * MAX_TEXT)?;
        value::write(&mut self.text, value, is_formula, legend);
        let len = (self.text.len() - start) as u8;
        Ok((u32::try_from(start).map_err(|_| Error::OutOfMemory)?, len))
    }

    /// Puts the cells in order, once all are added.
    pub fn sorted(mut self) -> Result<Self, Fault> {
        self.cells.sort_unstable_by_key(Stored::at);
        if !self.cells.is_sorted_by(|a, b| a.at() < b.at()) {
            return Err(Fault::general(Message::new(
                "reading.damaged-workbook.cells",
            )));
        }
        let rows = self.cells.chunk_by(|a, b| a.row == b.row);
        check_size(
            rows.map(|row| usize::from(row[row.len() - 1].col) + 1)
                .sum(),
        )?;
        Ok(self)
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.unsaved.is_none()
    }

    pub fn is_mostly_numbers(&self) -> bool {
        let numbers = self
            .cells
            .iter()
            .filter(|it| self.cell(it).is_numeric())
            .count();
        numbers > 1 && 2 * numbers > self.cells.len()
    }

    fn cell(&self, stored: &Stored) -> Cell<'_> {
        Cell {
            text: &self.text[stored.start as usize..][..stored.len.into()],
            at: stored.at(),
            is_quoted: stored.is_text,
        }
    }

    /// Every row up to the last, each from the first column to its last cell.
    pub fn rows(&self) -> impl Iterator<Item: Cells<'_>> {
        let height = self.cells.last().map_or(0, |cell| cell.row + 1);
        let mut rest = &self.cells[..];
        (0..height).map(move |row| {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|cell| cell.row == row));
            let mut own = own.iter().peekable();
            (row as usize * MAX_COLS..).map_while(move |at| {
                own.peek()?;
                let empty = Cell {
                    at,
                    ..Cell::unplaced("")
                };
                Some(
                    own.next_if(|cell| cell.at() == at)
                        .map_or(empty, |it| self.cell(it)),
                )
            })
        })
    }
}
