//! The search for an exit, with the rules that [the module](super) explains.

use std::cmp::Reverse;

use super::search::{Gatherer, Next, ZoneState, depth_first};
use super::walk::{self, Gathering};
use super::zones::{START, Zones};
use crate::level::ThingKind;
use crate::solve::free::bits::{Bits, difference, empty_set, members};
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::graph::{Graph, Inventory};
use crate::solve::free::walk::Walk;

pub struct Passage<'a> {
    graph: &'a Graph,
    zones: Zones,
}

impl<'a> Passage<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        let zones = Zones::new(graph, ThingKind::is_lock, budget)?;
        Ok(Self { graph, zones })
    }

    /// The moves of a way to an exit. `None` proves that there is none.
    pub fn way_out(&self, budget: &mut Budget) -> Result<Option<Vec<usize>>, Exhausted> {
        if !self.is_open_without_paying(budget)? {
            return Ok(None);
        }
        search(
            self.graph,
            &self.zones,
            Inventory::new(self.graph),
            START,
            |_| {},
            budget,
        )
    }

    /// A walk that makes these moves.
    pub fn walk(&self, moves: &[usize], budget: &mut Budget) -> Result<Walk, Exhausted> {
        let gatherer = eager_gatherer(self.graph, &self.zones);
        Ok(walk::follow(&gatherer, moves, Gathering::All, budget)?
            .into_iter()
            .collect())
    }

    /// Calls `visit` for each room that some walk enters, in a level that has no way out. If the
    /// budget runs out, some may be missed.
    #[cfg(feature = "draw")]
    pub fn each_room(
        &self,
        visit: impl FnMut(usize),
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut reached = empty_set(self.zones.len());
        let see =
            |state: &ZoneState<'_>| state.component.zones().for_each(|zone| reached.add(zone));
        let searched = search(
            self.graph,
            &self.zones,
            Inventory::new(self.graph),
            START,
            see,
            budget,
        );
        let is_reached = |&room: &usize| self.zones.of(room).is_some_and(|zone| reached.has(zone));
        (0..self.graph.size()).filter(is_reached).for_each(visit);
        searched.map(drop)
    }

    /// In a level that has no way out: the inventory with which a knight gets nearest to an exit,
    /// and the rooms that he then cannot enter, the nearest to an exit first. If the budget runs
    /// out, it is the nearest that was seen.
    pub fn nearest_miss(&self, budget: &mut Budget) -> (Inventory<'a>, Vec<usize>) {
        let zones = &self.zones;
        let mut best_rank = None;
        let mut best = (Inventory::new(self.graph), Vec::new());
        let see = |state: &ZoneState<'_>| {
            let rooms = state
                .border
                .iter()
                .map(|&zone| (zones.moves_to_exit(zone), zones.room(zone)));
            let mut shut: Vec<_> = rooms
                .filter(|&(_, room)| !state.inventory.can_enter(room))
                .collect();
            shut.sort_unstable();
            let items_held = state.inventory.held().iter().sum::<i64>();
            let rank = shut.first().map(|&(moves, _)| (Reverse(moves), items_held));
            if rank > best_rank {
                best_rank = rank;
                best.0
                    .restore(state.inventory.used(), state.inventory.held());
                best.1 = shut.into_iter().map(|(_, room)| room).collect();
            }
        };
        let _ = search(
            self.graph,
            zones,
            Inventory::new(self.graph),
            START,
            see,
            budget,
        );
        best
    }

    /// Rule 4: whether an exit can be reached if locks take nothing and the knight can be
    /// everywhere at once.
    fn is_open_without_paying(&self, budget: &mut Budget) -> Result<bool, Exhausted> {
        let things = self.graph.things();
        let zones = &self.zones;
        let mut used = empty_set(things.len());
        let mut held = vec![0; things.item_count()];
        loop {
            let can_open = |zone| things.can_open(zones.room(zone), &used, &held);
            let mut has_grown = false;
            for zone in members(zones.ahead_of(START, can_open, budget)?) {
                if self.graph.is_exit(zones.room(zone)) {
                    return Ok(true);
                }
                for thing in zones.item_rooms(zone).flat_map(|room| things.at(room)) {
                    budget.spend(1)?;
                    if !used.has(thing) {
                        used.add(thing);
                        has_grown = true;
                        for gift in things.kind(thing).iter().flat_map(|kind| &kind.gives) {
                            held[gift.item] += gift.count;
                        }
                    }
                }
            }
            if !has_grown {
                return Ok(false);
            }
        }
    }
}

/// Rule 1: only a lock that takes an item is a decision.
fn eager_gatherer<'a>(graph: &'a Graph, zones: &'a Zones) -> Gatherer<'a> {
    Gatherer::new(graph, zones, |kind| !kind.takes.is_empty())
}

/// The moves of a way out from `zone`, trying the move nearest to an exit first. Calls `see` with
/// each state.
pub(super) fn search<'a>(
    graph: &'a Graph,
    zones: &'a Zones,
    inventory: Inventory<'a>,
    zone: usize,
    mut see: impl FnMut(&ZoneState<'a>),
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Exhausted> {
    let gatherer = &eager_gatherer(graph, zones);
    let judge = |state: &ZoneState<'a>, before: Option<&ZoneState<'a>>| {
        see(state);
        if gatherer.is_exit(state.entered) {
            Next::Found
        } else if before.is_some_and(|before| is_in_vain(graph, before, state)) {
            Next::Try(Vec::new())
        } else {
            let mut moves = state.moves(gatherer);
            moves.sort_by_key(|&zone| Reverse(zones.moves_to_exit(zone)));
            Next::Try(moves)
        }
    };
    let first = ZoneState::new(gatherer, inventory, zone, budget)?;
    depth_first(gatherer, first, judge, budget)
}

/// Rule 3: whether the move from `before` to `after` gained nothing.
fn is_in_vain(graph: &Graph, before: &ZoneState<'_>, after: &ZoneState<'_>) -> bool {
    let newly_used = members(difference(after.inventory.used(), before.inventory.used()));
    let mut kinds = newly_used.filter_map(|thing| graph.things().kind(thing));
    let was_on_offer = |zone| before.border.binary_search(zone).is_ok();
    kinds.all(|kind| kind.gives.is_empty() && kind.needs.is_empty())
        && after.border.iter().all(was_on_offer)
}
