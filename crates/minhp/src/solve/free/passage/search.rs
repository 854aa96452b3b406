//! The states, and the depth-first search over them, that the searches for an exit and for a trap
//! share.

use rustc_hash::FxHashSet;

use super::zones::Zones;
use crate::level::ThingKind;
use crate::solve::free::bits::{Bits, members};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::{Graph, Inventory};

/// The size of a state and its table entry, not counting its inventory and its border.
const BYTES_PER_STATE: usize = 96;

const WORK_PER_ROOM: usize = 4;

pub struct ZoneState<'a> {
    pub inventory: Inventory<'a>,
    /// The zone that the last move entered.
    pub entered: usize,
    pub component: Component<'a>,
    /// The zones just outside the component, in order.
    pub border: Vec<usize>,
}

/// What the search does at a state that it has not seen before.
pub enum Next {
    /// Stop: this is the goal.
    Found,
    /// Enter each of these zones in turn, last first.
    Try(Vec<usize>),
}

impl<'a> ZoneState<'a> {
    /// The state of a knight who enters a zone with this inventory.
    pub fn new(
        gatherer: &Gatherer<'a>,
        mut inventory: Inventory<'a>,
        entered: usize,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let component = gatherer.enter(&mut inventory, entered, budget)?;
        Ok(Self {
            inventory,
            entered,
            border: component.border(),
            component,
        })
    }

    /// The zones of the border that can be entered.
    pub fn moves(&self, gatherer: &Gatherer<'_>) -> Vec<usize> {
        let border = self.border.iter().copied();
        border
            .filter(|&zone| gatherer.can_enter(&self.inventory, zone))
            .collect()
    }
}

/// The zones entered on a path from `first` to a goal; `None` if there is none. `judge` is given
/// each state and its parent.
pub fn depth_first<'a>(
    gatherer: &Gatherer<'a>,
    first: ZoneState<'a>,
    mut judge: impl FnMut(&ZoneState<'a>, Option<&ZoneState<'a>>) -> Next,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Exhausted> {
    let mut seen = FxHashSet::default();
    let mut path: Vec<(ZoneState<'a>, Vec<usize>)> = Vec::new();
    let mut state = first;
    loop {
        let key = (
            state.inventory.used().to_vec(),
            state.component.zones().next(),
        );
        if !seen.contains(&key) {
            match judge(&state, path.last().map(|(before, _)| before)) {
                Next::Found => {
                    let before = path.iter().map(|(state, _)| state.entered);
                    return Ok(Some(before.chain([state.entered]).collect()));
                }
                Next::Try(moves) if moves.is_empty() => {}
                Next::Try(moves) => {
                    budget.keep(BYTES_PER_STATE + 2 * state.inventory.bytes())?;
                    seen.insert(key);
                    path.push((state, moves));
                }
            }
        }
        state = loop {
            let Some((before, moves)) = path.last_mut() else {
                return Ok(None);
            };
            match moves.pop() {
                Some(zone) => {
                    break ZoneState::new(gatherer, before.inventory.clone(), zone, budget)?;
                }
                None => drop(path.pop()),
            }
        };
    }
}

/// A policy for which things the knight uses automatically. Using any other is a *decision*.
pub struct Gatherer<'a> {
    pub graph: &'a Graph,
    pub zones: &'a Zones,
    is_decision: Vec<bool>,
}

pub struct Component<'a> {
    zones: &'a Zones,
    members: Vec<u64>,
}

impl<'a> Gatherer<'a> {
    /// Each room with a thing that `is_decision` must be a zone by itself.
    pub fn new(
        graph: &'a Graph,
        zones: &'a Zones,
        is_decision: impl Fn(&ThingKind) -> bool,
    ) -> Self {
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

    pub fn can_enter(&self, inventory: &Inventory<'_>, zone: usize) -> bool {
        inventory.can_enter(self.zones.room(zone))
    }

    /// Whether the zone can be entered with no decision.
    pub fn is_free(&self, inventory: &Inventory<'_>, zone: usize) -> bool {
        let mut unused = inventory.unused_at(self.zones.room(zone));
        unused.all(|thing| self.is_decision.get(thing) != Some(&true))
            && self.can_enter(inventory, zone)
    }

    pub fn is_exit(&self, zone: usize) -> bool {
        self.graph.is_exit(self.zones.room(zone))
    }

    /// The strongly connected component of `zone`, among the zones that are free to enter.
    pub fn component(
        &self,
        inventory: &Inventory<'_>,
        zone: usize,
        budget: &mut Budget,
    ) -> Result<Component<'a>, Exhausted> {
        let zones = self.zones;
        let ahead = zones.ahead_of(zone, |zone| self.is_free(inventory, zone), budget)?;
        let members = zones.behind(zone, |zone| ahead.has(zone), budget)?;
        Ok(Component { zones, members })
    }

    /// Enters `zone`, and uses everything in its component, for as long as that grows.
    pub fn enter(
        &self,
        inventory: &mut Inventory<'_>,
        zone: usize,
        budget: &mut Budget,
    ) -> Result<Component<'a>, Exhausted> {
        inventory.use_things(self.zones.room(zone));
        loop {
            let component = self.component(inventory, zone, budget)?;
            let wanted = component.wanted(inventory, budget)?;
            if wanted.is_empty() {
                return Ok(component);
            }
            for room in wanted {
                inventory.use_things(room);
            }
        }
    }
}

impl Component<'_> {
    pub fn contains(&self, zone: usize) -> bool {
        self.members.has(zone)
    }

    /// Its zones, in order.
    pub fn zones(&self) -> impl Iterator<Item = usize> {
        members(self.members.iter().copied())
    }

    /// Its rooms that still have a gift to take or a lock to open.
    pub fn wanted(
        &self,
        inventory: &Inventory<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, Exhausted> {
        let mut rooms: Vec<usize> = self
            .zones()
            .flat_map(|zone| self.zones.item_rooms(zone))
            .collect();
        budget.spend(WORK_PER_ROOM * rooms.len())?;
        rooms.retain(|&room| !inventory.is_spent(room));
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
