//! The recurrence in lanes. Every vector path takes this one step.

use crate::solve::classic::rule::{MAX_CHANGE, Terms, WALL_CHANGE};
use crate::solve::classic::simd::{Lane, Simd};

/// What [`OUTSIDE`](crate::solve::classic::OUTSIDE) is in a 32-bit lane.
pub const BLOCKED: i32 = i32::MAX;

/// The largest loss with which a lane is exact.
pub const fn max_exact<L: Lane>(can_block: bool) -> i64 {
    if can_block {
        MAX_CHANGE as i64 - 1
    } else {
        L::MAX
    }
}

/// Takes steps, and remembers whether they were all exact.
#[derive(Clone, Copy)]
pub struct Stepper<S: Simd, const CAN_BLOCK: bool> {
    simd: S,
    /// A greater loss blocks its room.
    limit: S::Vector,
    least_room: S::Vector,
    step_cost: S::Vector,
    /// Read as unsigned, it passes [`max_exact`] once any loss in its lane has.
    pub peak: S::Vector,
}

impl<S: Simd, const CAN_BLOCK: bool> Stepper<S, CAN_BLOCK> {
    #[inline(always)]
    pub fn new(simd: S, terms: Terms) -> Self {
        let limit = terms.max_loss.min(i64::from(-WALL_CHANGE - 1)) as i32;
        Self {
            simd,
            limit: simd.splat(limit),
            least_room: simd.splat(terms.least_room()),
            step_cost: simd.splat(terms.step_cost.unwrap_or(0)),
            peak: simd.splat(0),
        }
    }

    /// The losses of a room in each lane, from those of its neighbours.
    #[inline(always)]
    pub fn step(&mut self, below: S::Vector, right: S::Vector, room: S::Vector) -> S::Vector {
        let simd = self.simd;
        let ahead = simd.min(below, right);
        if !CAN_BLOCK {
            // The scalar step, with the floor taken before the subtraction. The true result is then
            // from 0 to 2^32 - 1 in 32-bit lanes, so its sign bit is set exactly when it does not fit.
            let loss = simd.sub(simd.max(ahead, room), room);
            self.peak = simd.or(self.peak, loss);
            return loss;
        }
        let change = simd.sub(simd.max(room, self.least_room), self.step_cost);
        // Neither `ahead` nor `ahead - change` may pass the limit. Put so, the test does not wait
        // for the subtraction, and the next room gets its neighbour's loss sooner.
        let most_ahead = simd.add(self.limit, simd.min(change, simd.splat(0)));
        let is_blocked = simd.less(most_ahead, ahead);
        let floor = simd.and(is_blocked, simd.splat(BLOCKED));
        let loss = simd.max(simd.sub(ahead, change), floor);
        // A blocked room counts as -1 here, so it never raises the peak.
        self.peak = simd.max(self.peak, simd.or(loss, is_blocked));
        loss
    }

    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        let exact = 0..=max_exact::<S::Lane>(CAN_BLOCK);
        let peaks = self.simd.store(self.peak);
        peaks.iter().all(|&peak| exact.contains(&peak.into()))
    }
}
