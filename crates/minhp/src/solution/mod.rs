//! What solving gives back.

mod event;
mod route;
mod table;

use std::fmt;

use crate::words::Message;
pub use event::{Event, EventKind};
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
    /// No exit can be reached, whatever the health: walls are in the way, or locks that cannot be
    /// opened.
    WalledOff,
    /// An exit can be reached, but no health up to the cap survives.
    CapTooLow,
    /// The search used up its [budget](crate::Solver::budget). See [`Solution::bounds`].
    Undecided,
}

/// A [`Status`] with its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved(i64),
    WalledOff,
    CapTooLow,
    Undecided { low: i64, high: Option<i64> },
}

impl Verdict {
    /// What is known before any work.
    pub const UNKNOWN: Self = Self::Undecided { low: 1, high: None };

    pub fn status(self) -> Status {
        match self {
            Self::Solved(_) => Status::Solved,
            Self::WalledOff => Status::WalledOff,
            Self::CapTooLow => Status::CapTooLow,
            Self::Undecided { .. } => Status::Undecided,
        }
    }

    pub fn min_health(self) -> Option<i64> {
        match self {
            Self::Solved(least) => Some(least),
            _ => None,
        }
    }

    /// The health that a route starts with: the one `asked` about if it is known to survive, else
    /// the least that is.
    pub fn start_health(self, asked: Option<i64>) -> Option<i64> {
        match self {
            Self::Solved(known)
            | Self::Undecided {
                high: Some(known), ..
            } => Some(known.max(asked.unwrap_or(1))),
            _ => None,
        }
    }
}

/// What is known of the best finish from the health that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    /// `None` if it dies.
    Best(Option<i64>),
    /// The best that is known, and the most that there can be.
    Between(Option<i64>, i64),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::WalledOff => "walled-off",
            Self::CapTooLow => "cap-too-low",
            Self::Undecided => "undecided",
        })
    }
}

/// The answer, and whatever else the [`Solver`](crate::Solver) was asked for.
///
/// ```
/// use minhp::{Grid, Solver, Status};
///
/// let grid = Grid::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
/// let solution = Solver::new().health(10).solve(&grid.into())?;
/// assert_eq!(solution.status(), Status::Solved);
/// assert_eq!(solution.min_health(), Some(7));
/// assert_eq!((solution.survives(), solution.margin()), (Some(true), Some(3)));
/// assert!(solution.route().is_none() && solution.table().is_none());
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) verdict: Verdict,
    pub(crate) health: Option<i64>,
    pub(crate) finish: Option<Finish>,
    pub(crate) route: Option<Route>,
    pub(crate) table: Option<Table>,
}

impl Solution {
    /// A solution with only a verdict.
    pub(crate) fn new(verdict: Verdict, health: Option<i64>) -> Self {
        Self {
            verdict,
            health,
            finish: None,
            route: None,
            table: None,
        }
    }

    /// How solving ended.
    pub fn status(&self) -> Status {
        self.verdict.status()
    }

    /// The least starting health that survives, if the status is [`Status::Solved`].
    pub fn min_health(&self) -> Option<i64> {
        self.verdict.min_health()
    }

    /// What is proven, if the status is [`Status::Undecided`]: less than the first health dies, and
    /// the second, if there is one, survives.
    pub fn bounds(&self) -> Option<(i64, Option<i64>)> {
        if let Verdict::Undecided { low, high } = self.verdict {
            Some((low, high))
        } else {
            None
        }
    }

    /// Whether the [health asked about](crate::Solver::health) survives; `None` if there was none,
    /// or if it lies between the [`bounds`](Self::bounds).
    pub fn survives(&self) -> Option<bool> {
        let health = self.health?;
        match self.verdict {
            Verdict::Undecided { low, high }
                if health >= low && high.is_none_or(|high| health < high) =>
            {
                None
            }
            verdict => Some(
                verdict
                    .start_health(None)
                    .is_some_and(|enough| health >= enough),
            ),
        }
    }

    /// The health asked about, less the least health, if both are known.
    pub fn margin(&self) -> Option<i64> {
        Some(self.health? - self.min_health()?)
    }

    /// The most health with which a walk can end, starting from the health asked about, if that was
    /// [asked for](crate::Solver::finish). `None` if every walk dies, or if the search gave up.
    pub fn best_finish(&self) -> Option<i64> {
        match self.finish? {
            Finish::Best(best) => best,
            Finish::Between(..) => None,
        }
    }

    /// What is proven of the [best finish](Self::best_finish), if the search gave up on it: a route
    /// ends with the first health, if there is one, and none ends with more than the second.
    pub fn finish_bounds(&self) -> Option<(Option<i64>, i64)> {
        match self.finish? {
            Finish::Best(_) => None,
            Finish::Between(known, most) => Some((known, most)),
        }
    }

    /// The route, if it was [asked for](crate::Solver::route) and one is known.
    ///
    /// A route that steps to and fro to heal is left out if it would list more than a million
    /// rooms, and more than the level has.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The need table, if it was [asked for](crate::Solver::table).
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// In a level that is undecided, a line on whether the health asked about survives, if that is
    /// known.
    pub(crate) fn despite_the_budget(&self) -> Option<Message> {
        self.bounds()?;
        let key = if self.survives()? {
            "pictures.known-to-survive"
        } else {
            "pictures.known-to-die"
        };
        Some(Message::new(key).with("health", self.health?))
    }
}
