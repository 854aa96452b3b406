//! The cheapest ways from a stop over rooms that are not stops.

use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Graph;

/// Taking a room from the heap, and looking at its successors.
const WORK_PER_ROOM: usize = 12;

pub fn is_stop(graph: &Graph, room: usize) -> bool {
    let is_fountain = graph.again(room) > 0;
    let is_in_a_jump = graph.is_jump(room) || graph.is_landing(room);
    let matters_on_the_way = (is_fountain || is_in_a_jump) && !graph.is_exit(room);
    room == graph.start() || graph.has_things(room) || matters_on_the_way
}

pub struct LegFinder<'a> {
    graph: &'a Graph,
    dijkstra: Dijkstra,
}

impl<'a> LegFinder<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        let dijkstra = Dijkstra::charged(graph.size(), budget)?;
        Ok(Self { graph, dijkstra })
    }

    /// Tells `arrive` of each stop and exit that a leg from `from` leads to, with the health lost on
    /// the way. The end's own damage counts only if it is no stop.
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

    /// The rooms after `from` on the cheapest leg whose end `is_wanted`. There must be one.
    pub fn rooms_to(
        &mut self,
        from: usize,
        budget: &mut Budget,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Vec<usize>, Halt> {
        let end = self.search(
            from,
            |end, _| is_wanted(end),
            || budget.charge(WORK_PER_ROOM),
        )?;
        let end = end.expect("the search takes only legs that were found here");
        Ok(self.dijkstra.path_to(end))
    }

    fn search<Failure>(
        &mut self,
        from: usize,
        mut success: impl FnMut(usize, i64) -> bool,
        mut pay: impl FnMut() -> Result<(), Failure>,
    ) -> Result<Option<usize>, Failure> {
        let graph = self.graph;
        let ends_leg = |room: usize| room != from && (graph.is_exit(room) || is_stop(graph, room));
        let with_cost = |room: usize| {
            if is_stop(graph, room) {
                (room, 0)
            } else {
                (room, -graph.first(room).min(0))
            }
        };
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
