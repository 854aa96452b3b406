//! The benchmark's grids, the same in every run.

use fastrand::Rng;

const SEED: u64 = 174;

pub fn seeded() -> Rng {
    Rng::with_seed(SEED)
}

/// Rooms that drift down, so that the answer depends on the whole grid.
pub fn harsh(count: usize) -> Vec<i32> {
    let mut rng = seeded();
    (0..count).map(|_| rng.i32(-1000..=200)).collect()
}
