//! The open region of a state, its border and its interior, and how a move changes them. Rules 1
//! and 4 of [the search](super) are applied here.

use super::graph::Regions;
use crate::level::StepRule;
use crate::solve::free::bits::Bits;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::{Inventory, State};
use crate::solve::free::search::{Precondition, Preconditions};
use crate::solve::pruning::Pruning;

/// How many links or sites are examined for one unit of work.
const LOOKS_PER_UNIT: usize = 2;
const MARKS_COPIED_PER_UNIT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Beyond,
    Open,
    Border,
    /// On the border, and touching the interior.
    Frontier,
    Interior,
}

/// A state's open region and border, and the totals that go with them.
struct Marking {
    marks: Vec<Mark>,
    /// The nodes that are on the border or have been, in the order in which they were uncovered.
    border: Vec<u32>,
    /// The total healing of the remaining potions.
    healing: i64,
    /// How many targets have been used.
    depth: i64,
}

/// The view of the current state. One is reused for a whole search.
pub struct RegionView<'a> {
    regions: &'a Regions,
    rule: StepRule,
    preconditions: Preconditions,
    now: Marking,
    /// The marking of the state being expanded, and that state's number.
    before: Marking,
    before_of: Option<u32>,
    stack: Vec<u32>,
    /// The sites that the last move used, in order.
    pub taken: Vec<u32>,
}

impl<'a> RegionView<'a> {
    pub fn new(regions: &'a Regions, rule: StepRule, preconditions: Preconditions) -> Self {
        Self {
            regions,
            rule,
            preconditions,
            now: Marking::new(regions),
            before: Marking::new(regions),
            before_of: None,
            stack: Vec::with_capacity(regions.len()),
            taken: Vec::new(),
        }
    }

    /// Loads a state, which has this `number` if it has been stored.
    pub fn begin(
        &mut self,
        inventory: &Inventory<'_>,
        number: Option<u32>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let regions = self.regions;
        self.taken.clear();
        budget.charge(regions.len() / MARKS_COPIED_PER_UNIT)?;
        if number.is_some() && number == self.before_of {
            self.now.copy_from(&self.before);
            return Ok(());
        }
        let now = &mut self.now;
        now.marks.clear();
        now.marks.resize(regions.len(), Mark::Beyond);
        now.border.clear();
        (now.healing, now.depth) = (0, 0);
        for &target in &regions.targets {
            if is_open(regions, target as usize, inventory) {
                now.depth += 1;
            } else {
                now.healing += regions.sites[target as usize].healing;
            }
        }
        budget.charge(regions.targets.len() / LOOKS_PER_UNIT)?;
        self.open(regions.start(), inventory, budget)?;
        self.before.copy_from(&self.now);
        self.before_of = number;
        Ok(())
    }

    /// The preconditions that hold for the current state, given its health.
    #[inline]
    pub fn preconditions(&self, health: i64) -> Preconditions {
        let fits = health + self.now.healing <= self.rule.cap();
        (self.preconditions.with(Precondition::NoOverflow, fits))
            .with(Precondition::Overflow, !fits)
    }

    /// Uses a site on the border. Returns whether the knight gets through alive.
    pub fn take(
        &mut self,
        state: &mut State<'_>,
        node: usize,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        let site = &self.regions.sites[node];
        if !state.enter(site.room, self.rule) {
            return Ok(false);
        }
        self.taken.push(node as u32);
        self.now.healing -= site.healing;
        self.now.depth += i64::from(site.is_target);
        self.open(node, &state.inventory, budget)?;
        Ok(true)
    }

    /// Rule 4: uses every site on the border that costs nothing.
    pub fn take_what_is_free(
        &mut self,
        state: &mut State<'_>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let takes_gifts = self.regions.has_locks && self.preconditions.allow(Pruning::Gifts);
        let takes_potions = self.preconditions(state.health).allow(Pruning::Potions);
        let mut is_worth_a_pass = takes_gifts || takes_potions;
        while std::mem::take(&mut is_worth_a_pass) {
            let mut index = 0;
            while let Some(&node) = self.now.border.get(index) {
                index += 1;
                let site = &self.regions.sites[node as usize];
                let is_allowed = if site.healing > 0 {
                    takes_potions
                } else {
                    takes_gifts
                };
                if is_allowed
                    && !site.is_never_free
                    && self.now.marks[node as usize] == Mark::Border
                    && state.inventory.is_harmless(site.room)
                {
                    self.take(state, node as usize, budget)?;
                    // A gift may have made an earlier site free.
                    is_worth_a_pass |= node as usize >= self.regions.potions().end;
                }
            }
            budget.charge(index / LOOKS_PER_UNIT)?;
        }
        Ok(())
    }

    /// Floods the open region from a node that has joined it.
    fn open(
        &mut self,
        node: usize,
        inventory: &Inventory<'_>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Marking { marks, border, .. } = &mut self.now;
        let marks = &mut marks[..];
        marks[node] = Mark::Open;
        self.stack.push(node as u32);
        while let Some(node) = self.stack.pop() {
            let links = self.regions.links.get(node as usize);
            budget.charge(links.len().div_ceil(LOOKS_PER_UNIT))?;
            for next in links {
                match marks[next] {
                    Mark::Beyond if is_open(self.regions, next, inventory) => {
                        marks[next] = Mark::Open;
                        self.stack.push(next as u32);
                    }
                    Mark::Beyond => {
                        marks[next] = Mark::Border;
                        border.push(next as u32);
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Floods the interior from its targets, and writes the state's key: the set of interior nodes,
    /// the set of targets on the border, and the items. Without rule 1, the key is the set of
    /// things used.
    pub fn look_beyond(
        &mut self,
        inventory: &Inventory<'_>,
        key: &mut Vec<u64>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let regions = self.regions;
        let marks = &mut self.now.marks[..];
        key.clear();
        if !self.preconditions.allow(Pruning::Forgetting) {
            let unused = marks.iter_mut().filter(|mark| **mark == Mark::Border);
            unused.for_each(|mark| *mark = Mark::Frontier);
            key.extend(inventory.used());
            return Ok(());
        }
        let words = regions.len().div_ceil(64);
        key.resize(words + regions.sites.len().div_ceil(64), 0);
        let (interior, targets) = key.split_at_mut(words);

        for &target in &regions.targets {
            if marks[target as usize] == Mark::Beyond {
                marks[target as usize] = Mark::Interior;
                self.stack.push(target);
            }
        }
        while let Some(node) = self.stack.pop() {
            interior.add(node as usize);
            let links = regions.links.get(node as usize);
            budget.charge(links.len().div_ceil(LOOKS_PER_UNIT))?;
            for next in links {
                match marks[next] {
                    Mark::Beyond => {
                        marks[next] = Mark::Interior;
                        self.stack.push(next as u32);
                    }
                    Mark::Border => marks[next] = Mark::Frontier,
                    _ => {}
                }
            }
        }

        // Spare potions of equal strength are interchangeable, so the key always names the
        // lowest-numbered.
        let mut slot = 0;
        let all_targets = regions.targets.iter().map(|&target| target as usize);
        for target in all_targets.filter(|&target| marks[target] == Mark::Border) {
            if regions.potions().contains(&target) {
                slot = slot.max(regions.first_as_strong(target));
                targets.add(slot);
                slot += 1;
            } else {
                targets.add(target);
            }
        }
        key.extend(inventory.held().iter().map(|&count| count as u64));
        budget.charge(regions.targets.len() / LOOKS_PER_UNIT)
    }

    /// The sites that are worth using, spare potions aside. With `is_new`, only those that the last
    /// move uncovered.
    pub fn moves(&self, is_new: bool) -> impl Iterator<Item = usize> {
        let first = if is_new { self.before.border.len() } else { 0 };
        let border = self.now.border[first..].iter().map(|&node| node as usize);
        border.filter(|&node| match self.now.marks[node] {
            Mark::Border => {
                node >= self.regions.potions().end && self.regions.sites[node].is_target
            }
            mark => mark == Mark::Frontier,
        })
    }

    /// One spare potion of each strength, the weakest first.
    pub fn spare_potions(&self) -> impl Iterator<Item = usize> {
        let mut strength = 0;
        self.regions.potions().filter(move |&potion| {
            let value = self.regions.sites[potion].value;
            self.now.marks[potion] == Mark::Border
                && std::mem::replace(&mut strength, value) != value
        })
    }

    pub fn healing(&self) -> i64 {
        self.now.healing
    }

    pub fn depth(&self) -> i64 {
        self.now.depth
    }
}

impl Marking {
    fn new(regions: &Regions) -> Self {
        Self {
            marks: Vec::new(),
            border: Vec::with_capacity(regions.sites.len()),
            healing: 0,
            depth: 0,
        }
    }

    fn copy_from(&mut self, other: &Self) {
        self.marks.clone_from(&other.marks);
        self.border.clone_from(&other.border);
        (self.healing, self.depth) = (other.healing, other.depth);
    }
}

/// Whether a node is floor, or has been used.
#[inline]
fn is_open(regions: &Regions, node: usize, inventory: &Inventory<'_>) -> bool {
    let is_used = |thing| inventory.used().has(thing as usize);
    (regions.sites.get(node)).is_none_or(|site| site.thing.is_some_and(is_used))
}
