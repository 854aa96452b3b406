//! Where a given health gets to: the forward view, which pictures show as the proof of an answer.

use super::{Solver, free};
use crate::level::{Course, Level};
use crate::{Error, Moves, Place};

/// In place of a health, for a room that nobody steps into.
pub(crate) const UNREACHED: i64 = i64::MIN;

/// How far the healths that [`Solver::reach`] gives can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// Each is the most that the room can be entered with.
    Exact,
    /// Only whether they are above 0 is exact.
    Searched,
    /// More rooms may be within reach.
    OutOfBudget,
}

impl Solver {
    /// Gives `row_done` each row from the top: the most health after entering each room, which is 0
    /// or less where every attempt dies. With no `health`, rooms do no harm.
    pub(crate) fn reach(
        &self,
        level: &Level<'_>,
        course: &Course,
        health: Option<i64>,
        mut row_done: impl FnMut(usize, &[i64]),
    ) -> Result<Coverage, Error> {
        if course.moves != Moves::RightDown {
            return free::reach(level, course, health, self.new_budget(), row_done);
        }
        let (cap, cols) = (course.cap.unwrap_or(i64::MAX), level.cols());
        // The health with which each room of the row above, and then of this row, can be left.
        let (mut leaving, mut entered, mut cells) = (vec![0; cols + 1], vec![0; cols], Vec::new());
        let mut exits = course.exits.iter().peekable();
        for row in 0..level.rows() {
            level.read_row(row, &mut cells)?;
            for (col, cell) in cells.iter().enumerate() {
                let place = Place::new(row, col);
                let before = match health {
                    _ if place != course.start => leaving[col].max(leaving[col + 1]),
                    health => health.unwrap_or(1) + course.step_cost,
                };
                entered[col] = match health {
                    _ if cell.wall || before <= 0 => UNREACHED,
                    Some(_) => cap.min(before + i64::from(cell.first) - course.step_cost),
                    None => 1,
                };
                leaving[col + 1] = if exits.next_if_eq(&&place).is_some() {
                    0
                } else {
                    entered[col]
                };
            }
            row_done(row, &entered);
        }
        Ok(Coverage::Exact)
    }
}
