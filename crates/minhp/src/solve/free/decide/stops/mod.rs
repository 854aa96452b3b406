//! Whether a health survives, where the place matters: walking costs or heals, or there are locks or
//! jumps.
//!
//! # The idea
//!
//! Most rooms do the same harm, or none, on every entry. The others are the *stops*: the rooms with
//! things, the *fountains*, which heal on every entry, the jumps and their landings, and the start.
//! Between two stops health only falls, so the cheapest way is the best, and the knight survives it
//! if he is alive at its end. Such a way is a *leg*. A walk is a series of legs, and [`graph`] finds
//! them all once.
//!
//! # The state
//!
//! A [`state`] is a stop, the health, and the set of things used.
//!
//! # What is pruned, and why that is safe
//!
//! Each argument stands beside the code that relies on it.
//!
//! 1. A monster or a lock that shortens no way, even once it is used, is left out of the graph:
//!    [`Stops::without_bystanders`].
//! 2. A state that another at the same stop dominates is dropped: [`dominance`].
//! 3. A state with less health than the level needs from there, with every room at its best, is
//!    dropped: [`Needs::lower_bound`](crate::solve::free::needs::Needs::lower_bound).
//! 4. A state whose potions cannot pay for the detours to them is dropped: [`bounds`].
//! 5. So is one that cannot pay for fetching the items that it lacks: [`errands`].
//! 6. Endless healing is taken in one step, and not one lap at a time: [`laps`].
//!
//! # The searches
//!
//! Three searches share one [`space`] of states, and each is far better than the others on some
//! levels. A [`sweep`] of short [`sight`] finds walks. The [`best_first`] search is exact and uses
//! the bounds, which are dear. A sweep of unlimited sight is exact and does without them. The first two
//! take turns, with more work each time round, and the third gets most of what is then left.

mod best_first;
mod bounds;
mod dominance;
mod errands;
mod front;
mod graph;
mod laps;
mod legs;
mod problem;
mod sight;
mod space;
mod state;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;

pub use graph::Stops;

use crate::solve::free::budget::{Budget, Share};
use crate::solve::free::graph::Graph;
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::Walk;
use best_first::best_first;
use dominance::Cap;
use problem::{Found, Problem, Search};
use sight::Range;
use space::Space;
use sweep::sweep;

/// How far the nearsighted sweep sees in each round. Beyond these it costs as much as an exact one.
const RANGES: [i64; 4] = [0, 1, 2, 4];
/// The work of the best-first search in the first round, for each stop and leg.
const FIRST_WORK: u64 = 16;
const GROWTH_PER_ROUND: u64 = 4;
/// A nearsighted sweep may take this many times the work of the best-first search.
const SWEEP_FACTOR: u64 = 32;

/// A walk that survives on `health`. `None` proves that there is none.
pub fn find_walk(
    graph: &Graph,
    stops: &Stops,
    lower_bound: &Needs,
    health: i64,
    budget: &mut Budget,
) -> Found {
    let problem = Problem::new(graph, stops, lower_bound, health, budget)?;
    if !stops.things().has_locks()
        && let Some(answer) = try_in_turn(&problem, budget)
    {
        return Ok(answer);
    }
    problem.decide(best_first, budget)
}

/// The answer, if a search finds it within its share. Some of the budget is always left.
fn try_in_turn(problem: &Problem<'_>, budget: &mut Budget) -> Option<Option<Walk>> {
    let decide = |search: Search, share, budget: &mut Budget| {
        (budget.limit(share, |budget| problem.decide(search, budget))).ok()
    };
    let mut work = FIRST_WORK * (problem.stops.len() + problem.stops.leg_count()) as u64;
    for range in RANGES {
        if let Some(answer) = decide(best_first, Share::UpTo(work), budget) {
            return Some(answer);
        }
        let mut nearsighted = Space::new(problem, Cap::Ignored, Range::TimesWorth(range));
        let share = Share::UpTo(SWEEP_FACTOR * work);
        if let Ok(Some(walk)) = budget.limit(share, |budget| sweep(&mut nearsighted, budget)) {
            return Some(Some(walk));
        }
        work *= GROWTH_PER_ROUND;
    }
    decide(sweep, Share::ThreeQuarters, budget)
}
