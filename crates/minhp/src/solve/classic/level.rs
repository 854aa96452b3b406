//! Sweeps a level that has any start and any exits, under its own rule.
//!
//! Neither is the kernel's concern. The sweep pauses at each row that holds one. An exit is then a
//! room with a loss of 0 below it, and the start reads the losses of its two neighbours.

use super::level_rule::LevelRule;
use super::record::{Record, Turns};
use super::simd::Backend;
use super::vector::Kernel;
use super::{Area, OUTSIDE, Unfit};
use crate::grid::with_stored_rows;
use crate::level::{Level, Setup};
use crate::rows::Rows;
use crate::{Error, Place, memory};

/// The most rows swept in one go, which bounds the memory for their edge.
const MAX_ROWS: usize = 128;

/// What a sweep keeps, beside the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    Route,
    Needs,
}

/// What a sweep finds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Swept {
    /// The health needed in the start room, once that has acted; `None` if none is enough.
    pub need_after_start: Option<i64>,
    /// The best route, if it was kept and there is one.
    pub route: Vec<Place>,
    /// The need to move into each room, if that was kept. It is above
    /// [`MAX_HEALTH`](crate::MAX_HEALTH) where none is enough.
    pub needs: Vec<i64>,
}

/// Sweeps a level whose moves go right and down.
pub fn sweep_level(level: &Level<'_>, setup: &Setup, keep: Keep) -> Result<Swept, Error> {
    sweep_on(Backend::fastest(), level, setup, keep)
}

pub(super) fn sweep_on(
    backend: Backend,
    level: &Level<'_>,
    setup: &Setup,
    keep: Keep,
) -> Result<Swept, Error> {
    let rule = LevelRule::new(level, setup)?;
    let mut swept = Swept::default();
    with_stored_rows!(level.grid(), |rooms| {
        let mut turns = None;
        let mut record = match keep {
            Keep::Nothing => Record::Nothing,
            Keep::Route => Record::Turns(turns.insert(Turns::new(rooms, 0..rooms.cols())?)),
            Keep::Needs => {
                swept.needs = memory::filled(level.rows() * level.cols(), 0)?;
                Record::needs_by_band(&mut swept.needs, rooms, rooms.cols())?.remove(0)
            }
        };
        let mut kernel = Kernel::new(backend);
        let loss = loss_after_start(level, setup, &mut |area| {
            kernel.sweep(rooms, &rule, area, &mut record)
        })?;
        if loss == OUTSIDE {
            return Ok(swept);
        }
        swept.need_after_start = Some(loss + 1);
        if let Some(turns) = turns {
            let last = Place::new(level.rows() - 1, level.cols() - 1);
            swept.route = Turns::follow(&[turns], setup.start, last, |at| setup.is_exit(at))?;
        }
    });
    Ok(swept)
}

/// Hands all the stored rows to `sweep`, from the bottom up.
fn loss_after_start(
    level: &Level<'_>,
    setup: &Setup,
    sweep: &mut dyn FnMut(Area<'_>) -> Result<(), Unfit>,
) -> Result<i64, Error> {
    let order = level.grid().order();
    let size = order.orient(Place::new(level.rows(), level.cols()));
    let start = order.orient(setup.start);
    let mut exits = memory::collect(setup.exits.iter().map(|&exit| order.orient(exit)))?;
    exits.sort_unstable();

    // One more column, for the outside to the right of the start.
    let mut losses = memory::filled(size.col + 1, OUTSIDE)?;
    let mut edge = [OUTSIDE; MAX_ROWS];
    let mut after_start = OUTSIDE;
    let mut end = size.row;
    while end > 0 {
        let bottom = end - 1;
        while let Some(exit) = exits.pop_if(|exit| exit.row == bottom) {
            losses[exit.col] = 0;
        }
        // Rows go together up to the next exit. The start's row goes alone.
        let under_exit = exits.last().map_or(0, |exit| exit.row + 1);
        let under_start = if start.row < end {
            bottom.min(start.row + 1)
        } else {
            0
        };
        let rows = end
            .saturating_sub(MAX_ROWS)
            .max(under_exit)
            .max(under_start)..end;
        end = rows.start;

        let below_start = losses[start.col];
        let right = &mut edge[..rows.len()];
        right.fill(OUTSIDE);
        let area = Area {
            rows,
            cols: 0..size.col,
            below: &mut losses[..size.col],
            right,
        };
        // The sweep runs upward, but the error to report is the first from the top.
        sweep(area).map_err(|Unfit| level.check_numbers().err().unwrap_or(Error::TooLarge))?;
        if bottom == start.row {
            after_start = below_start.min(losses[start.col + 1]);
        }
    }
    Ok(after_start)
}
