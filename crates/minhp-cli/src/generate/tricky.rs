//! Grids on which the tempting methods fail.

use super::random::{Random, Range};
use crate::mistakes;
use crate::rooms::{self, Rooms};

/// The longest side that is searched. A longer one is filled out with empty rooms, on which every
/// method does the same.
const MAX_SIDE: usize = 256;
const MAX_ROOMS_TRIED: usize = 1 << 24;
const MAX_TRIES: usize = 100_000;

pub struct Tricky {
    core: Rooms,
    filler: i32,
    /// Whether all the methods fail. If not, as many do as could be found.
    pub is_complete: bool,
}

impl Tricky {
    pub fn find(rows: usize, cols: usize, range: &Range, random: &mut Random) -> Self {
        let (height, width, filler) = (rows.min(MAX_SIDE), cols.min(MAX_SIDE), 0.clamp(*range.start(), *range.end()));
        // With one way through, or one choice, no method that looks at all the rooms goes wrong.
        let tries = if rows.min(cols) == 1 { 1 } else if rows + cols == 4 { 100 } else { MAX_TRIES.min(MAX_ROOMS_TRIED / (height * width)) };
        let mut best = (0, Rooms::new());
        for _ in 0..tries {
            let mut core = rooms::from_fn(height, width, || random.uniform(range));
            core.iter_mut().filter(|_| cols > width).for_each(|row| row[width - 1] = filler);
            core[height - 1].iter_mut().filter(|_| rows > height).for_each(|room| *room = filler);
            let failures = mistakes::methods_that_fail(&core);
            if failures > best.0 || best.1.is_empty() {
                best = (failures, core);
            }
            if failures == mistakes::METHODS {
                break;
            }
        }
        Self { core: best.1, filler, is_complete: best.0 == mistakes::METHODS }
    }

    pub fn room(&self, row: usize, col: usize) -> i32 {
        self.core.get(row).and_then(|rooms| rooms.get(col)).copied().unwrap_or(self.filler)
    }

    pub fn into_rooms(self) -> Rooms {
        self.core
    }
}
