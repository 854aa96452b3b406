//! `table`: one row a line. Workbooks share all but the splitting.

mod cell;
mod frame;
mod lines;
mod sheet;

pub use cell::Cell;
pub use frame::{Frame, Framer};
pub use lines::{Lines, delimiter_of, has_word, is_decoration};
pub use sheet::{Sheet, Style};

use super::error::Fault;
use super::number::Problem;
use super::reader::Reader;
use super::rooms::Rooms;
use crate::Level;
use crate::level::{Legend, Origin};

/// The most empty cells that `--blank` fills beyond those that are written.
const MAX_FILL: usize = 1 << 26;

/// The grid, and a note if anything but empty space was skipped.
pub fn read(
    sheet: &impl Sheet,
    reader: &Reader,
    legend: &Legend<'_>,
) -> Result<(Level<'static>, Option<String>), Fault> {
    let frame = Framer {
        sheet,
        reader,
        legend,
    }
    .frame()?;
    let (first, last) = (&frame.body[0], &frame.body[frame.body.len() - 1]);
    let mut cells = Vec::new();
    sheet.cells(first.row, &mut cells);
    let is_padded = sheet.style() == Style::Workbook;
    let widest = frame.body.iter().map(|row| row.cols.end).max().unwrap_or(0);
    let right = if is_padded && reader.blank.is_some() {
        widest
    } else {
        widest.min(cells.len())
    };
    let (left, cols) = (frame.left, right.saturating_sub(frame.left));
    let start = cells[first.cols.start].at;
    if cols == 0 {
        return Err(Fault::no_rooms(Some(start)));
    } else if is_padded
        && reader.blank.is_some()
        && (last.row + 1 - first.row).saturating_mul(cols) > MAX_FILL
    {
        return Err(Fault::at(
            start,
            format!(
                "filling the empty cells would make over {MAX_FILL} rooms; clear the cells far from the grid"
            ),
        ));
    }

    let mut rooms = Rooms::new(legend, Origin::Numbers);
    let mut decimals = None;
    let mut filled = frame.body.iter().peekable();
    for row in first.row..=last.row {
        let extent = filled
            .next_if(|filled| filled.row == row)
            .map(|filled| filled.cols.end);
        if extent.is_none() && reader.blank.is_none() {
            continue;
        }
        sheet.cells(row, &mut cells);
        // An empty line is no row, but a line of delimiters is a row of empty cells.
        if extent.is_none() && !is_padded && cells.len() < right.max(2) {
            continue;
        }
        let is_short = cells.len() < right && !(is_padded && reader.blank.is_some());
        if extent.is_some_and(|end| end > right) || is_short {
            let found = if is_short {
                cells.len()
            } else {
                extent.unwrap_or(0)
            }
            .saturating_sub(left);
            let at = cells
                .iter()
                .skip(if is_short { 0 } else { right })
                .find(|cell| !cell.text.is_empty());
            let mut fault = Fault::ragged(at.map_or(start, |cell| cell.at), found, cols);
            fault.message += match at {
                Some(cell) if has_word(cell.text) => ", or delete this text",
                _ if is_padded => ", or fill empty cells with --blank MEANING",
                _ => "",
            };
            return Err(rooms.first_of(fault));
        }
        for col in left..right {
            let pushed = match (
                cells.get(col).filter(|cell| !cell.text.is_empty()),
                reader.blank,
            ) {
                (Some(&cell), _) => {
                    let decimals =
                        || *decimals.get_or_insert_with(|| ThreeDigits::of(sheet, &frame));
                    push(&mut rooms, cell, reader, legend, sheet.style(), decimals)
                }
                (None, Some(meaning)) => {
                    rooms.push_blank(meaning);
                    Ok(())
                }
                (None, None) => Err(Fault::at(
                    cells[col].at,
                    "this cell is empty; fill it in, or say what empty cells are, as in --blank 0 or --blank wall",
                )),
            };
            pushed.map_err(|fault| rooms.first_of(fault))?;
        }
    }
    Ok((rooms.finish(cols)?, frame.note(reader)))
}

#[inline]
fn push(
    rooms: &mut Rooms<'_>,
    cell: Cell<'_>,
    reader: &Reader,
    legend: &Legend<'_>,
    style: Style,
    three_digits: impl FnOnce() -> ThreeDigits,
) -> Result<(), Fault> {
    if legend.names(cell.text) {
        rooms.push_symbol(cell.text, cell.at);
        return Ok(());
    }
    let is_thousands = cell.is_two_faced()
        && match (cell.is_quoted, three_digits()) {
            (true, ThreeDigits::InSome) => true,
            (true, _) => cell.text.contains(',') && style != Style::Aligned,
            (false, ThreeDigits::Decimals) => false,
            (false, _) => return Err(cell.two_faced_fault()),
        };
    match cell.parse(reader.format.is_some(), is_thousands) {
        Ok(value) => rooms.push_number(value),
        Err(Problem::NotANumber)
            if matches!(cell.text, "..." | ".." | "…") && !legend.explains(cell.text) =>
        {
            return Err(Fault::at(
                cell.at,
                "this print-out leaves values out; save all of it, as with to_csv()",
            ));
        }
        Err(Problem::NotANumber) => rooms.push_symbol(cell.text, cell.at),
        Err(problem) => return Err(problem.fault(cell.text, cell.at)),
    }
    Ok(())
}

/// Which of a grid's numbers end in a point or a comma and three digits.
#[derive(Clone, Copy)]
enum ThreeDigits {
    InSome,
    /// All do, after a comma that could as well set off thousands.
    InAll,
    Decimals,
}

impl ThreeDigits {
    fn of(sheet: &impl Sheet, frame: &Frame<'_>) -> Self {
        let (mut cells, mut are_decimals) = (Vec::new(), sheet.has_decimal_commas());
        for filled in &frame.body {
            sheet.cells(filled.row, &mut cells);
            for cell in cells
                .iter()
                .skip(frame.left)
                .filter(|cell| cell.is_numeric())
            {
                let is_only_mark = |&mark: &u8| cell.text.matches(char::from(mark)).count() == 1;
                let Some(mark) = cell.mark_before_three_digits().filter(is_only_mark) else {
                    return Self::InSome;
                };
                are_decimals |= mark == b'.' || !cell.is_two_faced();
            }
        }
        if are_decimals {
            Self::Decimals
        } else {
            Self::InAll
        }
    }
}
