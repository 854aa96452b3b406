//! Why a solution that is in time on small grids is too slow on a larger one.
//!
//! Each finding rests on a pair of grids that differ in one respect, of which one is quick and the
//! other is not. Without such a pair there is no finding.

use minhp::words::Message;

use crate::probe::Probe;
use crate::reply::Reply;
use crate::rooms::{self, Rooms};

/// A square with over 10^10 routes, and a strip that has as many rooms but only 200 routes.
const SQUARE: (usize, usize) = (20, 20);
const STRIP: (usize, usize) = (2, 200);
/// A quick grid takes at most this part of the time limit.
const QUICK_DIVISOR: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slowness {
    /// The strip is quick and the square is not.
    GrowsWithRoutes,
    /// The same, but only when no room does harm.
    ForgetsHarmlessRooms,
    /// The slow grid is quick once its values are small.
    GrowsWithValues,
    /// The square is quick, and a larger grid is slow even with small values.
    CostlyRooms,
}

impl Slowness {
    pub fn find<E>(probe: &Probe<'_, E>, slow: &Rooms) -> Result<Option<Self>, E> {
        // `None` for a crash, which says nothing of speed.
        let is_quick = |grid: Rooms| {
            let Some(grid) = probe.judge.fit(grid) else {
                return Ok(None);
            };
            let reply = probe.runner.run_alone(&grid, probe.limit / QUICK_DIVISOR)?;
            Ok((!matches!(reply, Reply::Crashed(_))).then(|| !reply.is_too_slow()))
        };
        let filled = |(rows, cols), room| rooms::from_fn(rows, cols, || room);

        for (room, finding) in [(-1, Self::GrowsWithRoutes), (0, Self::ForgetsHarmlessRooms)] {
            match is_quick(filled(SQUARE, room))? {
                Some(true) => {}
                Some(false) if is_quick(filled(STRIP, room))? == Some(true) => {
                    return Ok(Some(finding));
                }
                _ => return Ok(None),
            }
        }
        let signs = |row: &Vec<i32>| row.iter().map(|room| room.signum()).collect();
        if is_quick(slow.iter().map(signs).collect())? == Some(true) {
            return Ok(Some(Self::GrowsWithValues));
        }
        let is_costly = rooms::count(slow) > SQUARE.0 * SQUARE.1
            && is_quick(filled((slow.len(), slow[0].len()), 0))? == Some(false);
        Ok(is_costly.then_some(Self::CostlyRooms))
    }

    pub fn hint(self) -> Message {
        Message::new(match self {
            Self::GrowsWithRoutes => "clues.slow.routes",
            Self::ForgetsHarmlessRooms => "clues.slow.harmless",
            Self::GrowsWithValues => "clues.slow.values",
            Self::CostlyRooms => "clues.slow.rooms",
        })
    }
}
