//! Turns the moves of a way out into a walk through rooms.

use super::range::Range;
use super::zones::Zones;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::{Graph, Pack};
use crate::solve::free::walk::Walk;

/// Taking a room from the heap, and looking at its successors.
const WORK_PER_ROOM: usize = 16;
const BYTES_PER_STEP: usize = 48;

pub struct Walker<'a> {
    graph: &'a Graph,
    zones: &'a Zones,
    dijkstra: Dijkstra,
    pack: Pack<'a>,
    rooms: Vec<usize>,
}

impl<'a> Walker<'a> {
    pub fn new(graph: &'a Graph, zones: &'a Zones) -> Self {
        Self {
            graph,
            zones,
            dijkstra: Dijkstra::new(graph.size()),
            pack: Pack::new(graph),
            rooms: vec![graph.start()],
        }
    }

    /// Goes through `zones`, of which the first is the start's. Before each move it gathers what the
    /// search did, the nearest first.
    pub fn follow(mut self, zones: &[usize], budget: &mut Budget) -> Result<Walk, Exhausted> {
        for (&zone, &next) in zones.iter().zip(&zones[1..]) {
            loop {
                let range = Range::new(self.graph, self.zones, &self.pack, zone, budget)?;
                let mut wanted = range.wanted(&self.pack, budget)?;
                wanted.sort_unstable();
                if wanted.is_empty() {
                    let zones = self.zones;
                    self.go(&range, |room| zones.of(room) == Some(next), budget)?;
                    break;
                }
                self.go(&range, |room| wanted.binary_search(&room).is_ok(), budget)?;
            }
        }
        Ok(self.rooms.into_iter().collect())
    }

    /// Goes the least harmful way within the range to a room that `is_wanted`.
    fn go(
        &mut self,
        range: &Range<'_>,
        is_wanted: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Self { graph, zones, .. } = *self;
        let is_in_range = |room| zones.of(room).is_some_and(|zone| range.contains(zone));
        let is_allowed = |&room: &usize| is_in_range(room) || is_wanted(room);
        let with_harm = |room| (room, -self.pack.change(room).min(0));
        let successors = |room| graph.successors(room).filter(is_allowed).map(with_harm);
        let mut work = 0;
        let from = self.rooms[self.rooms.len() - 1];
        let end = self.dijkstra.search([(from, 0)], successors, |room, _| {
            work += WORK_PER_ROOM;
            is_wanted(room)
        });
        let path = self
            .dijkstra
            .path_to(end.expect("a range is strongly connected"));
        for &room in &path {
            self.pack.use_things(room);
        }
        self.rooms.extend(&path);
        budget.spend(work)?;
        budget.keep(BYTES_PER_STEP * path.len())
    }
}
