//! The cells of one sheet, as text. A cell's position is its row times [`MAX_COLS`], plus its column.

use std::fmt::Write;
use std::io::Cursor;
use std::ops::Range;

use calamine::{DataRef, Xlsx};

use super::archive::damaged;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::table::{Cell, Sheet, Style};
use crate::read::text::fold;
use crate::words::Message;

const MAX_COLS: usize = 1 << 14;
const MAX_ROWS: usize = 1 << 20;
/// The most cells, counting the empty ones between the left of the grid and each row's last.
const MAX_CELLS: usize = 1 << 26;
/// Text of more bytes is a title, of which only the start is ever shown.
const MAX_TEXT: usize = 256;

pub type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn place(sheet: &str, at: usize) -> Message {
    let cell = format!("{}{}", column_name(at % MAX_COLS), at / MAX_COLS + 1);
    Message::new("reading.cell")
        .with("sheet", shortened(sheet))
        .with("cell", cell)
}

fn column_name(col: usize) -> String {
    let letter = char::from(b'A' + (col % 26) as u8);
    if col < 26 {
        letter.into()
    } else {
        format!("{}{letter}", column_name(col / 26 - 1))
    }
}

struct Stored {
    at: usize,
    text: Range<usize>,
    is_text: bool,
}

/// The cells that are not empty, so that a far one costs no more than a near one.
#[derive(Default)]
pub struct Worksheet {
    text: String,
    cells: Vec<Stored>,
    left: usize,
    /// The first formula that has no value.
    pub first_unsaved: Option<usize>,
}

impl Worksheet {
    pub fn load(workbook: &mut Workbook<'_>, name: &str) -> Result<Self, Fault> {
        let mut sheet = Self::default();
        let mut stream = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = stream.next_cell_with_formula_metadata().map_err(damaged)? {
            let row = cell.pos.0 as usize;
            let col = cell.pos.1 as usize;
            if row >= MAX_ROWS || col >= MAX_COLS {
                return Err(Fault::general(Message::new(
                    "reading.damaged-workbook.cell-outside",
                )));
            }
            sheet.push(row * MAX_COLS + col, &cell.value, cell.formula.is_some());
        }
        sheet.cells.sort_by_key(|cell| cell.at);
        if sheet.cells.windows(2).any(|pair| pair[0].at == pair[1].at) {
            return Err(Fault::general(Message::new(
                "reading.damaged-workbook.cell-twice",
            )));
        }
        sheet.left = sheet
            .cells
            .iter()
            .map(|cell| cell.at % MAX_COLS)
            .min()
            .unwrap_or(0);
        let rows = sheet
            .cells
            .chunk_by(|a, b| a.at / MAX_COLS == b.at / MAX_COLS);
        let widths = rows.map(|row| row[row.len() - 1].at % MAX_COLS + 1 - sheet.left);
        if widths.sum::<usize>() > MAX_CELLS {
            return Err(Fault::general(
                Message::new("reading.sheet-too-large")
                    .with("sheet", shortened(name))
                    .with("limit", MAX_CELLS),
            ));
        }
        Ok(sheet)
    }

    fn push(&mut self, at: usize, value: &DataRef<'_>, is_formula: bool) {
        let start = self.text.len();
        write_value(&mut self.text, value);
        if is_formula && matches!(value, DataRef::Empty) {
            self.first_unsaved.get_or_insert(at);
            self.text.push('0');
        }
        if self.text.len() > start {
            self.cells.push(Stored {
                at,
                text: start..self.text.len(),
                is_text: matches!(value, DataRef::String(_) | DataRef::SharedString(_)),
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    fn cell(&self, stored: &Stored) -> Cell<'_> {
        Cell {
            text: &self.text[stored.text.clone()],
            at: stored.at,
            is_quoted: stored.is_text,
        }
    }

    pub fn is_mostly_numbers(&self) -> bool {
        let numbers = self
            .cells
            .iter()
            .filter(|stored| self.cell(stored).is_numeric())
            .count();
        numbers > 1 && 2 * numbers > self.cells.len()
    }
}

impl Sheet for Worksheet {
    fn rows(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.at / MAX_COLS + 1)
    }

    fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        let first = row * MAX_COLS + self.left;
        let from_row = &self.cells[self.cells.partition_point(|cell| cell.at < first)..];
        let mut stored = from_row
            .iter()
            .take_while(move |cell| cell.at / MAX_COLS == row)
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

fn write_value(text: &mut String, value: &DataRef<'_>) {
    let brief = |cell: &str| {
        fold(&cell[..cell.floor_char_boundary(MAX_TEXT)])
            .trim()
            .to_owned()
    };
    let has_few_decimals =
        |value: f64| value.fract().abs() > 0.0 && (value * 1000.0).fract() == 0.0;
    let _ = match value {
        DataRef::Int(value) => write!(text, "{value}"),
        // A fourth decimal keeps 1.125 from passing for thousands.
        DataRef::Float(value) if has_few_decimals(*value) => write!(text, "{value:.4}"),
        DataRef::Float(value) => write!(text, "{value}"),
        DataRef::String(value) => write!(text, "{}", brief(value)),
        DataRef::SharedString(value) => write!(text, "{}", brief(value)),
        DataRef::Bool(value) => write!(text, "{}", if *value { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::Empty => Ok(()),
        // This is the cell's symbol, which a legend may name, so it is the same in every language.
        _ => write!(text, "a date"),
    };
}
