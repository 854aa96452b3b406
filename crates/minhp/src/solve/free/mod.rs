//! Free movement: four ways or eight, with any locks and jumps.
//!
//! A level becomes a [`graph`]. If that has no things, the order of the rooms does not matter, and
//! [`needs`] solves it directly. Otherwise the problem is NP-hard: [`passage`] checks that the
//! locks allow a way out, and the [`search`] narrows the [`bounds`] for as long as the [`budget`]
//! lasts. Either way the result is a [`walk`], which [`route`] shortens into one that a person
//! would take.
//!
//! One fact is used throughout: **more health never hurts**. `min(cap, health + change)` does not
//! fall as `health` rises, so a walk that survives on some health survives on any more.

mod at_hand;
mod bits;
mod blockers;
mod bounds;
mod budget;
mod dijkstra;
mod graph;
mod lists;
mod needs;
mod parents;
mod passage;
mod route;
mod search;
mod walk;

pub(super) use at_hand::potions_at_hand;
pub(super) use blockers::{shut_locks, trap};
pub(super) use budget::{Budget, Halt, Interrupt, Share, unless_stopped};
pub(super) use dijkstra::Dijkstra;
#[cfg(feature = "draw")]
pub(crate) use search::explore::{Coverage, UNREACHED};
#[cfg(feature = "draw")]
pub(super) use search::explore::{has_way_past_locks, reach};

use std::cell::OnceCell;

use super::wanted::Wanted;
use crate::level::{Level, Setup};
use crate::solution::{Finish, Verdict};
use crate::{Error, Route, Solution, Table};
use bounds::Bounds;
use graph::Graph;
use needs::{Extent, Needs};
use passage::Passage;
use walk::Walk;

/// Looking a room up in the level, and applying its rules.
const WORK_PER_STEP_REPLAYED: usize = 8;

/// Solves a level with free movement. If interrupted, it returns what was known by then.
pub fn solve(
    level: &Level<'_>,
    setup: &Setup,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Solution, Error> {
    let mut solution = Solution::new(Verdict::UNKNOWN, wanted.health);
    solution.finish = wanted
        .finish
        .then(|| Finish::Between(None, setup.step_rule().cap()));
    unless_stopped(fill_in(&mut solution, level, setup, wanted, budget))?;
    budget.finish()?;
    Ok(solution)
}

fn fill_in(
    solution: &mut Solution,
    level: &Level<'_>,
    setup: &Setup,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let graph = &Graph::new(level, setup, budget)?;
    let is_outright = graph.things().is_empty();
    if is_outright && !(graph.has_healing() || wanted.route || wanted.table || wanted.finish) {
        solution.verdict = verdict_of(needs::least_health(graph, budget)?, graph, budget)?;
        return Ok(());
    } else if wanted.table && !is_outright {
        return Err(Error::NoTable.into());
    }

    let mut bounds = Bounds::on_least_health(graph, wanted);
    let needs = OnceCell::new();
    if is_outright {
        let exact = solve_outright(graph, &mut bounds, wanted, budget)?;
        solution.verdict = verdict_of(exact.starting(graph, graph.start()), graph, budget)?;
        needs.get_or_init(|| exact);
    }
    let mut finish = 1;
    if !is_outright || wanted.finish {
        let search = LevelSearch {
            graph,
            reachable: &graph.reachable(budget)?,
            needs: &needs,
            wanted,
        };
        if wanted.finish && !(graph.is_capped() || graph.is_acyclic()) {
            search.check_for_fountains()?;
        }
        let mut has_way_out = Some(solution.verdict != Verdict::WalledOff);
        if !is_outright {
            // Leave at least half the budget for the search for the finish.
            let share = if wanted.finish {
                Share::Half
            } else {
                Share::All
            };
            has_way_out = budget.lend(share, |budget| search.settle(&mut bounds, budget))?;
            solution.verdict = bounds.verdict(has_way_out);
        }
        if let Some(health) = wanted.health.filter(|_| wanted.finish) {
            let mut best = Bounds::on_finish(graph, health, solution.survives() != Some(false));
            bounds
                .walk()
                .inspect(|&walk| best.offer(graph, walk.clone()));
            search.narrow(&mut best, budget)?;
            solution.finish = Some(best.finish());
            if solution.survives().is_none() {
                bounds.learn_from(graph, &best);
                solution.verdict = bounds.verdict(has_way_out);
            }
            if best.walk().is_some() {
                (finish, bounds) = (-best.open().end, best);
            }
        }
    }

    if wanted.route
        && let Some(health) = solution.verdict.start_health(wanted.health)
        && let Some(walk) = bounds.walk()
        && let Some(rooms) = route::from_walk(graph, walk, &needs, health, finish, budget)?
    {
        let places = budget.collect(rooms.into_iter().map(|room| graph.place(room)))?;
        let pay = || budget.charge(WORK_PER_STEP_REPLAYED);
        solution.route = Some(Route::replay_paying(level, setup, places, health, pay)?);
    }
    if let Some(needs) = needs.get().filter(|_| wanted.table) {
        solution.table = Some(table(level, graph, needs, budget)?);
    }
    Ok(())
}

/// Solves a graph with no things, and returns its exact needs. `bounds` gets a best walk if one is
/// wanted.
fn solve_outright(
    graph: &Graph,
    bounds: &mut Bounds,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<Needs, Halt> {
    let extent = match wanted {
        Wanted { route: true, .. } | Wanted { finish: true, .. } => Extent::AllRoomsAndWalk,
        Wanted { table: true, .. } => Extent::AllRooms,
        _ => Extent::Start,
    };
    let mut needs = Needs::exact(graph, extent, budget)?;
    if let Some(walk) = needs.take_walk(graph, budget)? {
        bounds.offer(graph, walk);
    }
    Ok(needs)
}

/// For a level that needs no search.
fn verdict_of(least: Option<i64>, graph: &Graph, budget: &mut Budget) -> Result<Verdict, Halt> {
    Ok(match least {
        Some(least) => Verdict::Solved(least),
        None if is_walled_off(graph, budget)? => Verdict::WalledOff,
        None => Verdict::CapTooLow,
    })
}

/// What the searches for the least health and for the best finish share.
struct LevelSearch<'a> {
    graph: &'a Graph,
    reachable: &'a [usize],
    needs: &'a OnceCell<Needs>,
    wanted: Wanted<'a>,
}

impl LevelSearch<'_> {
    /// With no cap, a room that heals on every entry may leave no best finish.
    fn check_for_fountains(&self) -> Result<(), Error> {
        let fountain = self
            .reachable
            .iter()
            .find(|&&room| self.graph.is_fountain(room));
        let place = fountain.map(|&room| self.graph.place(room));
        place.map_or(Ok(()), |place| Err(Error::FinishNeedsCap { place }))
    }

    /// Narrows the bounds on the least health. Returns whether an exit can be reached with
    /// unlimited health, or `None` if the budget ran out first.
    fn settle(&self, bounds: &mut Bounds, budget: &mut Budget) -> Result<Option<bool>, Halt> {
        let graph = self.graph;
        budget.charge(WORK_PER_STEP_REPLAYED * self.wanted.known_route.len())?;
        if let Some(walk) = Walk::through(graph, self.wanted.known_route) {
            bounds.offer(graph, walk);
        }
        let mut has_way_out = Some(self.reachable.iter().any(|&room| graph.is_exit(room)));
        if has_way_out == Some(true) && graph.things().has_locks() && bounds.walk().is_none() {
            has_way_out = pass_locks(graph, bounds, budget)?;
        }
        if has_way_out != Some(false) {
            self.narrow(bounds, budget)?;
        }
        Ok(has_way_out)
    }

    /// Runs the search. An interrupt is not an error, since the bounds are still valid.
    fn narrow(&self, bounds: &mut Bounds, budget: &mut Budget) -> Result<(), Error> {
        let Self {
            graph,
            reachable,
            needs,
            wanted,
        } = *self;
        unless_stopped(search::narrow(
            graph,
            reachable,
            needs,
            wanted.switches,
            bounds,
            budget,
        ))
        .map(drop)
    }
}

/// Whether the locks allow a way out, or `None` if the budget ran out first. A way out becomes the
/// first upper bound.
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
