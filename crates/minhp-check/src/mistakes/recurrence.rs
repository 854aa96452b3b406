//! The right recurrence, as parts that can each be swapped for a wrong one.

use crate::rooms::Rooms;

/// Stands for a solution's "infinity", whichever number that is. No route's sum comes near it.
pub const INFINITY: i64 = 1 << 56;

pub type Transform = fn(i64) -> i64;
pub const AS_IT_IS: Transform = |number| number;
pub const AT_LEAST_ONE: Transform = |need| need.max(1);

/// The parts of a grid for which people often write separate lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Exit,
    LastRow,
    LastCol,
    Inner,
}

/// A room, with the grid that it is in.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub rooms: &'a Rooms,
    pub row: usize,
    pub col: usize,
}

impl Position<'_> {
    pub fn rows_below(self) -> usize {
        self.rooms.len() - 1 - self.row
    }

    pub fn cols_to_the_right(self) -> usize {
        self.rooms[0].len() - 1 - self.col
    }

    fn zone(self) -> Zone {
        match (self.rows_below(), self.cols_to_the_right()) {
            (0, 0) => Zone::Exit,
            (0, _) => Zone::LastRow,
            (_, 0) => Zone::LastCol,
            _ => Zone::Inner,
        }
    }
}

/// The cell that a need is taken from, in rows down and columns to the right.
pub type Offset = (isize, isize);
pub const BELOW: Offset = (1, 0);
pub const RIGHT: Offset = (0, 1);

pub type Predicate = fn(Position<'_>) -> bool;

/// What a cell holds before it is filled.
#[derive(Clone, Copy)]
pub enum Blank {
    Zero,
    Infinity,
    /// The grid itself is the table.
    Room,
}

/// One room's need: `floor(total(pick(next(source) - value(room), …)))`.
#[derive(Clone, Copy)]
pub struct RoomRule {
    pub sources: &'static [Offset],
    pub next: Transform,
    pub room: fn(Position<'_>) -> i32,
    /// What is subtracted from the first source, and from the others.
    pub values: [Transform; 2],
    pub pick: fn(i64, i64) -> i64,
    pub total: Transform,
    pub floor: Transform,
    /// Which rooms the loops skip, and the cell whose need they are left with.
    pub unreached: Option<(Predicate, Offset)>,
}

impl RoomRule {
    const RIGHT: Self = Self {
        sources: &[BELOW, RIGHT],
        next: AS_IT_IS,
        room: |position| position.rooms[position.row][position.col],
        values: [AS_IT_IS; 2],
        pick: i64::min,
        total: AS_IT_IS,
        floor: AT_LEAST_ONE,
        unreached: None,
    };
}

/// The needs, with a border below and to the right. A cell that is left out is `None`.
pub struct NeedTable {
    cells: Vec<Option<i64>>,
    pub rows: usize,
    pub cols: usize,
}

impl NeedTable {
    pub fn get(&self, row: usize, col: usize) -> Option<i64> {
        self.cells[row * (self.cols + 1) + col]
    }

    fn set(&mut self, row: usize, col: usize, need: Option<i64>) {
        self.cells[row * (self.cols + 1) + col] = need;
    }
}

#[derive(Clone, Copy)]
pub struct Recurrence {
    /// One for each [`Zone`].
    pub steps: [RoomRule; 4],
    /// The value of the border below the grid, and right of it; `None` if the solution never reads
    /// it.
    pub outside: [Option<i64>; 2],
    pub blank: Blank,
    /// Where `past_exit` is put in the border below the grid, and right of it, as a distance from
    /// the corner. At 1 it is next to the exit.
    pub seeds: [Option<usize>; 2],
    pub past_exit: i64,
    /// The initial "infinity" in the search for the better neighbour.
    pub ceiling: i64,
    /// What the solution's type of number makes of a need.
    pub wrap: Transform,
    /// Whether the room is subtracted, and may overflow, before a neighbour is chosen.
    pub subtracts_first: bool,
    pub skips_first_room: bool,
    pub returned: fn(&NeedTable) -> Option<i64>,
    pub answer_floor: Transform,
    pub answer: Transform,
    /// A grid of one room is often a special case, and then right.
    pub spares_one_room: bool,
}

impl Recurrence {
    pub const RIGHT: Self = Self {
        steps: [RoomRule::RIGHT; 4],
        outside: [None; 2],
        blank: Blank::Zero,
        seeds: [Some(1); 2],
        past_exit: 1,
        ceiling: i64::MAX,
        wrap: AS_IT_IS,
        subtracts_first: false,
        skips_first_room: false,
        returned: |table| table.get(0, 0),
        answer_floor: AS_IT_IS,
        answer: AS_IT_IS,
        spares_one_room: false,
    };

    /// Correct ways to write the recurrence. They matter because the same slip gives different
    /// answers in each.
    pub fn styles() -> Vec<Self> {
        let mut styles = vec![Self::RIGHT];
        for seeds in [[Some(1); 2], [Some(1), None], [None, Some(1)]] {
            let padded = Self {
                outside: [Some(INFINITY); 2],
                seeds,
                ..Self::RIGHT
            };
            styles.extend([padded, padded.in_32_bits()]);
        }
        styles
    }

    /// The styles with redundant safeguards, which hide part of a slip's effect.
    pub fn defensive_styles() -> Vec<Self> {
        let mut styles = Vec::new();
        for (answer_floor, spares_one_room) in [
            (AT_LEAST_ONE, false),
            (AS_IT_IS, true),
            (AT_LEAST_ONE, true),
        ] {
            styles.extend(Self::styles().into_iter().map(|style| Self {
                answer_floor,
                spares_one_room,
                ..style
            }));
        }
        styles
    }

    /// With the largest 32-bit number for a border.
    pub fn in_32_bits(self) -> Self {
        Self {
            outside: [Some(i32::MAX.into()); 2],
            wrap: |need| {
                if need.abs() < INFINITY / 2 {
                    (need as i32).into()
                } else {
                    need
                }
            },
            ..self
        }
    }

    pub fn answer(&self, rooms: &Rooms) -> i64 {
        let (rows, cols) = (rooms.len(), rooms[0].len());
        if self.spares_one_room && rows * cols == 1 {
            return Self::RIGHT.answer(rooms);
        }
        let mut table = self.blank_table(rooms);
        for row in (0..rows).rev() {
            for col in (0..cols).rev() {
                let need = self.need(Position { rooms, row, col }, &table);
                table.set(row, col, need);
            }
        }
        let returned = (self.returned)(&table).unwrap_or(INFINITY);
        (self.answer)((self.answer_floor)(returned))
    }

    fn blank_table(&self, rooms: &Rooms) -> NeedTable {
        let (rows, cols) = (rooms.len(), rooms[0].len());
        let [below, right] = self.outside;
        let blank = |&room: &i32| match self.blank {
            Blank::Zero => Some(0),
            Blank::Infinity => below.or(Some(INFINITY)),
            Blank::Room => Some(room.into()),
        };
        let mut cells = Vec::with_capacity((rows + 1) * (cols + 1));
        for row in rooms {
            cells.extend(row.iter().map(blank));
            cells.push(right);
        }
        cells.resize((rows + 1) * (cols + 1), below);
        let mut table = NeedTable { cells, rows, cols };
        if let Some(col) = self.seeds[0].and_then(|distance| cols.checked_sub(distance)) {
            table.set(rows, col, Some(self.past_exit));
        }
        if let Some(row) = self.seeds[1].and_then(|distance| rows.checked_sub(distance)) {
            table.set(row, cols, Some(self.past_exit));
        }
        table
    }

    fn need(&self, position: Position<'_>, table: &NeedTable) -> Option<i64> {
        let step = &self.steps[position.zone() as usize];
        // An index of -1 counts from the end, as in Python.
        let border = usize::from(self.outside[0].is_some());
        let read = |(down, across): Offset| {
            let row = position.row.checked_add_signed(down);
            let col = position.col.checked_add_signed(across);
            table.get(
                row.unwrap_or(table.rows - 1 + border),
                col.unwrap_or(table.cols - 1 + border),
            )
        };
        if let Some((is_unreached, kept)) = step.unreached
            && is_unreached(position)
        {
            return read(kept);
        }
        let room = match (position.row, position.col) {
            (0, 0) if self.skips_first_room => 0,
            _ => (step.room)(position).into(),
        };
        let by_way_of = |(index, &source): (usize, &Offset)| {
            let next = (step.next)(read(source)?).min(self.ceiling);
            let need = next - step.values[index.min(1)](room);
            Some(if self.subtracts_first {
                (self.wrap)(need)
            } else {
                need
            })
        };
        let ways = step.sources.iter().enumerate().filter_map(by_way_of);
        let best = ways.reduce(step.pick)?;
        Some((step.floor)((self.wrap)((step.total)(best))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grids::suite::{SuiteSize, build};
    use crate::rooms;

    #[test]
    fn every_style_is_right() {
        for grid in build(SuiteSize::Judge, 0) {
            let right = rooms::answer(&grid);
            for style in [Recurrence::styles(), Recurrence::defensive_styles()].concat() {
                assert_eq!(style.answer(&grid), right);
            }
        }
    }
}
