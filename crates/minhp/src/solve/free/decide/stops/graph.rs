//! A level as a smaller graph: its stops, joined by legs.

use rustc_hash::FxHashMap;

use super::legs::{LegFinder, is_stop};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::UNREACHABLE;
use crate::solve::free::graph::{Graph, ThingTable};

/// The stop that is the start.
pub const START: usize = 0;
/// Putting a stop into a hash table, at a place that is seldom in the cache.
const WORK_PER_STOP_LISTED: usize = 32;
/// A stop's entries in the lists below, its legs aside.
const BYTES_PER_STOP: usize = 72;
/// Queueing a stop and settling it.
const WORK_PER_STOP: usize = 16;
const LEGS_FOLLOWED_PER_UNIT: usize = 2;

/// The cheapest way between two stops that enters no third.
#[derive(Clone, Copy)]
pub struct Leg {
    /// The stop at the other end.
    pub stop: usize,
    /// The health lost in the rooms between them.
    pub cost: i64,
}

pub struct Stops {
    rooms: Vec<usize>,
    stop_of: FxHashMap<usize, usize>,
    legs_out: Vec<Vec<Leg>>,
    legs_in: Vec<Vec<Leg>>,
    exit_leg: Vec<i64>,
    /// The health lost on entering each stop once it is used.
    tolls: Vec<i64>,
    things: ThingTable,
}

impl Stops {
    pub fn new(graph: &Graph, reachable: &[usize], budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut rooms = Vec::new();
        for &room in reachable {
            budget.spend(1)?;
            rooms.extend(is_stop(graph, room).then_some(room));
        }
        let mut stops = Self::unconnected(rooms, budget)?;
        stops.find_legs(graph, budget)?;
        let mut stops = stops.without_bystanders(graph, budget)?;
        stops.reverse_legs();
        let toll = |&room: &usize| -graph.again(room).min(0);
        stops.tolls = stops.rooms.iter().map(toll).collect();
        stops.things = budget.attempt(|budget| graph.things().only_in(&stops.rooms, budget))?;
        debug_assert_eq!(stops.room(START), graph.start());
        Ok(stops)
    }

    fn unconnected(rooms: Vec<usize>, budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut stop_of = FxHashMap::default();
        stop_of.reserve(rooms.len());
        for (stop, &room) in rooms.iter().enumerate() {
            budget.spend(WORK_PER_STOP_LISTED)?;
            stop_of.insert(room, stop);
        }
        Ok(Self {
            stop_of,
            rooms,
            legs_out: Vec::new(),
            legs_in: Vec::new(),
            exit_leg: Vec::new(),
            tolls: Vec::new(),
            things: ThingTable::default(),
        })
    }

    fn find_legs(&mut self, graph: &Graph, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut finder = budget.attempt(|budget| LegFinder::new(graph, budget))?;
        for &room in &self.rooms {
            let mut legs = Vec::new();
            let mut exit_leg = if graph.is_exit(room) { 0 } else { UNREACHABLE };
            finder.each_end(room, budget, |end, cost| match self.stop_at(end) {
                Some(stop) => legs.push(Leg { stop, cost }),
                None => exit_leg = exit_leg.min(cost),
            })?;
            budget.keep(BYTES_PER_STOP + size_of_val(&legs[..]))?;
            self.legs_out.push(legs);
            self.exit_leg.push(exit_leg);
        }
        Ok(())
    }

    fn reverse_legs(&mut self) {
        self.legs_in = vec![Vec::new(); self.len()];
        for (stop, legs) in self.legs_out.iter().enumerate() {
            for leg in legs {
                self.legs_in[leg.stop].push(Leg { stop, ..*leg });
            }
        }
    }

    /// Drops the *bystanders*: the monsters and locks that are in nobody's way.
    ///
    /// A stop that can only do harm is a bystander if, for every leg into it and every leg out of it,
    /// there is a direct leg that costs no more than those two and the stop once it is used. Take a
    /// walk's last entry into a bystander, and put the direct leg in place of the two. No later step
    /// depends on that stop being used, so the walk survives. Repeat until it enters none.
    pub(super) fn without_bystanders(
        self,
        graph: &Graph,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let things = graph.things();
        let rooms_of = budget.attempt(|budget| things.rooms(budget))?;
        let is_only_a_hindrance = |thing| {
            let gives = things
                .kind(thing)
                .is_some_and(|kind| !kind.gives.is_empty());
            things.bonus(thing) <= 0 && !gives && rooms_of.get(thing).len() == 1
        };
        let only_harms = |room| {
            graph.has_things(room)
                && graph.again(room) <= 0
                && !graph.is_exit(room)
                && things.at(room).all(is_only_a_hindrance)
        };
        let mut is_needed: Vec<bool> = self.rooms.iter().map(|&room| !only_harms(room)).collect();
        is_needed[START] = true;

        // The cost of the direct leg from the stop in hand to each other.
        let mut direct = vec![UNREACHABLE; self.len()];
        for (from, legs) in self.legs_out.iter().enumerate() {
            for leg in legs {
                direct[leg.stop] = leg.cost;
            }
            // Staying is as good as going out and back, except on a fountain, which heals again.
            let is_fountain = graph.again(self.rooms[from]) > 0;
            direct[from] = if is_fountain { UNREACHABLE } else { 0 };

            for leg in legs {
                let monster = leg.stop;
                if is_needed[monster] {
                    continue;
                }
                budget.spend(self.legs_out[monster].len())?;
                let through = leg.cost - graph.again(self.rooms[monster]);
                let is_shortcut = |next: &Leg| through + next.cost < direct[next.stop];
                is_needed[monster] = self.legs_out[monster].iter().any(is_shortcut)
                    || through.saturating_add(self.exit_leg[monster]) < self.exit_leg[from];
            }

            for leg in legs {
                direct[leg.stop] = UNREACHABLE;
            }
            direct[from] = UNREACHABLE;
        }
        self.only(&is_needed, budget)
    }

    fn only(&self, is_kept: &[bool], budget: &mut Budget) -> Result<Self, Exhausted> {
        let kept = || (0..self.len()).filter(|&stop| is_kept[stop]);
        let mut stops = Self::unconnected(kept().map(|stop| self.rooms[stop]).collect(), budget)?;
        let renumbered = |leg: &Leg| {
            let stop = stops.stop_at(self.rooms[leg.stop])?;
            Some(Leg { stop, ..*leg })
        };
        let legs_from = |stop: usize| self.legs_out[stop].iter().filter_map(renumbered).collect();
        stops.legs_out = kept().map(legs_from).collect();
        stops.exit_leg = kept().map(|stop| self.exit_leg[stop]).collect();
        Ok(stops)
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    pub fn leg_count(&self) -> usize {
        self.legs_out.iter().map(Vec::len).sum()
    }

    #[inline]
    pub fn room(&self, stop: usize) -> usize {
        self.rooms[stop]
    }

    /// The things at each stop.
    #[inline]
    pub fn things(&self) -> &ThingTable {
        &self.things
    }

    pub fn stop_at(&self, room: usize) -> Option<usize> {
        self.stop_of.get(&room).copied()
    }

    #[inline]
    pub fn successors(&self, stop: usize) -> &[Leg] {
        &self.legs_out[stop]
    }

    /// The health lost on a leg and in the stop at its end, once that is used.
    #[inline]
    pub fn cost_into(&self, leg: &Leg) -> i64 {
        leg.cost + self.tolls[leg.stop]
    }

    /// The next stops, each with the [cost into](Self::cost_into) it.
    #[inline]
    pub fn onward(&self, stop: usize) -> impl Iterator<Item = (usize, i64)> {
        let legs = self.successors(stop).iter();
        legs.map(|leg| (leg.stop, self.cost_into(leg)))
    }

    /// The legs from a stop, without those that pass a potion by when it lies on the way.
    ///
    /// With no cap and no locks, it never hurts to drink early. So a leg can give way to two cheaper
    /// ones that meet at a potion and together cost no more, and those in turn, until none can.
    pub fn successors_by_potions(
        &self,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Leg>, Exhausted> {
        let is_harmless = |stop| {
            self.things
                .at(stop)
                .all(|thing| self.things.bonus(thing) > 0)
        };
        let mut by_potion = FxHashMap::default();
        for (potion, there) in self.onward(from) {
            if there > 0 && is_harmless(potion) {
                budget.spend(self.work_to_settle(potion))?;
                for (end, on) in self.onward(potion).filter(|&(_, on)| on > 0) {
                    let least = by_potion.entry(end).or_insert(UNREACHABLE);
                    *least = (there + on).min(*least);
                }
            }
        }
        let is_needed =
            |leg: &Leg| (by_potion.get(&leg.stop)).is_none_or(|&cost| self.cost_into(leg) < cost);
        Ok(self
            .successors(from)
            .iter()
            .copied()
            .filter(is_needed)
            .collect())
    }

    /// The work of Dijkstra's algorithm at a stop, which has about as many legs in as out.
    pub fn work_to_settle(&self, stop: usize) -> usize {
        WORK_PER_STOP + self.successors(stop).len() / LEGS_FOLLOWED_PER_UNIT
    }

    #[inline]
    pub fn predecessors(&self, stop: usize) -> &[Leg] {
        &self.legs_in[stop]
    }

    /// The health lost on the cheapest way into an exit that enters no other stop. It is 0 at a stop
    /// that is an exit.
    #[inline]
    pub fn exit_leg(&self, stop: usize) -> i64 {
        self.exit_leg[stop]
    }
}
