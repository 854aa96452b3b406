//! Which rooms a given health can reach. Pictures show this to explain an answer.

use super::free::{Coverage, UNREACHED};
use super::{Solver, free, right_down};
use crate::level::{Arrival, Level, Setup};
use crate::{Error, Place, memory};

impl Solver {
    /// Calls `row_done` with each row from the top: the most health after entering each room, which
    /// is 0 or less where every attempt dies. With no `health`, rooms do no harm.
    pub(crate) fn reach(
        &self,
        level: &Level<'_>,
        setup: &Setup,
        health: Option<i64>,
        row_done: impl FnMut(usize, &[i64]),
    ) -> Result<Coverage, Error> {
        if right_down::applies(level, setup)? {
            right_and_down(level, setup, health, row_done)
        } else {
            free::reach(level, setup, health, self.new_budget(), row_done)
        }
    }
}

fn right_and_down(
    level: &Level<'_>,
    setup: &Setup,
    health: Option<i64>,
    mut row_done: impl FnMut(usize, &[i64]),
) -> Result<Coverage, Error> {
    let rule = setup.step_rule();
    // The health with which each room of the row above, and then of this row, can be left. The
    // first entry is the outside, left of the grid.
    let mut leaving = memory::filled(level.cols() + 1, 0)?;
    let mut entered = memory::filled(level.cols(), 0)?;
    let mut impacts = Vec::new();
    let mut exits = setup.exits.iter().peekable();
    for row in 0..level.rows() {
        level.read_row(row, &mut impacts)?;
        for (col, impact) in impacts.iter().enumerate() {
            let place = Place::new(row, col);
            let (before, arrival) = if place == setup.start {
                (health.unwrap_or(1), Arrival::Start)
            } else {
                (leaving[col].max(leaving[col + 1]), Arrival::Move)
            };
            entered[col] = match health {
                _ if impact.wall || before <= 0 => UNREACHED,
                Some(_) => rule.health_after(before, rule.change(impact.first, arrival)),
                None => 1,
            };
            let is_exit = exits.next_if_eq(&&place).is_some();
            leaving[col + 1] = if is_exit { 0 } else { entered[col] };
        }
        row_done(row, &entered);
    }
    Ok(Coverage::Exact)
}

/// For a level that is walled off: whether an exit could be reached with every lock open.
pub(crate) fn only_locks_bar_the_way(level: &Level<'_>, setup: &Setup) -> Result<bool, Error> {
    Ok(!right_down::applies(level, setup)? && free::has_way_past_locks(level, setup)?)
}
