//! The assets that count when two states at a stop are compared.
//!
//! An exact search counts them all. It thus keeps a state for each choice of potions that was left
//! behind, far back, though the knight will hardly return for them. A *nearsighted* search counts
//! only the assets that are cheap to reach for their worth. It keeps few states, and loses only walks
//! that turn far back. So it is good at finding a walk, and its failure proves nothing.

use super::graph::Stops;
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::Dijkstra;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Range {
    Unlimited,
    /// An asset is in sight if the way to it costs at most this many times its worth.
    TimesWorth(i64),
}

pub struct Sight<'a> {
    stops: &'a Stops,
    range: Range,
    greatest_worth: i64,
    dijkstra: Dijkstra,
    everything: Vec<u64>,
    from_stop: Vec<Option<Vec<u64>>>,
}

impl<'a> Sight<'a> {
    pub fn new(stops: &'a Stops, range: Range) -> Self {
        let things = stops.things();
        let worths = (0..things.len()).map(|thing| things.bonus(thing).abs());
        Self {
            stops,
            range,
            greatest_worth: worths.max().unwrap_or(0),
            dijkstra: Dijkstra::new(stops.len()),
            everything: vec![u64::MAX; things.len().div_ceil(64)],
            from_stop: vec![None; stops.len()],
        }
    }

    /// The set of things in sight.
    #[inline]
    pub fn at(&mut self, stop: usize, budget: &mut Budget) -> Result<&[u64], Exhausted> {
        let Range::TimesWorth(times) = self.range else {
            return Ok(&self.everything);
        };
        let seen = match self.from_stop[stop].take() {
            Some(seen) => seen,
            None => self.look_around(stop, times, budget)?,
        };
        Ok(self.from_stop[stop].insert(seen))
    }

    fn look_around(
        &mut self,
        from: usize,
        times: i64,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Exhausted> {
        let stops = self.stops;
        let things = stops.things();
        let mut seen = empty_set(things.len());
        let is_out_of_range = |stop, cost| {
            budget.spend(stops.work_to_settle(stop))?;
            let is_near = |&thing: &usize| cost <= times * things.bonus(thing).abs();
            things
                .at(stop)
                .filter(is_near)
                .for_each(|thing| seen.add(thing));
            Ok(cost > times * self.greatest_worth)
        };
        let onward = |stop| stops.onward(stop);
        self.dijkstra
            .try_search([(from, 0)], onward, is_out_of_range)?;
        budget.keep(size_of_val(&*seen))?;
        Ok(seen)
    }
}
