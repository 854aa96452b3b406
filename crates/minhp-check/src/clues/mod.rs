//! What a wrong solution's own answers show, whether or not its mistake has a name.
//!
//! The need at a room is the answer to the part of the grid that starts there. So any solution, in
//! any language, can be made to show its table.

mod step;
mod table;

use crate::diagnosis::{Diagnosis, early_crash};
use crate::mistakes::recurrence::Zone;
use crate::mistakes::slips::Zones;
use crate::probe::Probe;
use crate::reply::Reply;
use crate::rooms::{self, Rooms};
use minhp::words::{Language, Message};
use step::FirstStep;
pub use table::AnswerTable;

#[derive(Default)]
pub struct Clues {
    zones: Option<Zones>,
    constant: Option<i64>,
    crash: Option<Rooms>,
    step: Option<FirstStep>,
    pub table: Option<AnswerTable>,
}

impl Clues {
    /// `shrunk` is the grid that is reported, with its reply. `replies` are all that are known.
    pub fn gather<E>(
        probe: &Probe<'_, E>,
        shrunk: (&Rooms, &Reply),
        replies: &[(&Rooms, &Reply)],
        diagnosis: &Diagnosis,
    ) -> Result<Self, E> {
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
            clues.step = FirstStep::ask(probe, grid, got)?;
            let failing = replies
                .iter()
                .filter(|(grid, reply)| reply.number().is_some() && !reply.is_right_for(grid));
            clues.table = AnswerTable::ask(probe, failing.map(|&(grid, _)| grid))?;
        }
        Ok(clues)
    }

    pub fn lines(&self, language: Language) -> Vec<String> {
        let zones = match self.zones {
            Some([Zone::Inner]) => Some("clues.zone.inner"),
            Some([Zone::LastRow]) => Some("clues.zone.last_row"),
            Some([Zone::LastCol]) => Some("clues.zone.last_column"),
            Some([Zone::LastRow, Zone::LastCol]) => Some("clues.zone.edges"),
            _ => None,
        };
        let constant = |answer: i64| {
            Message::new("clues.constant")
                .with("answer", answer)
                .text(language)
        };
        let mut lines = Vec::from_iter(zones.map(|key| Message::new(key).text(language)));
        lines.extend(self.constant.map(constant));
        let crash = |grid| {
            Message::new("clues.crash")
                .with("grid", rooms::literal(grid))
                .text(language)
        };
        lines.extend(self.crash.iter().map(crash));
        lines.extend(self.step.iter().map(|step| step.line(language)));
        lines
    }
}

fn part_from(grid: &Rooms, row: usize, col: usize) -> Rooms {
    grid[row..].iter().map(|row| row[col..].to_vec()).collect()
}
