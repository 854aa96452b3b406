//! A level as a directed graph. A node is a room, and its weight is what entering it does to health.
//!
//! Rooms are numbered row by row inside a border of wall, so a move is an addition that needs no
//! test for the edge. The walk ends at an exit, so an exit has no successors.
//!
//! # Jumps
//!
//! Landing in a room differs from stepping into it: there is no step cost, and the room's own jump
//! does not fire. So a room in which the knight can land or start has a second node, its *landing*,
//! numbered after the grid. A room with a jump leads only to landings, and a landing leads to its
//! room's neighbours. The solvers treat a landing as one more room.
//!
//! # Things
//!
//! Whatever is used up is a *thing*: a monster, a potion, a key, a lock or a fight. A room does what it does
//! on every entry, and what its unused [`things`] do. The graph has every lock open.

mod build;
mod state;
mod things;

pub use state::{Pack, State};
pub use things::ThingTable;

use super::budget::{Budget, Halt};
use super::lists::Lists;
use crate::level::{Arrival, StepRule};
use crate::{Place, memory};

/// Looking at the successors of a room.
const WORK_PER_ROOM_REACHED: usize = 4;

/// The initial capacity of a list of rooms, so that it need not grow on a small level.
const FEW_ROOMS: usize = 256;

/// A set of directions, one bit each: right, down, left and up, then the diagonal after each.
pub type Directions = u8;

pub struct Graph {
    width: usize,
    /// What to add to a room to move in each direction.
    offsets: [usize; 8],
    /// For each room, the directions in which it can be left.
    moves_out: Vec<Directions>,
    /// For each room, the directions from which it can be entered.
    moves_in: Vec<Directions>,
    first_landing: usize,
    /// The room of each landing, in order.
    landing_rooms: Vec<usize>,
    /// The edges into and out of landings.
    links_out: Lists,
    links_in: Lists,
    is_exit: Vec<bool>,
    /// Each room's value while none of its things is used, and once all are. The second list is
    /// empty if no room could have a thing.
    first: Vec<i32>,
    again: Vec<i32>,
    things: ThingTable,
    start: usize,
    exits: Vec<usize>,
    rule: StepRule,
    is_capped: bool,
    has_healing: bool,
    has_diagonals: bool,
    is_acyclic: bool,
}

impl Graph {
    /// One more than the highest room number.
    pub fn size(&self) -> usize {
        self.first.len()
    }

    pub fn place(&self, room: usize) -> Place {
        let room = match room.checked_sub(self.first_landing) {
            Some(landing) => self.landing_rooms[landing],
            None => room,
        };
        Place::new(room / self.width - 1, room % self.width - 1)
    }

    /// The room that a step onto this place enters.
    pub fn room(&self, place: Place) -> usize {
        (place.row + 1) * self.width + place.col + 1
    }

    /// The room in which a knight who lands or starts at this place stands.
    pub fn standing_at(&self, place: Place) -> usize {
        self.standing_in(self.room(place))
    }

    fn standing_in(&self, room: usize) -> usize {
        let landing = self.landing_rooms.binary_search(&room);
        landing.map_or(room, |landing| self.first_landing + landing)
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn exits(&self) -> &[usize] {
        &self.exits
    }

    #[inline]
    pub fn is_exit(&self, room: usize) -> bool {
        self.is_exit[room]
    }

    pub fn has_jumps(&self) -> bool {
        !self.landing_rooms.is_empty()
    }

    #[inline]
    pub fn is_landing(&self, room: usize) -> bool {
        room >= self.first_landing
    }

    /// Whether entering the room sends the knight on to a landing.
    #[inline]
    pub fn is_jump(&self, room: usize) -> bool {
        !self.is_landing(room) && self.links_out.get(room).len() > 0
    }

    /// Whether no walk can return to a room, as when moves go right and down. Every move then leads
    /// to a higher number.
    pub fn is_acyclic(&self) -> bool {
        self.is_acyclic
    }

    /// The rooms that the knight can enter next from `room`.
    #[inline]
    pub fn successors(&self, room: usize) -> impl Iterator<Item = usize> {
        self.around(room, self.moves_out[room])
            .chain(self.links_out.get(room))
    }

    /// The rooms from which the knight can enter `room`.
    #[inline]
    pub fn predecessors(&self, room: usize) -> impl Iterator<Item = usize> {
        self.around(room, self.moves_in[room])
            .chain(self.links_into(room))
    }

    /// The predecessors that come by a jump, or from a landing.
    #[inline]
    pub fn links_into(&self, room: usize) -> impl Iterator<Item = usize> {
        self.links_in.get(room)
    }

    /// The directions of the adjacent predecessors for which `is_wanted` holds. It is called on
    /// walls too, to avoid a branch.
    #[inline(always)]
    pub fn steps_into(&self, room: usize, is_wanted: impl Fn(usize) -> bool) -> Directions {
        if self.is_landing(room) {
            return 0;
        }
        let bit = |direction: usize| {
            u8::from(is_wanted(room.wrapping_add(self.offsets[direction]))) << direction
        };
        let mut wanted = bit(0) | bit(1) | bit(2) | bit(3);
        if self.has_diagonals {
            wanted |= bit(4) | bit(5) | bit(6) | bit(7);
        }
        wanted & self.moves_in[room]
    }

    /// The rooms into which the knight can step from `room`, and straight back.
    #[inline]
    pub fn two_way(&self, room: usize) -> impl Iterator<Item = usize> {
        self.around(room, self.moves_out[room] & self.moves_in[room])
    }

    #[cfg(feature = "draw")]
    #[inline]
    pub fn is_two_way(&self, room: usize, other: usize) -> bool {
        self.two_way(room).any(|next| next == other)
    }

    /// The rooms that lie in these directions from `room`.
    #[inline]
    pub fn around(&self, room: usize, directions: Directions) -> impl Iterator<Item = usize> {
        each(directions).map(move |direction| room.wrapping_add(self.offsets[direction]))
    }

    /// Fills `list` with the neighbours of each of `rooms` in the matching `directions`. Every
    /// neighbour is written and the unwanted ones are overwritten, to avoid mispredicted branches.
    pub fn list_around(&self, rooms: &[u32], directions: &[Directions], list: &mut Vec<usize>) {
        let offsets = &self.offsets[..if self.has_diagonals { 8 } else { 4 }];
        list.resize(offsets.len() * rooms.len(), 0);
        let slots = list.as_mut_slice();
        let mut count = 0;
        for (direction, &offset) in offsets.iter().enumerate() {
            for (&room, &directions) in rooms.iter().zip(directions) {
                slots[count] = (room as usize).wrapping_add(offset);
                count += usize::from(directions >> direction & 1);
            }
        }
        list.truncate(count);
    }

    /// The rooms that can be reached if health and locks are ignored, nearest to the start first.
    pub fn reachable(&self, budget: &mut Budget) -> Result<Vec<usize>, Halt> {
        let mut rooms = memory::with_capacity(self.size().min(FEW_ROOMS))?;
        rooms.push(self.start);
        let mut is_seen = budget.filled(self.size(), false)?;
        is_seen[self.start] = true;
        let mut done = 0;
        while let Some(&room) = rooms.get(done) {
            budget.charge(WORK_PER_ROOM_REACHED)?;
            done += 1;
            for next in self.successors(room) {
                if !std::mem::replace(&mut is_seen[next], true) {
                    memory::push(&mut rooms, next)?;
                }
            }
        }
        Ok(rooms)
    }

    /// The rule for entering a room. Its cap is finite even if the level has none.
    #[inline]
    pub fn rule(&self) -> StepRule {
        self.rule
    }

    #[inline]
    pub fn cap(&self) -> i64 {
        self.rule.cap()
    }

    /// Whether the level itself has a cap.
    pub fn is_capped(&self) -> bool {
        self.is_capped
    }

    /// The rule with the level's own cap, which may be none. Safe only where healing is finite.
    pub fn own_rule(&self) -> StepRule {
        if self.is_capped {
            self.rule
        } else {
            StepRule::UNCAPPED
        }
    }

    /// Whether the room heals on every entry, and can be left again.
    #[inline]
    pub fn is_fountain(&self, room: usize) -> bool {
        self.again(room) > 0 && !self.is_exit(room)
    }

    /// Whether health can ever rise between the start and an exit.
    pub fn has_healing(&self) -> bool {
        self.has_healing
    }

    #[inline]
    pub fn things(&self) -> &ThingTable {
        &self.things
    }

    #[inline]
    pub fn has_things(&self, room: usize) -> bool {
        self.things.at(room).len() > 0
    }

    /// What entering a room adds to health, while none of its things is used.
    #[inline]
    pub fn first(&self, room: usize) -> i64 {
        self.rule.change(self.first[room], self.arrival(room))
    }

    /// What entering a room adds to health, once all its things are used.
    #[inline]
    pub fn again(&self, room: usize) -> i64 {
        let value = self.again.get(room).unwrap_or_else(|| &self.first[room]);
        self.rule.change(*value, self.arrival(room))
    }

    /// The most that entering a room can add.
    #[inline]
    pub fn at_best(&self, room: usize) -> i64 {
        self.again(room) + self.bonuses(room).filter(|&bonus| bonus > 0).sum::<i64>()
    }

    /// The least that entering a room can add, fights aside.
    #[inline]
    pub fn at_worst(&self, room: usize) -> i64 {
        self.again(room) + self.bonuses(room).filter(|&bonus| bonus < 0).sum::<i64>()
    }

    /// What starting in a room adds to health.
    pub fn starting(&self, room: usize) -> i64 {
        self.rule.change(self.first[room], Arrival::Start)
    }

    #[inline]
    fn bonuses(&self, room: usize) -> impl Iterator<Item = i64> {
        self.things.at(room).map(|thing| self.things.bonus(thing))
    }

    #[inline]
    fn arrival(&self, room: usize) -> Arrival {
        if self.is_landing(room) {
            Arrival::Landing
        } else {
            Arrival::Move
        }
    }
}

#[inline]
fn each(mut directions: Directions) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZeroU8::new(directions)?.trailing_zeros();
        directions &= directions - 1;
        Some(lowest as usize)
    })
}
