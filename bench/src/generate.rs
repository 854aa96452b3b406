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

/// Rooms that take 0 to 9.
pub fn damage(count: usize) -> Vec<i32> {
    let mut rng = seeded();
    (0..count).map(|_| rng.i32(-9..=0)).collect()
}

/// The same, but one room in a hundred heals by 1 to 9.
pub fn damage_and_healing(count: usize) -> Vec<i32> {
    let mut rng = seeded();
    let room = |_| {
        let heals = rng.u8(..100) == 0;
        rng.i32(if heals { 1..=9 } else { -9..=0 })
    };
    (0..count).map(room).collect()
}

/// Floor, with `things` scattered over all but the first room and the last, which holds `last`.
pub fn floor(count: usize, things: &[i32], last: i32) -> Vec<i32> {
    let mut rooms = vec![0; count];
    rooms[1..=things.len()].copy_from_slice(things);
    seeded().shuffle(&mut rooms[1..count - 1]);
    rooms[count - 1] = last;
    rooms
}
