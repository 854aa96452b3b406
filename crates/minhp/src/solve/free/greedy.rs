//! A quick try that often finds a walk, and proves nothing when it does not.
//!
//! It grows one tree of paths from the start, the healthiest first. No path enters a room twice, so
//! each room is given its first value. That is wrong only where two rooms share a thing, so the
//! caller checks what the walk really needs.

use std::collections::BinaryHeap;

use super::budget::{Budget, Exhausted};
use super::graph::Graph;
use super::needs::Needs;
use super::walk::Walk;

/// Taking a room from the heap, and looking at its successors.
const WORK_PER_ROOM: usize = 16;
/// Room 0 is in the border, so it is nobody's parent.
const NO_PARENT: u32 = 0;

pub fn find_walk(
    graph: &Graph,
    lower_bound: &Needs,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    let start = graph.start();
    let mut parent = budget.attempt(|budget| budget.filled(graph.size(), NO_PARENT))?;
    parent[start] = start as u32;
    let mut heap = BinaryHeap::from([(graph.after_start(health), start)]);
    while let Some((health, room)) = heap.pop() {
        budget.spend(WORK_PER_ROOM)?;
        if health < lower_bound.after(room) {
            break;
        }
        if graph.is_exit(room) {
            let back = |&room: &usize| (room != start).then(|| parent[room] as usize);
            let rooms: Vec<usize> = std::iter::successors(Some(room), back).collect();
            return Ok(Some(rooms.into_iter().rev().collect()));
        }
        for next in graph.successors(room) {
            let health = graph.rule().health_after(health, graph.first(next));
            if parent[next] == NO_PARENT && health >= lower_bound.after(next) {
                parent[next] = room as u32;
                heap.push((health, next));
            }
        }
    }
    Ok(None)
}
