//! A level laid out for free movement: rooms are numbered, inside a border of wall.

use crate::level::{Course, Level};
use crate::{Error, Moves, Place};

pub struct Board {
    width: usize,
    /// What to add to a room to make each move.
    offsets: [usize; 8],
    /// For each room, a bit for each move that can be made from it.
    moves: Vec<u8>,
    exit: Vec<bool>,
    first: Vec<i32>,
    again: Vec<i32>,
    pub start: usize,
    pub exits: Vec<usize>,
    /// The cap, or a health that is enough for any path.
    pub cap: i64,
    pub step_cost: i64,
    /// Whether a move can ever raise health before the walk ends.
    pub heals: bool,
    /// Whether a room's value can change before the walk ends.
    pub changes: bool,
}

impl Board {
    pub fn new(level: &Level<'_>, course: &Course) -> Result<Self, Error> {
        let width = level.cols() + 2;
        let len = width * (level.rows() + 2);
        let room = |place: Place| (place.row + 1) * width + place.col + 1;
        let (mut open, mut exit) = (vec![false; len], vec![false; len]);
        let (mut first, mut again) = (vec![0; len], vec![0; len]);
        let exits: Vec<usize> = course.exits.iter().copied().map(room).collect();
        exits.iter().for_each(|&room| exit[room] = true);

        let (mut cells, mut heals, mut changes) = (Vec::new(), false, false);
        for row in 0..level.rows() {
            level.read_row(row, &mut cells)?;
            for (room, cell) in (room(Place::new(row, 0))..)
                .zip(&cells)
                .filter(|(_, cell)| !cell.wall)
            {
                (open[room], first[room], again[room]) = (true, cell.first, cell.again);
                heals |= !exit[room] && i64::from(cell.first.max(cell.again)) > course.step_cost;
                changes |= !exit[room] && cell.first != cell.again;
            }
        }

        // Right, down, left and up, then the diagonal that follows each.
        let straight = [1, width, usize::MAX, width.wrapping_neg()];
        let offsets: [usize; 8] = std::array::from_fn(|turn| match turn {
            0..4 => straight[turn],
            _ => straight[turn - 4].wrapping_add(straight[(turn + 1) % 4]),
        });
        let moves_from = |room: usize| {
            let bits = |turns: std::ops::Range<usize>| {
                turns.fold(0, |bits, turn| {
                    bits | u8::from(open[room.wrapping_add(offsets[turn])]) << turn
                })
            };
            let sides = bits(0..4);
            let both_sides = sides & (sides >> 1 | sides << 3);
            sides
                | if course.moves == Moves::Eight {
                    bits(4..8) & both_sides << 4
                } else {
                    0
                }
        };
        let moves = (0..len)
            .map(|room| if open[room] { moves_from(room) } else { 0 })
            .collect();
        let (start, cap, step_cost) = (
            room(course.start),
            course.step_rule().with_finite_cap().cap(),
            course.step_cost,
        );
        Ok(Self {
            width,
            offsets,
            moves,
            exit,
            first,
            again,
            start,
            exits,
            cap,
            step_cost,
            heals,
            changes,
        })
    }

    /// One more than the highest room number.
    pub fn size(&self) -> usize {
        self.moves.len()
    }

    pub fn place(&self, room: usize) -> Place {
        Place::new(room / self.width - 1, room % self.width - 1)
    }

    pub fn room(&self, place: Place) -> usize {
        (place.row + 1) * self.width + place.col + 1
    }

    #[inline]
    pub fn is_exit(&self, room: usize) -> bool {
        self.exit[room]
    }

    /// Whether the first entry differs from later ones.
    #[inline]
    pub fn is_once(&self, room: usize) -> bool {
        self.first[room] != self.again[room]
    }

    /// What the first move into a room does to health.
    #[inline]
    pub fn first(&self, room: usize) -> i64 {
        i64::from(self.first[room]) - self.step_cost
    }

    /// What a later move into a room does to health.
    #[inline]
    pub fn again(&self, room: usize) -> i64 {
        i64::from(self.again[room]) - self.step_cost
    }

    #[inline]
    pub fn change(&self, room: usize, entered_before: bool) -> i64 {
        if entered_before {
            self.again(room)
        } else {
            self.first(room)
        }
    }

    #[inline]
    pub fn apply(&self, health: i64, change: i64) -> i64 {
        (health + change).min(self.cap)
    }

    /// The health after the start room has acted.
    pub fn after_start(&self, health: i64) -> i64 {
        self.apply(health, self.first[self.start].into())
    }

    /// The rooms one move away. Every move can be made both ways.
    #[inline]
    pub fn neighbours(&self, room: usize) -> impl Iterator<Item = usize> {
        let mut moves = self.moves[room];
        std::iter::from_fn(move || {
            let offset = self.offsets.get(moves.trailing_zeros() as usize)?;
            moves &= moves - 1;
            Some(room.wrapping_add(*offset))
        })
    }

    /// The rooms that can be entered with health to spare, the start first.
    pub fn reachable(&self) -> Vec<usize> {
        let (mut rooms, mut seen) = (vec![self.start], vec![false; self.size()]);
        seen[self.start] = true;
        let mut done = 0;
        while let Some(&room) = rooms.get(done) {
            done += 1;
            if !self.is_exit(room) {
                rooms.extend(
                    self.neighbours(room)
                        .filter(|&next| !std::mem::replace(&mut seen[next], true)),
                );
            }
        }
        rooms
    }
}
