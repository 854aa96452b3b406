//! Lower bounds on what the rest of a walk costs.
//!
//! # The detour bound
//!
//! They hold where there is no fountain, so that only potions heal. Split what each entry does into
//! a *cost*, which is the room's later value and any monster that still lives, and a potion's
//! bonus. A walk survives only if the health, and the bonuses that it collects, exceed its costs.
//! The cap can only make that worse.
//!
//! A potion's *detour* is the least cost from here to it with every monster dead, plus the least
//! cost from it to an exit with the monsters as they are now. A walk that drinks the potion costs
//! at least that much. Its first part may kill a monster that its second part then passes for
//! nothing, but the detour charges for that monster only once too. Nor can any walk cost less than
//! the cheapest way out, so that counts in place of a detour that seems cheaper.
//!
//! A monster that lies in several rooms always counts as dead, so that no way pays for it twice. A
//! fight costs what it would with every gift of the level in hand.
//!
//! Of the potions that a walk drinks, take the one with the costliest detour. The walk costs at
//! least that, and heals at most by all the potions whose detours cost no more. If that falls short
//! for every potion, and the health alone does not reach an exit, then no walk survives.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::Stops;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::{Dijkstra, UNREACHABLE};
use crate::solve::free::graph::State;

const WORK_PER_LOOKUP: usize = 16;
const STOPS_LOOKED_UP_PER_UNIT: usize = 4;
const WORK_PER_POTION: usize = 4;
/// An entry in a table of costs, not counting the costs and the key.
const BYTES_PER_ENTRY: usize = 64;

/// A cache of costs between stops.
pub struct Costs {
    dijkstra: Dijkstra,
    /// For each set of dead monsters, the cost from every stop to an exit.
    to_exit: FxHashMap<Vec<u64>, Rc<[i64]>>,
    /// The cost from each stop into every other, with every monster dead.
    from_stop: Vec<Option<Rc<[i64]>>>,
}

impl Costs {
    pub fn new(stops: usize) -> Self {
        Self {
            dijkstra: Dijkstra::new(stops),
            to_exit: FxHashMap::default(),
            from_stop: vec![None; stops],
        }
    }

    /// The least health lost from each stop to an exit, counting no healing.
    pub fn costs_to_exit(
        &mut self,
        stops: &Stops<'_>,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Rc<[i64]>, Exhausted> {
        let graph = stops.graph;
        let killed = stops.assets.overcome(used);
        budget.spend(WORK_PER_LOOKUP + stops.len() / STOPS_LOOKED_UP_PER_UNIT)?;
        if let Some(costs) = self.to_exit.get(&killed) {
            return Ok(costs.clone());
        }

        let sources = stops.exits().map(|exit| (exit, 0));
        let mut work = 0;
        let before = |stop: usize| {
            let alive = (graph.things().unused_at(stops.room(stop), &killed))
                .filter(|&thing| stops.stops_of.get(thing).len() == 1);
            let harm: i64 = alive.map(|thing| graph.things().harm(thing)).sum();
            let entering = (harm - graph.again(stops.room(stop))).max(0);
            work += stops.work_to_settle(stop);
            let legs = stops.predecessors(stop).iter();
            legs.map(move |leg| (leg.stop, leg.cost + entering))
        };
        let costs: Rc<[i64]> = self.dijkstra.all_costs(sources, before).into();
        budget.spend(work)?;
        budget.keep(BYTES_PER_ENTRY + size_of_val(&*costs) + size_of_val(&*killed))?;
        self.to_exit.insert(killed, costs.clone());
        Ok(costs)
    }

    /// Whether some detour pays for a state with this health. The level must have no fountain.
    pub fn can_pay_for_detours(
        &mut self,
        stops: &Stops<'_>,
        state: &State<'_>,
        mut health: i64,
        to_exit: &[i64],
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (stop, used) = (stops.stop_at(state.room), state.inventory.used());
        let from_here = self.onward_from(stops, stop, budget)?;
        let detour_to = |potion: usize| {
            let there_and_out = |stop: usize| from_here[stop].saturating_add(to_exit[stop]);
            let cheapest = stops.stops_of.get(potion).map(there_and_out).min();
            Detour {
                cost: cheapest.unwrap_or(UNREACHABLE).max(to_exit[stop]),
                bonus: stops.graph.things().bonus(potion),
            }
        };
        let potions = stops.assets.potions_left(used);
        let mut detours: Vec<Detour> = potions.map(detour_to).collect();
        budget.spend(WORK_PER_POTION * detours.len())?;
        detours.sort_unstable_by_key(|detour| detour.cost);

        Ok(detours.iter().any(|detour| {
            health += detour.bonus;
            health > detour.cost
        }))
    }

    /// The least health lost from a stop into each other, with every monster dead.
    fn onward_from(
        &mut self,
        stops: &Stops<'_>,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Rc<[i64]>, Exhausted> {
        if let Some(costs) = &self.from_stop[from] {
            return Ok(costs.clone());
        }
        let mut work = 0;
        let after = |stop: usize| {
            work += stops.work_to_settle(stop);
            stops.onward(stop)
        };
        let costs: Rc<[i64]> = self.dijkstra.all_costs([(from, 0)], after).into();
        budget.spend(work)?;
        budget.keep(size_of_val(&*costs))?;
        self.from_stop[from] = Some(costs.clone());
        Ok(costs)
    }
}

/// A potion, as the detour bound sees it.
struct Detour {
    /// A lower bound on the cost of any walk that drinks it.
    cost: i64,
    bonus: i64,
}
