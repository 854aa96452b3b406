//! The things of a level, and what using them does.
//!
//! What the knight holds follows from the set of things that he has used, so it is no extra state.

use crate::level::{Amount, Kind, Things};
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
    /// Without the gifts that no lock asks for.
    kinds: Vec<Kind>,
    /// For each item, whether any lock takes it.
    is_spent: Vec<bool>,
    has_shared: bool,
}

impl ThingTable {
    /// Takes those of a level's listed things that matter: the locks, the gifts that a lock asks
    /// for, and the values that several rooms share. Returns each with each of its places.
    pub(super) fn add_listed(
        &mut self,
        listed: &Things,
        budget: &mut Budget,
    ) -> Result<Vec<(Place, usize)>, Halt> {
        self.is_spent = vec![false; listed.items().len()];
        let mut is_asked_for = self.is_spent.clone();
        for kind in (0..listed.len()).map(|thing| listed.kind(thing)) {
            for amount in kind.takes.iter().chain(&kind.needs) {
                is_asked_for[amount.item] = true;
            }
            for fee in &kind.takes {
                self.is_spent[fee.item] = true;
            }
        }
        self.kinds = memory::collect(listed.kinds().iter().cloned())?;
        for kind in &mut self.kinds {
            kind.gives.retain(|gift| is_asked_for[gift.item]);
        }

        let mut room_counts = budget.filled(listed.len(), 0_u32)?;
        for (_, thing) in listed.sites() {
            room_counts[thing] += 1;
        }
        let mut numbers = budget.filled(listed.len(), None)?;
        for (thing, number) in numbers.iter_mut().enumerate() {
            budget.charge(1)?;
            let kind = &self.kinds[listed.kind_number(thing)];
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

    /// The things of these rooms alone, numbered afresh. Each room is known by its index.
    pub fn only_in(&self, rooms: &[usize], budget: &mut Budget) -> Result<Self, Halt> {
        let mut is_kept = budget.filled(self.len(), false)?;
        for thing in rooms.iter().flat_map(|&room| self.at(room)) {
            budget.charge(1)?;
            is_kept[thing] = true;
        }
        let kept = budget.collect((0..self.len()).filter(|&thing| is_kept[thing]))?;
        let renumbered = |thing| kept.partition_point(|&other| other < thing);
        let sites = rooms.iter().enumerate();
        let sites = sites
            .flat_map(|(index, &room)| self.at(room).map(move |thing| (index, renumbered(thing))));
        Ok(Self {
            at: Lists::new(sites, budget)?,
            bonuses: budget.collect(kept.iter().map(|&thing| self.bonuses[thing]))?,
            kind_of: memory::collect(
                kept.iter()
                    .filter_map(|&thing| self.kind_of.get(thing).copied()),
            )?,
            kinds: memory::collect(self.kinds.iter().cloned())?,
            is_spent: self.is_spent.clone(),
            has_shared: self.has_shared,
        })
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

    /// What using a thing adds to health: above 0 for a *potion*, and below 0 for a *monster*.
    #[inline]
    pub fn bonus(&self, thing: usize) -> i64 {
        self.bonuses[thing]
    }

    /// What a thing gives and asks for, if it has to do with items.
    #[inline]
    pub fn kind(&self, thing: usize) -> Option<&Kind> {
        self.kind_of
            .get(thing)
            .map(|&kind| &self.kinds[kind as usize])
    }

    /// Whether a lock asks for, without taking, an item that other locks take. It matters when such a
    /// lock is opened.
    pub fn checks_what_is_spent(&self, kind: &Kind) -> bool {
        kind.needs.iter().any(|need| self.is_spent[need.item])
    }

    /// Every thing that has to do with items.
    pub fn with_items(&self) -> impl Iterator<Item = (usize, &Kind)> {
        self.kind_of
            .iter()
            .map(|&kind| &self.kinds[kind as usize])
            .enumerate()
    }

    #[inline]
    pub fn unused_at(&self, room: usize, used: &[u64]) -> impl Iterator<Item = usize> + Clone {
        self.at(room).filter(|&thing| !used.has(thing))
    }

    /// Whether a knight who has `used` these things, and so `held` these items, can enter the room.
    #[inline]
    pub fn can_open(&self, room: usize, used: &[u64], held: &[i64]) -> bool {
        let kinds = self
            .unused_at(room, used)
            .filter_map(|thing| self.kind(thing));
        let takes = kinds.clone().flat_map(|kind| &kind.takes);
        let can_pay = |fee: &Amount| {
            let fees = takes.clone().filter(|other| other.item == fee.item);
            fees.map(|fee| fee.count).sum::<i64>() <= held[fee.item]
        };
        let mut needs = kinds.flat_map(|kind| &kind.needs);
        needs.all(|need| need.count <= held[need.item]) && takes.clone().all(can_pay)
    }

    /// Changes what is `held` as using a thing does.
    #[inline]
    pub fn trade(&self, thing: usize, held: &mut [i64]) {
        if let Some(kind) = self.kind(thing) {
            for fee in &kind.takes {
                held[fee.item] -= fee.count;
            }
            for gift in &kind.gives {
                held[gift.item] += gift.count;
            }
        }
    }

    /// Sets `held` to what a knight holds who has `used` these things.
    pub fn count_items(&self, used: &[u64], held: &mut [i64]) {
        held.fill(0);
        for thing in (0..self.kind_of.len()).filter(|&thing| used.has(thing)) {
            self.trade(thing, held);
        }
    }
}
