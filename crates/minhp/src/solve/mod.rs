//! The solvers, and the choice among them.

mod classic;

pub use classic::Feed;

use crate::grid::with_rows;
use crate::rows::Nested;
use crate::{Error, Grid, MAX_HEALTH, Room, Route, Solution};
use classic::Engine;

/// The least starting health for nested rows, under the classic rules.
///
/// Takes O(rows × columns) time and O(columns) memory. The rows are not copied.
///
/// # Errors
/// If the grid is empty, its rows differ in length, or a value does not fit in an `i32`.
///
/// ```
/// assert_eq!(minhp::min_health(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?, 7);
/// assert_eq!(minhp::min_health(&vec![vec![-1000; 200]; 200])?, 399_001);
/// # Ok::<(), minhp::Error>(())
/// ```
pub fn min_health<T: Room>(rows: &[impl AsRef<[T]> + Sync]) -> Result<i64, Error> {
    Engine::default().min_health(&Nested::new(rows)?)
}

/// What to work out, and with how many threads. One solver serves any number of grids.
///
/// ```
/// use minhp::{Grid, Solver};
///
/// let solver = Solver::new().route(true).table(true).threads(1);
/// let solution = solver.solve(&Grid::from_rows(&[[0, -1, 2], [0, 0, 0]])?)?;
/// assert_eq!(solution.min_health(), Some(1));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    engine: Engine,
    route: bool,
    table: bool,
    health: Option<i64>,
}

impl Solver {
    /// A solver for the answer alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to find the [`Route`]. On a classic grid this takes one bit a room.
    pub fn route(mut self, wanted: bool) -> Self {
        self.route = wanted;
        self
    }

    /// Whether to keep the need [`Table`](crate::Table). This takes 8 bytes a room.
    pub fn table(mut self, wanted: bool) -> Self {
        self.table = wanted;
        self
    }

    /// Also asks whether this starting health, from 1 to [`MAX_HEALTH`], survives.
    pub fn health(mut self, health: impl Into<Option<i64>>) -> Self {
        self.health = health.into();
        self
    }

    /// The most threads to use; 0, the default, is one for each core. Small grids use only the
    /// caller's. Results do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.engine.threads = threads;
        self
    }

    /// The answer alone, under the classic rules, in O(columns) memory.
    ///
    /// # Errors
    /// If a value does not fit in an `i32`.
    ///
    /// ```
    /// let grid = minhp::Grid::view(1, 3, &[-1000, -1000, 0])?;
    /// assert_eq!(minhp::Solver::new().min_health(&grid)?, 2001);
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn min_health(&self, grid: &Grid<'_>) -> Result<i64, Error> {
        with_rows!(grid, |rows| self.engine.min_health(rows))
    }

    /// Works out all that was asked for.
    ///
    /// # Errors
    /// If a value does not fit in an `i32`, or the health asked about is out of range.
    pub fn solve(&self, grid: &Grid<'_>) -> Result<Solution, Error> {
        if let Some(health) = self.health {
            Error::check_setting("health", health, 1, MAX_HEALTH)?;
        }
        let table = self.table.then(|| with_rows!(grid, |rows| self.engine.table(rows))).transpose()?;
        let (min_health, places) = if self.route {
            let (min_health, places) = with_rows!(grid, |rows| self.engine.route(rows))?;
            (min_health, Some(places))
        } else {
            (self.min_health(grid)?, None)
        };
        let route = places.map(|places| {
            let start_health = self.health.map_or(min_health, |health| health.max(min_health));
            let mut health = start_health;
            let enter = |&place| {
                health += i64::from(grid.get(place).unwrap_or(0));
                health
            };
            Route { start_health, health_after: places.iter().map(enter).collect(), places }
        });
        Ok(Solution { min_health, health: self.health, route, table })
    }

    /// Starts a classic grid that will arrive in blocks of rows.
    pub fn feed(&self) -> Feed {
        Feed::new(self.engine, self.health)
    }
}
