//! The search that takes first the state with most health to spare on its way out.
//!
//! It heads for the exit, and works out for each state whether there is still hope. That pays where
//! the [`bounds`](super::bounds) are tight, and where there are locks.

use std::collections::BinaryHeap;

use super::bounds::Costs;
use super::errands::Errands;
use super::problem::Found;
use super::space::Space;
use crate::solve::free::budget::Budget;
use crate::solve::free::dijkstra::UNREACHABLE;

pub fn best_first(space: &mut Space<'_>, budget: &mut Budget) -> Found {
    let problem = space.problem();
    let stops = problem.stops;
    let things = stops.things();
    let mut costs = Costs::new(problem);
    let mut errands = Errands::new(stops, &problem.stops_of);
    let mut held = vec![0; things.item_count()];

    let root = space.start(budget)?;
    let mut queue = BinaryHeap::from_iter(root.map(|root| (i64::MAX, root)));
    while let Some((hoped_for, index)) = queue.pop() {
        if space.is_outdone(index, budget)? {
            continue;
        }
        if let Some(walk) = space.walk_out(index, budget)? {
            return Ok(Some(walk));
        }
        let state = *space.states().get(index);
        let used = space.states().used_by(index);
        let to_exit = costs.costs_to_exit(used, budget)?;
        let mut least_cost = to_exit[state.stop];
        if things.has_locks() {
            things.count_items(used, &mut held);
            let of_errands = errands.least_cost(state.stop, used, &held, &mut costs, budget)?;
            least_cost = least_cost.max(of_errands);
        }
        let has_hope = least_cost != UNREACHABLE
            && (problem.has_fountain
                || costs.can_pay_for_detours(&state, used, &to_exit, least_cost, budget)?);
        if !has_hope {
            continue;
        }
        // Errands are too dear to work out for each state that is queued, so one that turns out
        // worse than was hoped waits its turn again.
        let to_spare = state.health - least_cost;
        if to_spare < hoped_for && queue.peek().is_some_and(|&(next, _)| to_spare < next) {
            queue.push((to_spare, index));
            continue;
        }

        for leg in stops.successors(state.stop) {
            if things.can_open(leg.stop, space.states().used_by(index), &held)
                && let Some(child) = space.follow(index, leg, budget)?
            {
                let next = space.states().get(child);
                let gained = (state.healing - next.healing).max(next.health - state.health);
                let hoped_for = next.health - to_exit[leg.stop];
                queue.push((hoped_for.min(to_spare.saturating_add(gained)), child));
            }
        }
    }
    Ok(None)
}
