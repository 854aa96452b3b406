//! Every room that a health can get to, under free movement.
//!
//! A search for an exit drops whatever is hopeless, which is just what a picture should show. So
//! this one goes forward and has no bounds. Its state is a room, the rooms used and the health. It
//! drops a state only if the same room and used rooms have been seen with as much health.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Share};
use super::graph::Graph;
use super::method::Method;
use crate::level::{Course, Level};
use crate::solve::coverage::{Coverage, UNREACHED};
use crate::{Error, Place, memory};

const WORK_PER_ROOM_FLOODED: usize = 24;
/// A flood's heap and its list of rooms, and the search's healths.
const BYTES_PER_ROOM: usize = 40;
/// A state, its lists of used rooms aside.
const BYTES_PER_STATE: usize = 64;

pub fn reach(
    level: &Level<'_>,
    course: &Course,
    health: Option<i64>,
    mut budget: Budget,
    mut row_done: impl FnMut(usize, &[i64]),
) -> Result<Coverage, Error> {
    let graph = &Graph::new(level, course)?;
    let mut best = memory::filled(graph.size(), UNREACHED)?;
    memory::ensure(BYTES_PER_ROOM * graph.size())?;
    let mut coverage = Coverage::Exact;
    match health.map(|health| graph.after_start(health)) {
        None => {
            for room in graph.reachable()? {
                best[room] = 1;
            }
        }
        Some(health) if Method::of(graph)? == Method::Outright => {
            let change = |room| Some(graph.first(room));
            flood(graph, graph.start(), health, change, &mut best);
        }
        Some(health) => coverage = search(graph, health, &mut budget, &mut best)?,
    }
    budget.finish()?;
    for row in 0..level.rows() {
        let first = graph.room(Place::new(row, 0));
        row_done(row, &best[first..][..level.cols()]);
    }
    Ok(coverage)
}

/// Raises `best` as far as walks from one room can, and returns the rooms touched. A room for
/// which `change` is `None` is entered for the first time, and not left.
///
/// This is the mirror of [`needs`](super::needs): the greatest `2 * health - change` goes first, and
/// a bounce brings all that it can at once.
fn flood(
    graph: &Graph,
    from: usize,
    health: i64,
    change: impl Fn(usize) -> Option<i64>,
    best: &mut [i64],
) -> Vec<usize> {
    let key = |room, health: i64| 2 * i128::from(health) - i128::from(change(room).unwrap_or(0));
    let mut touched = vec![from];
    let mut heap = BinaryHeap::from([(key(from, health), from)]);
    best[from] = health;
    while let Some((popped, room)) = heap.pop() {
        let health = best[room];
        let Some(change_here) = change(room) else {
            continue;
        };
        if health <= 0 || popped != key(room, health) {
            continue;
        }
        for next in graph.successors(room) {
            let change_there = change(next).unwrap_or_else(|| graph.first(next));
            let mut after = graph.rule().health_after(health, change_there);
            let survives_both_steps = after > 0 && after + change_here > 0;
            let can_bounce = survives_both_steps
                && change_here + change_there > 0
                && change(next).is_some()
                && graph.is_two_way(room, next);
            if can_bounce {
                after = graph.rule().health_after(graph.cap(), change_there);
            }
            if after > best[next] {
                if best[next] == UNREACHED {
                    touched.push(next);
                }
                best[next] = after;
                heap.push((key(next, after), next));
            }
        }
    }
    touched
}

/// A knight who has just used a room. The greatest is followed first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct State {
    is_on_new_ground: bool,
    health: i64,
    room: usize,
    /// In order.
    used: Vec<usize>,
}

/// Floods once for each state.
fn search(
    graph: &Graph,
    health: i64,
    budget: &mut Budget,
    best: &mut [i64],
) -> Result<Coverage, Error> {
    budget.allow(Share::Eighth);
    let mut unseen = graph.reachable()?.len();
    let mut queue = BinaryHeap::from([State {
        is_on_new_ground: true,
        health,
        room: graph.start(),
        used: vec![graph.start()],
    }]);
    let mut most_health = FxHashMap::default();
    let mut flooded = vec![UNREACHED; graph.size()];

    while unseen > 0
        && let Some(state) = queue.pop()
    {
        let is_unused = |room| graph.is_once(room) && state.used.binary_search(&room).is_err();
        let change = |room| (!is_unused(room)).then(|| graph.again(room));
        let mut work = 0;
        let mut bytes = 0;
        for room in flood(graph, state.room, state.health, change, &mut flooded) {
            work += WORK_PER_ROOM_FLOODED;
            let health = std::mem::replace(&mut flooded[room], UNREACHED);
            let is_on_new_ground = health > 0 && best[room] <= 0;
            unseen -= usize::from(is_on_new_ground);
            best[room] = best[room].max(health);
            if health <= 0 || !is_unused(room) || graph.is_exit(room) {
                continue;
            }

            let mut used = state.used.clone();
            used.insert(used.partition_point(|&other| other < room), room);
            bytes += BYTES_PER_STATE + 2 * size_of_val(&used[..]);
            let most = most_health.entry((room, used.clone())).or_insert(0);
            if health > *most {
                *most = health;
                queue.push(State {
                    is_on_new_ground,
                    health,
                    room,
                    used,
                });
            }
        }
        let paid = budget.spend(work).and(budget.keep(bytes));
        if paid.is_err() && unseen > 0 && !queue.is_empty() {
            return Ok(Coverage::OutOfBudget);
        }
    }
    Ok(Coverage::Searched)
}
