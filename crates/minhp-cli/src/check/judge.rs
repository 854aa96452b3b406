//! What each judge promises about its grids.

use crate::rooms::Rooms;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// Any grid within the problem's limits
    #[default]
    Leetcode,
    /// Sides of 2 or more, and 0 in the first and last rooms
    Spoj,
}

impl Judge {
    /// The grid as this judge could give it, unless its shape rules that out.
    pub fn fit(self, mut grid: Rooms) -> Option<Rooms> {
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

    pub fn could_give(self, grid: &Rooms) -> bool {
        self.fit(grid.clone()).as_ref() == Some(grid)
    }

    /// Each grid that can be fitted. Of those that fitting makes alike, only the first is kept.
    pub fn fit_all(self, mut grids: Vec<Rooms>) -> Vec<Rooms> {
        if self != Self::Leetcode {
            let mut seen = std::collections::HashSet::new();
            let fitted = grids.into_iter().filter_map(|grid| self.fit(grid));
            grids = fitted.filter(|grid| seen.insert(grid.clone())).collect();
        }
        grids
    }
}
