//! A level as a directed graph. A node is a room, and its weight is what entering it does to
//! health.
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
//! Whatever is used up is a *thing*: a monster, a potion, a key, a lock or a fight. A room does
//! what it does on every entry, and what its unused [`things`] do. The graph has every lock open.

mod state;
mod things;

use super::budget::{Budget, Halt};
use super::lists::Lists;
use crate::level::{Arrival, Impact, Jump, Level, Setup, StepRule, Things, jumps_of};
use crate::{Error, Moves, Place, memory};

pub use state::{Inventory, State};
pub use things::ThingTable;

/// Looking at the successors of a room.
const WORK_PER_ROOM_REACHED: usize = 4;

/// The initial capacity of a list of rooms, so that it need not grow on a small level.
const FEW_ROOMS: usize = 256;

/// A set of directions, one bit each: right, down, left and up, then the diagonal after each.
pub type Directions = u8;

const RIGHT_AND_DOWN: Directions = 0b0011;
const LEFT_AND_UP: Directions = 0b1100;
const STRAIGHT: Directions = RIGHT_AND_DOWN | LEFT_AND_UP;
const WORK_PER_JUMP: usize = 8;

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

    pub fn new(level: &Level<'_>, setup: &Setup, budget: &mut Budget) -> Result<Self, Halt> {
        // Each of these takes one quick pass over the tiles.
        let tiles = level.tiles().map_or(0, |tiles| tiles.of_room.len());
        budget.charge(tiles)?;
        let jumps = jumps_of(level)?;
        budget.charge(tiles)?;
        let things = Things::of(level)?;
        let mut graph = Self::empty(level, setup, budget)?;
        let mut passability = graph.read_rooms(level, budget)?;
        for (place, _) in things
            .sites()
            .filter(|&(_, thing)| things.kind(thing).is_lock())
        {
            passability[graph.room(place)] = Passability::Lock;
        }
        graph.connect(&passability, setup.moves, budget)?;
        // Where rooms only hurt, the best walk enters none twice.
        if graph.has_healing || !jumps.is_empty() || things.len() > 0 {
            graph.read_again_values(level, budget)?;
            graph.add_jumps(&jumps, budget)?;
            graph.add_things(&things, budget)?;
        }
        graph.start = graph.standing_at(setup.start);
        Ok(graph)
    }

    fn empty(level: &Level<'_>, setup: &Setup, budget: &mut Budget) -> Result<Self, Halt> {
        let width = level.cols() + 2;
        let size = width * (level.rows() + 2);
        let mut graph = Self {
            width,
            offsets: offsets(width),
            moves_out: Vec::new(),
            moves_in: Vec::new(),
            first_landing: size,
            landing_rooms: Vec::new(),
            links_out: Lists::default(),
            links_in: Lists::default(),
            is_exit: budget.filled(size, false)?,
            first: budget.filled(size, 0)?,
            again: Vec::new(),
            things: ThingTable::default(),
            start: 0,
            exits: Vec::new(),
            rule: setup.step_rule().with_finite_cap(),
            is_capped: setup.cap.is_some(),
            has_healing: false,
            has_diagonals: setup.moves == Moves::Eight,
            is_acyclic: setup.moves == Moves::RightDown,
        };
        graph.exits = memory::collect(setup.exits.iter().map(|&exit| graph.room(exit)))?;
        for &exit in &graph.exits {
            graph.is_exit[exit] = true;
        }
        Ok(graph)
    }

    /// Stores each room's first-entry value, and returns where the walls are.
    fn read_rooms(
        &mut self,
        level: &Level<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<Passability>, Halt> {
        let mut passability = budget.filled(self.size(), Passability::Wall)?;
        self.for_each_open_room(level, budget, |graph, room, impact| {
            passability[room] = Passability::Clear;
            graph.first[room] = impact.first;
            graph.has_healing |= graph.heals(room, impact.first.max(impact.again));
        })?;
        Ok(passability)
    }

    fn read_again_values(&mut self, level: &Level<'_>, budget: &mut Budget) -> Result<(), Halt> {
        self.again = budget.filled(self.size(), 0)?;
        self.for_each_open_room(level, budget, |graph, room, impact| {
            graph.again[room] = impact.again;
        })
    }

    /// Calls `visit` for each room of `level` that is not a wall.
    fn for_each_open_room(
        &mut self,
        level: &Level<'_>,
        budget: &mut Budget,
        mut visit: impl FnMut(&mut Self, usize, &Impact),
    ) -> Result<(), Halt> {
        let mut impacts = Vec::new();
        for row in 0..level.rows() {
            budget.charge(level.cols())?;
            level.read_row(row, &mut impacts)?;
            let rooms = (self.room(Place::new(row, 0))..).zip(&impacts);
            for (room, impact) in rooms.filter(|(_, impact)| !impact.wall) {
                visit(self, room, impact);
            }
        }
        Ok(())
    }

    /// Whether `value` heals in this room. Healing in an exit comes too late to count.
    #[inline]
    fn heals(&self, room: usize, value: i32) -> bool {
        self.rule.change(value, self.arrival(room)) > 0 && !self.is_exit[room]
    }

    fn connect(
        &mut self,
        passability: &[Passability],
        moves: Moves,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.moves_out = budget.filled(passability.len(), 0)?;
        self.moves_in = budget.filled(passability.len(), 0)?;
        let cols = self.width - 2;
        for row in 1..passability.len() / self.width - 1 {
            budget.charge(cols)?;
            // Whole rows side by side make a loop that the compiler vectorises.
            let first = row * self.width + 1;
            let here = &passability[first..][..cols];
            let beside = self
                .offsets
                .map(|offset| &passability[first.wrapping_add(offset)..][..cols]);
            let moves_out = &mut self.moves_out[first..][..cols];
            for col in 0..cols {
                let around = std::array::from_fn(|direction| beside[direction][col]);
                moves_out[col] = moves_from(here[col], around, moves);
            }
            self.moves_in[first..][..cols].copy_from_slice(moves_out);
        }
        if self.is_acyclic {
            self.moves_out
                .iter_mut()
                .for_each(|moves| *moves &= RIGHT_AND_DOWN);
            self.moves_in
                .iter_mut()
                .for_each(|moves| *moves &= LEFT_AND_UP);
        }
        for exit in 0..self.exits.len() {
            self.remove_moves_from(self.exits[exit]);
        }
        Ok(())
    }

    fn remove_moves_from(&mut self, room: usize) {
        for direction in each(std::mem::take(&mut self.moves_out[room])) {
            let next = room.wrapping_add(self.offsets[direction]);
            self.moves_in[next] &= !(1 << opposite(direction));
        }
    }

    /// A room with a jump gets a landing too, since a walk may start there.
    fn add_jumps(&mut self, jumps: &[Jump], budget: &mut Budget) -> Result<(), Halt> {
        if jumps.is_empty() {
            return Ok(());
        }
        let ends = jumps.iter().flat_map(|jump| [jump.from, jump.to]);
        self.landing_rooms = memory::collect(ends.map(|place| self.room(place)))?;
        self.landing_rooms.sort_unstable();
        self.landing_rooms.dedup();

        let mut links = Vec::new();
        for landing in 0..self.landing_rooms.len() {
            budget.charge(WORK_PER_JUMP)?;
            let room = self.landing_rooms[landing];
            let landing = self.add_copy_of(room)?;
            for next in self.around(room, self.moves_out[room]) {
                memory::push(&mut links, (landing, next))?;
            }
        }
        for jump in jumps {
            budget.charge(WORK_PER_JUMP)?;
            let from = self.room(jump.from);
            let landing = self.standing_at(jump.to);
            self.remove_moves_from(from);
            self.has_healing |= self.heals(landing, self.first[landing].max(self.again[landing]));
            memory::push(&mut links, (from, landing))?;
        }
        self.links_out = Lists::new(links, budget)?;
        self.links_in = self.links_out.reversed(budget)?;
        Ok(())
    }

    /// Adds a room with the same values and no moves, and returns its number.
    fn add_copy_of(&mut self, room: usize) -> Result<usize, Error> {
        fn repeat<T: Copy>(values: &mut Vec<T>, index: usize) -> Result<(), Error> {
            let value = values[index];
            memory::push(values, value)
        }
        let copy = self.size();
        repeat(&mut self.first, room)?;
        repeat(&mut self.again, room)?;
        repeat(&mut self.is_exit, room)?;
        memory::push(&mut self.moves_out, 0)?;
        memory::push(&mut self.moves_in, 0)?;
        if self.is_exit[room] {
            memory::push(&mut self.exits, copy)?;
        }
        Ok(copy)
    }

    /// Makes a thing of each `once` value that an optimal walk may enter twice. Every other room
    /// keeps its first value on every entry, which makes the search smaller or unnecessary.
    ///
    /// No walk returns to an exit. And where nothing heals and nothing is locked, a walk that
    /// returns to a room has gained nothing, so the best walk does not. But even that walk may meet
    /// an object in two of its rooms, or land on a jump and then step into it.
    fn add_things(&mut self, listed: &Things, budget: &mut Budget) -> Result<(), Halt> {
        let sites = self.things.add_listed(listed, budget)?.into_iter();
        let mut sites = budget.collect(sites.map(|(place, thing)| (self.room(place), thing)))?;
        if !sites.is_empty() {
            self.place_things(&sites, budget)?;
        }
        self.has_healing |= sites.iter().any(|&(room, _)| self.can_heal_in_part(room));

        let may_return = (self.has_healing || self.things.has_locks()) && !self.is_acyclic;
        memory::reserve(&mut sites, self.size().min(FEW_ROOMS))?;
        for room in 0..self.first_landing {
            budget.charge(1)?;
            let own_bonus = self.own_bonus(room);
            if own_bonus != 0 && (may_return && !self.is_exit[room] || self.is_jump(room)) {
                let thing = self.things.add(own_bonus)?;
                memory::push(&mut sites, (room, thing))?;
            } else {
                self.again[room] = (i64::from(self.again[room]) + own_bonus) as i32;
            }
        }
        for (landing, &room) in (self.first_landing..).zip(&self.landing_rooms) {
            self.again[landing] = self.again[room];
        }
        self.place_things(&sites, budget)
    }

    /// Puts each thing in its room, and in that room's landing.
    fn place_things(&mut self, sites: &[(usize, usize)], budget: &mut Budget) -> Result<(), Halt> {
        let rooms = |&(room, thing): &(usize, usize)| {
            let landing = Some(self.standing_in(room)).filter(|&landing| landing != room);
            std::iter::once(room)
                .chain(landing)
                .map(move |room| (room, thing))
        };
        let at = Lists::new(sites.iter().flat_map(rooms), budget)?;
        self.things.place(at);
        Ok(())
    }

    /// The part of a room's first value that is in none of its things.
    #[inline]
    fn own_bonus(&self, room: usize) -> i64 {
        i64::from(self.first[room]) - i64::from(self.again[room]) - self.bonuses(room).sum::<i64>()
    }

    /// Whether the room heals once its monsters have been killed elsewhere.
    fn can_heal_in_part(&self, room: usize) -> bool {
        let room = self.standing_in(room);
        self.at_best(room) + self.own_bonus(room).max(0) > 0 && !self.is_exit[room]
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

/// How a room affects movement, from most to least restrictive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Passability {
    Wall,
    /// It can be entered, but no diagonal move cuts its corner.
    Lock,
    Clear,
}

/// The directions in which a room can be left, given its eight neighbours.
#[inline]
fn moves_from(here: Passability, around: [Passability; 8], moves: Moves) -> Directions {
    let at_least = |least: Passability| {
        let bits = (0..8).map(|direction| u8::from(around[direction] >= least) << direction);
        bits.fold(0, |found, bit| found | bit)
    };
    // A diagonal needs the straight directions on both sides of it.
    let clear = at_least(Passability::Clear) & STRAIGHT;
    let with_next_clear = clear & (clear >> 1 | clear << 3);
    let allowed = match (here, moves) {
        (Passability::Wall, _) => 0,
        (_, Moves::Eight) => STRAIGHT | with_next_clear << 4,
        _ => STRAIGHT,
    };
    at_least(Passability::Lock) & allowed
}

fn offsets(width: usize) -> [usize; 8] {
    let straight = [1, width, 1_usize.wrapping_neg(), width.wrapping_neg()];
    std::array::from_fn(|direction| match direction {
        0..4 => straight[direction],
        _ => straight[direction % 4].wrapping_add(straight[(direction + 1) % 4]),
    })
}

fn opposite(direction: usize) -> usize {
    direction ^ 2
}
