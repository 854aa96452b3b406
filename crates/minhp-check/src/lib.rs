//! Finds the bug in a solution to the classic problem, from its answers alone.
//!
//! A [`Checker`] runs a suite of [grids], shrinks the first one that fails, and names the mistake
//! if it is a known one. The crate has no processes, files or clock of its own, so it also runs in
//! a browser: the solution is behind a [`Runner`], and the checker is given its clock.
//!
//! ```
//! use std::convert::Infallible;
//! use std::time::Duration;
//!
//! use minhp_check::rooms::{self, Rooms};
//! use minhp_check::{Checker, Reply, Runner};
//!
//! struct OneTooMany;
//!
//! impl Runner for OneTooMany {
//!     type Error = Infallible;
//!
//!     fn run(
//!         &self,
//!         grids: &[&Rooms],
//!         _limit: Duration,
//!         take: &mut dyn FnMut(usize, Reply) -> bool,
//!     ) -> Result<(), Infallible> {
//!         for (index, grid) in grids.iter().enumerate() {
//!             if !take(index, Reply::Number(rooms::answer(grid) + 1)) {
//!                 break;
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let checker = Checker::new(|| Duration::ZERO);
//! let found = checker.check(&OneTooMany, || {})?.unwrap();
//! assert_eq!(found.grid, [[0]]);
//! assert_eq!(found.mistakes, ["one-too-many"]);
//! # Ok::<(), Infallible>(())
//! ```

mod checker;
mod clues;
mod counterexample;
mod diagnosis;
pub mod grids;
mod mistakes;
mod probe;
mod reply;
pub mod rooms;
mod runner;
mod shrink;
mod slowness;

pub use checker::Checker;
pub use clues::AnswerTable;
pub use counterexample::{Counterexample, quoted};
pub use reply::{Crash, Reply};
pub use runner::Runner;
