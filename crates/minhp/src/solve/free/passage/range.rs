//! The zones that a knight can get to and back from without paying.

use super::zones::Zones;
use crate::solve::free::bits::{Bits, empty_set, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Graph, Pack};

const WORK_PER_LINK: usize = 4;

pub struct Range<'a> {
    zones: &'a Zones,
    members: Vec<u64>,
}

impl<'a> Range<'a> {
    /// The range around `zone`, which is its strongly connected part among the zones that are free
    /// to enter.
    pub fn new(
        graph: &Graph,
        zones: &'a Zones,
        pack: &Pack<'_>,
        zone: usize,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let is_free = |zone| {
            let room = zones.room(zone);
            let mut kinds = pack
                .unused_at(room)
                .filter_map(|thing| graph.things().kind(thing));
            kinds.all(|kind| kind.takes.is_empty()) && pack.can_enter(room)
        };
        let ahead = flood(zones, zone, |zone| zones.successors(zone), is_free, budget)?;
        let is_ahead = |zone| ahead.has(zone);
        let members = flood(
            zones,
            zone,
            |zone| zones.predecessors(zone),
            is_ahead,
            budget,
        )?;
        Ok(Self { zones, members })
    }

    /// The same, after rule 1 of [the search](super) has been applied to `pack`.
    pub fn gather(
        graph: &Graph,
        zones: &'a Zones,
        pack: &mut Pack<'_>,
        zone: usize,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        loop {
            let range = Self::new(graph, zones, pack, zone, budget)?;
            let wanted = range.wanted(pack, budget)?;
            if wanted.is_empty() {
                return Ok(range);
            }
            for room in wanted {
                pack.use_things(room);
            }
        }
    }

    pub fn contains(&self, zone: usize) -> bool {
        self.members.has(zone)
    }

    /// In order.
    pub fn zones(&self) -> impl Iterator<Item = usize> {
        members(self.members.iter().copied())
    }

    /// The rooms within that still have a gift to take or a lock to open.
    pub fn wanted(&self, pack: &Pack<'_>, budget: &mut Budget) -> Result<Vec<usize>, Exhausted> {
        let mut rooms: Vec<usize> = self
            .zones()
            .flat_map(|zone| self.zones.item_rooms(zone))
            .collect();
        budget.spend(WORK_PER_LINK * rooms.len())?;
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

/// The set of zones that `links` lead to from `from`, over those that are allowed.
pub fn flood<Links: Iterator<Item = usize>>(
    zones: &Zones,
    from: usize,
    links: impl Fn(usize) -> Links,
    is_allowed: impl Fn(usize) -> bool,
    budget: &mut Budget,
) -> Result<Vec<u64>, Exhausted> {
    let mut reached = empty_set(zones.len());
    reached.add(from);
    budget.spend(reached.len())?;
    let mut stack = vec![from];
    while let Some(zone) = stack.pop() {
        for next in links(zone) {
            budget.spend(WORK_PER_LINK)?;
            if !reached.has(next) && is_allowed(next) {
                reached.add(next);
                stack.push(next);
            }
        }
    }
    Ok(reached)
}
