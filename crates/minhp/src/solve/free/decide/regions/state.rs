//! What is left of a level, and how a move changes that. Rules 1 and 2 of [the search](super) are
//! applied here.

use super::graph::Regions;
use crate::solve::free::bits::{Bits, empty_set, members};
use crate::solve::free::budget::{Budget, Exhausted};

/// A move looks at each potion a few times.
const WORK_PER_POTION: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Move {
    /// Use a node on the frontier.
    Take(u32),
    /// Drink a spare potion that is as strong as this one.
    Drink(u32),
}

impl Move {
    #[inline]
    pub fn node(self) -> usize {
        let (Self::Take(node) | Self::Drink(node)) = self;
        node as usize
    }
}

/// What leads from one state to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    One(Move),
    /// Drink every potion within reach, and every one that so comes within reach.
    Feast,
}

/// One state's nodes, spread out to be worked on. One of these serves a whole search.
pub struct Remains<'a> {
    regions: &'a Regions,
    /// The set of interior nodes, then the set of spare potions. Of potions that are equally strong
    /// the lowest stand for the spare ones, so that equal states have equal words.
    words: Vec<u64>,
    interior_words: usize,
    frontier: Vec<usize>,
    /// The interior and the frontier together.
    in_play: Vec<u64>,
    stack: Vec<usize>,
    /// The moves of the last turn.
    moves: Vec<Move>,
    /// The potions that the last turn made spare.
    newly_spare: Vec<usize>,
}

impl<'a> Remains<'a> {
    /// The level before the start's floor is taken: all of it is interior.
    pub fn whole(regions: &'a Regions) -> Self {
        let in_play = empty_set(regions.node_count());
        let mut words = in_play.clone();
        for node in 0..regions.node_count() {
            words.add(node);
        }
        words.extend(empty_set(regions.potions().len()));
        Self {
            regions,
            words,
            interior_words: in_play.len(),
            frontier: Vec::new(),
            in_play,
            stack: Vec::new(),
            moves: Vec::new(),
            newly_spare: Vec::new(),
        }
    }

    /// All that must be stored of the state.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Goes back to a stored state. A turn must be played before anything is asked.
    pub fn restore(&mut self, words: &[u64]) {
        self.words.copy_from_slice(words);
    }

    pub fn play(&mut self, turn: Turn, budget: &mut Budget) -> Result<(), Exhausted> {
        budget.spend(WORK_PER_POTION * self.regions.potions().len() + self.interior_words)?;
        self.newly_spare.clear();
        self.moves.clear();
        match turn {
            Turn::One(drink @ Move::Drink(potion)) => {
                self.moves.push(drink);
                self.words[self.interior_words..].remove(potion as usize);
            }
            Turn::One(Move::Take(node)) => {
                let in_play = potions_in_play(self.regions, &self.words);
                self.newly_spare
                    .extend(in_play.filter(|&potion| potion != node as usize));
                self.take(node as usize, |_| {});
            }
            Turn::Feast => self.feast(budget)?,
        }
        self.find_frontier(budget)?;
        self.set_aside_spare_potions();
        Ok(())
    }

    fn feast(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let regions = self.regions;
        let spare = &mut self.words[self.interior_words..];
        let drinks = members(spare.iter().copied()).map(|potion| Move::Drink(potion as u32));
        self.moves.extend(drinks);
        spare.fill(0);

        let in_play = potions_in_play(regions, &self.words);
        let mut in_reach: Vec<usize> = in_play.filter(|&potion| !self.words.has(potion)).collect();
        while let Some(potion) = in_reach.pop() {
            budget.spend(regions.links(potion).len())?;
            self.take(potion, |node| {
                if regions.potions().contains(&node) {
                    in_reach.push(node);
                }
            });
        }
        Ok(())
    }

    /// Adds `node` to the open region, with the floor that it touches. Whatever touches those is on
    /// the frontier now, so it leaves the interior too, and `reach` is told of it.
    #[inline]
    fn take(&mut self, node: usize, mut reach: impl FnMut(usize)) {
        let regions = self.regions;
        self.moves.push(Move::Take(node as u32));
        let interior = &mut self.words[..self.interior_words];
        interior.remove(node);
        let mut leave_interior = |node: usize| {
            let was_inside = interior.has(node);
            if was_inside {
                interior.remove(node);
                reach(node);
            }
            was_inside
        };
        for next in regions.links(node) {
            if leave_interior(next) && regions.is_floor(next) {
                for beyond in regions.links(next) {
                    leave_interior(beyond);
                }
            }
        }
    }

    /// Floods the interior from its potions and the goal. The flood stops at the frontier, and
    /// what it does not reach is forgotten.
    fn find_frontier(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let regions = self.regions;
        let interior = &mut self.words[..self.interior_words];
        self.in_play.fill(0);
        self.frontier.clear();
        for target in regions.potions().chain([regions.goal()]) {
            if interior.has(target) {
                self.in_play.add(target);
                self.stack.push(target);
            }
        }
        while let Some(node) = self.stack.pop() {
            let links = regions.links(node);
            budget.spend(links.len())?;
            for next in links {
                if self.in_play.has(next) {
                    continue;
                }
                self.in_play.add(next);
                if interior.has(next) {
                    self.stack.push(next);
                } else {
                    debug_assert!(!regions.is_floor(next) || !interior.has(regions.goal()));
                    self.frontier.push(next);
                }
            }
        }
        for (interior, in_play) in interior.iter_mut().zip(&self.in_play) {
            *interior &= in_play;
        }
        Ok(())
    }

    fn set_aside_spare_potions(&mut self) {
        let spare = &mut self.words[self.interior_words..];
        self.newly_spare.retain(|&potion| !self.in_play.has(potion));
        // The potions are in order, so no slot that has been passed is looked at again.
        let mut slot = 0;
        for &potion in &self.newly_spare {
            slot = slot.max(self.regions.first_as_strong(potion));
            while spare.has(slot) {
                slot += 1;
            }
            debug_assert_eq!(self.regions.value(slot), self.regions.value(potion));
            spare.add(slot);
        }
    }

    /// Whether an exit has been taken.
    pub fn is_won(&self) -> bool {
        !self.words.has(self.regions.goal())
    }

    pub fn frontier(&self) -> &[usize] {
        &self.frontier
    }

    /// The moves that the last turn was made of.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn newly_spare(&self) -> &[usize] {
        &self.newly_spare
    }

    /// All that the potions left can heal.
    pub fn healing(&self) -> i64 {
        let potions = self.regions.potions();
        let in_play = members(self.in_play.iter().copied());
        in_play
            .take_while(|node| potions.contains(node))
            .chain(members(self.spare().iter().copied()))
            .map(|potion| self.regions.value(potion))
            .sum()
    }

    /// A lower bound on the damage that is yet to come.
    pub fn least_damage(&self) -> i64 {
        let damages = self.frontier.iter();
        let damages = damages.map(|&node| self.regions.damage_to_goal(node));
        damages.min().unwrap_or(i64::MAX)
    }

    /// One drink for each strength of spare potion, the weakest first. Each takes the highest slot
    /// of its strength, so that the lowest stay filled.
    pub fn drinks(&self) -> impl Iterator<Item = Move> {
        let regions = self.regions;
        let spare = self.spare();
        let is_highest = move |&potion: &usize| {
            let next = potion + 1;
            let is_as_strong = regions.value(next) == regions.value(potion);
            !(is_as_strong && spare.has(next))
        };
        members(spare.iter().copied())
            .filter(is_highest)
            .map(|potion| Move::Drink(potion as u32))
    }

    fn spare(&self) -> &[u64] {
        &self.words[self.interior_words..]
    }
}

/// The potions of the interior and of its frontier, in order.
fn potions_in_play(regions: &Regions, interior: &[u64]) -> impl Iterator<Item = usize> {
    let touches_interior = |potion| regions.links(potion).any(|next| interior.has(next));
    regions
        .potions()
        .filter(move |&potion| interior.has(potion) || touches_interior(potion))
}
