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
//! over from `a` to whatever dominates `a`, so a search need follow only the *Pareto front* of
//! each stop: the states that none dominates.
//!
//! A state's *wealth* is its health and the worth of its assets. Add the assets to both sides, and the
//! rule reads:
//!
//! ```text
//! wealth(a) - wealth(b) >= the worth of the assets of a that b lacks
//! ```
//!
//! For one state `a` the two forms say the same. For many, known only [at best](AtBest), each form
//! rules out groups that the other lets through.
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
//! argument. [`Cap`] has three ways to mend it.

use super::state::State;
use crate::level::Kind;
use crate::solve::free::bits::{Bits, difference, empty_set, intersection, members};
use crate::solve::free::graph::ThingTable;

/// How a search deals with the cap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cap {
    /// Health may pass the cap. That only helps the knight, so a failure is a proof, but a walk that
    /// is found may not survive the real level.
    Lifted,
    /// The cap takes health, and states are pruned as if it did not. A walk that is found is real. The
    /// argument only needs that the cap takes nothing from the states that are kept, so a failure is
    /// a proof if the cap never cut in.
    Ignored,
    /// Extra health counts only if `a` could drink all its potions without passing this cap.
    /// Otherwise `a` must have as much health and every asset of `b`. It then gets at least `b`'s
    /// change in every room, which the cap cannot spoil. This is always right, and prunes least.
    Heeded(i64),
}

/// One state or several, as well off as could be: whatever one of them dominates, this does.
#[derive(Clone, Copy)]
pub struct AtBest<'a> {
    pub vigour: Vigour,
    pub used_by_all: &'a [u64],
    pub used_by_any: &'a [u64],
}

/// What is known of a state without a look at its things.
#[derive(Clone, Copy)]
pub struct Vigour {
    health: i64,
    /// The health and the worth of the assets, less that of the assets at the start.
    wealth: i64,
    /// The health with every potion drunk. The lower it is, the less the cap can take.
    peak: i64,
}

impl Vigour {
    pub fn at_best(self, other: Self) -> Self {
        Self {
            health: self.health.max(other.health),
            wealth: self.wealth.max(other.wealth),
            peak: self.peak.min(other.peak),
        }
    }

    #[inline]
    fn may_dominate(self, other: Self) -> bool {
        (self.health >= other.health) & (self.wealth >= other.wealth)
    }
}

/// The rule by which the states at one stop are compared.
#[derive(Clone, Copy)]
pub struct Dominance<'a> {
    pub assets: &'a Assets<'a>,
    pub cap: Cap,
    /// The assets that count. See [`sight`](super::sight).
    pub in_sight: &'a [u64],
}

impl Dominance<'_> {
    pub fn vigour(&self, state: &State, used: &[u64]) -> Vigour {
        let counted = members(intersection(used, self.in_sight));
        let gained: i64 = counted.map(|thing| self.assets.things.bonus(thing)).sum();
        Vigour {
            health: state.health,
            wealth: state.health - gained,
            peak: state.health.saturating_add(state.healing),
        }
    }

    /// Whether `a` dominates the state `b`, which has `used` these things.
    #[inline]
    pub fn holds(&self, a: AtBest<'_>, b: Vigour, used: &[u64]) -> bool {
        if !a.vigour.may_dominate(b) {
            return false;
        }
        let assets = self.assets;
        let mut extra_wealth = a.vigour.wealth - b.wealth;
        let mut extra_health = match self.cap {
            Cap::Heeded(cap) if a.vigour.peak > cap => 0,
            _ => a.vigour.health - b.health,
        };
        (0..used.len()).all(|word| {
            let only_a = a.used_by_all[word] & !used[word];
            let only_b = used[word] & !a.used_by_any[word];
            if only_a | only_b == 0 {
                return true;
            }
            let pays_for = |funds: &mut i64, mut things: u64| {
                things &= self.in_sight[word];
                while things != 0 && *funds >= 0 {
                    *funds -= assets
                        .things
                        .bonus(64 * word + things.trailing_zeros() as usize)
                        .abs();
                    things &= things - 1;
                }
                *funds >= 0
            };
            let (potions, monsters) = (assets.potions[word], assets.monsters[word]);
            only_a & assets.losses[word] | only_b & assets.gains[word] == 0
                && pays_for(&mut extra_wealth, only_b & potions | only_a & monsters)
                && pays_for(&mut extra_health, only_a & potions | only_b & monsters)
        })
    }

    /// The extra health that makes up for differing in this thing.
    pub fn weight(&self, thing: usize) -> i64 {
        let assets = self.assets;
        if assets.gains.has(thing) || assets.losses.has(thing) {
            i64::MAX
        } else if self.in_sight.has(thing) {
            assets.things.bonus(thing).abs()
        } else {
            0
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
}
