//! Seeded grids, and suites of them.

mod judge;
mod random;
pub mod suite;
mod tricky;

pub use judge::Judge;
pub use random::{CLASSIC_RANGE, Random, Range};
pub use tricky::Tricky;
