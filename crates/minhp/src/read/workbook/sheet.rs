//! The cells of one sheet, as text. A cell's position is its row times [`MAX_COLS`], plus its
//! column.

use std::collections::HashMap;
use std::fmt::{self, Write};

use calamine::{DataRef, ExcelDateTime};

use crate::level::{Legend, fold};
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::table::{Cell, Cells};
use crate::words::Message;
use crate::{Error, memory};

pub const MAX_COLS: usize = 1 << 14;
pub const MAX_ROWS: usize = 1 << 20;
/// The most cells, counting the empty ones to the left of each row's last.
const MAX_CELLS: usize = 1 << 26;

/// Longer text can only be a title, so it is truncated.
const MAX_TEXT: usize = u8::MAX as usize;
/// The symbol by which a legend gives every date one meaning. It is the same in every language.
const ANY_DATE: &str = "a date";
/// The significant digits that Excel keeps. Those beyond them are the noise of binary arithmetic.
const DIGITS: usize = 15;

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
struct StoredCell {
    row: u32,
    col: u16,
    /// Where it is in the sheet's text.
    start: u32,
    len: u8,
    is_text: bool,
}

impl StoredCell {
    fn at(&self) -> usize {
        self.row as usize * MAX_COLS + usize::from(self.col)
    }
}

/// The cells that are not empty, so that a far one costs no more than a near one.
#[derive(Default)]
pub struct Sheet {
    text: String,
    cells: Vec<StoredCell>,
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
        let cell = StoredCell {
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
        write_value(&mut self.text, value, is_formula, legend);
        let len = (self.text.len() - start) as u8;
        Ok((u32::try_from(start).map_err(|_| Error::OutOfMemory)?, len))
    }

    /// Puts the cells in order, once all are added.
    pub fn sorted(mut self) -> Result<Self, Fault> {
        self.cells.sort_unstable_by_key(StoredCell::at);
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

    fn cell(&self, stored: &StoredCell) -> Cell<'_> {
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

/// Appends a cell's value as a person would see it, in at most [`MAX_TEXT`] bytes.
fn write_value(text: &mut String, value: &DataRef<'_>, is_formula: bool, legend: &Legend<'_>) {
    let start = text.len();
    let brief = |text: &mut String, cell: &str| {
        // A single character may be a map's symbol, so it is not folded.
        let cell = cell[..cell.floor_char_boundary(MAX_TEXT)].trim();
        text.write_str(
            &if cell.chars().nth(1).is_some() || cell.starts_with(char::is_numeric) {
                fold(cell)
            } else {
                cell.into()
            },
        )
    };
    let _ = match value {
        DataRef::Int(value) => write!(text, "{value}"),
        DataRef::Float(value) => write_number(text, *value),
        // Some writers save every formula's result as text.
        DataRef::String(value) => match value.parse() {
            Ok(number) if is_formula && value.len() > DIGITS => write_number(text, number),
            _ => brief(text, value),
        },
        DataRef::SharedString(value) => brief(text, value),
        DataRef::Bool(value) => text.write_str(if *value { "TRUE" } else { "FALSE" }),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::Empty => Ok(()),
        _ if legend.names(ANY_DATE) => text.write_str(ANY_DATE),
        DataRef::DateTime(date) => write_date(text, date),
        DataRef::DateTimeIso(date) | DataRef::DurationIso(date) => write!(text, "date {date}"),
    };
    text.truncate(text.floor_char_boundary(start + MAX_TEXT));
}

fn write_number(text: &mut String, value: f64) -> fmt::Result {
    if f64::from(value as i32) == value {
        return write!(text, "{}", value as i32);
    }
    let value = format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(value);
    if value.fract() == 0.0 {
        write!(text, "{value}")
    } else if (value * 1000.0).fract() == 0.0 {
        // A fourth decimal keeps 1.125 from being read as thousands.
        write!(text, "{value:.4}")
    } else if value.abs() < 1e-9 {
        write!(text, "{value:e}")
    } else {
        write!(text, "{value}")
    }
}

/// Writes a date after the word `date`, so that it counts as text and can start a title.
fn write_date(text: &mut String, date: &ExcelDateTime) -> fmt::Result {
    /// The days from 1900 to 9999. A number outside them is not a date, whatever its format.
    const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;
    let days = date.as_f64();
    if !DAYS.contains(&days) {
        return write_number(text, days);
    } else if date.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        let minutes = seconds / 60;
        return write!(
            text,
            "time {}:{:02}:{:02}",
            minutes / 60,
            minutes % 60,
            seconds % 60
        );
    }
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    write!(text, "date {year}-{month:02}-{day:02}")?;
    if days.fract() > 0.0 {
        write!(text, " {hour:02}:{minute:02}:{second:02}")?;
    }
    Ok(())
}
