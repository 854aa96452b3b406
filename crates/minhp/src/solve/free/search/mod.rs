//! The search, for levels in which the order of the things matters.
//!
//! There is one [state](super::graph::State): the room, the health and the things used. There is
//! one step, [`State::enter`](super::graph::State::enter), and one loop, [`best_first`]. The loop
//! answers one [`query`]: does a walk from this health get out, with at least that health left?
//! More health never hurts, so each answer moves one of the [bounds](super::bounds), and the
//! [`schedule`] asks until they meet.
//!
//! The loop runs on a smaller graph than the level's: [`regions`] where walking is free, and
//! [`stops`] otherwise. Every other shortcut is a [`Pruning`], used
//! only when its [`preconditions`] hold. The strongest is the [`relaxation`], which often proves
//! the answer with no search at all.
//!
//! A *potion* is a thing that heals, a *monster* one that hurts, and a *gift* one that gives an
//! item.

mod best_first;
#[cfg(feature = "draw")]
pub mod explore;
mod greedy;
mod preconditions;
mod query;
mod regions;
mod relaxation;
mod schedule;
mod stops;

use std::cell::OnceCell;

use super::bounds::Bounds;
use super::budget::{Budget, Exhausted, Halt, Share};
use super::graph::Graph;
use super::needs::Needs;
use crate::memory;
use crate::solve::pruning::{Pruning, Switches};
use greedy::RoomGraph;
use preconditions::{Precondition, Preconditions};
use query::{Problem, Scope, SearchOrder};
use regions::Regions;
use schedule::{Aim, Schedule, Strategy};
use stops::StopGraph;

pub use regions::are_used_rooms_floor;

/// The most memory taken by the smaller graph, and by the floods that build it and turn its moves
/// into a walk. The budget limits what a search stores beyond that.
const BYTES_PER_ROOM: usize = 48;
const BYTES_PER_THING: usize = 192;
/// The work that the search over regions gets before the quick bounds are tried: so much for each
/// room, plus a constant.
const BRIEF_WORK_PER_ROOM: u64 = 64;
const BRIEF_WORK: u64 = 1 << 16;

/// Narrows the bounds until they meet, or the budget is spent. If `needs` is empty it is filled
/// with the [lower bound](Needs::lower_bound), unless the level is decided before that is needed.
pub fn narrow(
    graph: &Graph,
    reachable: &[usize],
    needs: &OnceCell<Needs>,
    switches: Switches,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<(), Halt> {
    if !bounds.wants_more() {
        return Ok(());
    }
    memory::ensure(BYTES_PER_ROOM * graph.size() + BYTES_PER_THING * graph.things().len())?;
    budget.allow(Share::All);
    let regions = budget.attempt(|budget| Regions::new(graph, reachable, budget));
    let regions = regions.ok().flatten();
    let problem = &Problem {
        graph,
        needs,
        preconditions: Preconditions::of(graph, reachable, switches, budget)?
            .with(Precondition::FreeWalking, regions.is_some())
            .with(Precondition::Survival, !bounds.is_for_finish()),
        certificate: OnceCell::new(),
    };
    // Running out of budget is not an error: the bounds hold all that was proven.
    let _ = match regions.filter(|_| problem.preconditions.allow(Pruning::Regions)) {
        Some(regions) => over_regions(problem, &regions, bounds, budget),
        None => over_stops(problem, reachable, bounds, budget),
    };
    Ok(())
}

fn over_regions<'a>(
    problem: &'a Problem<'a>,
    regions: &'a Regions,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let mut strategies = vec![
        Strategy::new(Aim::Top, SearchOrder::Greedy, Scope::All, 2).always_capped(),
        Strategy::new(Aim::Bottom, SearchOrder::Greedy, Scope::All, 1),
    ];
    if problem.graph.things().has_locks() {
        strategies.push(Strategy::new(
            Aim::Halve,
            SearchOrder::Thorough,
            Scope::Best(0),
            16,
        ));
    }
    let mut schedule = Schedule::new(problem, regions, strategies);
    // Open floor is one node, so this often finishes sooner than the two floods of the quick
    // bounds.
    let brief = BRIEF_WORK + BRIEF_WORK_PER_ROOM * problem.graph.size() as u64;
    let tried = schedule.run(bounds, budget.done() + brief, budget);
    bound_quickly(problem, bounds, budget).and(tried)?;
    try_one_tree(problem, bounds, budget)?;
    schedule.run(bounds, u64::MAX, budget)
}

fn over_stops(
    problem: &Problem<'_>,
    reachable: &[usize],
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    bound_quickly(problem, bounds, budget)?;
    // On a large level, the legs alone may take the whole budget to find.
    if (problem.graph.things().len() * reachable.len()) as u64 > budget.left() / 64 {
        try_one_tree(problem, bounds, budget)?;
    }
    if !bounds.wants_more() {
        return Ok(());
    }
    let stops = StopGraph::new(problem, reachable, budget)?;
    // With locks, states seldom dominate each other, and a search must rely on its bounds.
    let (main, weight, other) = match problem.graph.things().has_locks() {
        true => (SearchOrder::Greedy, 4, SearchOrder::Thorough),
        false => (SearchOrder::Thorough, 2, SearchOrder::Greedy),
    };
    let strategies = vec![
        Strategy::new(Aim::Top, main, Scope::All, weight),
        Strategy::new(Aim::Bottom, other, Scope::All, 1),
        Strategy::new(Aim::Halve, SearchOrder::Thorough, Scope::Best(0), 1),
    ];
    Schedule::new(problem, &stops, strategies).run(bounds, u64::MAX, budget)
}

/// The bounds that need no search: those from the level at its best and at its worst. They run even
/// if the budget is spent.
fn bound_quickly(
    problem: &Problem<'_>,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let graph = problem.graph;
    budget.conclude(|budget| {
        if bounds.wants_more() && problem.preconditions.allow(Pruning::Needs) {
            bounds.require_needs(graph, Needs::lower_bound_in(problem.needs, graph, budget)?);
        }
        if bounds.wants_more()
            && problem.allows_quick_walks()
            && let Some(walk) = Needs::walk_without_healing(graph, budget)?
        {
            bounds.offer(graph, walk);
        }
        Ok(())
    })
}

fn try_one_tree(
    problem: &Problem<'_>,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    if !problem.allows_quick_walks() {
        return Ok(());
    }
    let strategy = Strategy::new(Aim::Halve, SearchOrder::Greedy, Scope::Best(0), 1);
    let end = budget.done() + budget.left() / 4;
    Schedule::new(problem, &RoomGraph(problem.graph), vec![strategy]).run(bounds, end, budget)
}
