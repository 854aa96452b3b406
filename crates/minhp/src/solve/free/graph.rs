//! A level as a directed graph. A node is a room, and its weight is what entering it does to health.
//!
//! Rooms are numbered row by row inside a border of wall, so a move is an addition that needs no
//! test for the edge. The walk ends at an exit, so an exit has no successors.

use crate::level::{Arrival, Course, Level, StepRule};
use crate::{Error, Moves, Place, memory};

/// A set of directions, one bit each: right, down, left and up, then the diagonal after each.
type Directions = u8;

pub struct Graph {
    width: usize,
    /// What to add to a room to move in each direction.
    offsets: [usize; 8],
    /// For each room, the directions in which it can be left.
    moves_out: Vec<Directions>,
    /// For each room, the directions from which it can be entered.
    moves_in: Vec<Directions>,
    is_exit: Vec<bool>,
    first: Vec<i32>,
    again: Vec<i32>,
    start: usize,
    exits: Vec<usize>,
    rule: StepRule,
    has_healing: bool,
    has_once_rooms: bool,
}

impl Graph {
    pub fn new(level: &Level<'_>, course: &Course) -> Result<Self, Error> {
        let width = level.cols() + 2;
        let size = width * (level.rows() + 2);
        let room_at = |place: Place| (place.row + 1) * width + place.col + 1;
        let mut graph = Self {
            width,
            offsets: offsets(width),
            moves_out: Vec::new(),
            moves_in: Vec::new(),
            is_exit: memory::filled(size, false)?,
            first: memory::filled(size, 0)?,
            again: memory::filled(size, 0)?,
            start: room_at(course.start),
            exits: memory::collect(course.exits.iter().copied().map(room_at))?,
            rule: course.step_rule().with_finite_cap(),
            has_healing: false,
            has_once_rooms: false,
        };
        for &exit in &graph.exits {
            graph.is_exit[exit] = true;
        }
        let is_open = graph.read_rooms(level)?;
        graph.connect(&is_open, course.moves)?;
        Ok(graph)
    }

    /// Takes the rooms' values, and returns which rooms are not wall.
    fn read_rooms(&mut self, level: &Level<'_>) -> Result<Vec<bool>, Error> {
        let mut is_open = memory::filled(self.size(), false)?;
        let mut impacts = Vec::new();
        for row in 0..level.rows() {
            level.read_row(row, &mut impacts)?;
            let rooms = (self.room(Place::new(row, 0))..).zip(&impacts);
            for (room, impact) in rooms.filter(|(_, impact)| !impact.wall) {
                is_open[room] = true;
                self.first[room] = impact.first;
                self.again[room] = impact.again;
                if !self.is_exit[room] {
                    let best = impact.first.max(impact.again);
                    self.has_healing |= self.rule.change(best, Arrival::Move) > 0;
                    self.has_once_rooms |= impact.first != impact.again;
                }
            }
        }
        Ok(is_open)
    }

    fn connect(&mut self, is_open: &[bool], moves: Moves) -> Result<(), Error> {
        let open_among = |room: usize, directions: std::ops::Range<usize>| {
            directions.fold(0, |open: Directions, direction| {
                let next = room.wrapping_add(self.offsets[direction]);
                open | u8::from(is_open[next]) << direction
            })
        };
        let moves_from = |room: usize| {
            if !is_open[room] {
                return 0;
            }
            let straight = open_among(room, 0..4);
            if moves != Moves::Eight {
                return straight;
            }
            // A diagonal needs the straight directions on both sides of it.
            let with_next_open = straight & (straight >> 1 | straight << 3);
            straight | open_among(room, 4..8) & with_next_open << 4
        };
        self.moves_out = memory::collect((0..is_open.len()).map(moves_from))?;
        self.moves_in = memory::collect(self.moves_out.iter().copied())?;

        for &exit in &self.exits {
            for direction in each(std::mem::take(&mut self.moves_out[exit])) {
                let next = exit.wrapping_add(self.offsets[direction]);
                self.moves_in[next] &= !(1 << opposite(direction));
            }
        }
        Ok(())
    }

    /// One more than the highest room number.
    pub fn size(&self) -> usize {
        self.first.len()
    }

    pub fn place(&self, room: usize) -> Place {
        Place::new(room / self.width - 1, room % self.width - 1)
    }

    pub fn room(&self, place: Place) -> usize {
        (place.row + 1) * self.width + place.col + 1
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

    /// The rooms that a move from `room` can enter.
    #[inline]
    pub fn successors(&self, room: usize) -> impl Iterator<Item = usize> {
        self.around(room, self.moves_out[room])
    }

    /// The rooms from which a move can enter `room`.
    #[inline]
    pub fn predecessors(&self, room: usize) -> impl Iterator<Item = usize> {
        self.around(room, self.moves_in[room])
    }

    /// The rooms into which the knight can step from `room`, and straight back.
    #[inline]
    pub fn two_way(&self, room: usize) -> impl Iterator<Item = usize> {
        self.around(room, self.moves_out[room] & self.moves_in[room])
    }

    #[inline]
    pub fn is_two_way(&self, room: usize, other: usize) -> bool {
        self.two_way(room).any(|next| next == other)
    }

    #[inline]
    fn around(&self, room: usize, directions: Directions) -> impl Iterator<Item = usize> {
        each(directions).map(move |direction| room.wrapping_add(self.offsets[direction]))
    }

    /// The rooms that can be reached if health is no object, nearest to the start first.
    pub fn reachable(&self) -> Result<Vec<usize>, Error> {
        let mut rooms = vec![self.start];
        let mut is_seen = memory::filled(self.size(), false)?;
        is_seen[self.start] = true;
        let mut done = 0;
        while let Some(&room) = rooms.get(done) {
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

    /// Whether a move can ever raise health before the walk ends.
    pub fn has_healing(&self) -> bool {
        self.has_healing
    }

    /// Whether a room's value can change before the walk ends.
    pub fn has_once_rooms(&self) -> bool {
        self.has_once_rooms
    }

    /// Whether the first entry differs from later ones.
    #[inline]
    pub fn is_once(&self, room: usize) -> bool {
        self.first[room] != self.again[room]
    }

    /// What entering a room adds to health.
    #[inline]
    pub fn change(&self, room: usize, is_used: bool, arrival: Arrival) -> i64 {
        let values = if is_used { &self.again } else { &self.first };
        self.rule.change(values[room], arrival)
    }

    /// What the first move into a room adds to health.
    #[inline]
    pub fn first(&self, room: usize) -> i64 {
        self.change(room, false, Arrival::Move)
    }

    /// What a later move into a room adds to health.
    #[inline]
    pub fn again(&self, room: usize) -> i64 {
        self.change(room, true, Arrival::Move)
    }

    /// The health after the start room has acted.
    pub fn after_start(&self, health: i64) -> i64 {
        let change = self.change(self.start, false, Arrival::Start);
        self.rule.health_after(health, change)
    }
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

#[inline]
fn each(mut directions: Directions) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZeroU8::new(directions)?.trailing_zeros();
        directions &= directions - 1;
        Some(lowest as usize)
    })
}
