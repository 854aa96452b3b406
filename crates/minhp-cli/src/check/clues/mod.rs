//! What a wrong solution's own answers show, whether or not its mistake has a name.
//!
//! The need at a room is the answer to the part of the grid that starts there. So any solution, in
//! any language, can be made to show its table.

mod step;
mod table;

use super::diagnosis::{Diagnosis, early_crash};
use super::reply::Reply;
use super::witness::Witness;
use crate::mistakes::recurrence::Zone;
use crate::mistakes::slips::Zones;
use crate::outcome::Outcome;
use crate::rooms::{self, Rooms};
use crate::words::Words;
use step::FirstStep;
use table::OwnTable;

#[derive(Default)]
pub struct Clues {
    zones: Option<Zones>,
    constant: Option<i64>,
    crash: Option<Rooms>,
    step: Option<FirstStep>,
    table: Option<OwnTable>,
}

impl Clues {
    /// `shrunk` is the grid that is reported, with its reply. `replies` are all that are known.
    pub fn gather(
        witness: &Witness<'_>,
        shrunk: (&Rooms, &Reply),
        replies: &[(&Rooms, &Reply)],
        diagnosis: &Diagnosis,
    ) -> Outcome<Self> {
        let mut clues = Self {
            zones: diagnosis.zones,
            constant: diagnosis.constant,
            crash: early_crash(replies).cloned(),
            ..Self::default()
        };
        if diagnosis.constant.is_some() {
            return Ok(clues);
        }
        if let (grid, &Reply::Number(got)) = shrunk {
            clues.step = FirstStep::ask(witness, grid, got)?;
            let failing = replies
                .iter()
                .filter(|(grid, reply)| reply.number().is_some() && !reply.is_right_for(grid));
            clues.table = OwnTable::ask(witness, failing.map(|&(grid, _)| grid))?;
        }
        Ok(clues)
    }

    pub fn lines(&self, words: &Words) -> Vec<String> {
        let zones = match self.zones {
            Some([Zone::Inner]) => Some("clues.zone.inner"),
            Some([Zone::LastRow]) => Some("clues.zone.last_row"),
            Some([Zone::LastCol]) => Some("clues.zone.last_column"),
            Some([Zone::LastRow, Zone::LastCol]) => Some("clues.zone.edges"),
            _ => None,
        };
        let constant = |answer| words.line("clues.constant", &[("answer", &answer)]);
        let mut lines = Vec::from_iter(zones.map(|key| words.line(key, &[])));
        lines.extend(self.constant.map(constant));
        let crash = |grid| words.line("clues.crash", &[("grid", &rooms::literal(grid))]);
        lines.extend(self.crash.iter().map(crash));
        lines.extend(self.step.iter().map(|step| step.line(words)));
        lines.extend(self.table.iter().flat_map(|table| table.lines(words)));
        lines
    }
}

fn part_from(grid: &Rooms, row: usize, col: usize) -> Rooms {
    grid[row..].iter().map(|row| row[col..].to_vec()).collect()
}
