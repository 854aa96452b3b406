//! The recurrence at the first room, in the solution's own numbers.

use super::part_from;
use crate::probe::Probe;
use crate::rooms::Rooms;
use minhp::words::{Language, Message};

pub struct FirstStep {
    below: Option<i64>,
    right: Option<i64>,
    room: i32,
    got: i64,
}

impl FirstStep {
    /// Asks the solution for its answers below and to the right of the first room. `None` unless
    /// the recurrence turns those into something other than `got`.
    pub fn ask<E>(probe: &Probe<'_, E>, grid: &Rooms, got: i64) -> Result<Option<Self>, E> {
        let parts = [
            (grid.len() > 1).then(|| part_from(grid, 1, 0)),
            (grid[0].len() > 1).then(|| part_from(grid, 0, 1)),
        ];
        let mut needs = [None; 2];
        for (need, part) in needs.iter_mut().zip(parts) {
            // Each in a fresh process, as the grid itself was.
            if let Some(part) = part {
                *need = probe.ask(&[part])?.and_then(|only| only[0].number());
                if need.is_none() {
                    return Ok(None);
                }
            }
        }
        let [below, right] = needs;
        let step = Self {
            below,
            right,
            room: grid[0][0],
            got,
        };
        Ok((step.gives() != got).then_some(step))
    }

    fn gives(&self) -> i64 {
        let next = self.below.into_iter().chain(self.right).min();
        next.unwrap_or(1).saturating_sub(self.room.into()).max(1)
    }

    pub fn line(&self, language: Language) -> String {
        let (key, next) = match (self.below, self.right) {
            (Some(below), Some(right)) => ("clues.step.both", format!("min({below}, {right})")),
            (Some(below), None) => ("clues.step.below", below.to_string()),
            (None, Some(right)) => ("clues.step.right", right.to_string()),
            (None, None) => ("clues.step.exit", "1".to_owned()),
        };
        let room = match self.room {
            room @ ..0 => format!("({room})"),
            room => room.to_string(),
        };
        let step = format!("max(1, {next} - {room}) = {}", self.gives());
        Message::new(key)
            .with("below", self.below.unwrap_or_default())
            .with("right", self.right.unwrap_or_default())
            .with("step", step)
            .with("got", self.got)
            .text(language)
    }
}
