//! Where the cells of a grid are not what the workbook's reader sees.

use super::area::{Area, MAX_COLS};
use super::layout::Layout;
use super::worksheet::{Kind, Worksheet};
use crate::read::fault::{Fault, Positions};
use crate::read::format::Format;
use crate::read::found::Found;
use crate::read::reader::Reader;
use crate::read::remedy::Choice;
use crate::read::table::{Framer, Table};
use crate::words::Message;

#[derive(Default)]
pub struct Unseen {
    /// The first merged cell, or formula that was never calculated.
    fault: Option<Fault>,
    /// The position of the first hidden room.
    hidden_at: Option<usize>,
}

impl Unseen {
    /// If the workbook `awaits_calculation`, a saved 0 only holds the place of a formula's value.
    pub fn of(framer: &Framer<'_, Worksheet>, layout: &Layout, awaits_calculation: bool) -> Self {
        let sheet = framer.sheet;
        let zeros = || {
            sheet
                .positions_of(Kind::Zero)
                .take_while(|_| awaits_calculation)
        };
        let unsaved = sheet.positions_of(Kind::Unsaved).next();
        let is_plain = layout.merged.is_empty() && layout.hidden.is_empty();
        if is_plain && unsaved.is_none() && zeros().next().is_none() {
            return Self::default();
        }

        let (grid, filled_rows) = extent(framer);
        let zero = zeros().find(|&at| grid.contains(at));
        let merged = layout
            .merged
            .iter()
            .filter_map(|area| area.first_shared(&grid))
            .min();
        let faults = [
            (unsaved, Message::new("reading.unsaved-formula")),
            (zero, Message::new("reading.unsaved-formula.zero")),
            (merged, Message::new("reading.merged-cells")),
        ];
        let faults = faults
            .into_iter()
            .filter_map(|(at, message)| Some(Fault::at(at?, message)));

        // An empty row is no part of the grid, unless its cells are given a meaning.
        let holds_rooms = |at: &usize| {
            framer.reader.blank_meaning().is_some()
                || filled_rows.binary_search(&(at / MAX_COLS)).is_ok()
        };
        let hidden = layout
            .hidden
            .iter()
            .filter_map(|area| area.first_shared(&grid));
        Self {
            fault: faults.min_by_key(|fault| fault.at),
            hidden_at: hidden.filter(holds_rooms).min(),
        }
    }

    /// The earlier of this fault and the table's own; or else the table, with any doubt.
    pub fn applied_to(
        self,
        table: Result<Table, Fault>,
        positions: &dyn Positions,
        reader: &Reader,
    ) -> Result<Found, Fault> {
        // What is not seen upsets its whole row, so it is the cause of any fault in that row.
        let row = |fault: &Fault| fault.at.map_or(usize::MAX, |at| at / MAX_COLS);
        let mut found = match (table, self.fault) {
            (Err(fault), Some(unseen)) if row(&fault) < row(&unseen) => return Err(fault),
            (_, Some(unseen)) => return Err(unseen),
            (table, None) => table?.into_found(Format::Xlsx),
        };
        if let Some(at) = self.hidden_at.filter(|_| reader.format.is_none()) {
            let doubt = Message::new("doubts.hidden-rooms")
                .with("place", positions.place(at))
                .with("remedy", Choice::Format(Format::Xlsx).setting());
            found.notes.push(doubt);
        }
        Ok(found)
    }
}

/// The cells under the header and beside the labels, and which of their rows are not empty.
fn extent(framer: &Framer<'_, Worksheet>) -> (Area, Vec<usize>) {
    let Ok(frame) = framer.frame() else {
        return (Area::NONE, Vec::new());
    };
    let filled_rows: Vec<usize> = frame.body.iter().map(|filled| filled.row).collect();
    let right = frame
        .body
        .iter()
        .map(|filled| filled.cols.end)
        .max()
        .unwrap_or(0);
    let area = Area {
        rows: filled_rows[0]..filled_rows[filled_rows.len() - 1] + 1,
        cols: framer.sheet.left + frame.left..framer.sheet.left + right,
    };
    (area, filled_rows)
}
