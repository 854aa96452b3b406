//! The states of the search, and which of them are worth keeping.
//!
//! # Dominance
//!
//! Of two states at the same stop, `a` *dominates* `b` if its extra health pays for every asset that
//! only `b` has:
//!
//! ```text
//! health(a) - health(b) >= the worth of the assets of b that a lacks
//! ```
//!
//! Let `a` follow any walk that `b` takes. The two get the same change in every room, except on the
//! first entry to a stop that is an asset of one alone. If it is `b`'s, then `a` falls back by its
//! worth, once: afterwards the stop is used for both. If it is `a`'s, then `a` gains. So `a`
//! dominates `b` after every step, never has less health, and survives if `b` does. That carries
//! over from `a` to whatever dominates `a`, so each stop need keep only its *Pareto front*: the
//! states that none dominates.
//!
//! # Under a cap
//!
//! The cap can take `a`'s extra health away before it has paid for anything, which breaks the
//! argument. There are two ways to mend it, and [`search`](super::search) tries them in turn.
//!
//! - [`Dominance::IgnoringCap`] prunes as above. The argument only needs that the cap takes nothing
//!   from the states that are kept. So if the cap never cut in during the whole search, a failure
//!   is a proof. A walk that is found is real in any case.
//! - [`Dominance::UnderCap`] counts extra health only if `a` could drink all its potions without
//!   passing the cap. Otherwise `a` must have as much health and every asset of `b`. It then gets
//!   at least `b`'s change in every room, which the cap cannot spoil.

use super::graph::Stops;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::decide::bits::{Bits, difference, empty_set, intersection, members};
use crate::solve::free::graph::Graph;

/// A state with its places in a front and in the queue, its assets aside.
const BYTES_PER_STATE: usize = 64;
/// A comparison costs one unit of work, and one more for this many words of assets.
const WORDS_COMPARED_PER_UNIT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dominance {
    IgnoringCap,
    UnderCap,
}

/// A state, its assets aside.
#[derive(Clone, Copy)]
pub struct State {
    pub stop: usize,
    pub health: i64,
    /// The most that health can still rise; far above any cap if the level has a fountain.
    pub healing: i64,
    pub parent: Option<u32>,
    /// The room into which the knight stepped to and fro on arriving.
    pub bounce: Option<u32>,
}

/// What each stop is worth as an asset. A set of assets is a set of stops.
pub struct Assets {
    /// By how much each stop's first entry is better than later ones: above 0 for a potion, and
    /// below 0 for a monster.
    bonus: Vec<i64>,
    potions: Vec<u64>,
}

impl Assets {
    pub fn new(graph: &Graph, stops: &Stops) -> Self {
        let bonus_of = |stop| graph.first(stops.room(stop)) - graph.again(stops.room(stop));
        let bonus: Vec<i64> = (0..stops.len()).map(bonus_of).collect();
        let mut potions = empty_set(stops.len());
        for stop in (0..stops.len()).filter(|&stop| bonus[stop] > 0) {
            potions.add(stop);
        }
        Self { bonus, potions }
    }

    /// The assets before the walk begins: every potion, and no monster.
    pub fn at_first(&self) -> &[u64] {
        &self.potions
    }

    #[inline]
    pub fn bonus(&self, stop: usize) -> i64 {
        self.bonus[stop]
    }

    /// Whether the stop has its later value, for whoever holds these assets.
    #[inline]
    pub fn is_used(&self, held: &[u64], stop: usize) -> bool {
        self.bonus[stop] == 0 || held.has(stop) != self.potions.has(stop)
    }

    /// Drinks the potion, or kills the monster.
    #[inline]
    pub fn mark_used(&self, held: &mut [u64], stop: usize) {
        debug_assert!(!self.is_used(held, stop));
        if self.bonus[stop] > 0 {
            held.remove(stop);
        } else {
            held.add(stop);
        }
    }

    pub fn potions_left(&self, held: &[u64]) -> impl Iterator<Item = usize> {
        members(intersection(held, &self.potions))
    }

    pub fn monsters_killed(&self, held: &[u64]) -> Vec<u64> {
        difference(held, &self.potions).collect()
    }

    /// Whether `extra` health pays for each of `wanted` that is not `held`.
    #[inline]
    fn pays_for(&self, mut extra: i64, wanted: &[u64], held: &[u64]) -> bool {
        extra >= 0
            && members(difference(wanted, held)).all(|stop| {
                extra -= self.bonus[stop].abs();
                extra >= 0
            })
    }
}

/// Every state that has been kept, with the Pareto front at each stop.
pub struct States<'a> {
    assets: &'a Assets,
    dominance: Dominance,
    cap: i64,
    states: Vec<State>,
    /// The assets of each state, one after another.
    held: Vec<u64>,
    words_per_state: usize,
    is_dominated: Vec<bool>,
    fronts: Vec<Vec<usize>>,
}

impl<'a> States<'a> {
    pub fn new(assets: &'a Assets, dominance: Dominance, cap: i64) -> Self {
        Self {
            assets,
            dominance,
            cap,
            states: Vec::new(),
            held: Vec::new(),
            words_per_state: assets.at_first().len(),
            is_dominated: Vec::new(),
            fronts: vec![Vec::new(); assets.bonus.len()],
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &State {
        &self.states[index]
    }

    #[inline]
    pub fn held_by(&self, index: usize) -> &[u64] {
        &self.held[index * self.words_per_state..][..self.words_per_state]
    }

    /// Whether a state that came later has pushed this one off the front.
    pub fn is_dominated(&self, index: usize) -> bool {
        self.is_dominated[index]
    }

    /// Keeps a state unless it is dominated, and takes those that it dominates off the front.
    /// Returns its index if it is kept.
    pub fn insert(
        &mut self,
        state: State,
        held: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        let work_per_comparison = 1 + self.words_per_state / WORDS_COMPARED_PER_UNIT;
        let dominates_it =
            |&old: &usize| self.dominates(self.get(old), self.held_by(old), &state, held);
        if let Some(position) = self.fronts[state.stop].iter().position(dominates_it) {
            // A state that dominates one is likely to dominate the next, so it moves forward.
            self.fronts[state.stop].swap(position, position / 2);
            budget.spend((position + 1) * work_per_comparison)?;
            return Ok(None);
        }

        budget.spend(2 * self.fronts[state.stop].len() * work_per_comparison)?;
        budget.keep(BYTES_PER_STATE + size_of_val(held))?;
        let mut front = std::mem::take(&mut self.fronts[state.stop]);
        front.retain(|&old| {
            let is_dominated = self.dominates(&state, held, self.get(old), self.held_by(old));
            if is_dominated {
                self.is_dominated[old] = true;
            }
            !is_dominated
        });
        let index = self.states.len();
        front.push(index);
        self.fronts[state.stop] = front;
        self.states.push(state);
        self.held.extend_from_slice(held);
        self.is_dominated.push(false);
        Ok(Some(index))
    }

    #[inline]
    fn dominates(&self, a: &State, held_by_a: &[u64], b: &State, held_by_b: &[u64]) -> bool {
        debug_assert_eq!(a.stop, b.stop);
        let mut extra = a.health - b.health;
        if self.dominance == Dominance::UnderCap && a.healing > self.cap - a.health {
            extra = extra.min(0);
        }
        self.assets.pays_for(extra, held_by_b, held_by_a)
    }
}
