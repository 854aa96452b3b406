//! Free movement: four ways or eight, with any locks and jumps.
//!
//! A level becomes a [`graph`], and its properties choose the [`method`]. Where the order of the
//! rooms does not matter, [`needs`] solves it outright. Otherwise the problem is NP-hard:
//! [`passage`] asks whether the locks allow any way out, and [`bisect`] narrows the bounds by asking
//! one of the exact searches in [`decide`] whether a health survives, for as long as the [`budget`]
//! lasts. Either way the result is a [`walk`], of which [`route`] makes one that a person would take.
//!
//! One fact is used throughout: **more health never hurts**. `min(cap, health + change)` does not
//! fall as `health` rises, so a walk that survives on some health survives on any more.

mod at_hand;
mod bisect;
mod bits;
mod blockers;
mod bounds;
mod budget;
mod decide;
mod dijkstra;
#[cfg(feature = "draw")]
mod explore;
mod graph;
mod greedy;
mod lists;
mod method;
mod needs;
mod passage;
mod route;
mod schedule;
mod trail;
mod walk;

pub(super) use at_hand::potions_at_hand;
pub(super) use blockers::{shut_locks, trap};
pub(super) use budget::{Budget, Halt, Interrupt, Share, unless_stopped};
pub(super) use dijkstra::Dijkstra;
#[cfg(feature = "draw")]
pub(super) use explore::{has_way_past_locks, reach};

use super::wanted::Wanted;
use crate::level::{Course, Level};
use crate::solution::Verdict;
use crate::{Error, Route, Solution, Table};
use bounds::Bounds;
use graph::Graph;
use method::{Method, Search};
use needs::{Extent, Needs};
use passage::Passage;
use walk::Walk;

/// Looking a room up in the level, and applying its rules.
const WORK_PER_STEP_REPLAYED: usize = 8;

/// What a method finds out.
struct Findings {
    verdict: Verdict,
    /// No walk needs less than these. They are exact if no search was needed.
    needs: Needs,
    /// The best walk known.
    walk: Option<Walk>,
}

/// If the work is stopped, the solution has what was known by then.
pub fn solve(
    level: &Level<'_>,
    course: &Course,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Solution, Error> {
    let mut solution = Solution {
        verdict: Verdict::UNKNOWN,
        health: wanted.health,
        route: None,
        table: None,
    };
    unless_stopped(fill_in(&mut solution, level, course, wanted, budget))?;
    budget.finish()?;
    Ok(solution)
}

fn fill_in(
    solution: &mut Solution,
    level: &Level<'_>,
    course: &Course,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let graph = &Graph::new(level, course, budget)?;
    let method = Method::of(graph, budget)?;
    if method == Method::Outright && !(graph.has_healing() || wanted.route || wanted.table) {
        solution.verdict = verdict_of(needs::least_health(graph, budget)?, graph, budget)?;
        return Ok(());
    }
    let Findings {
        verdict,
        needs,
        walk,
    } = match method {
        Method::Outright => solve_outright(graph, wanted, budget)?,
        Method::Search(_) if wanted.table => return Err(Error::NoTable.into()),
        Method::Search(search) => solve_by_search(graph, search, wanted, budget)?,
    };
    solution.verdict = verdict;

    if wanted.route
        && let Some(health) = verdict.start_health(wanted.health)
        && let Some(walk) = &walk
        && let Some(rooms) = route::from_walk(graph, method, walk, &needs, health, budget)?
    {
        let places = budget.collect(rooms.into_iter().map(|room| graph.place(room)))?;
        let pay = || budget.charge(WORK_PER_STEP_REPLAYED);
        solution.route = Some(Route::replay_paying(level, course, places, health, pay)?);
    }
    if wanted.table {
        solution.table = Some(table(level, graph, &needs, budget)?);
    }
    Ok(())
}

fn solve_outright(
    graph: &Graph,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Findings, Halt> {
    let extent = match wanted {
        Wanted { route: true, .. } => Extent::AllRoomsAndWalk,
        Wanted { table: true, .. } => Extent::AllRooms,
        _ => Extent::Start,
    };
    let mut needs = Needs::exact(graph, extent, budget)?;
    let verdict = verdict_of(needs.starting(graph, graph.start()), graph, budget)?;
    Ok(Findings {
        verdict,
        walk: needs.take_walk(graph, budget)?,
        needs,
    })
}

/// For a level that needs no search.
fn verdict_of(least: Option<i64>, graph: &Graph, budget: &mut Budget) -> Result<Verdict, Halt> {
    Ok(match least {
        Some(least) => Verdict::Solved(least),
        None if is_walled_off(graph, budget)? => Verdict::WalledOff,
        None => Verdict::CapTooLow,
    })
}

fn solve_by_search(
    graph: &Graph,
    search: Search,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Findings, Halt> {
    let needs = Needs::lower_bound(graph, budget)?;
    let mut bounds = Bounds::new(graph, &needs, wanted.known_low);
    budget.charge(WORK_PER_STEP_REPLAYED * wanted.known_route.len())?;
    if let Some(walk) = Walk::through(graph, wanted.known_route) {
        bounds.offer(graph, walk);
    }
    let has_way_out = if !bounds.is_open() && is_walled_off(graph, budget)? {
        Some(false)
    } else if graph.things().has_locks() && !bounds.has_walk() {
        pass_locks(graph, &mut bounds, budget)?
    } else {
        Some(true)
    };
    if has_way_out != Some(false) {
        unless_stopped(bisect::narrow(
            graph,
            search,
            &needs,
            &mut bounds,
            wanted,
            budget,
        ))?;
    }
    Ok(Findings {
        verdict: bounds.verdict(has_way_out),
        needs,
        walk: bounds.into_walk(),
    })
}

/// Whether the locks allow a way out, if the budget suffices to tell. One that is found is offered
/// as the first walk.
fn pass_locks(
    graph: &Graph,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<Option<bool>, Halt> {
    let passage = Passage::new(graph, budget)?;
    budget.allow(Share::ThreeQuarters);
    let Ok(way_out) = passage.way_out(budget) else {
        return Ok(None);
    };
    budget.allow(Share::Quarter);
    if let Some(moves) = &way_out
        && let Ok(walk) = passage.walk(moves, budget)
    {
        bounds.offer(graph, walk);
    }
    Ok(Some(way_out.is_some()))
}

/// Whether walls alone cut off every exit.
fn is_walled_off(graph: &Graph, budget: &mut Budget) -> Result<bool, Halt> {
    Ok(!graph
        .reachable(budget)?
        .iter()
        .any(|&room| graph.is_exit(room)))
}

fn table(
    level: &Level<'_>,
    graph: &Graph,
    needs: &Needs,
    budget: &mut Budget,
) -> Result<Table, Halt> {
    let cols = level.cols();
    let need_at = |index: usize| {
        let room = graph.standing_at(level.place_of(index));
        needs.starting(graph, room).unwrap_or(0)
    };
    Ok(Table {
        cols,
        needs: budget.collect((0..level.rows() * cols).map(need_at))?,
    })
}
