//! The ways in which people get one part of the recurrence wrong.
//!
//! A name says what the answers show, not what was typed. So two slips that give the same answers
//! share a name: a loop that never reaches row 0 of a rolling table and `return need[1][0]` are
//! both `skips-first-row`.

use super::recurrence::Zone::{self, Exit, Inner, LastCol, LastRow};
use super::recurrence::{
    AS_IT_IS, AT_LEAST_ONE, BELOW, Blank, NeedTable, Offset, Position, Predicate, RIGHT,
    Recurrence, RoomRule, Transform,
};

pub type Zones = &'static [Zone];

const EVERYWHERE: Zones = &[Exit, LastRow, LastCol, Inner];
const BUT_THE_EXIT: Zones = &[LastRow, LastCol, Inner];
const EDGES: Zones = &[LastRow, LastCol];
/// The sets of zones that one line of a solution may cover, other than the exit alone.
const LINES: &[Zones] = &[
    EVERYWHERE,
    BUT_THE_EXIT,
    &[Inner],
    &[LastRow],
    &[LastCol],
    EDGES,
];
const MAIN_LINES: &[Zones] = LINES.split_at(3).0;
const EXIT_LINE: &[Zones] = &[&[Exit]];

const SAME: Offset = (0, 0);
const DIAGONAL: Offset = (1, 1);
const ABOVE: Offset = (-1, 0);
const LEFT: Offset = (0, -1);
const BLANKS: [Blank; 3] = [Blank::Zero, Blank::Infinity, Blank::Room];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SlipKind {
    /// Tried in pairs before the rare ones are, and also in threes.
    Common,
    #[default]
    Rare,
    /// Only tried alone: it can blank so much of a table that a pair with it would fit by chance.
    Lone,
    /// A symptom that several slips share. Its name is true whichever of them was made.
    Effect,
}

/// One form of a named slip.
pub struct Slip {
    pub name: &'static str,
    /// Where it acts.
    pub zones: Zones,
    pub kind: SlipKind,
    edit: Box<dyn Fn(&mut Recurrence)>,
}

impl Slip {
    pub fn applied_to(&self, mut recurrence: Recurrence) -> Recurrence {
        (self.edit)(&mut recurrence);
        recurrence
    }
}

/// Every form of every slip. Where two change the same part, the later one counts.
pub fn all() -> Vec<Slip> {
    let mut list = SlipList::default();
    list.floors();
    list.borders();
    list.neighbours();
    list.arithmetic();
    list.exits();
    list.loops();
    list.answers();
    list.slips
}

#[derive(Default)]
struct SlipList {
    slips: Vec<Slip>,
    name: &'static str,
    kind: SlipKind,
    /// The initial contents of the table in the forms that follow, if that matters.
    blank: Option<Blank>,
}

impl SlipList {
    /// Names the forms that follow.
    fn start(&mut self, name: &'static str, kind: SlipKind) -> &mut Self {
        (self.name, self.kind, self.blank) = (name, kind, None);
        self
    }

    fn common(&mut self, name: &'static str) -> &mut Self {
        self.start(name, SlipKind::Common)
    }

    fn rare(&mut self, name: &'static str) -> &mut Self {
        self.start(name, SlipKind::Rare)
    }

    fn whole(&mut self, edit: impl Fn(&mut Recurrence) + 'static) -> &mut Self {
        self.slips.push(Slip {
            name: self.name,
            zones: EVERYWHERE,
            kind: self.kind,
            edit: Box::new(edit),
        });
        self
    }

    /// Adds a form for each of `lines`.
    fn step(
        &mut self,
        lines: &[Zones],
        edit: impl Fn(&mut RoomRule) + Copy + 'static,
    ) -> &mut Self {
        let blank = self.blank;
        for &zones in lines {
            let edit_each = move |recurrence: &mut Recurrence| {
                recurrence.blank = blank.unwrap_or(recurrence.blank);
                for &zone in zones {
                    edit(&mut recurrence.steps[zone as usize]);
                }
            };
            self.slips.push(Slip {
                name: self.name,
                zones,
                kind: match self.kind {
                    SlipKind::Common if !MAIN_LINES.contains(&zones) && zones != [Exit] => {
                        SlipKind::Rare
                    }
                    kind => kind,
                },
                edit: Box::new(edit_each),
            });
        }
        self
    }

    fn floors(&mut self) {
        self.common("no-floor")
            .step(LINES, |step| step.floor = AS_IT_IS)
            .step(&[&[Exit, LastRow, LastCol]], |step| step.floor = AS_IT_IS);

        self.common("zero-is-alive").whole(|all| all.past_exit = 0);
        let zero_floors: [Transform; 2] =
            [|need| need.max(0), |need| if need < 0 { 1 } else { need }];
        for floor in zero_floors {
            self.step(LINES, move |step| step.floor = floor)
                .step(EXIT_LINE, move |step| step.floor = floor);
            for &zones in MAIN_LINES {
                self.whole(move |all| {
                    all.past_exit = 0;
                    for &zone in zones {
                        all.steps[zone as usize].floor = floor;
                    }
                });
            }
        }

        self.common("min-for-floor")
            .step(LINES, |step| step.floor = |need| need.min(1))
            .step(EXIT_LINE, |step| step.floor = |need| need.min(1));
        self.common("floor-too-early").step(LINES, |step| {
            step.next = AT_LEAST_ONE;
            step.floor = AS_IT_IS;
        });
        let other_floors: [Transform; 5] = [
            |need| need.max(2),
            |need| if need > 0 { need } else { 2 },
            |need| need.max(-1),
            i64::abs,
            |need| need.abs().max(1),
        ];
        for floor in other_floors {
            self.rare("wrong-floor")
                .step(LINES, move |step| step.floor = floor)
                .step(EXIT_LINE, move |step| step.floor = floor);
        }
        self.start("need-always-one", SlipKind::Effect)
            .step(&LINES[1..], |step| step.floor = |_| 1);
    }

    fn borders(&mut self) {
        for sides in [0..2, 0..1, 1..2] {
            for value in [0, 1] {
                let sides = sides.clone();
                self.common("bad-border")
                    .whole(move |all| all.outside[sides.clone()].fill(Some(value)));
            }
        }
        self.whole(|all| {
            all.outside = [Some(0); 2];
            all.seeds = [None; 2];
        });
        self.rare("negative-border")
            .whole(|all| all.outside = [Some(-1); 2]);
        self.common("overflow").whole(|all| {
            *all = all.in_32_bits();
            all.subtracts_first = true;
        });
    }

    fn neighbours(&mut self) {
        self.common("larger-neighbour")
            .step(MAIN_LINES, |step| step.pick = i64::max)
            // A border of zeros is right for a maximum, so it does not count as a second slip.
            .whole(|all| {
                all.outside = [Some(0); 2];
                all.steps.iter_mut().for_each(|step| step.pick = i64::max);
            });

        let common: [&[Offset]; 5] = [
            &[BELOW],
            &[RIGHT],
            &[BELOW, DIAGONAL],
            &[DIAGONAL, RIGHT],
            &[BELOW, RIGHT, DIAGONAL],
        ];
        for sources in common {
            self.common("wrong-neighbour")
                .step(MAIN_LINES, move |step| step.sources = sources);
        }
        // These read a cell before it is filled.
        let pairs: [&[Offset]; 4] = [
            &[BELOW, SAME],
            &[SAME, RIGHT],
            &[BELOW, LEFT],
            &[ABOVE, RIGHT],
        ];
        self.rare("wrong-neighbour");
        for blank in BLANKS {
            self.blank = Some(blank);
            for sources in pairs {
                self.step(&[EVERYWHERE, &[Inner]], move |step| step.sources = sources);
            }
            self.step(&[&[LastRow]], |step| step.sources = &[LEFT])
                .step(&[&[LastCol]], |step| step.sources = &[ABOVE]);
        }
        // In a rolling row, the cell to the left still holds the need from the row below.
        self.step(&[EVERYWHERE], |step| step.sources = &[BELOW, (1, -1)]);
    }

    fn arithmetic(&mut self) {
        let wrong_values: [(&str, SlipKind, Transform); 6] = [
            ("room-added", SlipKind::Common, |room| -room),
            ("absolute-room", SlipKind::Common, |room| -room.abs()),
            ("absolute-room", SlipKind::Rare, i64::abs),
            ("ignores-healing", SlipKind::Common, |room| room.min(0)),
            ("ignores-damage", SlipKind::Rare, |room| room.max(0)),
            ("room-left-out", SlipKind::Rare, |_| 0),
        ];
        for (name, kind, value) in wrong_values {
            self.start(name, kind)
                .step(LINES, move |step| step.values = [value; 2]);
            for way in [0, 1] {
                self.rare(name)
                    .step(MAIN_LINES, move |step| step.values[way] = value);
            }
        }
        self.common("subtraction-reversed")
            .step(LINES, |step| step.total = |need| -need)
            .step(EXIT_LINE, |step| step.total = |need| -need);
        self.common("step-off-by-one")
            .step(LINES, |step| step.total = |need| need + 1)
            .step(LINES, |step| step.total = |need| need - 1)
            .rare("step-off-by-one")
            .step(LINES, |step| step.floor = |need| need.max(1) + 1)
            .step(LINES, |step| step.floor = |need| need.max(1) - 1);

        // An index of -1 counts from the end, as in Python.
        let other_rooms: [fn(Position<'_>) -> i32; 7] = [
            |at| at.rooms[at.row.checked_sub(1).unwrap_or(at.rows_below())][at.col],
            |at| at.rooms[at.row][at.col.checked_sub(1).unwrap_or(at.cols_to_the_right())],
            |at| at.rooms[0][at.col],
            |at| at.rooms[at.row][0],
            |at| at.rooms[at.row + at.rows_below()][at.col],
            |at| at.rooms[at.row][at.col + at.cols_to_the_right()],
            |at| at.rooms[0][0],
        ];
        for room in other_rooms {
            self.rare("wrong-room")
                .step(LINES, move |step| step.room = room)
                .step(EXIT_LINE, move |step| step.room = room);
        }
    }

    fn exits(&mut self) {
        let wrong_signs: [Transform; 2] = [|room| -room, |room| -room.abs()];
        self.common("exit-sign");
        for value in wrong_signs {
            for floor in [None, Some(AS_IT_IS)] {
                self.step(EXIT_LINE, move |step| {
                    step.values = [value; 2];
                    step.floor = floor.unwrap_or(step.floor);
                });
            }
        }
        self.common("exit-not-floored")
            .step(EXIT_LINE, |step| step.floor = AS_IT_IS);
        self.common("skips-first-room")
            .whole(|all| all.skips_first_room = true);
        self.common("skips-last-room")
            .step(EXIT_LINE, |step| step.values = [|_| 0; 2]);
        self.rare("wrong-need-past-exit")
            .whole(|all| all.past_exit = 2)
            .whole(|all| all.past_exit = -1);
        self.rare("misplaced-exit")
            .whole(|all| all.seeds = [None; 2])
            .whole(|all| all.seeds[0] = Some(2))
            .whole(|all| all.seeds[1] = Some(2));
    }

    fn loops(&mut self) {
        self.common("skips-first-row")
            .whole(|all| all.returned = |table| table.get(1, 0));
        self.common("skips-first-column")
            .whole(|all| all.returned = |table| table.get(0, 1));
        self.common("rows-in-wrong-order")
            .step(&[EVERYWHERE], |step| {
                step.room = |at| at.rooms[at.rows_below()][at.col];
            });

        const OF_ROWS: &[Zones] = &[EVERYWHERE, &[LastCol, Inner], &[Inner], &[LastCol]];
        const OF_COLS: &[Zones] = &[EVERYWHERE, &[LastRow, Inner], &[Inner], &[LastRow]];
        // A loop stops early, starts late, or takes two steps at a time.
        let gaps: [(Predicate, &[Zones]); 10] = [
            (|at| at.row == 0, &OF_ROWS[2..]),
            (|at| at.col == 0, OF_COLS),
            (|at| at.rows_below() == 0, &[EVERYWHERE]),
            (|at| at.cols_to_the_right() == 0, &[EVERYWHERE]),
            (|at| at.rows_below() == 1, &OF_ROWS[1..]),
            (|at| at.cols_to_the_right() == 1, &OF_COLS[1..]),
            (|at| at.rows_below() % 2 == 1, &[EVERYWHERE]),
            (|at| at.cols_to_the_right() % 2 == 1, &[EVERYWHERE]),
            (|at| at.rows_below() % 2 == 0, &OF_ROWS[2..]),
            (|at| at.cols_to_the_right() % 2 == 0, &OF_COLS[2..]),
        ];
        self.start("loop-bounds", SlipKind::Lone);
        for (is_unreached, lines) in gaps {
            for blank in BLANKS {
                self.blank = Some(blank);
                self.step(lines, move |step| {
                    step.unreached = Some((is_unreached, SAME));
                });
            }
            // A rolling row still holds the need from the row below.
            if lines[0] == EVERYWHERE {
                self.step(&[EVERYWHERE], move |step| {
                    step.unreached = Some((is_unreached, BELOW));
                });
            }
        }
    }

    fn answers(&mut self) {
        let other_cells: [fn(&NeedTable) -> Option<i64>; 7] = [
            |table| table.get(table.rows, 0),
            |table| table.get(0, table.cols),
            |table| table.get(1, 1),
            |table| table.get(table.rows - 1, 0),
            |table| table.get(0, table.cols - 1),
            |table| (0..table.cols).filter_map(|col| table.get(0, col)).min(),
            |table| (0..table.cols).filter_map(|col| table.get(0, col)).max(),
        ];
        for cell in other_cells {
            self.rare("wrong-cell")
                .whole(move |all| all.returned = cell);
        }
        self.start("only-last-room", SlipKind::Effect)
            .whole(|all| all.returned = |table| table.get(table.rows - 1, table.cols - 1));
        // An answer that is one too low is named `zero-is-alive`.
        self.common("one-too-many")
            .whole(|all| all.answer = |need| need + 1);
        self.rare("answer-negated")
            .whole(|all| all.answer = |need| -need)
            // `table + 1` for `1 - table`, where the table holds the deepest loss.
            .whole(|all| all.answer = |need| 2 - need);
        self.rare("sixteen-bits")
            .whole(|all| all.wrap = |need| (need as i16).into())
            .whole(|all| all.answer = |need| (need as i16).into())
            .whole(|all| all.answer = |need| (need as u16).into());
    }
}
