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

pub(super) use blockers::{shut_locks, trap};
pub(super) use budget::{Budget, Interrupt, Share};
pub(super) use dijkstra::Dijkstra;
#[cfg(feature = "draw")]
pub(super) use explore::{has_way_past_locks, reach};

use super::wanted::Wanted;
use crate::level::{Course, Level};
use crate::solution::Verdict;
use crate::{Error, Route, Solution, Table, memory};
use bounds::Bounds;
use graph::Graph;
use method::{Method, Search};
use needs::{Extent, Needs};
use passage::Passage;
use walk::Walk;

/// What a method finds out.
struct Findings {
    verdict: Verdict,
    /// No walk needs less than these. They are exact if no search was needed.
    needs: Needs,
    /// The best walk known.
    walk: Option<Walk>,
}

pub fn solve(
    level: &Level<'_>,
    course: &Course,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Solution, Error> {
    let graph = &Graph::new(level, course)?;
    let method = Method::of(graph)?;
    let findings = match method {
        Method::Outright => solve_outright(graph, wanted)?,
        Method::Search(_) if wanted.table => return Err(Error::NoTable),
        Method::Search(search) => solve_by_search(graph, search, wanted, budget)?,
    };

    let mut route = None;
    if wanted.route
        && let Some(health) = findings.verdict.start_health(wanted.health)
        && let Some(walk) = &findings.walk
        && let Some(rooms) = route::from_walk(graph, method, walk, &findings.needs, health)?
    {
        let places = memory::collect(rooms.into_iter().map(|room| graph.place(room)))?;
        route = Some(Route::replay(level, course, places, health)?);
    }
    let table = wanted.table.then(|| table(level, graph, &findings.needs));
    Ok(Solution {
        verdict: findings.verdict,
        health: wanted.health,
        route,
        table: table.transpose()?,
    })
}

fn solve_outright(graph: &Graph, wanted: Wanted<'_>) -> Result<Findings, Error> {
    let extent = match wanted {
        Wanted { route: true, .. } => Extent::AllRoomsAndWalk,
        Wanted { table: true, .. } => Extent::AllRooms,
        _ => Extent::Start,
    };
    let needs = Needs::find(graph, |room| graph.first(room), extent)?;
    let verdict = match needs.starting(graph, graph.start()) {
        Some(least) => Verdict::Solved(least),
        None if is_walled_off(graph)? => Verdict::WalledOff,
        None => Verdict::CapTooLow,
    };
    Ok(Findings {
        verdict,
        walk: needs.walk(graph)?,
        needs,
    })
}

fn solve_by_search(
    graph: &Graph,
    search: Search,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Findings, Error> {
    let needs = Needs::lower_bound(graph)?;
    let mut bounds = Bounds::new(graph, &needs, wanted.known_low);
    if let Some(walk) = Walk::through(graph, wanted.known_route) {
        bounds.offer(graph, walk);
    }
    let has_way_out = if !bounds.is_open() && is_walled_off(graph)? {
        Some(false)
    } else if graph.things().has_locks() && !bounds.has_walk() {
        pass_locks(graph, &mut bounds, budget)?
    } else {
        Some(true)
    };
    if has_way_out != Some(false) {
        bisect::narrow(graph, search, &needs, &mut bounds, wanted, budget)?;
    }
    budget.finish()?;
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
) -> Result<Option<bool>, Error> {
    budget.allow(Share::ThreeQuarters);
    let passage = Passage::new(graph)?;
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
fn is_walled_off(graph: &Graph) -> Result<bool, Error> {
    Ok(!graph.reachable()?.iter().any(|&room| graph.is_exit(room)))
}

fn table(level: &Level<'_>, graph: &Graph, needs: &Needs) -> Result<Table, Error> {
    let cols = level.cols();
    let need_at = |index: usize| {
        let room = graph.standing_at(level.place_of(index));
        needs.starting(graph, room).unwrap_or(0)
    };
    Ok(Table {
        cols,
        needs: memory::collect((0..level.rows() * cols).map(need_at))?,
    })
}
