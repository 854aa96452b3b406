//! The recurrence in lanes. Every vector path takes this one step.

use super::simd::{Lane, Simd};

/// Where rooms can be blocked, losses are exact below this, and a greater hit may be clamped to it.
///
/// A clamped hit leaves a loss of at least this much. That is either above the limit, as the true
/// loss is, or else seen as inexact. No loss then reaches twice this, except in a wall.
pub const MAX_CHANGE: i32 = 1 << 29;
/// The change of a wall. It leaves a loss that is above any limit, and does not overflow.
pub const WALL_CHANGE: i32 = -2 * MAX_CHANGE;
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

/// What the kernel needs of a level's rules, where rooms can be blocked.
#[derive(Clone, Copy)]
pub struct Terms {
    /// A greater loss blocks its room.
    pub max_loss: i64,
    /// What is yet to be taken off each room. `None` if the rooms are [changes](Self::change)
    /// already, and may be walls.
    pub step_cost: Option<i32>,
}

impl Terms {
    pub const CLASSIC: Self = Self {
        max_loss: i64::MAX,
        step_cost: None,
    };

    /// What a plain room does to health, clamped.
    #[inline(always)]
    pub fn change(self, room: i32) -> i32 {
        room.max(self.least_room()) - self.step_cost.unwrap_or(0)
    }

    /// Taking the step cost off a room of at least this cannot overflow.
    #[inline(always)]
    fn least_room(self) -> i32 {
        self.step_cost.map_or(i32::MIN, |cost| cost - MAX_CHANGE)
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
