//! A level as a smaller graph: its stops, joined by legs.

use std::collections::BinaryHeap;

use super::dominance::Assets;
use super::legs::{LegFinder, is_stop};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::UNREACHABLE;
use crate::solve::free::graph::Graph;
use crate::solve::free::lists::Lists;
use crate::solve::free::search::preconditions::Preconditions;
use crate::solve::free::search::query::Problem;
use crate::solve::pruning::Pruning;

/// The stop that is the start.
pub const START: usize = 0;
const NO_STOP: u32 = u32::MAX;
/// A stop's entries in the lists below, not counting its legs.
const BYTES_PER_STOP: usize = 96;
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

pub struct Stops<'a> {
    pub(super) graph: &'a Graph,
    rooms: Vec<usize>,
    stop_of: Vec<u32>,
    /// The legs from each stop. Those that [pass a gift by](Self::sort_out_wayside) come last.
    legs_out: Vec<Vec<Leg>>,
    direct_count: Vec<usize>,
    legs_in: Vec<Vec<Leg>>,
    /// The health lost on entering each stop once it is used.
    tolls: Vec<i64>,
    /// For each stop, the harmless stops that the knight can visit and return from at no cost. They
    /// would give no more later, so he fetches them whenever he is there.
    pub(super) at_hand: Lists,
    /// The stops at which each thing lies.
    pub(super) stops_of: Lists,
    pub(super) assets: Assets<'a>,
    /// The most that an exit heals on every entry.
    pub(super) exit_healing: i64,
}

impl<'a> Stops<'a> {
    pub fn new(
        problem: &Problem<'a>,
        reachable: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let graph = problem.graph;
        let rooms = reachable
            .iter()
            .copied()
            .filter(|&room| is_stop(graph, room));
        let mut stops = Self {
            graph,
            rooms: budget.attempt(|budget| budget.collect(rooms))?,
            stop_of: budget.attempt(|budget| budget.filled(graph.size(), NO_STOP))?,
            legs_out: Vec::new(),
            direct_count: Vec::new(),
            legs_in: Vec::new(),
            tolls: Vec::new(),
            at_hand: Lists::default(),
            stops_of: budget.attempt(|budget| graph.things().rooms(budget))?,
            assets: Assets::new(
                graph.things(),
                problem.preconditions.allow(Pruning::Assets),
                budget,
            )?,
            exit_healing: graph
                .exits()
                .iter()
                .map(|&exit| graph.again(exit))
                .fold(0, i64::max),
        };
        stops.number();
        stops.find_legs(budget)?;
        if graph.is_capped() && problem.preconditions.allow(Pruning::Barriers) {
            stops.drop_barriers(budget)?;
        }
        if problem.preconditions.allow(Pruning::Bystanders) {
            stops.drop_bystanders(budget)?;
        }
        stops.sort_out_wayside(budget)?;
        stops.index(budget)?;
        debug_assert_eq!(stops.room(START), graph.start());
        Ok(stops)
    }

    fn number(&mut self) {
        for (stop, &room) in (0..).zip(&self.rooms) {
            self.stop_of[room] = stop;
        }
        let toll = |&room: &usize| -self.graph.again(room).min(0);
        self.tolls = self.rooms.iter().map(toll).collect();
    }

    fn find_legs(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let graph = self.graph;
        let mut finder = budget.attempt(|budget| LegFinder::new(graph, budget))?;
        for &room in &self.rooms {
            let mut legs = Vec::new();
            let mut best_exit = i64::MIN;
            finder.each_end(room, budget, |end, cost| {
                // The ends come nearest first, so a farther plain exit is useful only if it does
                // less harm.
                if graph.is_exit(end) && !graph.has_things(end) {
                    if graph.again(end) <= best_exit {
                        return;
                    }
                    best_exit = graph.again(end);
                }
                let stop = self.stop_of[end] as usize;
                legs.push(Leg { stop, cost });
            })?;
            budget.keep(BYTES_PER_STOP + 2 * size_of_val(&legs[..]))?;
            self.legs_out.push(legs);
        }
        Ok(())
    }

    /// Drops the stops that no walk enters alive under the cap. No surviving walk is lost, and the
    /// searches that ignore the cap get some of its effect.
    ///
    /// The health at each stop is bounded from above by assuming that every lock is open, every
    /// room that can heal restores full health, and each monster is dead once the knight could
    /// survive it.
    fn drop_barriers(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let graph = self.graph;
        let mut most = vec![0; self.len()];
        most[START] = graph.cap();
        let mut queue = BinaryHeap::from([(graph.cap(), START)]);
        while let Some((health, stop)) = queue.pop() {
            budget.spend(self.work_to_settle(stop))?;
            for leg in self.successors(stop).iter().filter(|leg| leg.cost < health) {
                let own = self
                    .things_at(leg.stop)
                    .filter(|&thing| self.stops_of.get(thing).len() == 1);
                let harm: i64 = own.map(|thing| graph.things().harm(thing)).sum();
                let change = graph.at_best(self.room(leg.stop));
                let after = if change > 0 {
                    graph.cap()
                } else {
                    health - leg.cost + change
                };
                if after > most[leg.stop] && health - leg.cost + change > harm {
                    most[leg.stop] = after;
                    queue.push((after, leg.stop));
                }
            }
        }
        self.retain(&Vec::from_iter(most.into_iter().map(|most| most > 0)));
        Ok(())
    }

    /// Drops the *bystanders*: the monsters and locks that block no path.
    ///
    /// A stop that can only do harm is a bystander if, for every leg into it and every leg out of
    /// it, there is a direct leg that costs no more than those two and the stop once it is used.
    /// Take a walk's last entry into a bystander, and put the direct leg in place of the two. No
    /// later step depends on that stop being used, so the walk does no worse. Repeat until it
    /// enters none.
    fn drop_bystanders(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let graph = self.graph;
        let things = graph.things();
        let is_only_a_hindrance = |thing| {
            things.bonus(thing) <= 0 && !things.gives(thing) && self.stops_of.get(thing).len() == 1
        };
        let only_harms = |room| {
            graph.has_things(room)
                && graph.again(room) <= 0
                && !graph.is_exit(room)
                && things.at(room).all(is_only_a_hindrance)
        };
        let mut is_needed: Vec<bool> = self.rooms.iter().map(|&room| !only_harms(room)).collect();
        is_needed[START] = true;

        // The cost of the direct leg from the current stop to each other.
        let mut direct = vec![UNREACHABLE; self.len()];
        for (from, legs) in self.legs_out.iter().enumerate() {
            legs.iter().for_each(|leg| direct[leg.stop] = leg.cost);
            // Staying is as good as going out and back, except on a fountain, which heals again.
            direct[from] = if graph.is_fountain(self.rooms[from]) {
                UNREACHABLE
            } else {
                0
            };
            for leg in legs {
                if !is_needed[leg.stop] {
                    let onward = &self.legs_out[leg.stop];
                    budget.spend(onward.len())?;
                    let is_shortcut =
                        |next: &Leg| self.cost_into(leg) + next.cost < direct[next.stop];
                    is_needed[leg.stop] = onward.iter().any(is_shortcut);
                }
            }
            legs.iter().for_each(|leg| direct[leg.stop] = UNREACHABLE);
            direct[from] = UNREACHABLE;
        }
        self.retain(&is_needed);
        Ok(())
    }

    fn retain(&mut self, is_needed: &[bool]) {
        let rooms = std::mem::take(&mut self.rooms);
        let legs_out = std::mem::take(&mut self.legs_out);
        rooms.iter().for_each(|&room| self.stop_of[room] = NO_STOP);
        let kept = rooms
            .iter()
            .zip(legs_out)
            .zip(is_needed)
            .filter(|&(_, &is_needed)| is_needed);
        (self.rooms, self.legs_out) = kept.map(|((&room, legs), _)| (room, legs)).unzip();
        self.number();
        for legs in &mut self.legs_out {
            legs.retain(|leg| is_needed[leg.stop]);
            (legs.iter_mut()).for_each(|leg| leg.stop = self.stop_of[rooms[leg.stop]] as usize);
        }
    }

    /// Moves to the end of each list the legs that skip a harmless stop lying on their way.
    ///
    /// With no cap, it never hurts to drink a potion or take a gift early. So such a leg can be
    /// replaced by two cheaper ones that meet at that stop and together cost no more, and so on
    /// until none can be.
    fn sort_out_wayside(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut by_wayside = vec![UNREACHABLE; self.len()];
        for from in 0..self.len() {
            let mut legs = self.legs_out[from].clone();
            legs.iter()
                .for_each(|leg| by_wayside[leg.stop] = UNREACHABLE);
            for (stop, there) in self.onward(from) {
                if there > 0 && self.is_harmless(stop) {
                    budget.spend(self.work_to_settle(stop))?;
                    // The knight must be alive at the end of a leg, so the tolls at the end are
                    // left out.
                    for leg in self.legs_out[stop]
                        .iter()
                        .filter(|leg| self.cost_into(leg) > 0)
                    {
                        by_wayside[leg.stop] = by_wayside[leg.stop].min(there + leg.cost);
                    }
                }
            }
            let is_direct = |leg: &Leg| leg.cost < by_wayside[leg.stop];
            legs.sort_by_key(|leg| !is_direct(leg));
            self.direct_count.push(legs.partition_point(is_direct));
            self.legs_out[from] = legs;
        }
        Ok(())
    }

    fn index(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        self.legs_in = vec![Vec::new(); self.len()];
        let mut free = Vec::new();
        for (stop, legs) in self.legs_out.iter().enumerate() {
            budget.spend(legs.len())?;
            for leg in legs {
                self.legs_in[leg.stop].push(Leg { stop, ..*leg });
                let is_free = leg.cost == 0 && self.graph.again(self.room(leg.stop)) == 0;
                free.extend(is_free.then_some((stop, leg.stop)));
            }
        }
        let free = budget.attempt(|budget| Lists::new(free, budget))?;
        let at_hand = free.pairs().filter(|&(stop, other)| {
            self.is_harmless(other) && self.things_at(other).len() > 0 && free.contains(other, stop)
        });
        let sites =
            (0..self.len()).flat_map(|stop| self.things_at(stop).map(move |thing| (thing, stop)));
        (self.at_hand, self.stops_of) = budget
            .attempt(|budget| Ok((Lists::new(at_hand, budget)?, Lists::new(sites, budget)?)))?;
        Ok(())
    }

    fn is_harmless(&self, stop: usize) -> bool {
        self.things_at(stop)
            .all(|thing| self.graph.things().is_harmless(thing))
    }

    pub(super) fn len(&self) -> usize {
        self.rooms.len()
    }

    #[inline]
    pub(super) fn room(&self, stop: usize) -> usize {
        self.rooms[stop]
    }

    /// The room must be a stop.
    #[inline]
    pub(super) fn stop_at(&self, room: usize) -> usize {
        self.stop_of[room] as usize
    }

    pub(super) fn exits(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&stop| self.graph.is_exit(self.rooms[stop]))
    }

    #[inline]
    pub(super) fn things_at(
        &self,
        stop: usize,
    ) -> impl ExactSizeIterator<Item = usize> + Clone + use<'a> {
        self.graph.things().at(self.rooms[stop])
    }

    #[inline]
    pub(super) fn successors(&self, stop: usize) -> &[Leg] {
        &self.legs_out[stop]
    }

    /// The legs that skip no harmless stop.
    #[inline]
    pub(super) fn direct_successors(&self, stop: usize) -> &[Leg] {
        &self.legs_out[stop][..self.direct_count[stop]]
    }

    #[inline]
    pub(super) fn predecessors(&self, stop: usize) -> &[Leg] {
        &self.legs_in[stop]
    }

    /// The health lost on a leg and in the stop at its end, once that is used.
    #[inline]
    pub(super) fn cost_into(&self, leg: &Leg) -> i64 {
        leg.cost + self.tolls[leg.stop]
    }

    /// The next stops, each with the [cost into](Self::cost_into) it.
    #[inline]
    pub(super) fn onward(&self, stop: usize) -> impl Iterator<Item = (usize, i64)> {
        let legs = self.successors(stop).iter();
        legs.map(|leg| (leg.stop, self.cost_into(leg)))
    }

    /// The work of Dijkstra's algorithm at a stop, which has about as many legs in as out.
    pub(super) fn work_to_settle(&self, stop: usize) -> usize {
        WORK_PER_STOP + self.successors(stop).len() / LEGS_FOLLOWED_PER_UNIT
    }

    /// The legs that a search must follow from a stop.
    pub(super) fn legs(&self, from: usize, preconditions: Preconditions) -> &[Leg] {
        if preconditions.allow(Pruning::Wayside) {
            self.direct_successors(from)
        } else {
            self.successors(from)
        }
    }
}
