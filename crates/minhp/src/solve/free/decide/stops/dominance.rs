//! When one state is at least as good as another.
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

use super::state::State;
use crate::level::Kind;
use crate::solve::free::bits::{Bits, difference, empty_set, intersection, members};
use crate::solve::free::graph::ThingTable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dominance {
    IgnoringCap,
    UnderCap(i64),
}

impl Dominance {
    /// The extra health of `a` that can pay for the assets of `b`. Below 0, it has none.
    #[inline]
    pub fn extra_health(self, a: &State, b: &State) -> i64 {
        let extra = a.health - b.health;
        match self {
            Self::UnderCap(cap) if a.healing > cap - a.health => extra.min(0),
            _ => extra,
        }
    }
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
        let set_of = |is_member: &dyn Fn(usize) -> bool| {
            let mut set = empty_set(things.len());
            (0..things.len())
                .filter(|&thing| is_member(thing))
                .for_each(|thing| set.add(thing));
            set
        };
        let is_gain = |kind: &Kind| !kind.gives.is_empty() || things.checks_what_is_spent(kind);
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

    /// The gains that are used and the losses that are not, folded into one word. A state can
    /// dominate another only if its digest has every bit of the other's.
    pub fn digest(&self, used: &[u64]) -> u64 {
        let words = difference(&self.losses, used).zip(intersection(&self.gains, used));
        words.fold(0, |digest, (unpaid, gained)| digest | unpaid | gained)
    }

    /// Whether one who has used `a`, and has `extra` health, is as well off as one who has used `b`.
    #[inline]
    pub fn is_as_well_off(&self, mut extra: i64, a: &[u64], b: &[u64]) -> bool {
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
