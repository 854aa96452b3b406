//! Turns a walk that survives into a route that a person would take: short, with no needless
//! detour.
//!
//! Nothing here decides the answer, and every change to a route is replayed before it is kept. The
//! work is bounded, so a very long route may keep some slack.

mod flood;
mod replay;
mod tidy;

use std::cell::OnceCell;

use super::budget::{Budget, Halt};
use super::graph::Graph;
use super::needs::Needs;
use super::walk::Walk;
use flood::{Flood, WORK_PER_LABEL};
use replay::Replayer;

/// The most rooms that a route may list, unless the level itself has more.
const MAX_ROUTE_ROOMS: usize = 1_000_000;
/// The work allowed, whatever the size of the level.
const BASE_WORK: usize = 40_000_000;
/// The first flood may also make this many labels for each room.
const LABELS_PER_ROOM: usize = 4;

/// The rooms of a route that starts with `health` and ends with at least `finish`, as the walk
/// does; `None` if there are too many to list.
pub fn from_walk(
    graph: &Graph,
    walk: &Walk,
    needs: &OnceCell<Needs>,
    health: i64,
    finish: i64,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Halt> {
    let limit = MAX_ROUTE_ROOMS.max(graph.size());
    if budget.is_stopped() {
        return walk.rooms(graph, health, finish, limit, budget);
    }
    let lower_bound = Needs::lower_bound_in(needs, graph, budget)?;
    let mut flood = Flood::new(graph, budget)?;
    let mut replayer = Replayer::new(graph, lower_bound, health, finish, budget);
    replayer.allow(BASE_WORK + LABELS_PER_ROOM * WORK_PER_LABEL * graph.size());

    // Where no search is needed, more health in a room is always better, so a flood finds the
    // shortest route of all. Elsewhere it may still find a better fountain than the walk's.
    let is_flood_exact = graph.things().is_empty() && finish == 1;
    let mut flooded = None;
    if is_flood_exact || walk.has_lap() {
        let is_exit = |room, _| graph.is_exit(room);
        let exits = flood.run(&mut replayer, &[graph.start()], limit, is_exit);
        flooded = exits.first().map(|exit| flood.path_to(&mut replayer, exit));
        if is_flood_exact && flooded.is_some() {
            return Ok(flooded);
        }
        replayer.allow(BASE_WORK);
        flooded = flooded.filter(|rooms| replayer.replay(&[rooms]).is_some());
    }

    let walked = walk.rooms(graph, health, finish, limit, replayer.budget)?;
    let candidates = flooded.into_iter().chain(walked);
    let Some(mut rooms) = candidates.min_by_key(Vec::len) else {
        return Ok(None);
    };
    Walk::ensure_memory(rooms.len())?;
    tidy::shorten(&mut rooms, &mut replayer, &mut flood);
    Ok(Some(rooms))
}
