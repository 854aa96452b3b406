//! The classic rules: right or down, from corner to corner.
//!
//! Every file here works in *loss*, which is `need - 1`, and sweeps from the exit backward:
//!
//! ```text
//! loss[i][j] = max(0, min(loss[i + 1][j], loss[i][j + 1]) - room[i][j])
//! ```
//!
//! [`bands`] splits the columns among threads. Each band goes up in strips of rows, by the
//! [`vector`] kernel where that is exact and by its [`scalar`] twin elsewhere. A [`stack`] of small
//! grids goes through the lanes side by side, and [`level`] sweeps a level under its own [`level_rule`].
//!
//! The recurrence is the same with rows and columns swapped, so a column-major grid is swept as it
//! is stored. Only the [`record`] of its route and its table is turned back.

mod bands;
mod feed;
mod level;
mod level_rule;
mod record;
mod rule;
mod scalar;
mod simd;
mod stack;
#[cfg(test)]
mod tests;
mod thin;
mod threads;
mod vector;

use std::ops::Range;

pub use feed::Feed;
pub(super) use level::{Keep, Swept, sweep_level};
#[cfg(feature = "read")]
pub use simd::widest::with_widest_vectors;

use crate::rows::Rows;
use crate::{Error, Place, Table, memory};
use record::{Record, Turns};
use simd::Backend;

/// The loss of a neighbour outside the grid, and of a room that no health gets through. It is above
/// every real loss, and stays so when a 32-bit lane keeps only its low half.
const OUTSIDE: i64 = (1 << 62) | i32::MAX as i64;

/// A room did not fit in 32 bits. Sweeps run backward, so which one is first is found afterwards.
struct Unfit;

/// A rectangle to sweep, with the losses along two of its sides.
struct Area<'a> {
    rows: Range<usize>,
    cols: Range<usize>,
    /// The row under the area; afterwards, the area's top row.
    below: &'a mut [i64],
    /// The column right of the area; afterwards, the area's left column.
    right: &'a mut [i64],
}

impl Area<'_> {
    /// Splits off the bottom `count` rows, which must be swept before the rest.
    fn take_bottom(&mut self, count: usize) -> Area<'_> {
        self.rows.end -= count;
        let (rest, right) = std::mem::take(&mut self.right).split_at_mut(self.rows.len());
        self.right = rest;
        Area {
            rows: self.rows.end..self.rows.end + count,
            cols: self.cols.clone(),
            below: self.below,
            right,
        }
    }

    /// The leftmost `count` columns, which must be swept after the rest.
    fn left_part(&mut self, count: usize) -> Area<'_> {
        Area {
            rows: self.rows.clone(),
            cols: self.cols.start..self.cols.start + count,
            below: &mut self.below[..count],
            right: self.right,
        }
    }

    /// The rightmost `count` columns.
    fn right_part(&mut self, count: usize) -> Area<'_> {
        let skipped = self.cols.len() - count;
        Area {
            rows: self.rows.clone(),
            cols: self.cols.start + skipped..self.cols.end,
            below: &mut self.below[skipped..],
            right: self.right,
        }
    }
}

/// How classic grids are swept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Engine {
    /// The most threads to use; 0 is one for each core.
    pub threads: usize,
}

impl Engine {
    #[inline]
    pub fn min_health(self, rooms: &impl Rows) -> Result<i64, Error> {
        match thin::loss(rooms) {
            Some(loss) => Ok(located(rooms, loss)? + 1),
            None => self.plan(rooms).min_health(rooms),
        }
    }

    pub fn route(self, rooms: &impl Rows) -> Result<(i64, Vec<Place>), Error> {
        self.plan(rooms).route(rooms)
    }

    pub fn table(self, rooms: &impl Rows) -> Result<Table, Error> {
        self.plan(rooms).table(rooms)
    }

    fn plan(self, rooms: &impl Rows) -> Plan {
        let count = threads::count(bands::worthwhile(rooms.rows(), rooms.cols()), self.threads);
        Plan {
            backend: Backend::fastest(),
            band_width: rooms.cols().div_ceil(count),
        }
    }
}

/// The choices made for one grid.
#[derive(Clone, Copy, Debug)]
struct Plan {
    backend: Backend,
    /// The columns that each thread takes; the last may get fewer.
    band_width: usize,
}

impl Plan {
    fn min_health(self, rooms: &impl Rows) -> Result<i64, Error> {
        let mut below = past_the_exit(rooms.cols())?;
        self.advance(rooms, &mut below)?;
        Ok(below[0] + 1)
    }

    /// Moves `below` from the row under `rooms` to their top row.
    fn advance(self, rooms: &impl Rows, below: &mut [i64]) -> Result<(), Error> {
        let records = below
            .chunks(self.band_width)
            .map(|_| Record::Nothing)
            .collect();
        located(rooms, bands::sweep(self, rooms, below, records))
    }

    fn route(self, rooms: &impl Rows) -> Result<(i64, Vec<Place>), Error> {
        let cols = rooms.cols();
        let mut below = past_the_exit(cols)?;
        let mut turns: Vec<Turns> = (0..cols)
            .step_by(self.band_width)
            .map(|first| Turns::new(rooms, first..cols.min(first + self.band_width)))
            .collect::<Result<_, _>>()?;
        let records = turns.iter_mut().map(Record::Turns).collect();
        located(rooms, bands::sweep(self, rooms, &mut below, records))?;
        let exit = rooms.order().orient(rooms.last());
        let places = Turns::follow(&turns, Place::default(), exit, |place| place == exit)?;
        Ok((below[0] + 1, places))
    }

    fn table(self, rooms: &impl Rows) -> Result<Table, Error> {
        let mut below = past_the_exit(rooms.cols())?;
        let mut needs = memory::filled(rooms.rows() * rooms.cols(), 0)?;
        let records = Record::needs_by_band(&mut needs, rooms, self.band_width)?;
        located(rooms, bands::sweep(self, rooms, &mut below, records))?;
        let cols = rooms.order().orient(rooms.last()).col + 1;
        Ok(Table { cols, needs })
    }
}

/// The losses of the row under the grid: only the place under the exit counts.
fn past_the_exit(cols: usize) -> Result<Vec<i64>, Error> {
    let mut below = memory::filled(cols, OUTSIDE)?;
    below[cols - 1] = 0;
    Ok(below)
}

/// Turns [`Unfit`] into an error that names the room.
#[inline]
fn located<T>(rooms: &impl Rows, swept: Result<T, Unfit>) -> Result<T, Error> {
    swept.map_err(|Unfit| rooms.check_range().err().unwrap_or(Error::TooLarge))
}
