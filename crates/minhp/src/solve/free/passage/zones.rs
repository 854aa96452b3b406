//! A level as a smaller graph, with health left out. Each *gate*, such as a lock, is a zone, and so
//! is each stretch of other rooms that are joined both ways.

use crate::level::ThingKind;
use crate::memory;
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Graph;
use crate::solve::free::lists::Lists;

/// The zone of the start, which is numbered first.
pub const START: usize = 0;
const NO_ZONE: u32 = u32::MAX;
const WORK_PER_LINK: usize = 4;
const WORK_PER_ROOM: usize = 4;

pub struct Zones {
    zone_of: Vec<u32>,
    /// One room of each zone. If the zone is a gate, a jump or an exit, it has no other.
    rooms: Vec<usize>,
    /// The rooms of each zone that give or ask for items.
    item_rooms: Lists,
    successors: Lists,
    predecessors: Lists,
    moves_to_exit: Vec<i64>,
}

impl Zones {
    /// The gates are the rooms that have a thing for which `is_gate` holds. Every lock must be one.
    pub fn new(
        graph: &Graph,
        is_gate: impl Fn(&ThingKind) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let things = graph.things();
        let kinds_at = |room| things.at(room).filter_map(|thing| things.kind(thing));
        let is_gate = |room| kinds_at(room).any(&is_gate);
        let reachable = graph.reachable(budget)?;
        let mut zone_of = budget.filled(graph.size(), NO_ZONE)?;
        let mut rooms = Vec::new();
        let mut stack = Vec::new();
        for &seed in &reachable {
            budget.charge(1)?;
            if zone_of[seed] != NO_ZONE {
                continue;
            }
            zone_of[seed] = rooms.len() as u32;
            memory::push(&mut rooms, seed)?;
            stack.extend((!is_gate(seed)).then_some(seed));
            while let Some(room) = stack.pop() {
                budget.charge(WORK_PER_ROOM)?;
                for next in graph.two_way(room) {
                    if zone_of[next] == NO_ZONE && !is_gate(next) {
                        zone_of[next] = zone_of[seed];
                        memory::push(&mut stack, next)?;
                    }
                }
            }
        }

        let zone = |room: usize| zone_of[room] as usize;
        let mut moves = Vec::new();
        let mut item_rooms = Vec::new();
        for &room in &reachable {
            budget.charge(WORK_PER_ROOM)?;
            for next in graph
                .successors(room)
                .filter(|&next| zone(next) != zone(room))
            {
                memory::push(&mut moves, (zone(room), zone(next)))?;
            }
            if kinds_at(room).next().is_some() {
                memory::push(&mut item_rooms, (zone(room), room))?;
            }
        }
        let successors = Lists::new(moves, budget)?;
        let item_rooms = Lists::new(item_rooms, budget)?;
        let predecessors = successors.reversed(budget)?;
        let exits = (0..rooms.len()).filter(|&zone| graph.is_exit(rooms[zone]));
        let before = |zone| predecessors.get(zone).map(|from| (from, 1));
        let moves_to_exit =
            Dijkstra::all_costs_charged(rooms.len(), exits.map(|exit| (exit, 0)), before, budget)?;
        Ok(Self {
            zone_of,
            rooms,
            item_rooms,
            successors,
            predecessors,
            moves_to_exit,
        })
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    /// `None` for a room that no walk reaches.
    #[inline]
    pub fn of(&self, room: usize) -> Option<usize> {
        Some(self.zone_of[room])
            .filter(|&zone| zone != NO_ZONE)
            .map(|zone| zone as usize)
    }

    /// A room of the zone, and the only one if the zone is a gate or an exit.
    pub fn room(&self, zone: usize) -> usize {
        self.rooms[zone]
    }

    pub fn item_rooms(&self, zone: usize) -> impl Iterator<Item = usize> {
        self.item_rooms.get(zone)
    }

    pub fn successors(&self, zone: usize) -> impl Iterator<Item = usize> {
        self.successors.get(zone)
    }

    pub fn leads_to(&self, zone: usize, next: usize) -> bool {
        self.successors.contains(zone, next)
    }

    /// The zones that can be reached from `from` through allowed zones.
    pub fn ahead_of(
        &self,
        from: usize,
        is_allowed: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Exhausted> {
        self.flood(&self.successors, from, is_allowed, budget)
    }

    /// The zones from which `to` can be reached through allowed zones.
    pub fn behind(
        &self,
        to: usize,
        is_allowed: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Exhausted> {
        self.flood(&self.predecessors, to, is_allowed, budget)
    }

    fn flood(
        &self,
        links: &Lists,
        seed: usize,
        is_allowed: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Exhausted> {
        let mut reached = empty_set(self.len());
        reached.add(seed);
        budget.spend(reached.len())?;
        let mut stack = vec![seed];
        while let Some(zone) = stack.pop() {
            budget.spend(WORK_PER_LINK * links.get(zone).len())?;
            for next in links.get(zone) {
                if !reached.has(next) && is_allowed(next) {
                    reached.add(next);
                    stack.push(next);
                }
            }
        }
        Ok(reached)
    }

    /// How many zones away the nearest exit is, if every lock is open.
    pub fn moves_to_exit(&self, zone: usize) -> i64 {
        self.moves_to_exit[zone]
    }
}
