//! What a sweep makes of a room: the classic step, and what any other rule must say.

use std::hint::select_unpredictable;

use super::simd::Narrow;
use crate::Place;
use crate::room::Stored;

/// Where rooms can be blocked, losses are exact below this, and a greater hit may be clamped to it.
///
/// A clamped hit leaves a loss of at least this much. That is either above the limit, as the true
/// loss is, or else seen as inexact. No loss then reaches twice this, except in a wall.
pub const MAX_CHANGE: i32 = 1 << 29;
/// The change of a wall. It leaves a loss that is above any limit, and does not overflow.
pub const WALL_CHANGE: i32 = -2 * MAX_CHANGE;

/// A room's loss, from the losses of its two neighbours.
#[inline(always)]
pub fn step(below: i64, right: i64, change: impl Into<i64>) -> i64 {
    // Which neighbour is less is a coin toss. A plain `min` in a loop may be compiled to a branch.
    let loss = select_unpredictable(below < right, below, right) - change.into();
    select_unpredictable(loss < 0, 0, loss)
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
    pub fn least_room(self) -> i32 {
        self.step_cost.map_or(i32::MIN, |cost| cost - MAX_CHANGE)
    }
}

/// The rule for entering a room. Places are those among the stored rows.
pub trait Rule: Copy {
    /// Whether a room can be blocked, so that its loss is [`OUTSIDE`](super::OUTSIDE).
    const CAN_BLOCK: bool;

    /// The rule as the vector kernel takes it, tiles aside.
    fn terms(self) -> Terms;

    /// A room's loss, from those of its neighbours. `None` if its value counts and does not fit.
    fn loss(self, below: i64, right: i64, room: impl Stored, place: Place) -> Option<i64>;

    fn has_tiles(self) -> bool {
        false
    }

    /// Overwrites the change of each room that has a tile, in rows of `width` from `first` on.
    fn lay_tiles(self, _simd: impl Narrow, _first: Place, _width: usize, _changes: &mut [i32]) {}
}

/// Each room changes health by its value.
#[derive(Clone, Copy)]
pub struct Classic;

impl Rule for Classic {
    const CAN_BLOCK: bool = false;

    fn terms(self) -> Terms {
        Terms::CLASSIC
    }

    #[inline(always)]
    fn loss(self, below: i64, right: i64, room: impl Stored, _: Place) -> Option<i64> {
        room.fits().then(|| step(below, right, room.narrow()))
    }
}
