//! When one state is at least as good as another.
//!
//! Call a potion that is not yet drunk, or a monster that is already killed, an *asset*. It is
//! worth what it heals or hurts. Of two states at the same stop, `a` *dominates* `b` if its extra
//! health pays for every asset that only `b` has:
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
//! A state's *wealth* is its health and the worth of its assets. Add the assets to both sides, and
//! the rule reads:
//!
//! ```text
//! wealth(a) - wealth(b) >= the worth of the assets of a that b lacks
//! ```
//!
//! For one state `a` the two forms are equivalent. For a group of states, known only by its
//! [`Envelope`], each form rules out groups that the other does not.
//!
//! # With items
//!
//! To follow `b`, `a` must also get through every lock. So it must have taken every gift that `b`
//! has, and paid for no lock that `b` has not. It then holds as much as `b` of every item, and on
//! top of that the price of each lock that only `b` has opened. This too stays so after every step.
//!
//! That leaves the locks that check, and that only `b` has opened. If their item is never spent,
//! `a` holds enough. If it can be, `b` may have passed while it still had the item, so `a` must
//! have opened that lock too.
//!
//! A fight that only `b` has won is worth what it would cost `b` now. With as high stats, and then
//! higher ones, it costs `a` no more.
//!
//! # Under a cap
//!
//! The cap can take `a`'s extra health away before it has paid for anything, which breaks the
//! argument. So extra health counts only if `a` could drink all its potions without passing the
//! cap. Otherwise `a` must have as much health and every asset of `b`. It then gets at least `b`'s
//! change in every room, which the cap cannot spoil.

use crate::solve::free::bits::{Bits, difference, empty_set, intersection, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Inventory, State, ThingTable};

const THINGS_SUMMED_PER_UNIT: usize = 4;

/// An optimistic summary of one or more states: it dominates whatever any of them dominates.
#[derive(Clone, Copy)]
pub struct Envelope<'a> {
    pub standing: Standing,
    pub used_by_all: &'a [u64],
    pub used_by_any: &'a [u64],
}

/// The numbers by which states are compared before their sets of things are.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    health: i64,
    /// The health and the worth of the assets, less that of the assets at the start.
    wealth: i64,
    /// The health with every potion drunk. The lower it is, the less the cap can take.
    peak: i64,
}

impl Standing {
    pub fn envelope(self, other: Self) -> Self {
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
    pub cap: i64,
    /// The assets that count. See [`sight`](super::sight).
    pub in_sight: &'a [u64],
}

impl Dominance<'_> {
    pub fn standing(
        &self,
        state: &State<'_>,
        peak: i64,
        budget: &mut Budget,
    ) -> Result<Standing, Exhausted> {
        let (gained, count) = self
            .assets
            .sum(intersection(state.inventory.used(), self.in_sight));
        budget.spend(count / THINGS_SUMMED_PER_UNIT)?;
        Ok(Standing {
            health: state.health,
            wealth: state.health - gained,
            peak,
        })
    }

    /// Whether `a` dominates the state `b`, which has this inventory.
    #[inline]
    pub fn holds(&self, a: Envelope<'_>, b: Standing, inventory: &Inventory<'_>) -> bool {
        if !a.standing.may_dominate(b) {
            return false;
        }
        let assets = self.assets;
        let mut extra_wealth = a.standing.wealth - b.wealth;
        let may_overflow = a.standing.peak > self.cap;
        let mut extra_health = if may_overflow {
            0
        } else {
            a.standing.health - b.health
        };
        let used = inventory.used();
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
            let damage = |fight| assets.things.damage(64 * word + fight, inventory.held());
            if only_a & assets.losses[word] | only_b & assets.gains[word] != 0 {
                return false;
            }
            extra_health -= members([only_b & assets.fights[word]])
                .map(damage)
                .sum::<i64>();
            pays_for(&mut extra_wealth, only_b & potions | only_a & monsters)
                && pays_for(&mut extra_health, only_a & potions | only_b & monsters)
        })
    }

    /// The extra health that makes up for a difference in this thing.
    pub fn weight(&self, thing: usize) -> i64 {
        let assets = self.assets;
        if assets.gains.has(thing) || assets.losses.has(thing) {
            i64::MAX
        } else if self.in_sight.has(thing) {
            assets.things.bonus(thing).abs() + i64::from(assets.fights.has(thing))
        } else {
            0
        }
    }
}

/// The things, classified by what using them does. Each list is a bit set.
pub struct Assets<'a> {
    things: &'a ThingTable,
    potions: Vec<u64>,
    monsters: Vec<u64>,
    fights: Vec<u64>,
    /// No health makes up for not having used these.
    gains: Vec<u64>,
    /// No health makes up for having used these.
    losses: Vec<u64>,
    pub greatest_worth: i64,
}

impl<'a> Assets<'a> {
    /// Unless they `can_be_paid_for`, only states that have used the same things are compared.
    pub fn new(
        things: &'a ThingTable,
        can_be_paid_for: bool,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let set = || empty_set(things.len());
        let mut assets = Self {
            things,
            potions: set(),
            monsters: set(),
            fights: set(),
            gains: set(),
            losses: set(),
            greatest_worth: 0,
        };
        for thing in 0..things.len() {
            budget.spend(1)?;
            let (bonus, kind) = (things.bonus(thing), things.kind(thing));
            let is_gain =
                things.gives(thing) || kind.is_some_and(|kind| things.checks_what_is_spent(kind));
            let is_loss = kind.is_some_and(|kind| !kind.takes.is_empty());
            let sets = [
                (&mut assets.potions, bonus > 0),
                (&mut assets.monsters, bonus < 0),
                (
                    &mut assets.fights,
                    kind.is_some_and(|kind| kind.fight.is_some()),
                ),
                (&mut assets.gains, is_gain || !can_be_paid_for),
                (&mut assets.losses, is_loss || !can_be_paid_for),
            ];
            for (set, _) in sets.into_iter().filter(|&(_, is_member)| is_member) {
                set.add(thing);
            }
            assets.greatest_worth = assets.greatest_worth.max(bonus.abs());
        }
        Ok(assets)
    }

    pub fn potions_left(&self, used: &[u64]) -> impl Iterator<Item = usize> {
        members(difference(&self.potions, used))
    }

    pub fn healing_left(&self, used: &[u64]) -> i64 {
        self.sum(difference(&self.potions, used)).0
    }

    /// A state's wealth, counting every asset. Without a cap, fountains or fights, only walking
    /// lowers it.
    pub fn wealth(&self, state: &State<'_>) -> i64 {
        state.health - self.sum(state.inventory.used().iter().copied()).0
    }

    /// The set of the monsters killed and the fights won.
    pub fn overcome(&self, used: &[u64]) -> Vec<u64> {
        let harmful = self.monsters.iter().zip(&self.fights).map(|(a, b)| a | b);
        harmful.zip(used).map(|(a, b)| a & b).collect()
    }

    /// The sum of the bonuses of a set of things, and how many they are.
    #[inline]
    fn sum(&self, set: impl Iterator<Item = u64>) -> (i64, usize) {
        members(set).fold((0, 0), |(sum, count), thing| {
            (sum + self.things.bonus(thing), count + 1)
        })
    }
}
