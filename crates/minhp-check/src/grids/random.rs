//! Seeded rooms. Users keep seeds, so what a seed gives must never change.

use std::ops::RangeInclusive;

/// The values that a room may have.
pub type ValueRange = RangeInclusive<i32>;

/// The values of the original problem.
pub const CLASSIC_RANGE: ValueRange = -1000..=1000;

/// SplitMix64, written out so that no dependency can change it.
pub struct Random(u64);

impl Random {
    /// The same seed always gives the same rooms.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Every value is as likely.
    pub fn uniform(&mut self, range: &ValueRange) -> i32 {
        let count = u128::from(range.end().abs_diff(*range.start())) + 1;
        let offset = (u128::from(self.next()) * count) >> 64;
        range.start().wrapping_add_unsigned(offset as u32)
    }

    /// Healing is at most a fifth of the worst harm. With much more, the best route gains health,
    /// and only the top-left corner matters.
    pub fn harsh(&mut self, range: &ValueRange) -> i32 {
        let low = *range.start();
        let mut high = *range.end();
        if low < 0 {
            high = high.min(-(low / 5));
        }
        self.uniform(&(low..=high))
    }

    /// The lowest value three times in four, else the highest.
    pub fn extreme(&mut self, range: &ValueRange) -> i32 {
        if self.next() >> 62 == 0 {
            *range.end()
        } else {
            *range.start()
        }
    }
}
