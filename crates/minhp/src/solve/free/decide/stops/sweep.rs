//! The search that takes first the state that has lost least health to walking.
//!
//! Without a cap or fountains, a state's [wealth](super::dominance) is the starting health less what
//! it has walked, and only one that is as wealthy can dominate it. So in this order a state is seldom
//! followed and later found to be dominated. That makes this the better way to prove that no walk
//! survives, where every state on a front must be followed. It knows nothing of locks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::dominance::Cap;
use super::problem::Found;
use super::space::Space;
use crate::solve::free::budget::Budget;

pub fn sweep(space: &mut Space<'_>, budget: &mut Budget) -> Found {
    let stops = space.problem().stops;
    let mut legs_by_potions = vec![None::<Vec<_>>; stops.len()];
    let root = space.start(budget)?;
    let mut queue = BinaryHeap::from_iter(root.map(|root| (Reverse(0), root)));
    while let Some((Reverse(walked), index)) = queue.pop() {
        if space.is_outdone(index, budget)? {
            continue;
        }
        if let Some(walk) = space.walk_out(index, budget)? {
            return Ok(Some(walk));
        }
        let stop = space.states().get(index).stop;
        let legs = match &mut legs_by_potions[stop] {
            _ if space.cap() != Cap::Lifted => stops.successors(stop),
            Some(legs) => legs,
            none => none.insert(stops.successors_by_potions(stop, budget)?),
        };
        for leg in legs {
            if let Some(child) = space.follow(index, leg, budget)? {
                queue.push((Reverse(walked + stops.cost_into(leg)), child));
            }
        }
    }
    Ok(None)
}
