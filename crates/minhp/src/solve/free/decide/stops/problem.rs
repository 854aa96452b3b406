//! The question whether one health survives, with what every search of it needs.

use super::dominance::{Assets, Cap};
use super::graph::Stops;
use super::sight::Range;
use super::space::Space;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Graph;
use crate::solve::free::lists::Lists;
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::Walk;

/// A walk that gets out, or `None` if the search has run out of states.
pub type Found = Result<Option<Walk>, Exhausted>;
pub type Search = fn(&mut Space<'_>, &mut Budget) -> Found;

pub struct Problem<'a> {
    pub graph: &'a Graph,
    pub stops: &'a Stops,
    pub lower_bound: &'a Needs,
    pub health: i64,
    pub assets: Assets<'a>,
    /// The stops at which each thing lies.
    pub stops_of: Lists,
    pub has_fountain: bool,
}

impl<'a> Problem<'a> {
    pub fn new(
        graph: &'a Graph,
        stops: &'a Stops,
        lower_bound: &'a Needs,
        health: i64,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let is_fountain = |room| graph.again(room) > 0 && !graph.is_exit(room);
        Ok(Self {
            graph,
            stops,
            lower_bound,
            health,
            assets: Assets::new(stops.things()),
            stops_of: budget.attempt(|budget| stops.things().rooms(budget))?,
            has_fountain: (0..stops.len()).any(|stop| is_fountain(stops.room(stop))),
        })
    }

    /// A walk that survives. `None` proves that there is none.
    ///
    /// The ways of dealing with the [`Cap`] are tried from the cheapest, until the result is sure.
    pub fn decide(&self, search: Search, budget: &mut Budget) -> Found {
        let space = |cap| Space::new(self, cap, Range::Unlimited);
        // With no cap, a fountain would heal for ever.
        if !self.has_fountain {
            let found = search(&mut space(Cap::Lifted), budget)?;
            if found.iter().all(|walk| self.is_survived(walk)) {
                return Ok(found);
            }
        }
        let mut ignoring = space(Cap::Ignored);
        let found = search(&mut ignoring, budget)?;
        if found.is_some() || !ignoring.has_met_cap() {
            return Ok(found);
        }
        drop(ignoring);
        search(&mut space(Cap::Heeded(self.graph.cap())), budget)
    }

    pub fn is_survived(&self, walk: &Walk) -> bool {
        let least = walk.least_health(self.graph);
        least.is_some_and(|least| least <= self.health)
    }
}
