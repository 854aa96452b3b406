//! What each judge promises about its grids.

use std::collections::HashSet;

use super::random::{CLASSIC_RANGE, Random};
use super::suite::{self, SuiteSize};
use crate::rooms::{self, Rooms};

/// The online judge whose limits the grids keep to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Judge {
    /// Sides from 1 to 200.
    #[default]
    Leetcode,
    /// Sides from 2 to 500, and 0 in the first and last rooms.
    Spoj,
}

impl Judge {
    /// The longest side of a grid.
    pub fn max_side(self) -> usize {
        match self {
            Self::Leetcode => suite::MAX_SIDE,
            Self::Spoj => 500,
        }
    }

    /// The suite within this judge's promises, and up to its limits.
    pub fn suite(self, size: SuiteSize, seed: u64) -> Vec<Rooms> {
        let mut grids = suite::build(size, seed);
        if self == Self::Spoj {
            let random = &mut Random::new(seed);
            let side = self.max_side();
            // The tall grid comes first. An array with too few rows crashes, which shows the faulty
            // line, whereas rows that are too short only overlap.
            for (rows, cols) in [(side, 2), (2, side), (side, side)] {
                grids.push(rooms::from_fn(rows, cols, || random.harsh(&CLASSIC_RANGE)));
            }
            grids.push(rooms::from_fn(side, side, || *CLASSIC_RANGE.start()));
            grids.sort_by_key(rooms::count);
        }
        self.fit_all(grids)
    }

    /// The grid as this judge could give it, unless its shape rules that out.
    pub(crate) fn fit(self, mut grid: Rooms) -> Option<Rooms> {
        if self == Self::Spoj {
            let rows = grid.len();
            let cols = grid[0].len();
            if rows.min(cols) < 2 {
                return None;
            }
            grid[0][0] = 0;
            grid[rows - 1][cols - 1] = 0;
        }
        Some(grid)
    }

    /// Whether the grid has the shape and the corners that this judge promises.
    pub fn could_give(self, grid: &Rooms) -> bool {
        self.fit(grid.clone()).as_ref() == Some(grid)
    }

    /// Each grid that can be fitted to the judge. Where several become equal, only the first is
    /// kept.
    pub fn fit_all(self, mut grids: Vec<Rooms>) -> Vec<Rooms> {
        if self != Self::Leetcode {
            let mut seen = HashSet::new();
            let fitted = grids.into_iter().filter_map(|grid| self.fit(grid));
            grids = fitted.filter(|grid| seen.insert(grid.clone())).collect();
        }
        grids
    }
}
