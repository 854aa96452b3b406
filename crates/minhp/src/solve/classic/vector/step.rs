//! The recurrence in 32-bit lanes. Every vector path takes this one step.

use super::simd::{LANES, Simd};

/// Where rooms can be blocked, losses are exact below this, and a greater hit may be clamped to it.
///
/// A clamped hit leaves a loss of at least this much. That is either above the limit, as the true
/// loss is, or else seen as inexact. No loss then reaches twice this, except in a wall.
pub const MAX_CHANGE: i32 = 1 << 29;
/// The change of a wall. It leaves a loss that is above any limit, and does not overflow.
pub const WALL_CHANGE: i32 = -2 * MAX_CHANGE;
/// What [`OUTSIDE`](crate::solve::classic::OUTSIDE) is in a lane.
pub const BLOCKED: i32 = i32::MAX;

/// The largest loss with which a lane is exact.
pub const fn max_exact(can_block: bool) -> i32 {
    if can_block { MAX_CHANGE - 1 } else { i32::MAX }
}

/// Takes steps, and remembers whether they were all exact.
#[derive(Clone, Copy)]
pub struct Stepper<S: Simd, const CAN_BLOCK: bool> {
    simd: S,
    /// A greater loss blocks its room.
    limit: S::Vector,
    /// Read as unsigned, it passes [`max_exact`] once any loss in its lane has.
    pub peak: S::Vector,
}

impl<S: Simd, const CAN_BLOCK: bool> Stepper<S, CAN_BLOCK> {
    #[inline(always)]
    pub fn new(simd: S, max_loss: i64) -> Self {
        let limit = max_loss.min(i64::from(-WALL_CHANGE - 1)) as i32;
        Self {
            simd,
            limit: simd.load([limit; LANES]),
            peak: simd.load([0; LANES]),
        }
    }

    /// The losses of a room in each lane, from those of its neighbours.
    #[inline(always)]
    pub fn step(&mut self, below: S::Vector, right: S::Vector, change: S::Vector) -> S::Vector {
        let simd = self.simd;
        let ahead = simd.min(below, right);
        // The scalar step, with the floor taken before the subtraction. The true result is then
        // from 0 to 2^32 - 1, so its sign bit is set exactly when it does not fit.
        let loss = simd.sub(simd.max(ahead, change), change);
        if !CAN_BLOCK {
            self.peak = simd.or(self.peak, loss);
            return loss;
        }
        let is_blocked = simd.less(self.limit, simd.max(ahead, loss));
        // A blocked room counts as -1 here, so it never raises the peak.
        self.peak = simd.max(self.peak, simd.or(loss, is_blocked));
        simd.select(is_blocked, simd.load([BLOCKED; LANES]), loss)
    }

    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        let exact = 0..=max_exact(CAN_BLOCK);
        self.simd
            .store(self.peak)
            .iter()
            .all(|peak| exact.contains(peak))
    }
}
