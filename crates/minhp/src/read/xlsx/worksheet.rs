//! The cells of one sheet, as text.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{DataRef, Xlsx};

use super::archive::damaged;
use super::area::{MAX_COLS, MAX_ROWS};
use super::value::{self, MAX_TEXT};
use crate::level::Legend;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::table::{Cell, Sheet, Style};
use crate::words::Message;
use crate::{Error, memory};

/// The most cells, counting the empty ones between the left of the grid and each row's last.
const MAX_CELLS: usize = 1 << 26;

pub type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn check_size(sheet: &str, cells: usize) -> Result<(), Fault> {
    if cells > MAX_CELLS {
        let message = Message::new("reading.sheet-too-large").with("sheet", shortened(sheet));
        return Err(Fault::general(message.with("limit", MAX_CELLS)));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Value,
    Text,
    /// A formula with no saved value. It holds its place with a 0.
    Unsaved,
    /// A formula whose saved value is 0.
    Zero,
}

/// The fields are narrow so that [`MAX_CELLS`] of these fit in 1 GiB.
struct Stored {
    row: u32,
    col: u16,
    /// Where it is in the sheet's text.
    start: u32,
    len: u8,
    kind: Kind,
}

impl Stored {
    fn at(&self) -> usize {
        self.row as usize * MAX_COLS + usize::from(self.col)
    }
}

/// The cells that are not empty, so that a far one costs no more than a near one.
#[derive(Default)]
pub struct Worksheet {
    text: String,
    cells: Vec<Stored>,
    /// The first column that is not empty, which is column 0 of the [`Sheet`].
    pub left: usize,
}

impl Worksheet {
    pub fn load(
        workbook: &mut Workbook<'_>,
        name: &str,
        legend: &Legend<'_>,
    ) -> Result<Self, Fault> {
        let mut sheet = Self::default();
        // A string that the workbook shares is kept once, and known again by its address.
        let mut shared = HashMap::new();
        let mut stream = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = stream.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, col) = cell.pos;
            if row as usize >= MAX_ROWS || col as usize >= MAX_COLS {
                let message = Message::new("reading.damaged-workbook.cell-outside");
                return Err(Fault::general(message));
            }
            let is_formula = cell.formula.is_some();
            let kind = match cell.value {
                DataRef::Empty if is_formula => Kind::Unsaved,
                DataRef::Float(0.0) if is_formula => Kind::Zero,
                DataRef::String(ref text) if is_formula && text == "0" => Kind::Zero,
                DataRef::String(_) | DataRef::SharedString(_) => Kind::Text,
                _ => Kind::Value,
            };
            let (start, len) = match &cell.value {
                DataRef::Empty if is_formula => sheet.keep(&DataRef::Int(0), true, legend)?,
                DataRef::SharedString(string) => match shared.get(&string.as_ptr()) {
                    Some(&kept) => kept,
                    None => {
                        let kept = sheet.keep(&cell.value, is_formula, legend)?;
                        *shared.entry(string.as_ptr()).or_insert(kept)
                    }
                },
                value => sheet.keep(value, is_formula, legend)?,
            };
            if len == 0 {
                continue;
            }
            let col = col as u16;
            memory::push(
                &mut sheet.cells,
                Stored {
                    row,
                    col,
                    start,
                    len,
                    kind,
                },
            )?;
        }

        sheet.cells.sort_unstable_by_key(Stored::at);
        if sheet
            .cells
            .windows(2)
            .any(|pair| pair[0].at() == pair[1].at())
        {
            let message = Message::new("reading.damaged-workbook.cell-twice");
            return Err(Fault::general(message));
        }
        sheet.left = sheet
            .cells
            .iter()
            .map(|cell| cell.col)
            .min()
            .unwrap_or(0)
            .into();
        let rows = sheet.cells.chunk_by(|a, b| a.row == b.row);
        let widths = rows.map(|row| usize::from(row[row.len() - 1].col) + 1 - sheet.left);
        check_size(name, widths.sum())?;
        Ok(sheet)
    }

    /// Adds a value to the sheet's text, and returns its start and its length there.
    fn keep(
        &mut self,
        value: &DataRef<'_>,
        is_formula: bool,
        legend: &Legend<'_>,
    ) -> Result<(u32, u8), Error> {
        let start = self.text.len();
        self.text
            .try_reserve(2 * MAX_TEXT)
            .map_err(|_| Error::OutOfMemory)?;
        value::write(&mut self.text, value, is_formula, legend);
        let len = (self.text.len() - start) as u8;
        Ok((u32::try_from(start).map_err(|_| Error::OutOfMemory)?, len))
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The positions of the cells of one kind, in order.
    pub fn positions_of(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.cells
            .iter()
            .filter(move |cell| cell.kind == kind)
            .map(Stored::at)
    }

    fn cell(&self, stored: &Stored) -> Cell<'_> {
        Cell {
            text: &self.text[stored.start as usize..][..stored.len.into()],
            at: stored.at(),
            is_quoted: stored.kind == Kind::Text,
        }
    }

    pub fn is_mostly_numbers(&self) -> bool {
        let cells = self.cells.iter().map(|stored| self.cell(stored));
        let numbers = cells.filter(|cell| cell.is_numeric()).count();
        numbers > 1 && 2 * numbers > self.cells.len()
    }
}

impl Sheet for Worksheet {
    fn rows(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.row as usize + 1)
    }

    fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        let first = row * MAX_COLS + self.left;
        let from_row = &self.cells[self.cells.partition_point(|cell| cell.at() < first)..];
        let mut stored = from_row
            .iter()
            .take_while(move |cell| cell.row as usize == row)
            .map(|stored| self.cell(stored))
            .peekable();
        (first..).map_while(move |at| {
            stored.peek()?;
            let empty = Cell {
                at,
                ..Cell::unplaced("")
            };
            Some(stored.next_if(|cell| cell.at == at).unwrap_or(empty))
        })
    }

    fn style(&self) -> Style {
        Style::Workbook
    }
}
