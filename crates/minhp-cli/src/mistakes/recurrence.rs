//! The right recurrence, with a knob for each way in which people get it slightly wrong.

use crate::rooms::Rooms;

/// Stands for a floating-point infinity.
pub const INFINITY: i64 = 1 << 60;

type Floor = fn(i64) -> i64;

#[derive(Clone, Copy)]
pub struct Recurrence {
    pub floor: Floor,
    /// The last room, and the last row and column, are often written apart from the rest.
    pub exit_floor: Option<Floor>,
    pub edge_floor: Option<Floor>,
    pub answer_floor: Floor,
    pub pick: fn(i64, i64) -> i64,
    /// What stands under the grid, and right of it; `None` if it is left out, as it should be.
    pub outside: [Option<i64>; 2],
    /// The "infinity" from which the better neighbour is sought.
    pub ceiling: i64,
    /// What the subtraction gives, in the solution's type of number.
    pub overflow: fn(i64) -> i64,
    pub past_exit: i64,
    pub exit_value: fn(i64) -> i64,
    pub skips_first: bool,
    /// A grid of one room is often a special case, and then right.
    pub spares_one_room: bool,
}

const AT_LEAST_ONE: Floor = |need| need.max(1);
const AT_LEAST_ZERO: Floor = |need| need.max(0);
const AT_MOST_ONE: Floor = |need| need.min(1);
const AS_IT_IS: Floor = |need| need;

impl Recurrence {
    pub const RIGHT: Self = Self {
        floor: AT_LEAST_ONE,
        exit_floor: None,
        edge_floor: None,
        answer_floor: AS_IT_IS,
        pick: i64::min,
        outside: [None; 2],
        ceiling: i64::MAX,
        overflow: |need| if need > INFINITY / 2 { INFINITY } else { need },
        past_exit: 1,
        exit_value: |room| room,
        skips_first: false,
        spares_one_room: false,
    };

    pub fn answer(&self, rooms: &Rooms) -> i64 {
        let cols = rooms[0].len();
        if self.spares_one_room && rooms.len() * cols == 1 {
            return Self::RIGHT.answer(rooms);
        }
        let mut needs = vec![0; cols];
        for (row, values) in rooms.iter().enumerate().rev() {
            for (col, &room) in values.iter().enumerate().rev() {
                let is_skipped = self.skips_first && row == 0 && col == 0;
                let room = if is_skipped { 0 } else { i64::from(room) };
                let below = (row + 1 < rooms.len()).then(|| needs[col]);
                let right = needs.get(col + 1).copied();
                needs[col] = self.need(room, below, right);
            }
        }
        (self.answer_floor)(needs[0])
    }

    /// One room's need, from those of its neighbours on the grid.
    fn need(&self, room: i64, below: Option<i64>, right: Option<i64>) -> i64 {
        let step = |next: i64, room: i64, floor: Option<Floor>| {
            let need = (self.overflow)(next.min(self.ceiling) - room);
            floor.unwrap_or(self.floor)(need)
        };
        let on_edge = |inside: i64, outside: Option<i64>| {
            let next = outside.map_or(inside, |outside| (self.pick)(inside, outside));
            step(next, room, self.edge_floor)
        };
        let [outside_below, outside_right] = self.outside;
        match (below, right) {
            (None, None) => step(self.past_exit, (self.exit_value)(room), self.exit_floor),
            (None, Some(right)) => on_edge(right, outside_below),
            (Some(below), None) => on_edge(below, outside_right),
            (Some(below), Some(right)) => step((self.pick)(below, right), room, None),
        }
    }
}

type Edit = fn(&mut Recurrence);

/// A named slip. Each variant of it is one edit from every list.
pub struct Slip {
    pub name: &'static str,
    choices: &'static [&'static [Edit]],
}

impl Slip {
    pub fn applied_to(&self, base: Recurrence) -> Vec<Recurrence> {
        let mut variants = vec![base];
        for edits in self.choices {
            for variant in std::mem::take(&mut variants) {
                for edit in *edits {
                    let mut edited = variant;
                    edit(&mut edited);
                    variants.push(edited);
                }
            }
        }
        variants
    }
}

const NO_EDIT: Edit = |_| {};
const SOME_PARTS_RIGHT: &[Edit] = &[
    NO_EDIT,
    |variant| variant.exit_floor = Some(AT_LEAST_ONE),
    |variant| {
        variant.exit_floor = Some(AT_LEAST_ONE);
        variant.edge_floor = Some(AT_LEAST_ONE);
    },
];
const ANSWER_RAISED: &[Edit] = &[NO_EDIT, |variant| variant.answer_floor = AT_LEAST_ONE];
const ONE_ROOM_SPARED: &[Edit] = &[NO_EDIT, |variant| variant.spares_one_room = true];
/// A padded table keeps its border when the choice of neighbour is turned round.
const ANY_BORDER: &[Edit] = &[
    NO_EDIT,
    |variant| variant.outside = [Some(0); 2],
    |variant| variant.outside = [Some(INFINITY); 2],
    |variant| {
        variant.outside = [Some(i32::MAX.into()); 2];
        variant.overflow = |need| (need as i32).into();
    },
];
const BORDER_PAST_EXIT: &[Edit] = &[NO_EDIT, |variant| {
    variant.past_exit = variant.past_exit.max(variant.outside[0].unwrap_or(0));
}];
const NOTHING_PAST_EXIT: &[Edit] = &[NO_EDIT, |variant| variant.past_exit = 0];

pub const SLIPS: [Slip; 8] = [
    Slip {
        name: "no-floor",
        choices: &[
            SOME_PARTS_RIGHT,
            &[
                |variant| variant.floor = AS_IT_IS,
                |variant| variant.edge_floor = Some(AS_IT_IS),
            ],
            ANSWER_RAISED,
        ],
    },
    Slip {
        name: "zero-is-alive",
        choices: &[
            &[
                |variant| variant.floor = AT_LEAST_ZERO,
                |variant| variant.floor = |need| if need < 0 { 1 } else { need },
                NO_EDIT,
            ],
            NOTHING_PAST_EXIT,
            SOME_PARTS_RIGHT,
            ANSWER_RAISED,
        ],
    },
    Slip {
        name: "bad-border",
        choices: &[
            &[
                |variant| variant.outside = [Some(0); 2],
                |variant| variant.outside = [Some(1); 2],
            ],
            &[
                NO_EDIT,
                |variant| variant.outside[0] = None,
                |variant| variant.outside[1] = None,
            ],
            &[NO_EDIT, |variant| {
                variant.past_exit = variant.outside[0].or(variant.outside[1]).unwrap_or(1);
            }],
        ],
    },
    Slip {
        name: "min-for-floor",
        choices: &[&[|variant| variant.floor = AT_MOST_ONE], SOME_PARTS_RIGHT],
    },
    Slip {
        name: "larger-neighbour",
        choices: &[
            &[|variant| variant.pick = i64::max],
            ANY_BORDER,
            BORDER_PAST_EXIT,
        ],
    },
    Slip {
        name: "exit-sign",
        choices: &[
            &[
                |variant| variant.exit_value = |room| -room,
                |variant| variant.exit_value = |room| -room.abs(),
            ],
            &[NO_EDIT, |variant| variant.exit_floor = Some(AS_IT_IS)],
            ONE_ROOM_SPARED,
        ],
    },
    Slip {
        name: "skips-first-room",
        choices: &[&[|variant| variant.skips_first = true], ONE_ROOM_SPARED],
    },
    Slip {
        name: "skips-last-room",
        choices: &[&[|variant| variant.exit_value = |_| 0], ONE_ROOM_SPARED],
    },
];
