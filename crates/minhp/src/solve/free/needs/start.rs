//! The least health alone, where nothing heals.
//!
//! The first offer to a room is then its best, so only one bit is needed for each room: whether it
//! has been queued. Those bits fit in the cache where the needs would not, which on a large level
//! halves the time of the [sweep](super::Sweep).

use super::WORK_PER_ROOM;
use super::queue::Queue;
use crate::level::StepRule;
use crate::memory;
use crate::solve::free::bits::Bits;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;

/// For a graph with no things and no healing. `None` if no health up to the cap reaches an exit.
pub fn least_health(graph: &Graph, budget: &mut Budget) -> Result<Option<i64>, Halt> {
    let is_reached = &mut budget.filled(graph.size().div_ceil(64), 0_u64)?[..];
    let mut queue = Queue::new(graph.size());
    // The rooms that have just been reached, and the need that they all have.
    let mut reached = budget.collect(graph.exits().iter().copied())?;
    let mut need = 1;
    reached.iter().for_each(|&exit| is_reached.add(exit));

    let (mut offers, mut batch, mut takers) = (Vec::new(), Vec::new(), Vec::new());
    while !is_reached.has(graph.start()) {
        let offer = |&room: &usize| StepRule::least_before(need, graph.first(room));
        memory::reserve(&mut offers, reached.len())?;
        offers.extend(reached.iter().map(offer));
        for (offer, room) in offers.drain(..).zip(reached.drain(..)) {
            queue.push(offer, room)?;
        }

        match queue.pop_batch(&mut batch) {
            Some(offer) if offer <= graph.cap() => need = offer,
            _ => return Ok(None),
        }
        budget.charge(WORK_PER_ROOM * batch.len())?;
        let rooms = batch.iter().map(|&room| room as usize);
        let is_new = |from| !is_reached.has(from);
        takers.extend(rooms.clone().map(|room| graph.steps_into(room, is_new)));
        graph.list_around(&batch, &takers, &mut reached);
        takers.clear();
        if graph.has_jumps() {
            for from in rooms.flat_map(|room| graph.links_into(room)) {
                memory::push(&mut reached, from)?;
            }
        }
        // Two rooms of a batch may have reached the same one.
        reached.retain(|&room| {
            let is_new = !is_reached.has(room);
            is_reached.add(room);
            is_new
        });
    }
    Ok(graph
        .rule()
        .need_before(need, graph.starting(graph.start())))
}
