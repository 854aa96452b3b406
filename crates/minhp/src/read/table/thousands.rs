//! Whether `1,200` or `1.200` is thousands or a decimal, going by the rest of the grid.

use super::cell::Cell;
use super::frame::Frame;
use super::sheet::{Sheet, Style};
use crate::read::fault::Fault;

/// Which of a grid's numbers end in a point or a comma and three digits.
#[derive(Clone, Copy)]
pub enum ThreeDigits {
    InSome,
    /// All do, after a comma that could as well set off thousands.
    InAll,
    Decimals,
}

impl ThreeDigits {
    pub fn of(sheet: &impl Sheet, frame: &Frame<'_>) -> Self {
        let mut are_decimals = sheet.delimiter() == Some(b';');
        for filled in &frame.body {
            let cells = sheet.cells(filled.row).skip(frame.left);
            for cell in cells.filter(|cell| cell.is_numeric()) {
                let is_only_mark = |&mark: &u8| cell.text.matches(char::from(mark)).count() == 1;
                let Some(mark) = cell.mark_before_three_digits().filter(is_only_mark) else {
                    return Self::InSome;
                };
                are_decimals |= mark == b'.' || !cell.is_ambiguous();
            }
        }
        if are_decimals {
            Self::Decimals
        } else {
            Self::InAll
        }
    }

    /// Whether an [ambiguous](Cell::is_ambiguous) cell of such a grid is thousands.
    pub fn is_thousands(self, cell: Cell<'_>, style: Style) -> Result<bool, Fault> {
        match (cell.is_quoted, self) {
            (true, Self::InSome) => Ok(true),
            (true, _) => Ok(cell.text.contains(',') && style != Style::Aligned),
            (false, Self::Decimals) => Ok(false),
            (false, _) => Err(cell.thousands_or_decimal_fault()),
        }
    }
}
