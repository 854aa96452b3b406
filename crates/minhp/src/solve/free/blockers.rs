//! Traps and shut locks: what keeps the knight from the exits regardless of health. Translates the
//! results of [`passage`] into places and symbols.

use super::budget::{Budget, Exhausted, Halt};
use super::graph::Graph;
use super::passage::{self, Passage};
use crate::advice::{ShutLock, TrapVerdict};
use crate::level::{Amount, Setup, Things};
use crate::{Level, memory};

const BYTES_PER_ROOM: usize = 64;

pub fn trap(level: &Level<'_>, setup: &Setup, budget: &mut Budget) -> Result<TrapVerdict, Halt> {
    let graph = &Graph::new(level, setup, budget)?;
    memory::ensure(BYTES_PER_ROOM * graph.size())?;
    let found = if graph.things().has_locks() {
        passage::trap::find(graph, budget)
    } else {
        Ok(passage::trap::without_locks(graph, budget)?)
    };
    budget.finish()?;
    Ok(match found {
        Ok(Some(mut rooms)) => {
            // A walk cannot end on a jump. If the jump is a trap, so is each of its landings.
            let jump = rooms.last().filter(|&&room| graph.is_jump(room));
            rooms.extend(jump.and_then(|&jump| graph.successors(jump).next()));
            TrapVerdict::Found(rooms.into_iter().map(|room| graph.place(room)).collect())
        }
        Ok(None) => TrapVerdict::None,
        Err(Exhausted) => TrapVerdict::Undecided,
    })
}

/// In a level that has no way out, the locks that stop the knight who gets nearest to an exit.
pub fn shut_locks(
    level: &Level<'_>,
    setup: &Setup,
    budget: &mut Budget,
) -> Result<Vec<ShutLock>, Halt> {
    let graph = &Graph::new(level, setup, budget)?;
    let items = Things::of(level)?;
    let (mut inventory, rooms) = Passage::new(graph, budget)?.nearest_miss(budget);
    budget.finish()?;
    let held = inventory.held().to_vec();
    let mut locks = Vec::new();
    for room in rooms {
        budget.charge(items.items().len())?;
        let kinds: Vec<_> = inventory
            .unused_at(room)
            .filter_map(|thing| graph.things().kind(thing))
            .collect();
        for (item, name) in items.items().iter().enumerate() {
            let count = |amounts: &[Amount]| {
                amounts
                    .iter()
                    .filter(|amount| amount.item == item)
                    .map(|amount| amount.count)
                    .collect::<Vec<_>>()
            };
            let price = kinds.iter().flat_map(|kind| count(&kind.takes)).sum();
            let asked = kinds
                .iter()
                .flat_map(|kind| count(&kind.needs))
                .fold(price, i64::max);
            let asker = kinds.iter().find(|kind| {
                kind.takes
                    .iter()
                    .chain(&kind.needs)
                    .any(|amount| amount.item == item)
            });
            if let Some(kind) = asker.filter(|_| asked > held[item]) {
                locks.push(ShutLock {
                    place: graph.place(room),
                    symbol: kind.symbol.clone(),
                    item: name.clone(),
                    lacking: asked - held[item],
                });
            }
        }
        // A lock that lies in several rooms is listed once.
        inventory.use_things(room);
    }
    Ok(locks)
}
