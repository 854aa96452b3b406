//! The rule for entering a room, forward and backward.
//!
//! Entering is one change, `health = min(cap, health + value - step_cost)`, and 0 or less is death.
//! The classic kernel is this rule with no cap and no step cost; every other solver calls it.
//! Before that the room's locks must open, and its fights are part of its value: see [`meet`].

use super::things::{Amount, ThingKind};
use crate::MAX_HEALTH;

/// Whether a knight who has `held` these items can enter a room with these unused things.
#[inline]
pub(crate) fn can_open<'a>(
    kinds: impl Iterator<Item = &'a ThingKind> + Clone,
    held: &[i64],
) -> bool {
    let takes = kinds.clone().flat_map(|kind| &kind.takes);
    let can_pay = |fee: &Amount| {
        let fees = takes.clone().filter(|other| other.item == fee.item);
        fees.map(|fee| fee.count).sum::<i64>() <= held[fee.item]
    };
    let mut needs = kinds.flat_map(|kind| &kind.needs);
    needs.all(|need| need.count <= held[need.item]) && takes.clone().all(can_pay)
}

/// Uses a room's unused things, and returns the damage of its fights; `None` if it is locked. Items
/// are given and taken last, so all its fights see the same stats.
#[inline]
pub(crate) fn meet<'a>(
    kinds: impl Iterator<Item = &'a ThingKind> + Clone,
    held: &mut [i64],
) -> Option<i64> {
    if !can_open(kinds.clone(), held) {
        return None;
    }
    let damage = kinds.clone().map(|kind| kind.damage(held)).sum();
    kinds.for_each(|kind| kind.trade(held));
    Some(damage)
}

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

/// A level's cap and step cost, and how they apply to a room's value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepRule {
    cap: i64,
    step_cost: i64,
}

impl StepRule {
    /// For changes of health that already include the step cost.
    pub const UNCAPPED: Self = Self {
        cap: i64::MAX,
        step_cost: 0,
    };

    pub fn new(cap: Option<i64>, step_cost: i64) -> Self {
        Self {
            cap: cap.unwrap_or(i64::MAX),
            step_cost,
        }
    }

    /// A copy that always has a cap, so that endless healing is bounded. That cap is more than any
    /// path can lose, given [`MAX_LEVEL_ROOMS`](crate::limits::MAX_LEVEL_ROOMS), so it changes no
    /// answer.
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

    /// The least health that survives a change and is at least `need` afterwards, ignoring the cap.
    #[inline]
    pub fn least_before(need: i64, change: i64) -> i64 {
        (need - change).max(1)
    }

    /// As [`least_before`](Self::least_before), but `None` if that is above the cap. `need` itself
    /// must be within the cap.
    #[inline]
    pub fn need_before(self, need: i64, change: i64) -> Option<i64> {
        debug_assert!(need <= self.cap);
        Some(Self::least_before(need, change)).filter(|&before| before <= self.cap)
    }
}
