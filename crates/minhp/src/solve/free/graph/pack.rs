//! What a knight has used, and what he holds, as he goes from room to room.

use super::Graph;
use crate::solve::free::bits::{Bits, empty_set};

#[derive(Clone)]
pub struct Pack<'a> {
    graph: &'a Graph,
    used: Vec<u64>,
    held: Vec<i64>,
}

impl<'a> Pack<'a> {
    /// The pack of a knight in the start room, which has acted.
    pub fn new(graph: &'a Graph) -> Self {
        let mut pack = Self {
            graph,
            used: empty_set(graph.things().len()),
            held: vec![0; graph.things().item_count()],
        };
        pack.restart();
        pack
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        self.used.fill(0);
        self.held.fill(0);
        self.use_things(self.graph.start());
    }

    /// Takes over what another pack of the same level has.
    pub fn copy_from(&mut self, other: &Pack<'_>) {
        self.used.copy_from_slice(&other.used);
        self.held.copy_from_slice(&other.held);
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

    /// Whether entering the room would leave this pack as it is.
    #[inline]
    pub fn is_spent(&self, room: usize) -> bool {
        self.unused_at(room).next().is_none()
    }

    #[inline]
    pub fn can_enter(&self, room: usize) -> bool {
        let things = self.graph.things();
        !things.has_locks() || things.can_open(room, &self.used, &self.held)
    }

    /// What entering the room would add to health.
    #[inline]
    pub fn change(&self, room: usize) -> i64 {
        let bonuses = self
            .unused_at(room)
            .map(|thing| self.graph.things().bonus(thing));
        self.graph.again(room) + bonuses.sum::<i64>()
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
        let change = self.can_enter(room).then(|| self.change(room))?;
        self.use_things(room);
        Some(change)
    }

    /// Uses a room's things, whether or not its locks would open.
    #[inline]
    pub fn use_things(&mut self, room: usize) {
        let things = self.graph.things();
        for thing in things.at(room) {
            if !self.used.has(thing) {
                self.used.add(thing);
                things.trade(thing, &mut self.held);
            }
        }
    }
}
