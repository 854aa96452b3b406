//! The least health with which to start a grid of rooms and get through alive.
//!
//! Each room is an integer: negative hurts, positive heals. The knight starts in the top-left
//! room, moves right or down, and must reach the bottom-right room with health above 0 throughout.
//!
//! ```
//! assert_eq!(minhp::min_health(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?, 7);
//! # Ok::<(), minhp::Error>(())
//! ```
//!
//! A [`Solver`] also gives the [`Route`] and the need [`Table`] of a [`Grid`]. A [`Feed`] takes a
//! grid in blocks of rows, so that it need not fit in memory. A [`Level`] is a grid under a game's
//! [`Rules`]: walls, free movement, a health cap, rooms that are used up, keys and doors.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `read` | the module `read`: grids and levels from text, workbooks and map editors |
//! | `draw` | the module `draw`: pictures for a terminal, as SVG and as PNG |
//! | `unstable-serde` | serde for [`Level`], for the Python package's pickles; it validates nothing |
//! | `unstable-prunings` | switches that turn parts of the search off, for the tests |
//!
//! None is on by default. What an `unstable-` feature adds may change or go in any release.

mod advice;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod grid;
mod level;
mod limits;
mod memory;
mod place;
mod plain_text;
#[cfg(feature = "read")]
pub mod read;
mod room;
mod rows;
mod rules;
mod solution;
mod solve;
mod stack;
pub mod words;

pub use advice::{Advice, Kind, Removal, ShutLock, Trap};
pub use error::{Error, Expected, Quantity, Role};
pub use grid::Grid;
pub use level::{LegendUse, Level, Thing};
pub use place::Place;
pub use room::Room;
pub use rules::{Clauses, Effect, Fight, Meaning, Moves, Rules, Stats, Target, Template};
pub use solution::{Event, EventKind, Route, Solution, Status, Table};
#[cfg(feature = "unstable-prunings")]
pub use solve::Pruning;
pub use solve::{Feed, Solver, min_health};
pub use stack::Stack;

/// The largest starting health that can be asked about: 2<sup>62</sup>.
///
/// ```
/// assert_eq!(minhp::MAX_HEALTH, 1 << 62);
/// ```
pub const MAX_HEALTH: i64 = 1 << 62;
