//! Turns moves between zones into a walk through rooms.

use super::search::{Component, Gatherer};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Inventory;

/// Taking a room from the heap, and looking at its successors.
const WORK_PER_ROOM: usize = 16;
const BYTES_PER_STEP: usize = 48;

/// How much the knight gathers before each move, the nearest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gathering {
    /// Everything that the search collected, since he may not be able to return.
    All,
    /// Only until he can make the move.
    AsNeeded,
}

/// The rooms of a walk through the zones in `moves`, which begins with the start's zone.
pub fn follow(
    gatherer: &Gatherer<'_>,
    moves: &[usize],
    gathering: Gathering,
    budget: &mut Budget,
) -> Result<Vec<usize>, Exhausted> {
    let graph = gatherer.graph;
    let mut walker = ZoneWalker {
        gatherer,
        dijkstra: budget.attempt(|budget| Dijkstra::charged(graph.size(), budget))?,
        inventory: Inventory::new(graph),
        rooms: vec![graph.start()],
    };
    for (&zone, &next) in moves.iter().zip(&moves[1..]) {
        loop {
            let component = gatherer.component(&walker.inventory, zone, budget)?;
            let mut wanted = component.wanted(&walker.inventory, budget)?;
            budget.spend(wanted.len())?;
            wanted.sort_unstable();
            let can_move = || {
                component.border().contains(&next) && gatherer.can_enter(&walker.inventory, next)
            };
            if wanted.is_empty() || (gathering == Gathering::AsNeeded && can_move()) {
                walker.go(
                    &component,
                    |room| gatherer.zones.of(room) == Some(next),
                    budget,
                )?;
                break;
            }
            walker.go(
                &component,
                |room| wanted.binary_search(&room).is_ok(),
                budget,
            )?;
        }
    }
    Ok(walker.rooms)
}

struct ZoneWalker<'a> {
    gatherer: &'a Gatherer<'a>,
    dijkstra: Dijkstra,
    inventory: Inventory<'a>,
    rooms: Vec<usize>,
}

impl ZoneWalker<'_> {
    /// Takes the least harmful path within the component to a room that `is_wanted`.
    fn go(
        &mut self,
        component: &Component<'_>,
        is_wanted: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Gatherer { graph, zones, .. } = *self.gatherer;
        let is_in_component = |room| zones.of(room).is_some_and(|zone| component.contains(zone));
        let is_allowed = |&room: &usize| is_in_component(room) || is_wanted(room);
        let with_harm = |room| (room, -self.inventory.change(room).min(0));
        let successors = |room| graph.successors(room).filter(is_allowed).map(with_harm);
        let from = self.rooms[self.rooms.len() - 1];
        let success = |room, _| budget.spend(WORK_PER_ROOM).map(|()| is_wanted(room));
        let end = self.dijkstra.try_search([(from, 0)], successors, success)?;
        let path = self
            .dijkstra
            .path_to(end.expect("a component is strongly connected"));
        for &room in &path {
            self.inventory.use_things(room);
        }
        self.rooms.extend(&path);
        budget.keep(BYTES_PER_STEP * path.len())
    }
}
