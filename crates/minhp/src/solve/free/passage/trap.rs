//! Whether some walk leads to where no exit can be reached, health aside.
//!
//! Every move uses a thing, or leaves a component for good, so no walk returns to a state. A knight
//! who cannot get out thus comes in the end to a *dead end*: a state with no move, not even into an
//! exit. It is enough to look for one of those.
//!
//! A player can be wasteful. He may leave a key behind and take a one-way jump, or spend a gem
//! before he has shown it at another door. So in general every use of a thing is a decision.
//!
//! But most levels are *reversible*: wherever the knight has been, he can go again. A gift that he
//! leaves is then never lost, and taking it only adds to what he can do, so he is trapped without
//! it exactly when he is trapped with it. The same goes for a lock that checks an item which is
//! never spent. Only the other locks are decisions. And once he has no decision to make on his way
//! into an exit, no later one can take that way from him.

use super::search::{Gatherer, Next, ZoneState, depth_first};
use super::walk::{self, Gathering};
use super::way_out;
use super::zones::{START, Zones};
use crate::level::ThingKind;
use crate::solve::free::bits::Bits;
use crate::solve::free::budget::{Budget, Exhausted, Halt, Share};
use crate::solve::free::dijkstra::{Dijkstra, UNREACHABLE};
use crate::solve::free::graph::{Graph, Inventory};

/// The rooms of a walk into a trap, in a level with locks. `None` proves that there is none.
pub fn find(graph: &Graph, budget: &mut Budget) -> Result<Option<Vec<usize>>, Exhausted> {
    let mut zones = budget.attempt(|budget| Zones::new(graph, ThingKind::is_lock, budget))?;
    let is_reversible = is_reversible(graph, &zones, budget)?;
    if !is_reversible {
        zones = budget.attempt(|budget| Zones::new(graph, |_| true, budget))?;
    }
    let is_decision = |kind: &ThingKind| {
        !is_reversible || !kind.takes.is_empty() || graph.things().checks_what_is_spent(kind)
    };
    let gatherer = &Gatherer::new(graph, &zones, is_decision);

    let Some(mut moves) = dead_end(gatherer, is_reversible, budget)? else {
        return Ok(None);
    };
    // The trap is already proven, so it does not matter if shortening runs out of budget.
    let _ = budget.lend(Share::Quarter, |budget| {
        shorten(gatherer, &mut moves, budget)
    });
    budget.allow(Share::All);
    walk::follow(gatherer, &moves, Gathering::AsNeeded, budget).map(Some)
}

/// As [`find`], for a level without locks. Only the place matters, so this is the shortest walk to
/// a room that leads to no exit.
pub fn without_locks(graph: &Graph, budget: &mut Budget) -> Result<Option<Vec<usize>>, Halt> {
    let exits = graph.exits().iter().map(|&exit| (exit, 0));
    let before = |room| graph.predecessors(room).map(|from| (from, 0));
    let to_exit = Dijkstra::all_costs_charged(graph.size(), exits, before, budget)?;
    let onward = |room| graph.successors(room).map(|next| (next, 0));
    let is_trap = |room: usize| to_exit[room] == UNREACHABLE;
    let path = Dijkstra::path_charged(graph.size(), graph.start(), onward, is_trap, budget)?;
    Ok(path.map(|path| [vec![graph.start()], path].concat()))
}

/// Whether every move between two zones, except into an exit, can be undone without passing a third
/// zone that has a lock.
fn is_reversible(graph: &Graph, zones: &Zones, budget: &mut Budget) -> Result<bool, Exhausted> {
    let things = graph.things();
    let has_lock = |zone| {
        things
            .at(zones.room(zone))
            .any(|thing| things.kind(thing).is_some_and(ThingKind::is_lock))
    };
    for from in 0..zones.len() {
        for to in zones
            .successors(from)
            .filter(|&to| !graph.is_exit(zones.room(to)))
        {
            budget.spend(1)?;
            let is_two_way = zones.leads_to(to, from);
            let is_allowed = |zone| zone == from || !has_lock(zone);
            if !is_two_way && !zones.ahead_of(to, is_allowed, budget)?.has(from) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The moves of a way to a dead end. Those that lead away from the exits are tried first.
fn dead_end<'a>(
    gatherer: &Gatherer<'a>,
    is_reversible: bool,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Exhausted> {
    let judge = |state: &ZoneState<'a>, _: Option<&ZoneState<'a>>| {
        let mut moves = state.moves(gatherer);
        if moves.is_empty() && !gatherer.is_exit(state.entered) {
            return Next::Found;
        }
        let is_free_exit =
            |&zone: &usize| gatherer.is_exit(zone) && gatherer.is_free(&state.inventory, zone);
        let is_safe = is_reversible && moves.iter().any(is_free_exit);
        moves.retain(|&zone| !is_safe && !gatherer.is_exit(zone));
        moves.sort_by_key(|&zone| {
            (
                !gives(gatherer, &state.inventory, zone),
                gatherer.zones.moves_to_exit(zone),
            )
        });
        Next::Try(moves)
    };
    let first = ZoneState::new(gatherer, Inventory::new(gatherer.graph), START, budget)?;
    depth_first(gatherer, first, judge, budget)
}

fn gives(gatherer: &Gatherer<'_>, inventory: &Inventory<'_>, zone: usize) -> bool {
    let things = gatherer.graph.things();
    let mut kinds = inventory
        .unused_at(gatherer.zones.room(zone))
        .filter_map(|thing| things.kind(thing));
    kinds.any(|kind| !kind.gives.is_empty())
}

/// Drops, last first, each move without which the knight is still trapped. The last remaining move
/// is thus the one that traps him.
fn shorten(
    gatherer: &Gatherer<'_>,
    moves: &mut Vec<usize>,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let mut index = moves.len() - 1;
    while index > 0 {
        let mut fewer = moves.clone();
        fewer.remove(index);
        if is_trapped_by(gatherer, &fewer, budget)? {
            *moves = fewer;
            index = moves.len();
        }
        index -= 1;
    }
    Ok(())
}

/// Whether the moves can be made, and leave no way out.
fn is_trapped_by(
    gatherer: &Gatherer<'_>,
    moves: &[usize],
    budget: &mut Budget,
) -> Result<bool, Exhausted> {
    let Gatherer { graph, zones, .. } = *gatherer;
    let mut state = ZoneState::new(gatherer, Inventory::new(graph), START, budget)?;
    for &zone in &moves[1..] {
        if !state.moves(gatherer).contains(&zone) {
            return Ok(false);
        }
        state = ZoneState::new(gatherer, state.inventory, zone, budget)?;
    }
    let way_out = way_out::search(graph, zones, state.inventory, state.entered, |_| {}, budget)?;
    Ok(way_out.is_none())
}
