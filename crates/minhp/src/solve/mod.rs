//! The solvers, and the choice among them.

mod advise;
mod classic;
mod free;
mod pruning;
#[cfg(feature = "draw")]
mod reach;
mod right_down;
mod wanted;

use std::sync::Arc;

pub use classic::Feed;
#[cfg(feature = "read")]
pub(crate) use classic::with_widest_vectors;
#[cfg(feature = "draw")]
pub(crate) use free::{Coverage, UNREACHED};
#[cfg(feature = "unstable-prunings")]
pub use pruning::Pruning;
#[cfg(feature = "draw")]
pub(crate) use reach::only_locks_bar_the_way;

use crate::grid::with_stored_rows;
use crate::level::Setup;
use crate::limits::MAX_LEVEL_ROOMS;
use crate::rows::Nested;
use crate::solution::Verdict;
use crate::{Error, Grid, Level, Room, Route, Solution, Stack};
use classic::Engine;
use free::{Budget, Interrupt};
use wanted::Wanted;

const DEFAULT_BUDGET: u64 = 800_000_000;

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

/// What to work out, and with how many threads. One solver serves any number of levels.
///
/// ```
/// use minhp::{Grid, Solver};
///
/// let solver = Solver::new().route(true).table(true).threads(1);
/// let solution = solver.solve(&Grid::from_rows(&[[0, -1, 2], [0, 0, 0]])?.into())?;
/// assert_eq!(solution.min_health(), Some(1));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    engine: Engine,
    wanted: Wanted<'static>,
    budget: Option<u64>,
    interrupt: Option<Interrupt>,
}

impl Solver {
    /// A solver for the answer alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to find the [`Route`]. On a classic grid this takes one bit a room.
    pub fn route(mut self, wanted: bool) -> Self {
        self.wanted.route = wanted;
        self
    }

    /// Whether to keep the need [`Table`](crate::Table). This takes 8 bytes a room.
    pub fn table(mut self, wanted: bool) -> Self {
        self.wanted.table = wanted;
        self
    }

    /// Also asks whether this starting health, from 1 to the cap, survives. A search settles this
    /// first.
    pub fn health(mut self, health: impl Into<Option<i64>>) -> Self {
        self.wanted.health = health.into();
        self
    }

    /// Whether to find the [best finish](Solution::best_finish) from the [health](Self::health)
    /// asked about. The route is then one that ends with it.
    ///
    /// ```
    /// use minhp::{Grid, Solver};
    ///
    /// let level = Grid::from_rows(&[[0, -5], [-1, 9], [-1, 0]])?.into();
    /// let solution = Solver::new().health(3).finish(true).solve(&level)?;
    /// assert_eq!(solution.best_finish(), Some(11));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn finish(mut self, wanted: bool) -> Self {
        self.wanted.finish = wanted;
        self
    }

    /// Turns these prunings off, and runs only the search strategy with this index, modulo their
    /// number. The answers stay the same, which is what the tests check.
    #[cfg(feature = "unstable-prunings")]
    pub fn restricted(mut self, without: &[Pruning], strategy: Option<usize>) -> Self {
        let switches = &mut self.wanted.switches;
        without
            .iter()
            .for_each(|&pruning| switches.turn_off(pruning));
        switches.only = strategy;
        self
    }

    /// The most threads to use; 0, the default, is one for each core. There are never more than
    /// cores, and small grids use only the caller's. Results do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.engine.threads = threads;
        self
    }

    /// The work that a search may do before it gives up as [undecided](crate::Status::Undecided).
    ///
    /// Only levels with locks, with large objects, or with free movement among used-up rooms of
    /// which some heal need a search. Work is counted and not timed, so a verdict is the same on
    /// every machine. The default, 800,000,000, ends within about ten seconds and 1 GB; both grow
    /// in proportion.
    pub fn budget(mut self, work: u64) -> Self {
        self.budget = Some(work);
        self
    }

    /// Makes a solve with free movement call `stop` every few milliseconds. Once that returns true,
    /// the solution has what was known by then: it may be undecided, or lack its route or table.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let deadline = Instant::now() + Duration::from_secs(1);
    /// let solver = minhp::Solver::new().stop_when(move || Instant::now() > deadline);
    /// ```
    pub fn stop_when(mut self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.interrupt = Some(Interrupt(Arc::new(stop)));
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
        with_stored_rows!(grid, |rows| self.engine.min_health(rows))
    }

    /// The answer for each grid of a stack, under the classic rules. Threads share out the grids.
    ///
    /// # Errors
    /// [`Error::InStack`], if a value does not fit in an `i32`.
    pub fn min_health_many(&self, stack: &Stack<'_>) -> Result<Vec<i64>, Error> {
        self.engine.min_health_many(stack)
    }

    /// Works out all that was asked for. The level's rules choose the method.
    ///
    /// # Errors
    /// If a value does not fit in an `i32`; the start, an exit or the health asked about is not
    /// allowed; the rules leave the level unclear; a table is asked of a level that needs a search;
    /// a finish is asked for with no health, or with endless healing and no cap; or memory runs
    /// out.
    pub fn solve(&self, level: &Level<'_>) -> Result<Solution, Error> {
        let setup = self.checked_setup(level)?;
        self.solve_setup(level, &setup, self.wanted, &mut self.new_budget())
    }

    fn checked_setup(&self, level: &Level<'_>) -> Result<Setup, Error> {
        level.rules().check(self.wanted.health)?;
        if self.wanted.finish && self.wanted.health.is_none() {
            return Err(Error::FinishNeedsHealth);
        }
        level.check_legend()?;
        Setup::of(level)
    }

    fn solve_setup(
        &self,
        level: &Level<'_>,
        setup: &Setup,
        wanted: Wanted<'_>,
        budget: &mut Budget,
    ) -> Result<Solution, Error> {
        let mut solution = if setup.is_classic(level) {
            self.solve_classic(level, setup, wanted)?
        } else if level.rows() * level.cols() > MAX_LEVEL_ROOMS {
            return Err(Error::TooLarge);
        } else if right_down::applies(level, setup)? {
            right_down::solve(level, setup, wanted)?
        } else {
            return free::solve(level, setup, wanted, budget);
        };
        if wanted.finish {
            right_down::add_finish(&mut solution, level, setup, wanted.route)?;
        }
        Ok(solution)
    }

    fn solve_classic(
        &self,
        level: &Level<'_>,
        setup: &Setup,
        wanted: Wanted<'_>,
    ) -> Result<Solution, Error> {
        let grid = level.grid();
        let health = wanted.health;
        let mut table = None;
        if wanted.table {
            table = Some(with_stored_rows!(grid, |rows| self.engine.table(rows))?);
        }
        let (least, route) = if wanted.route {
            let (least, places) = with_stored_rows!(grid, |rows| self.engine.route(rows))?;
            let start_health = least.max(health.unwrap_or(1));
            let route = Route::replay(level, setup, places, start_health)?;
            (least, Some(route))
        } else {
            (self.min_health(grid)?, None)
        };
        Ok(Solution {
            route,
            table,
            ..Solution::new(Verdict::Solved(least), health)
        })
    }

    #[cfg(feature = "draw")]
    pub(crate) fn wants_route(&self) -> bool {
        self.wanted.route
    }

    fn new_budget(&self) -> Budget {
        Budget::new(
            self.budget.unwrap_or(DEFAULT_BUDGET),
            self.interrupt.clone(),
        )
    }

    /// Starts a classic grid that will arrive in blocks of rows.
    pub fn feed(&self) -> Feed {
        Feed::new(self.engine, self.wanted.health)
    }
}
