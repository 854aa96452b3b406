//! The things of a level, and what using them does.
//!
//! What the knight holds follows from the set of things that he has used, so it is no extra state.

use crate::level::{Amount, ThingKind, Things, can_open};
use crate::rules::{ATTACK, STATS};
use crate::solve::free::bits::Bits;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::lists::Lists;
use crate::{Error, Place, memory};

/// Things are numbered from 0. Those that give or ask for items come first.
#[derive(Default)]
pub struct ThingTable {
    /// The things in each room.
    at: Lists,
    bonuses: Vec<i64>,
    /// An index into `kinds` for each of the first things.
    kind_of: Vec<u32>,
    /// The level's kinds, less the gifts that no lock asks for.
    kinds: Vec<ThingKind>,
    /// For each item, whether any lock takes it.
    is_spent: Vec<bool>,
    /// All that the level gives of each item.
    totals: Vec<i64>,
    has_shared: bool,
    has_fights: bool,
}

impl ThingTable {
    /// Adds those of the level's things that the search must track: locks, fights, the gifts that
    /// they ask for, and values shared by several rooms. Returns a pair of place and thing for each
    /// site.
    ///
    /// From here on a fight is also a lock, which needs enough attack to hurt the monster.
    pub(super) fn add_listed(
        &mut self,
        listed: &Things,
        budget: &mut Budget,
    ) -> Result<Vec<(Place, usize)>, Halt> {
        self.is_spent = vec![false; listed.items().len()];
        self.totals = vec![0; listed.items().len()];
        let mut is_asked_for = self.is_spent.clone();
        for kind in (0..listed.len()).map(|thing| listed.kind(thing)) {
            for amount in kind.takes.iter().chain(&kind.needs) {
                is_asked_for[amount.item] = true;
            }
            for fee in &kind.takes {
                self.is_spent[fee.item] = true;
            }
            if kind.fight.is_some() {
                self.has_fights = true;
                is_asked_for[..STATS.len()].fill(true);
            }
        }
        self.kinds = memory::collect(listed.kinds().iter().cloned())?;
        for kind in &mut self.kinds {
            kind.gives.retain(|gift| is_asked_for[gift.item]);
            kind.needs.extend(kind.fight.map(|fight| Amount {
                item: ATTACK,
                count: fight.least_attack(),
            }));
        }

        let mut room_counts = budget.filled(listed.len(), 0_u32)?;
        for (_, thing) in listed.sites() {
            room_counts[thing] += 1;
        }
        let mut numbers = budget.filled(listed.len(), None)?;
        for (thing, number) in numbers.iter_mut().enumerate() {
            budget.charge(1)?;
            let kind = &self.kinds[listed.kind_number(thing)];
            for gift in &kind.gives {
                self.totals[gift.item] += gift.count;
            }
            if kind.is_lock() || !kind.gives.is_empty() {
                *number = Some(self.add(kind.once)?);
                memory::push(&mut self.kind_of, listed.kind_number(thing) as u32)?;
            }
        }
        for (thing, number) in numbers.iter_mut().enumerate() {
            budget.charge(1)?;
            let once = listed.kind(thing).once;
            if room_counts[thing] > 1 && once != 0 && number.is_none() {
                *number = Some(self.add(once)?);
            }
            self.has_shared |= room_counts[thing] > 1 && number.is_some();
        }
        budget.collect(
            listed
                .sites()
                .filter_map(|(place, thing)| Some((place, numbers[thing]?))),
        )
    }

    /// Adds a thing that only changes health, and returns its number.
    pub(super) fn add(&mut self, bonus: i64) -> Result<usize, Error> {
        memory::push(&mut self.bonuses, bonus)?;
        Ok(self.len() - 1)
    }

    pub(super) fn place(&mut self, at: Lists) {
        self.at = at;
    }

    pub fn len(&self) -> usize {
        self.bonuses.len()
    }

    pub fn is_empty(&self) -> bool {
        self.at.is_empty()
    }

    pub fn item_count(&self) -> usize {
        self.is_spent.len()
    }

    pub fn has_locks(&self) -> bool {
        !self.kind_of.is_empty()
    }

    pub fn has_fights(&self) -> bool {
        self.has_fights
    }

    /// Whether an object lies in several rooms.
    pub fn has_shared(&self) -> bool {
        self.has_shared
    }

    #[inline]
    pub fn at(&self, room: usize) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        self.at.get(room)
    }

    /// For each thing, the rooms in which it lies.
    pub fn rooms(&self, budget: &mut Budget) -> Result<Lists, Halt> {
        self.at.reversed(budget)
    }

    /// What using a thing adds to health, its fight aside: above 0 for a *potion*, and below 0 for
    /// a *monster*.
    #[inline]
    pub fn bonus(&self, thing: usize) -> i64 {
        self.bonuses[thing]
    }

    /// What a thing's fight costs with every gift of the level in hand, which is a lower bound.
    #[inline]
    pub fn least_damage(&self, thing: usize) -> i64 {
        self.damage(thing, &self.totals)
    }

    /// What a thing's fight costs with these items `held`.
    #[inline]
    pub fn damage(&self, thing: usize, held: &[i64]) -> i64 {
        self.kind(thing).map_or(0, |kind| kind.damage(held))
    }

    /// The least health that using a thing takes, counting no healing.
    #[inline]
    pub fn harm(&self, thing: usize) -> i64 {
        self.least_damage(thing) - self.bonus(thing).min(0)
    }

    /// Whether using a thing gives an item.
    pub fn gives(&self, thing: usize) -> bool {
        self.kind(thing).is_some_and(|kind| !kind.gives.is_empty())
    }

    /// Whether a thing can be used at any time, and takes nothing.
    pub fn is_harmless(&self, thing: usize) -> bool {
        self.bonus(thing) >= 0 && !self.kind(thing).is_some_and(ThingKind::is_lock)
    }

    /// What a thing gives and asks for, if it has to do with items.
    #[inline]
    pub fn kind(&self, thing: usize) -> Option<&ThingKind> {
        self.kind_of
            .get(thing)
            .map(|&kind| &self.kinds[kind as usize])
    }

    /// Whether a lock checks for an item that other locks take. The order in which such a lock is
    /// opened matters.
    pub fn checks_what_is_spent(&self, kind: &ThingKind) -> bool {
        kind.needs.iter().any(|need| self.is_spent[need.item])
    }

    /// Every thing that has to do with items.
    pub fn with_items(&self) -> impl Iterator<Item = (usize, &ThingKind)> {
        self.kind_of
            .iter()
            .map(|&kind| &self.kinds[kind as usize])
            .enumerate()
    }

    #[inline]
    pub fn unused_at(&self, room: usize, used: &[u64]) -> impl Iterator<Item = usize> + Clone {
        self.at(room).filter(|&thing| !used.has(thing))
    }

    /// The kinds of those of a room's things that are unused and have to do with items.
    #[inline]
    pub fn kinds_at(&self, room: usize, used: &[u64]) -> impl Iterator<Item = &ThingKind> + Clone {
        self.unused_at(room, used)
            .filter_map(|thing| self.kind(thing))
    }

    /// Whether a knight who has `used` these things, and so `held` these items, can enter the room.
    #[inline]
    pub fn can_open(&self, room: usize, used: &[u64], held: &[i64]) -> bool {
        can_open(self.kinds_at(room, used), held)
    }
}
