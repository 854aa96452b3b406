//! Makes the graph of a level.

use super::things::ThingTable;
use super::{Directions, FEW_ROOMS, Graph, each};
use crate::level::{Course, Jump, Level, Things, jumps_of};
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::lists::Lists;
use crate::{Error, Moves, Place, memory};

const RIGHT_AND_DOWN: Directions = 0b0011;
const LEFT_AND_UP: Directions = 0b1100;
const STRAIGHT: Directions = RIGHT_AND_DOWN | LEFT_AND_UP;
const WORK_PER_JUMP: usize = 8;

/// How a room affects movement, from most to least restrictive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Wall,
    /// It can be entered, but no diagonal move cuts its corner.
    Lock,
    Clear,
}

impl Graph {
    pub fn new(level: &Level<'_>, course: &Course, budget: &mut Budget) -> Result<Self, Halt> {
        // Each of these takes one quick pass over the tiles.
        let tiles = level.tiles().map_or(0, |tiles| tiles.of_room.len());
        budget.charge(tiles)?;
        let jumps = jumps_of(level)?;
        budget.charge(tiles)?;
        let things = Things::of(level)?;
        let mut graph = Self::empty(level, course, budget)?;
        let mut ground = graph.read_rooms(level, budget)?;
        for (place, _) in things
            .sites()
            .filter(|&(_, thing)| things.kind(thing).is_lock())
        {
            ground[graph.room(place)] = Ground::Lock;
        }
        graph.connect(&ground, course.moves, budget)?;
        // Where rooms only hurt, the best walk enters none twice.
        if graph.has_healing || !jumps.is_empty() || things.len() > 0 {
            graph.read_again_values(level, budget)?;
            graph.add_jumps(&jumps, budget)?;
            graph.add_things(&things, budget)?;
        }
        graph.start = graph.standing_at(course.start);
        Ok(graph)
    }

    fn empty(level: &Level<'_>, course: &Course, budget: &mut Budget) -> Result<Self, Halt> {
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
            rule: course.step_rule().with_finite_cap(),
            is_capped: course.cap.is_some(),
            has_healing: false,
            has_diagonals: course.moves == Moves::Eight,
            is_acyclic: course.moves == Moves::RightDown,
        };
        graph.exits = memory::collect(course.exits.iter().map(|&exit| graph.room(exit)))?;
        for &exit in &graph.exits {
            graph.is_exit[exit] = true;
        }
        Ok(graph)
    }

    /// Stores each room's first-entry value, and returns where the walls are.
    fn read_rooms(&mut self, level: &Level<'_>, budget: &mut Budget) -> Result<Vec<Ground>, Halt> {
        let mut ground = budget.filled(self.size(), Ground::Wall)?;
        let mut impacts = Vec::new();
        for row in 0..level.rows() {
            budget.charge(level.cols())?;
            level.read_row(row, &mut impacts)?;
            let rooms = (self.room(Place::new(row, 0))..).zip(&impacts);
            for (room, impact) in rooms.filter(|(_, impact)| !impact.wall) {
                ground[room] = Ground::Clear;
                self.first[room] = impact.first;
                self.has_healing |= self.heals(room, impact.first.max(impact.again));
            }
        }
        Ok(ground)
    }

    fn read_again_values(&mut self, level: &Level<'_>, budget: &mut Budget) -> Result<(), Halt> {
        self.again = budget.filled(self.size(), 0)?;
        let mut impacts = Vec::new();
        for row in 0..level.rows() {
            budget.charge(level.cols())?;
            level.read_row(row, &mut impacts)?;
            let rooms = (self.room(Place::new(row, 0))..).zip(&impacts);
            for (room, impact) in rooms.filter(|(_, impact)| !impact.wall) {
                self.again[room] = impact.again;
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
        ground: &[Ground],
        moves: Moves,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.moves_out = budget.filled(ground.len(), 0)?;
        self.moves_in = budget.filled(ground.len(), 0)?;
        let cols = self.width - 2;
        for row in 1..ground.len() / self.width - 1 {
            budget.charge(cols)?;
            // Whole rows side by side make a loop that the compiler vectorises.
            let first = row * self.width + 1;
            let here = &ground[first..][..cols];
            let beside = self
                .offsets
                .map(|offset| &ground[first.wrapping_add(offset)..][..cols]);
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
    /// No walk returns to an exit. And where nothing heals and nothing is locked, a walk that returns
    /// to a room has gained nothing, so the best walk does not. But even that walk may meet an object
    /// in two of its rooms, or land on a jump and then step into it.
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

/// The directions in which a room can be left, given its eight neighbours.
#[inline]
fn moves_from(here: Ground, around: [Ground; 8], moves: Moves) -> Directions {
    let at_least = |least: Ground| {
        let bits = (0..8).map(|direction| u8::from(around[direction] >= least) << direction);
        bits.fold(0, |found, bit| found | bit)
    };
    // A diagonal needs the straight directions on both sides of it.
    let clear = at_least(Ground::Clear) & STRAIGHT;
    let with_next_clear = clear & (clear >> 1 | clear << 3);
    let allowed = match (here, moves) {
        (Ground::Wall, _) => 0,
        (_, Moves::Eight) => STRAIGHT | with_next_clear << 4,
        _ => STRAIGHT,
    };
    at_least(Ground::Lock) & allowed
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
