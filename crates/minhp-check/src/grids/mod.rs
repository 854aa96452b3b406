//! Seeded grids, and suites of them.

mod judge;
mod random;
pub(crate) mod suite;
mod tricky;

pub use judge::Judge;
pub use random::{CLASSIC_RANGE, Random, ValueRange};
pub use suite::SuiteSize;
pub use tricky::Tricky;
