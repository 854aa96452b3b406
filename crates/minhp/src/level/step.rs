//! The rule for entering a room, forward and backward.
//!
//! Entering is one change, `health = min(cap, health + value - step_cost)`, and 0 or less is death.
//! The classic kernel is this rule with no cap and no step cost; every other solver calls it.

use crate::MAX_HEALTH;

/// How the knight comes to be in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// He starts there, which is not a move and has no step cost.
    Start,
    /// He moves in from the next room.
    Move,
    /// A jump puts him there, at no cost.
    Landing,
}

/// What a level's cap and step cost make of a room's value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepRule {
    cap: i64,
    step_cost: i64,
}

impl StepRule {
    pub fn new(cap: Option<i64>, step_cost: i64) -> Self {
        Self {
            cap: cap.unwrap_or(i64::MAX),
            step_cost,
        }
    }

    /// The same rule, but with a cap in any case, so that endless healing has an end. That cap is
    /// more than any path can lose, by [`MAX_LEVEL_ROOMS`](crate::limits::MAX_LEVEL_ROOMS), so it
    /// changes no answer.
    pub fn with_finite_cap(self) -> Self {
        Self {
            cap: self.cap.min(MAX_HEALTH),
            ..self
        }
    }

    #[inline]
    pub fn cap(self) -> i64 {
        self.cap
    }

    pub fn has_step_cost(self) -> bool {
        self.step_cost > 0
    }

    /// What entering a room of this value adds to health, before the cap.
    #[inline]
    pub fn change(self, value: i32, arrival: Arrival) -> i64 {
        match arrival {
            Arrival::Start | Arrival::Landing => i64::from(value),
            Arrival::Move => i64::from(value) - self.step_cost,
        }
    }

    /// The health after a change. At 0 or less the knight is dead.
    #[inline]
    pub fn health_after(self, health: i64, change: i64) -> i64 {
        (health + change).min(self.cap)
    }

    /// The least health that survives a change and is at least `need` afterwards, the cap aside.
    #[inline]
    pub fn least_before(need: i64, change: i64) -> i64 {
        (need - change).max(1)
    }

    /// The same, or `None` if that is above the cap. `need` itself must be within the cap.
    #[inline]
    pub fn need_before(self, need: i64, change: i64) -> Option<i64> {
        debug_assert!(need <= self.cap);
        Some(Self::least_before(need, change)).filter(|&before| before <= self.cap)
    }
}
