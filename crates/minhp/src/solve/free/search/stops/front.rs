//! The Pareto front of one stop, indexed for dominance queries.
//!
//! The states form a binary tree. A leaf that grows large is split by whether its states have used
//! some thing. Each node keeps the [`Envelope`] of its states, and a query skips a node whose
//! envelope does not dominate.
//!
//! Nothing is ever removed. A state that has since been dominated does no harm: its dominator also
//! dominates whatever it does.

use super::dominance::{Dominance, Envelope, Standing};
use crate::solve::free::bits::{Bits, difference, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Inventory;
use crate::solve::free::search::best_first::States;

/// A leaf of this size is split. One that cannot be is tried again at twice the size.
const LEAF_SIZE: usize = 16;
/// The size of a node, not counting its two sets.
const BYTES_PER_NODE: usize = 112;
/// A comparison costs this much work, and one unit more for so many words of things.
const WORK_PER_COMPARISON: usize = 2;
const WORDS_COMPARED_PER_UNIT: usize = 8;

#[derive(Default)]
pub struct ParetoFront {
    root: Option<FrontNode>,
}

struct FrontNode {
    summary: Summary,
    content: Content,
}

enum Content {
    /// The oldest comes first.
    Leaf(Vec<Member>),
    /// The second half has used the thing, and the first has not.
    Fork {
        thing: usize,
        halves: Box<[FrontNode; 2]>,
    },
}

#[derive(Clone, Copy)]
pub struct Member {
    pub index: usize,
    pub standing: Standing,
}

/// What is known of all the states under a node.
struct Summary {
    newest: usize,
    standing: Standing,
    /// The things that all have used, and then those that any has.
    used: Box<[u64]>,
}

impl ParetoFront {
    pub fn dominates(
        &self,
        standing: Standing,
        inventory: &Inventory<'_>,
        oldest_rival: usize,
        states: &States<u32>,
        dominance: Dominance<'_>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let mut comparisons = 0;
        let mut is_dominated_by = |rival: Envelope<'_>| {
            comparisons += 1;
            dominance.holds(rival, standing, inventory)
        };
        let mut nodes = self.root.iter();
        let is_dominated = nodes
            .any(|root| root.any(inventory.used(), oldest_rival, states, &mut is_dominated_by));
        budget.spend(comparisons * work_to_compare(inventory.used()))?;
        Ok(is_dominated)
    }

    /// The state must be newer than all that are here.
    pub fn add(
        &mut self,
        member: Member,
        states: &States<u32>,
        dominance: Dominance<'_>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let used = states.used_by(member.index);
        let Some(mut node) = self.root.as_mut() else {
            self.root = Some(FrontNode::leaf(vec![member], states, budget)?);
            return Ok(());
        };
        loop {
            budget.spend(work_to_compare(used))?;
            node.summary.include(member, used);
            match node.content {
                Content::Fork {
                    thing,
                    ref mut halves,
                } => node = &mut halves[usize::from(used.has(thing))],
                Content::Leaf(ref mut leaf) => {
                    leaf.push(member);
                    if leaf.len() >= LEAF_SIZE
                        && leaf.len().is_power_of_two()
                        && let Some(fork) = split(leaf, &node.summary, states, dominance, budget)?
                    {
                        node.content = fork;
                    }
                    return Ok(());
                }
            }
        }
    }
}

impl FrontNode {
    /// `members` must not be empty.
    fn leaf(
        members: Vec<Member>,
        states: &States<u32>,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let first = members[0];
        let mut summary = Summary {
            newest: first.index,
            standing: first.standing,
            used: states.used_by(first.index).repeat(2).into(),
        };
        for &member in &members {
            summary.include(member, states.used_by(member.index));
        }
        budget.keep(BYTES_PER_NODE + size_of_val(&*summary.used))?;
        let content = Content::Leaf(members);
        Ok(Self { summary, content })
    }

    fn any(
        &self,
        used: &[u64],
        oldest_rival: usize,
        states: &States<u32>,
        dominates: &mut impl FnMut(Envelope<'_>) -> bool,
    ) -> bool {
        if self.summary.newest < oldest_rival || !dominates(self.summary.envelope()) {
            return false;
        }
        match &self.content {
            Content::Leaf(leaf) => (leaf.iter().rev())
                .take_while(|member| member.index >= oldest_rival)
                .any(|member| dominates(member.envelope(states))),
            Content::Fork { thing, halves } => {
                // A similar state is more likely to dominate this one.
                let alike = usize::from(used.has(*thing));
                halves[alike].any(used, oldest_rival, states, dominates)
                    || halves[1 - alike].any(used, oldest_rival, states, dominates)
            }
        }
    }
}

fn work_to_compare(used: &[u64]) -> usize {
    WORK_PER_COMPARISON + used.len() / WORDS_COMPARED_PER_UNIT
}

/// Splits by the thing that best combines an even split with a high weight; `None` if no thing
/// separates the states.
fn split(
    leaf: &[Member],
    summary: &Summary,
    states: &States<u32>,
    dominance: Dominance<'_>,
    budget: &mut Budget,
) -> Result<Option<Content>, Exhausted> {
    let has_used = |member: &Member, thing| states.used_by(member.index).has(thing);
    let all = summary.envelope();
    let mut best = (0, 0);
    for thing in members(difference(all.used_by_any, all.used_by_all)) {
        budget.spend(leaf.len() / 4)?;
        let users = leaf.iter().filter(|member| has_used(member, thing)).count();
        let smaller_half = users.min(leaf.len() - users) as i128;
        best = best.max((smaller_half * i128::from(dominance.weight(thing)), thing));
    }
    let (merit, thing) = best;
    if merit == 0 {
        return Ok(None);
    }
    let (users, others) = leaf.iter().partition(|member| has_used(member, thing));
    let halves = Box::new([
        FrontNode::leaf(others, states, budget)?,
        FrontNode::leaf(users, states, budget)?,
    ]);
    Ok(Some(Content::Fork { thing, halves }))
}

impl Member {
    #[inline]
    fn envelope(self, states: &States<u32>) -> Envelope<'_> {
        let used = states.used_by(self.index);
        Envelope {
            standing: self.standing,
            used_by_all: used,
            used_by_any: used,
        }
    }
}

impl Summary {
    fn include(&mut self, member: Member, used: &[u64]) {
        self.newest = member.index;
        self.standing = self.standing.envelope(member.standing);
        let (by_all, by_any) = self.used.split_at_mut(used.len());
        for ((by_all, by_any), word) in by_all.iter_mut().zip(by_any).zip(used) {
            *by_all &= word;
            *by_any |= word;
        }
    }

    #[inline]
    fn envelope(&self) -> Envelope<'_> {
        let (used_by_all, used_by_any) = self.used.split_at(self.used.len() / 2);
        Envelope {
            standing: self.standing,
            used_by_all,
            used_by_any,
        }
    }
}
