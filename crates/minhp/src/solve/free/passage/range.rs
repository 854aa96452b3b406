//! The zones that a knight can get to and back from without making any decision.

use super::zones::Zones;
use crate::level::Kind;
use crate::solve::free::bits::{Bits, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Graph, Pack};

const WORK_PER_ROOM: usize = 4;

/// A policy for which things the knight uses automatically. Using any other is a *decision*.
pub struct Gatherer<'a> {
    pub graph: &'a Graph,
    pub zones: &'a Zones,
    is_decision: Vec<bool>,
}

pub struct Range<'a> {
    zones: &'a Zones,
    members: Vec<u64>,
}

impl<'a> Gatherer<'a> {
    /// Each room with a thing that `is_decision` must be a zone by itself.
    pub fn new(graph: &'a Graph, zones: &'a Zones, is_decision: impl Fn(&Kind) -> bool) -> Self {
        let is_decision = graph
            .things()
            .with_items()
            .map(|(_, kind)| is_decision(kind));
        Self {
            graph,
            zones,
            is_decision: is_decision.collect(),
        }
    }

    pub fn can_enter(&self, pack: &Pack<'_>, zone: usize) -> bool {
        pack.can_enter(self.zones.room(zone))
    }

    /// Whether the zone can be entered with no decision.
    pub fn is_free(&self, pack: &Pack<'_>, zone: usize) -> bool {
        let mut unused = pack.unused_at(self.zones.room(zone));
        unused.all(|thing| self.is_decision.get(thing) != Some(&true)) && self.can_enter(pack, zone)
    }

    pub fn is_exit(&self, zone: usize) -> bool {
        self.graph.is_exit(self.zones.room(zone))
    }

    /// The strongly connected component of `zone`, among the zones that are free to enter.
    pub fn range(
        &self,
        pack: &Pack<'_>,
        zone: usize,
        budget: &mut Budget,
    ) -> Result<Range<'a>, Exhausted> {
        let zones = self.zones;
        let ahead = zones.ahead_of(zone, |zone| self.is_free(pack, zone), budget)?;
        let members = zones.behind(zone, |zone| ahead.has(zone), budget)?;
        Ok(Range { zones, members })
    }

    /// Enters `zone`, and uses everything in its component, for as long as that grows.
    pub fn enter(
        &self,
        pack: &mut Pack<'_>,
        zone: usize,
        budget: &mut Budget,
    ) -> Result<Range<'a>, Exhausted> {
        pack.use_things(self.zones.room(zone));
        loop {
            let range = self.range(pack, zone, budget)?;
            let wanted = range.wanted(pack, budget)?;
            if wanted.is_empty() {
                return Ok(range);
            }
            for room in wanted {
                pack.use_things(room);
            }
        }
    }
}

impl Range<'_> {
    pub fn contains(&self, zone: usize) -> bool {
        self.members.has(zone)
    }

    /// Its zones, in order.
    pub fn zones(&self) -> impl Iterator<Item = usize> {
        members(self.members.iter().copied())
    }

    /// Its rooms that still have a gift to take or a lock to open.
    pub fn wanted(&self, pack: &Pack<'_>, budget: &mut Budget) -> Result<Vec<usize>, Exhausted> {
        let mut rooms: Vec<usize> = self
            .zones()
            .flat_map(|zone| self.zones.item_rooms(zone))
            .collect();
        budget.spend(WORK_PER_ROOM * rooms.len())?;
        rooms.retain(|&room| !pack.is_spent(room));
        Ok(rooms)
    }

    /// The zones just outside, in order.
    pub fn border(&self) -> Vec<usize> {
        let next = self.zones().flat_map(|zone| self.zones.successors(zone));
        let mut border: Vec<usize> = next.filter(|&zone| !self.contains(zone)).collect();
        border.sort_unstable();
        border.dedup();
        border
    }
}
