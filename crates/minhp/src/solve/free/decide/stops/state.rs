//! The states of the search, and which of them are worth keeping.
//!
//! # Dominance
//!
//! Call a potion that is not yet drunk, or a monster that is already killed, an *asset*. It is worth
//! what it heals or hurts. Of two states at the same stop, `a` *dominates* `b` if its extra health
//! pays for every asset that only `b` has:
//!
//! ```text
//! health(a) - health(b) >= the worth of the assets of b that a lacks
//! ```
//!
//! Let `a` follow any walk that `b` takes. The two get the same change in every room, except where
//! they meet a thing that is an asset of one alone. If it is `b`'s, then `a` falls back by its
//! worth, once: afterwards the thing is used for both. If it is `a`'s, then `a` gains. So `a`
//! dominates `b` after every step, never has less health, and survives if `b` does. That carries
//! over from `a` to whatever dominates `a`, so each stop need keep only its *Pareto front*: the
//! states that none dominates.
//!
//! # With items
//!
//! To follow `b`, `a` must also get through every lock. So it must have taken every gift that `b`
//! has, and paid for no lock that `b` has not. It then holds as much as `b` of every item, and on top
//! of that the price of each lock that only `b` has opened. This too stays so after every step.
//!
//! That leaves the locks that check, and that only `b` has opened. If their item is never spent, `a`
//! holds enough. If it can be, `b` may have passed while it still had the item, so `a` must have
//! opened that lock too.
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

use crate::level::Kind;
use crate::solve::free::bits::{Bits, difference, empty_set, intersection, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::ThingTable;

/// A state with its places in a front and in the queue, its set of things aside.
const BYTES_PER_STATE: usize = 64;
/// A comparison costs one unit of work, and one more for this many words of things.
const WORDS_COMPARED_PER_UNIT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dominance {
    IgnoringCap,
    UnderCap,
}

/// A state, its set of used things aside.
#[derive(Clone, Copy)]
pub struct State {
    pub stop: usize,
    pub health: i64,
    /// The most that health can still rise; far above any cap if the level has a fountain.
    pub healing: i64,
    pub parent: Option<u32>,
    /// How the knight healed as far as he could on arriving.
    pub lap: Option<Lap>,
}

#[derive(Clone, Copy)]
pub enum Lap {
    /// He stepped into this room and back.
    Bounce(u32),
    /// He went again and again the way that he had come since this state.
    Since(u32),
}

/// The things, sorted by what it means to have used them. Each field is a set.
pub struct Assets<'a> {
    things: &'a ThingTable,
    potions: Vec<u64>,
    monsters: Vec<u64>,
    /// No health makes up for not having used these.
    gains: Vec<u64>,
    /// No health makes up for having used these.
    losses: Vec<u64>,
}

impl<'a> Assets<'a> {
    pub fn new(things: &'a ThingTable) -> Self {
        let mut is_spent = vec![false; things.item_count()];
        for fee in things.with_items().flat_map(|(_, kind)| &kind.takes) {
            is_spent[fee.item] = true;
        }
        let set_of = |is_member: &dyn Fn(usize) -> bool| {
            let mut set = empty_set(things.len());
            (0..things.len())
                .filter(|&thing| is_member(thing))
                .for_each(|thing| set.add(thing));
            set
        };
        let is_gain = |kind: &Kind| {
            !kind.gives.is_empty() || kind.needs.iter().any(|need| is_spent[need.item])
        };
        Self {
            things,
            potions: set_of(&|thing| things.bonus(thing) > 0),
            monsters: set_of(&|thing| things.bonus(thing) < 0),
            gains: set_of(&|thing| things.kind(thing).is_some_and(is_gain)),
            losses: set_of(&|thing| {
                things
                    .kind(thing)
                    .is_some_and(|kind| !kind.takes.is_empty())
            }),
        }
    }

    pub fn potions_left(&self, used: &[u64]) -> impl Iterator<Item = usize> {
        members(difference(&self.potions, used))
    }

    pub fn monsters_killed(&self, used: &[u64]) -> Vec<u64> {
        intersection(used, &self.monsters).collect()
    }

    /// Whether one who has used `a`, and has `extra` health, is as well off as one who has used `b`.
    #[inline]
    fn is_as_well_off(&self, mut extra: i64, a: &[u64], b: &[u64]) -> bool {
        extra >= 0
            && (0..a.len()).all(|word| {
                let only_a = a[word] & !b[word];
                let only_b = b[word] & !a[word];
                let lacking = only_a & self.potions[word] | only_b & self.monsters[word];
                only_a & self.losses[word] | only_b & self.gains[word] == 0
                    && members([lacking]).all(|bit| {
                        extra -= self.things.bonus(64 * word + bit).abs();
                        extra >= 0
                    })
            })
    }
}

/// Every state that has been kept, with the Pareto front at each stop.
pub struct States<'a> {
    assets: &'a Assets<'a>,
    dominance: Dominance,
    cap: i64,
    states: Vec<State>,
    /// The things that each state has used, one after another.
    used: Vec<u64>,
    words_per_state: usize,
    is_dominated: Vec<bool>,
    fronts: Vec<Vec<usize>>,
}

impl<'a> States<'a> {
    pub fn new(assets: &'a Assets<'a>, stops: usize, dominance: Dominance, cap: i64) -> Self {
        Self {
            assets,
            dominance,
            cap,
            states: Vec::new(),
            used: Vec::new(),
            words_per_state: assets.potions.len(),
            is_dominated: Vec::new(),
            fronts: vec![Vec::new(); stops],
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &State {
        &self.states[index]
    }

    #[inline]
    pub fn used_by(&self, index: usize) -> &[u64] {
        &self.used[index * self.words_per_state..][..self.words_per_state]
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
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        let work_per_comparison = 1 + self.words_per_state / WORDS_COMPARED_PER_UNIT;
        let dominates_it =
            |&old: &usize| self.dominates(self.get(old), self.used_by(old), &state, used);
        if let Some(position) = self.fronts[state.stop].iter().position(dominates_it) {
            // A state that dominates one is likely to dominate the next, so it moves forward.
            self.fronts[state.stop].swap(position, position / 2);
            budget.spend((position + 1) * work_per_comparison)?;
            return Ok(None);
        }

        budget.spend(2 * self.fronts[state.stop].len() * work_per_comparison)?;
        budget.keep(BYTES_PER_STATE + size_of_val(used))?;
        let mut front = std::mem::take(&mut self.fronts[state.stop]);
        front.retain(|&old| {
            let is_dominated = self.dominates(&state, used, self.get(old), self.used_by(old));
            if is_dominated {
                self.is_dominated[old] = true;
            }
            !is_dominated
        });
        let index = self.states.len();
        front.push(index);
        self.fronts[state.stop] = front;
        self.states.push(state);
        self.used.extend_from_slice(used);
        self.is_dominated.push(false);
        Ok(Some(index))
    }

    #[inline]
    fn dominates(&self, a: &State, used_by_a: &[u64], b: &State, used_by_b: &[u64]) -> bool {
        debug_assert_eq!(a.stop, b.stop);
        let mut extra = a.health - b.health;
        if self.dominance == Dominance::UnderCap && a.healing > self.cap - a.health {
            extra = extra.min(0);
        }
        self.assets.is_as_well_off(extra, used_by_a, used_by_b)
    }
}
