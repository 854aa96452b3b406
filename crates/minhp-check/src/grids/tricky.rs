//! Grids on which the tempting methods fail.

use super::random::{Random, ValueRange};
use crate::mistakes;
use crate::rooms::{self, Rooms};

/// The longest side that is searched. A longer one is filled out with empty rooms, on which every
/// method does the same.
const MAX_SIDE: usize = 256;
/// No smaller grid is known on which all three methods fail.
const MIN_ROOMS: usize = 10;
const MAX_ROOMS_TRIED: usize = 1 << 24;
const MAX_TRIES: usize = 100_000;
/// Few grids up to this size are tricky, so they are found by changing grids that are almost
/// tricky.
const MAX_ROOMS_NUDGED: usize = 64;
/// How often one grid is nudged before a fresh one is tried.
const NUDGES: usize = 1000;

/// A grid on which the largest-sum, greedy and forward methods fail.
pub struct Tricky {
    core: Rooms,
    filler: i32,
    /// Whether all the methods fail. If not, as many do as could be found.
    pub is_complete: bool,
}

#[derive(Clone, Default)]
struct Candidate {
    core: Rooms,
    /// How many of the methods fail on it.
    failures: usize,
}

impl Tricky {
    /// Searches a bounded number of grids of this size.
    pub fn find(rows: usize, cols: usize, range: &ValueRange, random: &mut Random) -> Self {
        let height = rows.min(MAX_SIDE);
        let width = cols.min(MAX_SIDE);
        let filler = 0.clamp(*range.start(), *range.end());
        let mut best = Candidate::default();
        let mut current = Candidate::default();
        for attempt in 0..tries(height, width) {
            let is_fresh = height * width > MAX_ROOMS_NUDGED || attempt % NUDGES == 0;
            let mut core = if is_fresh {
                fresh(height, width, range, random)
            } else {
                nudged(&current.core, range, random)
            };
            // Where the grid is larger than the searched core, the core's edge gets the value of
            // the padding.
            if cols > width {
                core.iter_mut().for_each(|row| row[width - 1] = filler);
            }
            if rows > height {
                core[height - 1].fill(filler);
            }
            let failures = mistakes::methods_that_fail(&core);
            let candidate = Candidate { core, failures };
            if attempt == 0 || failures > best.failures {
                best = candidate.clone();
            }
            if failures == mistakes::METHODS {
                break;
            }
            if is_fresh || failures >= current.failures {
                current = candidate;
            }
        }
        Self {
            core: best.core,
            filler,
            is_complete: best.failures == mistakes::METHODS,
        }
    }

    /// The value at a place.
    pub fn room(&self, row: usize, col: usize) -> i32 {
        self.core
            .get(row)
            .and_then(|rooms| rooms.get(col))
            .copied()
            .unwrap_or(self.filler)
    }

    pub(super) fn into_rooms(self) -> Rooms {
        self.core
    }
}

fn tries(rows: usize, cols: usize) -> usize {
    let has_one_route = rows == 1 || cols == 1;
    match rows * cols {
        _ if has_one_route => 1,
        ..MIN_ROOMS => NUDGES,
        rooms => MAX_TRIES.min(MAX_ROOMS_TRIED / rooms),
    }
}

/// From a random part of the range: the methods differ most where the best route neither gains nor
/// loses.
fn fresh(rows: usize, cols: usize, range: &ValueRange, random: &mut Random) -> Rooms {
    let low = *range.start();
    let high = *range.end();
    let has_harm_and_healing = low < 0 && high > 0;
    let part = if has_harm_and_healing && rows * cols > MAX_ROOMS_NUDGED {
        let scale = low
            .unsigned_abs()
            .min(high.unsigned_abs().saturating_mul(3))
            .min(i32::MAX as u32) as i32;
        -scale..=random.uniform(&(1..=high.min(scale)))
    } else {
        range.clone()
    };
    rooms::from_fn(rows, cols, || random.uniform(&part))
}

fn nudged(grid: &Rooms, range: &ValueRange, random: &mut Random) -> Rooms {
    let mut grid = grid.clone();
    for _ in 0..2 {
        let [row, col] =
            [grid.len(), grid[0].len()].map(|side| random.uniform(&(0..=side as i32 - 1)) as usize);
        grid[row][col] = random.uniform(range);
    }
    grid
}
