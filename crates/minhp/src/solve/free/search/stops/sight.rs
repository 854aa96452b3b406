//! The assets that count when two states at a stop are compared.
//!
//! An exact search counts them all. It thus keeps a state for each choice of potions left far
//! behind, though the knight is unlikely to return for them. A *nearsighted* search counts only the
//! assets that are cheap to reach for their worth. It keeps few states, and misses only walks that
//! turn far back. So it is good at finding a walk, but its failure proves nothing.

use super::graph::Stops;
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::search::query::Scope;

/// For each degree, an asset is in sight if the way to it costs at most this many times its worth.
const RANGES: [i64; 4] = [0, 1, 2, 4];
pub const MOST_SIGHT: u32 = RANGES.len() as u32 - 1;

pub struct Sight<'a> {
    stops: &'a Stops<'a>,
    /// `None` if everything is in sight.
    range: Option<i64>,
    dijkstra: Dijkstra,
    everything: Vec<u64>,
    from_stop: Vec<Option<Vec<u64>>>,
}

impl<'a> Sight<'a> {
    pub fn new(stops: &'a Stops<'a>, scope: &Scope) -> Self {
        Self {
            stops,
            range: match scope {
                Scope::Best(degree) => Some(RANGES[*degree as usize]),
                _ => None,
            },
            dijkstra: Dijkstra::new(stops.len()),
            everything: vec![u64::MAX; stops.graph.things().len().div_ceil(64)],
            from_stop: vec![None; stops.len()],
        }
    }

    /// The set of things in sight, at a stop that has been [looked from](Self::look_from).
    #[inline]
    pub fn seen_from(&self, stop: usize) -> &[u64] {
        self.from_stop[stop].as_ref().unwrap_or(&self.everything)
    }

    #[inline]
    pub fn look_from(&mut self, from: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        let (Some(range), None) = (self.range, &self.from_stop[from]) else {
            return Ok(());
        };
        let stops = self.stops;
        let things = stops.graph.things();
        let mut seen = empty_set(things.len());
        let is_out_of_range = |stop, cost| {
            budget.spend(stops.work_to_settle(stop))?;
            let is_near = |&thing: &usize| cost <= range * things.bonus(thing).abs();
            stops
                .things_at(stop)
                .filter(is_near)
                .for_each(|thing| seen.add(thing));
            Ok(cost > range * stops.assets.greatest_worth)
        };
        let onward = |stop| stops.onward(stop);
        self.dijkstra
            .try_search([(from, 0)], onward, is_out_of_range)?;
        budget.keep(size_of_val(&*seen))?;
        self.from_stop[from] = Some(seen);
        Ok(())
    }
}
