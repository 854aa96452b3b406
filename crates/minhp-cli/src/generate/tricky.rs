//! Grids on which the tempting methods fail.

use super::random::{Random, Range};
use crate::mistakes;
use crate::rooms::{self, Rooms};

/// The longest side that is searched. A longer one is filled out with empty rooms, on which every
/// method does the same.
const MAX_SIDE: usize = 256;
/// No smaller grid is known on which all three methods fail.
const MIN_ROOMS: usize = 10;
const MAX_ROOMS_TRIED: usize = 1 << 24;
const MAX_TRIES: usize = 100_000;
const MAX_ROOMS_NUDGED: usize = 64;
const NUDGES: usize = 1000;

pub struct Tricky {
    core: Rooms,
    filler: i32,
    /// Whether all the methods fail. If not, as many do as could be found.
    pub is_complete: bool,
}

impl Tricky {
    pub fn find(rows: usize, cols: usize, range: &Range, random: &mut Random) -> Self {
        let (height, width, filler) = (
            rows.min(MAX_SIDE),
            cols.min(MAX_SIDE),
            0.clamp(*range.start(), *range.end()),
        );
        let tries = match (rows.min(cols), height * width) {
            (1, _) => 1,
            (_, ..MIN_ROOMS) => NUDGES,
            (_, rooms) => MAX_TRIES.min(MAX_ROOMS_TRIED / rooms),
        };
        let (mut best, mut current) = ((0, Rooms::new()), (0, Rooms::new()));
        for attempt in 0..tries {
            // Few small grids are tricky, and those lie near grids that almost are.
            let is_fresh = height * width > MAX_ROOMS_NUDGED || attempt % NUDGES == 0;
            let mut core = if is_fresh {
                fresh(height, width, range, random)
            } else {
                nudged(&current.1, range, random)
            };
            core.iter_mut()
                .filter(|_| cols > width)
                .for_each(|row| row[width - 1] = filler);
            core[height - 1]
                .iter_mut()
                .filter(|_| rows > height)
                .for_each(|room| *room = filler);
            let failures = mistakes::methods_that_fail(&core);
            if failures > best.0 || attempt == 0 {
                best = (failures, core.clone());
            }
            if failures == mistakes::METHODS {
                break;
            } else if is_fresh || failures >= current.0 {
                current = (failures, core);
            }
        }
        Self {
            core: best.1,
            filler,
            is_complete: best.0 == mistakes::METHODS,
        }
    }

    pub fn room(&self, row: usize, col: usize) -> i32 {
        self.core
            .get(row)
            .and_then(|rooms| rooms.get(col))
            .copied()
            .unwrap_or(self.filler)
    }

    pub fn into_rooms(self) -> Rooms {
        self.core
    }
}

/// From a random part of the range: the methods differ most where the best route neither gains nor loses.
fn fresh(rows: usize, cols: usize, range: &Range, random: &mut Random) -> Rooms {
    let (low, high) = (*range.start(), *range.end());
    let part = if low < 0 && high > 0 && rows * cols > MAX_ROOMS_NUDGED {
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

fn nudged(grid: &Rooms, range: &Range, random: &mut Random) -> Rooms {
    let mut grid = grid.clone();
    for _ in 0..2 {
        let [row, col] =
            [grid.len(), grid[0].len()].map(|side| random.uniform(&(0..=side as i32 - 1)) as usize);
        grid[row][col] = random.uniform(range);
    }
    grid
}
