//! Finds the potions *at hand*: those that an optimal walk can drink before doing anything else.
//!
//! With no cap, drinking sooner never hurts. So if walking is free, a best walk begins with every
//! potion that can be reached unharmed. Only the sum of those matters, and not where they lie.

use super::budget::{Budget, Halt};
use super::graph::Graph;
use super::search::are_used_rooms_floor;
use crate::level::{Level, Setup};
use crate::{Moves, Place, memory};

/// Looking at a room and its successors.
const WORK_PER_ROOM: usize = 4;

/// Each potion's place and healing. There are none under a cap, or if walking costs health.
pub fn potions_at_hand(
    level: &Level<'_>,
    setup: &Setup,
    budget: &mut Budget,
) -> Result<Vec<(Place, i64)>, Halt> {
    let mut potions = Vec::new();
    if setup.cap.is_some() || setup.step_cost > 0 || setup.moves == Moves::RightDown {
        return Ok(potions);
    }
    let graph = Graph::new(level, setup, budget)?;
    let reachable = graph.reachable(budget)?;
    if graph.things().has_locks()
        || graph.has_jumps()
        || !are_used_rooms_floor(&graph, &reachable, budget)?
    {
        return Ok(potions);
    }
    let mut is_seen = budget.filled(graph.size(), false)?;
    is_seen[graph.start()] = true;
    let mut stack = vec![graph.start()];
    while let Some(room) = stack.pop() {
        budget.charge(WORK_PER_ROOM)?;
        for next in graph.two_way(room) {
            let value = graph.first(next);
            if value >= 0 && !std::mem::replace(&mut is_seen[next], true) {
                memory::push(&mut stack, next)?;
                if value > 0 {
                    memory::push(&mut potions, (graph.place(next), value))?;
                }
            }
        }
    }
    Ok(potions)
}
