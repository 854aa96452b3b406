//! What solving gives back.

mod route;
mod table;

use std::fmt;

pub use route::Route;
pub use table::Table;

/// How solving ended.
///
/// ```
/// assert_eq!(minhp::Status::Solved.to_string(), "solved");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The least health is known and proven.
    Solved,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
        })
    }
}

/// The answer, and whatever else the [`Solver`](crate::Solver) was asked for.
///
/// ```
/// use minhp::{Grid, Solver, Status};
///
/// let grid = Grid::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
/// let solution = Solver::new().health(10).solve(&grid)?;
/// assert_eq!(solution.status(), Status::Solved);
/// assert_eq!(solution.min_health(), Some(7));
/// assert_eq!((solution.survives(), solution.margin()), (Some(true), Some(3)));
/// assert!(solution.route().is_none() && solution.table().is_none());
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) min_health: i64,
    pub(crate) health: Option<i64>,
    pub(crate) route: Option<Route>,
    pub(crate) table: Option<Table>,
}

impl Solution {
    /// How solving ended.
    pub fn status(&self) -> Status {
        Status::Solved
    }

    /// The least starting health that survives, if the status is [`Status::Solved`].
    pub fn min_health(&self) -> Option<i64> {
        Some(self.min_health)
    }

    /// Whether the [health asked about](crate::Solver::health) survives; `None` if there was none.
    pub fn survives(&self) -> Option<bool> {
        Some(self.margin()? >= 0)
    }

    /// The health asked about, less the least health, if both are known.
    pub fn margin(&self) -> Option<i64> {
        Some(self.health? - self.min_health()?)
    }

    /// The route, if it was [asked for](crate::Solver::route).
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The need table, if it was [asked for](crate::Solver::table).
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }
}
