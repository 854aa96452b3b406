//! `xlsx`: the one sheet of a workbook that holds a grid.

use std::fmt::{Display, Write};
use std::io::{self, Cursor, Read};
use std::ops::Range;

use calamine::{DataRef, Reader as _, SheetType, Xlsx};

use super::error::{Fault, ReadError, printable, quoted};
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::table::{self, Cell, Sheet, Style};
use super::text::fold;
use crate::level::Legend;

const MAX_INFLATED: u64 = 1 << 30;
/// A sheet's width, and so the distance between rows in a position.
const MAX_COLS: usize = 1 << 14;
const MAX_ROWS: usize = 1 << 20;
/// The most cells, counting the empty ones between the left of the grid and each row's last.
const MAX_CELLS: usize = 1 << 26;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn read(input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let bytes = input.whole()?;
    let unplaced = |fault: Fault| fault.unplaced(&input.name);
    check_inflated_size(&bytes).map_err(unplaced)?;
    let mut workbook =
        Xlsx::new(Cursor::new(&bytes[..])).map_err(|error| unplaced(damaged(error)))?;
    let worksheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    if let Some(wanted) = &reader.sheet {
        if !names.contains(wanted) {
            let message = format!(
                "there is no sheet {}; give --sheet one of {}",
                quoted(wanted),
                listed(&names)
            );
            return Err(unplaced(Fault::general(message)));
        }
        names = vec![wanted.clone()];
    }

    let legend = Legend::new(&reader.rules, fold);
    let (mut holders, mut chosen, mut fallback) = (Vec::new(), None, None);
    for name in names {
        let sheet = Cells::load(&mut workbook, &name).map_err(unplaced)?;
        let result = match (table::read(&sheet, reader, &legend), sheet.unsaved) {
            (Err(fault), Some(at)) if fault.at.is_some_and(|earlier| earlier < at) => Err(fault),
            (_, Some(at)) => Err(Fault::at(
                at,
                "this formula has no saved value; open the workbook in a spreadsheet program and save it",
            )),
            (result, None) => result,
        };
        let describe = |at: usize| {
            format!(
                "sheet {}, cell {}{}",
                quoted(&name),
                column_name(at % MAX_COLS),
                at / MAX_COLS + 1
            )
        };
        let result = result.map_err(|fault| fault.placed(&input.name, &describe, reader));
        // A damaged grid is still a grid, and must not lose to another in silence.
        let is_notes = matches!(&result, Ok((level, Some(_))) if level.cols() == 1);
        if (result.is_ok() && !is_notes) || sheet.is_mostly_numbers() {
            holders.push(name);
            chosen = Some(result);
        } else if !sheet.cells.is_empty() {
            fallback = Some(match fallback {
                Some(Err(_)) if result.is_ok() => result,
                earlier => earlier.unwrap_or(result),
            });
        }
    }
    if holders.len() > 1 {
        return Err(unplaced(Fault::general(format!(
            "several sheets hold a grid: {}; pick one with --sheet NAME",
            listed(&holders)
        ))));
    }
    let (level, note) = chosen
        .or(fallback)
        .unwrap_or_else(|| Err(unplaced(Fault::no_rooms(None))))?;
    Ok(Found::new(Format::Xlsx, vec![level], note))
}

fn damaged(cause: impl Display) -> Fault {
    let cause = printable(&cause.to_string().chars().take(120).collect::<String>());
    Fault::general(format!(
        "this is not a sound .xlsx workbook ({cause}); save it as .xlsx or CSV, or an array with numpy.save"
    ))
}

/// An archive's own word on its sizes proves nothing, so they are measured.
fn check_inflated_size(bytes: &[u8]) -> Result<(), Fault> {
    let (mut archive, mut left) = (
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?,
        MAX_INFLATED,
    );
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = if part.size() > left {
            left
        } else {
            io::copy(&mut part.take(left), &mut io::sink()).map_err(damaged)?
        };
        left -= size;
        if left == 0 {
            return Err(Fault::general(
                "the workbook inflates to over the limit of 1 GiB; save the grid as CSV",
            ));
        }
    }
    Ok(())
}

fn listed(names: &[String]) -> String {
    names
        .iter()
        .take(20)
        .map(|name| quoted(name))
        .collect::<Vec<_>>()
        .join(", ")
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
struct Cells {
    text: String,
    cells: Vec<Stored>,
    left: usize,
    /// The first formula that has no value.
    unsaved: Option<usize>,
}

impl Cells {
    fn load(workbook: &mut Workbook<'_>, name: &str) -> Result<Self, Fault> {
        let (mut sheet, mut stream) = (
            Self::default(),
            workbook.worksheet_cells_reader(name).map_err(damaged)?,
        );
        while let Some(cell) = stream.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, col) = (cell.pos.0 as usize, cell.pos.1 as usize);
            if row >= MAX_ROWS || col >= MAX_COLS {
                return Err(damaged("a cell lies outside the sheet"));
            }
            let (at, start, text) = (row * MAX_COLS + col, sheet.text.len(), &mut sheet.text);
            let is_text = matches!(cell.value, DataRef::String(_) | DataRef::SharedString(_));
            // Text that is longer is a title, of which only the start is ever shown.
            let brief = |cell: &str| {
                fold(&cell[..cell.floor_char_boundary(256)])
                    .trim()
                    .to_owned()
            };
            let _ = match &cell.value {
                DataRef::Int(value) => write!(text, "{value}"),
                // A fourth decimal keeps 1.125 from passing for thousands.
                DataRef::Float(value)
                    if value.fract().abs() > 0.0 && (value * 1000.0).fract() == 0.0 =>
                {
                    write!(text, "{value:.4}")
                }
                DataRef::Float(value) => write!(text, "{value}"),
                DataRef::String(value) => write!(text, "{}", brief(value)),
                DataRef::SharedString(value) => write!(text, "{}", brief(value)),
                DataRef::Bool(value) => write!(text, "{}", if *value { "TRUE" } else { "FALSE" }),
                DataRef::Error(error) => write!(text, "{error}"),
                DataRef::Empty => Ok(()),
                _ => write!(text, "a date"),
            };
            if matches!(cell.value, DataRef::Empty) && cell.formula.is_some() {
                sheet.unsaved.get_or_insert(at);
                sheet.text.push('0');
            }
            if sheet.text.len() > start {
                sheet.cells.push(Stored {
                    at,
                    text: start..sheet.text.len(),
                    is_text,
                });
            }
        }
        sheet.cells.sort_by_key(|cell| cell.at);
        if sheet.cells.windows(2).any(|pair| pair[0].at == pair[1].at) {
            return Err(damaged("a cell is written twice"));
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
        if rows
            .map(|row| row[row.len() - 1].at % MAX_COLS + 1 - sheet.left)
            .sum::<usize>()
            > MAX_CELLS
        {
            return Err(Fault::general(format!(
                "the sheet {} spans over {MAX_CELLS} cells; save the grid as CSV",
                quoted(name)
            )));
        }
        Ok(sheet)
    }

    fn cell(&self, stored: &Stored) -> Cell<'_> {
        Cell {
            text: &self.text[stored.text.clone()],
            at: stored.at,
            is_quoted: stored.is_text,
        }
    }

    fn is_mostly_numbers(&self) -> bool {
        let numbers = self
            .cells
            .iter()
            .filter(|stored| self.cell(stored).is_numeric())
            .count();
        numbers > 1 && 2 * numbers > self.cells.len()
    }
}

impl Sheet for Cells {
    fn rows(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.at / MAX_COLS + 1)
    }

    fn cells<'s>(&'s self, row: usize, cells: &mut Vec<Cell<'s>>) {
        cells.clear();
        let first = row * MAX_COLS + self.left;
        let from_row = &self.cells[self.cells.partition_point(|cell| cell.at < first)..];
        for stored in from_row.iter().take_while(|cell| cell.at / MAX_COLS == row) {
            cells.extend((first + cells.len()..stored.at).map(|at| Cell {
                text: "",
                at,
                is_quoted: false,
            }));
            cells.push(self.cell(stored));
        }
    }

    fn style(&self) -> Style {
        Style::Workbook
    }
}
