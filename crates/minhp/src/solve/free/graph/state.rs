//! The state of a knight, and the one step that changes it.

use super::Graph;
use crate::level::{StepRule, meet};
use crate::solve::free::bits::{Bits, empty_set};

/// All that the rest of a walk depends on.
#[derive(Clone)]
pub struct State<'a> {
    pub room: usize,
    pub health: i64,
    pub inventory: Inventory<'a>,
}

impl<'a> State<'a> {
    /// A knight who started with `health`, once the start room has acted.
    pub fn new(graph: &'a Graph, health: i64, rule: StepRule) -> Self {
        Self {
            room: graph.start(),
            health: rule.health_after(health, graph.starting(graph.start())),
            inventory: Inventory::new(graph),
        }
    }

    #[inline]
    pub fn is_out(&self) -> bool {
        self.inventory.graph.is_exit(self.room)
    }

    /// Enters a room. Returns whether it was not locked and the knight survived.
    #[inline(always)]
    pub fn enter(&mut self, room: usize, rule: StepRule) -> bool {
        let Some(change) = self.inventory.enter(room) else {
            return false;
        };
        self.room = room;
        self.health = rule.health_after(self.health, change);
        self.health > 0
    }
}

/// The things that a knight has used, and the items that he therefore holds.
#[derive(Clone)]
pub struct Inventory<'a> {
    graph: &'a Graph,
    used: Vec<u64>,
    held: Vec<i64>,
}

impl<'a> Inventory<'a> {
    /// The inventory of a knight in the start room, which has acted.
    pub fn new(graph: &'a Graph) -> Self {
        let mut inventory = Self {
            graph,
            used: empty_set(graph.things().len()),
            held: vec![0; graph.things().item_count()],
        };
        inventory.use_things(graph.start());
        inventory
    }

    /// A placeholder for a search that tracks no things. It must not be used to enter a room.
    pub fn blank(graph: &'a Graph) -> Self {
        Self {
            graph,
            used: Vec::new(),
            held: Vec::new(),
        }
    }

    /// Overwrites this with another inventory's contents, from the same level.
    #[inline]
    pub fn restore(&mut self, used: &[u64], held: &[i64]) {
        self.used.copy_from_slice(used);
        self.held.copy_from_slice(held);
    }

    /// The set of things used.
    pub fn used(&self) -> &[u64] {
        &self.used
    }

    /// How many there are of each item.
    pub fn held(&self) -> &[i64] {
        &self.held
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.used()) + size_of_val(self.held())
    }

    #[inline]
    pub fn unused_at(&self, room: usize) -> impl Iterator<Item = usize> + Clone {
        self.graph.things().unused_at(room, &self.used)
    }

    /// Whether all the room's things have been used.
    #[inline]
    pub fn is_spent(&self, room: usize) -> bool {
        self.unused_at(room).next().is_none()
    }

    #[inline]
    pub fn can_enter(&self, room: usize) -> bool {
        let things = self.graph.things();
        !things.has_locks() || things.can_open(room, &self.used, &self.held)
    }

    /// What entering the room would add to health, assuming that it is not locked.
    #[inline]
    pub fn change(&self, room: usize) -> i64 {
        let bonuses = self
            .unused_at(room)
            .map(|thing| self.graph.things().bonus(thing));
        self.graph.again(room) + bonuses.sum::<i64>() - self.damage(room)
    }

    /// Whether the room can be entered, and its fights cost nothing.
    pub fn is_harmless(&self, room: usize) -> bool {
        self.can_enter(room) && self.damage(room) == 0
    }

    /// What the room's fights would cost.
    #[inline]
    fn damage(&self, room: usize) -> i64 {
        if !self.graph.things().has_fights() {
            return 0;
        }
        let kinds = self.graph.things().kinds_at(room, &self.used);
        kinds.map(|kind| kind.damage(&self.held)).sum()
    }

    /// Enters a room, and returns what that adds to health; `None` if it is locked.
    #[inline(always)]
    pub fn enter(&mut self, room: usize) -> Option<i64> {
        if self.is_spent(room) {
            Some(self.graph.again(room))
        } else {
            self.enter_unspent(room)
        }
    }

    fn enter_unspent(&mut self, room: usize) -> Option<i64> {
        let things = self.graph.things();
        let mut change = self.graph.again(room);
        if things.has_locks() {
            change -= meet(things.kinds_at(room, &self.used), &mut self.held)?;
        }
        for thing in things.at(room) {
            if !self.used.has(thing) {
                self.used.add(thing);
                change += things.bonus(thing);
            }
        }
        Some(change)
    }

    /// Uses a room's things, whether or not its locks would open.
    #[inline]
    pub fn use_things(&mut self, room: usize) {
        let things = self.graph.things();
        for thing in things.at(room) {
            if !self.used.has(thing) {
                self.used.add(thing);
                if let Some(kind) = things.kind(thing) {
                    kind.trade(&mut self.held);
                }
            }
        }
    }
}
