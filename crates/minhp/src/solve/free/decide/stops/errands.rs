//! A lower bound on what it costs to fetch the items that the locks ahead ask for.
//!
//! For each item, the *demand* at a stop is the least that a knight must hold there to get out with
//! no more gifts, if every other lock is open. What he lacks of it is his *shortfall*, and he must
//! fetch gifts that add up to that. So the rest of his walk costs at least the sum of two parts:
//!
//! - **The fights.** He needs so many gifts, and they hurt at least as much as that many of the
//!   mildest.
//! - **The walking,** with those fights left out. He must make the dearest detour among the gifts that
//!   he fetches, and that is least if he takes them in the order of their detours. He must also visit
//!   every gift that he cannot do without. A way through all of those and on to an exit is no cheaper
//!   than the cheapest way to any, a minimum spanning tree of them, and the cheapest way out from any.
//!
//! Without this bound, a level in which every guard must be killed would be searched in every order.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::bounds::Costs;
use super::graph::Stops;
use crate::level::Amount;
use crate::solve::free::bits::{Bits, empty_set, intersection};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::{Dijkstra, UNREACHABLE};
use crate::solve::free::lists::Lists;

const WORK_PER_STOP: usize = 24;
const WORK_PER_GIFT: usize = 8;
/// An entry in the table of demands, the demands and the key aside.
const BYTES_PER_ENTRY: usize = 64;

pub struct Errands<'a> {
    stops: &'a Stops,
    stops_of: &'a Lists,
    locks: Vec<u64>,
    /// For each item, the things that give it.
    gifts: Vec<Vec<Gift>>,
    dijkstra: Dijkstra,
    /// For each set of open locks, each item's demand at every stop.
    demands: FxHashMap<Vec<u64>, Rc<[Vec<i64>]>>,
}

#[derive(Clone, Copy)]
struct Gift {
    thing: usize,
    count: i64,
}

impl<'a> Errands<'a> {
    pub fn new(stops: &'a Stops, stops_of: &'a Lists) -> Self {
        let things = stops.things();
        let mut locks = empty_set(things.len());
        let mut gifts = vec![Vec::new(); things.item_count()];
        for (thing, kind) in things.with_items() {
            if kind.is_lock() {
                locks.add(thing);
            }
            for (item, gifts) in gifts.iter_mut().enumerate() {
                let count = counts(&kind.gives, item).sum();
                gifts.extend((count > 0).then_some(Gift { thing, count }));
            }
        }
        Self {
            stops,
            stops_of,
            locks,
            gifts,
            dijkstra: Dijkstra::new(stops.len()),
            demands: FxHashMap::default(),
        }
    }

    /// No walk from `stop` to an exit loses less health than this, counting no healing.
    pub fn least_cost(
        &mut self,
        stop: usize,
        used: &[u64],
        held: &[i64],
        costs: &mut Costs<'_>,
        budget: &mut Budget,
    ) -> Result<i64, Exhausted> {
        let demands = self.demands(used, budget)?;
        let mut least = 0;
        for (item, demands) in demands.iter().enumerate() {
            let shortfall = demands[stop] - held[item];
            if shortfall > 0 {
                least = least.max(self.cost_to_fetch(item, shortfall, stop, used, costs, budget)?);
            }
        }
        Ok(least)
    }

    fn demands(&mut self, used: &[u64], budget: &mut Budget) -> Result<Rc<[Vec<i64>]>, Exhausted> {
        let open: Vec<u64> = intersection(used, &self.locks).collect();
        if let Some(demands) = self.demands.get(&open) {
            return Ok(demands.clone());
        }
        let mut demands = Vec::new();
        for item in 0..self.gifts.len() {
            budget.spend(WORK_PER_STOP * self.stops.len() + self.stops.leg_count())?;
            budget.keep(size_of::<i64>() * self.stops.len())?;
            demands.push(self.demands_for(item, &open));
        }
        budget.keep(BYTES_PER_ENTRY + size_of_val(&*open))?;
        Ok(self.demands.entry(open).or_insert(demands.into()).clone())
    }

    /// A demand only grows on the way back from an exit, so Dijkstra's algorithm finds it.
    fn demands_for(&mut self, item: usize, open: &[u64]) -> Vec<i64> {
        let Self {
            stops, stops_of, ..
        } = *self;
        let things = stops.things();
        // A large lock may have been opened in another of its rooms, before any price was paid.
        let is_spent = things
            .with_items()
            .any(|(_, kind)| counts(&kind.takes, item).next().is_some());
        let is_counted = |&thing: &usize| !is_spent || stops_of.get(thing).len() == 1;
        let demand_here = Cell::new(0);
        let before = |stop: usize| {
            let locks = things.unused_at(stop, open).filter(is_counted);
            let kinds = locks.filter_map(|thing| things.kind(thing));
            let price: i64 = kinds
                .clone()
                .flat_map(|kind| counts(&kind.takes, item))
                .sum();
            let needed = kinds
                .flat_map(|kind| counts(&kind.needs, item))
                .fold(0, i64::max);
            let growth = price.max(needed - demand_here.get());
            stops
                .predecessors(stop)
                .iter()
                .map(move |leg| (leg.stop, growth))
        };
        let mut demands = vec![UNREACHABLE; stops.len()];
        let exits = (0..stops.len()).filter(|&stop| stops.exit_leg(stop) != UNREACHABLE);
        self.dijkstra
            .search(exits.map(|stop| (stop, 0)), before, |stop, demand| {
                demands[stop] = demand;
                demand_here.set(demand);
                false
            });
        demands
    }

    fn cost_to_fetch(
        &self,
        item: usize,
        shortfall: i64,
        stop: usize,
        used: &[u64],
        costs: &mut Costs<'_>,
        budget: &mut Budget,
    ) -> Result<i64, Exhausted> {
        budget.spend(WORK_PER_GIFT * self.gifts[item].len())?;
        let mut gifts = self.gifts[item].clone();
        gifts.retain(|gift| !used.has(gift.thing));
        let spare = gifts.iter().map(|gift| gift.count).sum::<i64>() - shortfall;
        if spare < 0 {
            return Ok(UNREACHABLE);
        }

        let mut after_fights = used.to_vec();
        gifts.iter().for_each(|gift| after_fights.add(gift.thing));
        let to_exit = costs.costs_to_exit(&after_fights, budget)?;
        let from_here = costs.onward_from(stop, budget)?;
        let detour = |gift: &Gift| {
            let there_and_out = |stop: usize| from_here[stop].saturating_add(to_exit[stop]);
            self.stops_of
                .get(gift.thing)
                .map(there_and_out)
                .min()
                .unwrap_or(UNREACHABLE)
        };
        gifts.sort_by_cached_key(detour);
        let dearest_detour = detour(&gifts[enough(&gifts, shortfall) - 1]);

        let vital = gifts
            .iter()
            .filter(|gift| gift.count > spare)
            .map(|gift| self.stops_of.get(gift.thing));
        let vital: Vec<usize> = vital.filter(|stops| stops.len() == 1).flatten().collect();
        let way_out = vital.iter().map(|&stop| to_exit[stop]).min().unwrap_or(0);
        let tour = spanning_tree(&from_here, vital, costs, budget)?.saturating_add(way_out);
        Ok(self
            .least_fights(gifts, shortfall)
            .saturating_add(dearest_detour.max(tour)))
    }

    fn least_fights(&self, mut gifts: Vec<Gift>, shortfall: i64) -> i64 {
        let harm = |gift: &Gift| -self.stops.things().bonus(gift.thing).min(0);
        gifts.sort_unstable_by_key(|gift| -gift.count);
        let fewest = enough(&gifts, shortfall);
        gifts.sort_unstable_by_key(harm);
        gifts[..fewest].iter().map(harm).sum()
    }
}

fn counts(amounts: &[Amount], item: usize) -> impl Iterator<Item = i64> {
    amounts
        .iter()
        .filter(move |amount| amount.item == item)
        .map(|amount| amount.count)
}

/// How many of the first gifts make up the shortfall.
fn enough(gifts: &[Gift], mut shortfall: i64) -> usize {
    let is_wanted = |gift: &&Gift| {
        let is_short = shortfall > 0;
        shortfall -= gift.count;
        is_short
    };
    gifts.iter().take_while(is_wanted).count()
}

/// The cheapest way to one of the stops, plus the cost of a minimum spanning tree of them all, by
/// Prim's algorithm. A link costs the less of its two directions.
fn spanning_tree(
    from_here: &[i64],
    stops: Vec<usize>,
    costs: &mut Costs<'_>,
    budget: &mut Budget,
) -> Result<i64, Exhausted> {
    budget.spend(stops.len() * stops.len())?;
    let mut total = stops.iter().map(|&stop| from_here[stop]).min().unwrap_or(0);
    let mut outside = Vec::new();
    for stop in stops {
        outside.push((UNREACHABLE, stop, costs.onward_from(stop, budget)?));
    }
    let mut newest = outside.pop();
    while let Some((_, joined, from_joined)) = newest {
        for (link, stop, from_stop) in &mut outside {
            *link = from_joined[*stop].min(from_stop[joined]).min(*link);
        }
        let nearest = (0..outside.len()).min_by_key(|&index| outside[index].0);
        newest = nearest.map(|index| outside.swap_remove(index));
        total = total.saturating_add(newest.as_ref().map_or(0, |(link, ..)| *link));
    }
    Ok(total)
}
