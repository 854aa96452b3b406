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
        for (row, col) in (0..rooms.len())
            .rev()
            .flat_map(|row| (0..cols).rev().map(move |col| (row, col)))
        {
            let room = if self.skips_first && row + col == 0 {
                0
            } else {
                i64::from(rooms[row][col])
            };
            let (below, right) = (
                (row + 1 < rooms.len()).then(|| needs[col]),
                needs.get(col + 1).copied(),
            );
            let edge = |inside: i64, outside: Option<i64>| {
                (
                    outside.map_or(inside, |outside| (self.pick)(inside, outside)),
                    self.edge_floor,
                    room,
                )
            };
            let (next, floor, room) = match (below, right) {
                (None, None) => (self.past_exit, self.exit_floor, (self.exit_value)(room)),
                (None, Some(right)) => edge(right, self.outside[0]),
                (Some(below), None) => edge(below, self.outside[1]),
                (Some(below), Some(right)) => ((self.pick)(below, right), None, room),
            };
            needs[col] =
                floor.unwrap_or(self.floor)((self.overflow)(next.min(self.ceiling) - room));
        }
        (self.answer_floor)(needs[0])
    }
}

type Edit = fn(&mut Recurrence);

/// A named slip. Each way of writing it is one edit from every list.
pub struct Slip {
    pub name: &'static str,
    choices: &'static [&'static [Edit]],
}

impl Slip {
    pub fn applied_to(&self, base: Recurrence) -> Vec<Recurrence> {
        self.choices.iter().fold(vec![base], |ways, edits| {
            let edited = |(mut way, edit): (Recurrence, &Edit)| {
                edit(&mut way);
                way
            };
            ways.into_iter()
                .flat_map(|way| edits.iter().map(move |edit| (way, edit)))
                .map(edited)
                .collect()
        })
    }
}

const NO_EDIT: Edit = |_| {};
const SOME_PARTS_RIGHT: &[Edit] = &[
    NO_EDIT,
    |way| way.exit_floor = Some(AT_LEAST_ONE),
    |way| (way.exit_floor, way.edge_floor) = (Some(AT_LEAST_ONE), Some(AT_LEAST_ONE)),
];
const ANSWER_RAISED: &[Edit] = &[NO_EDIT, |way| way.answer_floor = AT_LEAST_ONE];
const ONE_ROOM_SPARED: &[Edit] = &[NO_EDIT, |way| way.spares_one_room = true];
/// A padded table keeps its border when the choice of neighbour is turned round.
const ANY_BORDER: &[Edit] = &[
    NO_EDIT,
    |way| way.outside = [Some(0); 2],
    |way| way.outside = [Some(INFINITY); 2],
    |way| (way.outside, way.overflow) = ([Some(i32::MAX.into()); 2], |need| (need as i32).into()),
];
const BORDER_PAST_EXIT: &[Edit] = &[NO_EDIT, |way| {
    way.past_exit = way.past_exit.max(way.outside[0].unwrap_or(0))
}];
const NOTHING_PAST_EXIT: &[Edit] = &[NO_EDIT, |way| way.past_exit = 0];

pub const SLIPS: [Slip; 8] = [
    Slip {
        name: "no-floor",
        choices: &[
            SOME_PARTS_RIGHT,
            &[
                |way| way.floor = AS_IT_IS,
                |way| way.edge_floor = Some(AS_IT_IS),
            ],
            ANSWER_RAISED,
        ],
    },
    Slip {
        name: "zero-is-alive",
        choices: &[
            &[
                |way| way.floor = AT_LEAST_ZERO,
                |way| way.floor = |need| if need < 0 { 1 } else { need },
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
                |way| way.outside = [Some(0); 2],
                |way| way.outside = [Some(1); 2],
            ],
            &[
                NO_EDIT,
                |way| way.outside[0] = None,
                |way| way.outside[1] = None,
            ],
            &[NO_EDIT, |way| {
                way.past_exit = way.outside[0].or(way.outside[1]).unwrap_or(1)
            }],
        ],
    },
    Slip {
        name: "min-for-floor",
        choices: &[&[|way| way.floor = AT_MOST_ONE], SOME_PARTS_RIGHT],
    },
    Slip {
        name: "larger-neighbour",
        choices: &[&[|way| way.pick = i64::max], ANY_BORDER, BORDER_PAST_EXIT],
    },
    Slip {
        name: "exit-sign",
        choices: &[
            &[
                |way| way.exit_value = |room| -room,
                |way| way.exit_value = |room| -room.abs(),
            ],
            &[NO_EDIT, |way| way.exit_floor = Some(AS_IT_IS)],
            ONE_ROOM_SPARED,
        ],
    },
    Slip {
        name: "skips-first-room",
        choices: &[&[|way| way.skips_first = true], ONE_ROOM_SPARED],
    },
    Slip {
        name: "skips-last-room",
        choices: &[&[|way| way.exit_value = |_| 0], ONE_ROOM_SPARED],
    },
];
