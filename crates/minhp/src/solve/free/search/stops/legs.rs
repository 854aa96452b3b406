//! The cheapest ways from a stop over rooms that are not stops.

use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Graph;

/// Taking a room from the heap, and looking at its successors.
const WORK_PER_ROOM: usize = 12;
const STOP: i64 = -1;

pub fn is_stop(graph: &Graph, room: usize) -> bool {
    room == graph.start()
        || graph.has_things(room)
        || graph.is_exit(room)
        || graph.is_fountain(room)
        || graph.is_jump(room)
        || graph.is_landing(room)
}

pub struct LegFinder<'a> {
    graph: &'a Graph,
    dijkstra: Dijkstra,
    /// The health lost in each room, or `STOP`.
    tolls: Vec<i64>,
}

impl<'a> LegFinder<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        let dijkstra = Dijkstra::charged(graph.size(), budget)?;
        let toll = |room| match is_stop(graph, room) {
            true => STOP,
            false => -graph.first(room).min(0),
        };
        let tolls = budget.collect((0..graph.size()).map(toll))?;
        Ok(Self {
            graph,
            dijkstra,
            tolls,
        })
    }

    /// Calls `arrive` for each stop that a leg from `from` leads to, nearest first, with the health
    /// lost on the way.
    pub fn each_end(
        &mut self,
        from: usize,
        budget: &mut Budget,
        mut arrive: impl FnMut(usize, i64),
    ) -> Result<(), Exhausted> {
        let success = |end, cost| {
            arrive(end, cost);
            false
        };
        self.search(from, success, || budget.spend(WORK_PER_ROOM))?;
        Ok(())
    }

    /// The rooms after `from` on the leg into `to`. There must be one.
    pub fn rooms_to(
        &mut self,
        from: usize,
        to: usize,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Halt> {
        let end = self.search(from, |end, _| end == to, || budget.charge(WORK_PER_ROOM))?;
        let end = end.expect("the search takes only legs that were found here");
        Ok(self.dijkstra.path_to(end))
    }

    fn search<Failure>(
        &mut self,
        from: usize,
        mut success: impl FnMut(usize, i64) -> bool,
        mut pay: impl FnMut() -> Result<(), Failure>,
    ) -> Result<Option<usize>, Failure> {
        let (graph, tolls) = (self.graph, &self.tolls[..]);
        let ends_leg = |room: usize| room != from && tolls[room] == STOP;
        let with_cost = |room: usize| (room, tolls[room].max(0));
        let successors = |room: usize| {
            let goes_on = !ends_leg(room);
            let onward = graph.successors(room).take_while(move |_| goes_on);
            onward.map(with_cost)
        };
        self.dijkstra
            .try_search([(from, 0)], successors, |room, cost| {
                pay()?;
                Ok(ends_leg(room) && success(room, cost))
            })
    }
}
