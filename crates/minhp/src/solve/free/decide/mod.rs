//! The two exact searches. Each answers one question: is there a walk that survives on this health?
//!
//! Both speak of a *potion*, a thing that heals, and a *monster*, a thing that hurts. Either is
//! *used* once a room of it has been entered.

mod regions;
mod stops;

use super::budget::{Budget, Exhausted, Halt};
use super::graph::Graph;
use super::method::Search;
use super::needs::Needs;
use super::walk::Walk;
use crate::memory;
use regions::Regions;
use stops::Stops;

/// The most that the smaller graph takes, with the floods that make it and that turn its moves into
/// a walk. What a search keeps beyond that is watched by the budget.
const BYTES_PER_ROOM: usize = 48;
const BYTES_PER_ONCE_ROOM: usize = 192;

pub struct Decider<'a> {
    graph: &'a Graph,
    search: Search,
    lower_bound: &'a Needs,
    reachable: Vec<usize>,
    /// Built for the first question, since the quick methods often leave none.
    reduced: Option<Reduced>,
}

/// The smaller graph on which a search works.
enum Reduced {
    Regions(Regions),
    Stops(Stops),
}

impl<'a> Decider<'a> {
    pub fn new(
        graph: &'a Graph,
        search: Search,
        lower_bound: &'a Needs,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let reachable = graph.reachable(budget)?;
        let once_rooms = reachable
            .iter()
            .filter(|&&room| graph.has_things(room))
            .count();
        memory::ensure(BYTES_PER_ROOM * graph.size() + BYTES_PER_ONCE_ROOM * once_rooms)?;
        Ok(Self {
            graph,
            search,
            lower_bound,
            reachable,
            reduced: None,
        })
    }

    /// A walk that survives on `health`. `None` proves that there is none.
    pub fn find_walk(
        &mut self,
        health: i64,
        budget: &mut Budget,
    ) -> Result<Option<Walk>, Exhausted> {
        let graph = self.graph;
        let reduced = match &mut self.reduced {
            Some(reduced) => reduced,
            none => none.insert(match self.search {
                Search::Regions => Reduced::Regions(
                    budget.attempt(|budget| Regions::new(graph, &self.reachable, budget))?,
                ),
                Search::Stops => Reduced::Stops(Stops::new(graph, &self.reachable, budget)?),
            }),
        };
        let found = match reduced {
            Reduced::Regions(regions) => regions::find_walk(graph, regions, health, budget)?,
            Reduced::Stops(stops) => {
                stops::find_walk(graph, stops, self.lower_bound, health, budget)?
            }
        };
        debug_assert!(found.iter().all(|walk| {
            walk.least_health(graph)
                .is_some_and(|least| least <= health)
        }));
        Ok(found)
    }
}
