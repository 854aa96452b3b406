//! Whole methods that are tempting and wrong, each in the ways that people write it.

use std::cmp::min_by_key;

use super::recurrence::Recurrence;
use crate::rooms::Rooms;

pub type Method = Box<dyn Fn(&Rooms) -> i64>;

/// A path from the start: the health that it has needed so far, and the sum of its rooms.
#[derive(Clone, Copy)]
struct PathState {
    need: i64,
    sum: i64,
}

impl PathState {
    const START: Self = Self { need: 1, sum: 0 };
    /// The start, for tables that raise the need to 1 only at the end.
    const UNFLOORED: Self = Self {
        need: i32::MIN as i64,
        sum: 0,
    };

    fn enter(self, room: i32) -> Self {
        let sum = self.sum + i64::from(room);
        Self {
            need: self.need.max(1 - sum),
            sum,
        }
    }
}

/// Of two paths, the one with the smaller key is kept.
type Key = fn(PathState) -> (i64, i64);

/// One variant of a table that is filled from the start, and keeps one path to each room.
#[derive(Clone, Copy)]
struct Forward {
    start: PathState,
    key: Key,
    left_wins_ties: bool,
    /// Whether two paths are compared before they enter the room.
    looks_back: bool,
}

impl Forward {
    fn answer(self, rooms: &Rooms) -> i64 {
        sweep(rooms, self.start, |above, left, room| {
            let key = |&way: &PathState| {
                (self.key)(if self.looks_back {
                    way
                } else {
                    way.enter(room)
                })
            };
            let kept = if self.left_wins_ties {
                min_by_key(left, above, key)
            } else {
                min_by_key(above, left, key)
            };
            kept.enter(room)
        })
    }
}

/// Each method's name and its variants, the usual ones first.
pub fn all() -> [(&'static str, Vec<Method>); 3] {
    let mut largest_sum = forward_tables(&[|way| (-way.sum, way.need), |way| (-way.sum, 0)]);
    let mut greedy: Vec<Method> = Vec::new();
    for down_wins_ties in [false, true] {
        largest_sum.push(Box::new(move |rooms| {
            follow(rooms, &sums_ahead(rooms), down_wins_ties)
        }));
        greedy.push(Box::new(move |rooms| follow(rooms, rooms, down_wins_ties)));
    }
    let mut forward_table = forward_tables(&[
        |way| (way.need, -way.sum),
        |way| (way.need, 0),
        |way| (-way.need - way.sum, way.need),
        |way| (-way.need - way.sum, 0),
    ]);
    forward_table.push(Box::new(recurrence_from_the_start));
    forward_table.push(Box::new(two_tables));
    [
        ("largest-sum", largest_sum),
        ("forward-table", forward_table),
        ("greedy", greedy),
    ]
}

fn forward_tables(keys: &[Key]) -> Vec<Method> {
    let mut methods: Vec<Method> = Vec::new();
    for start in [PathState::START, PathState::UNFLOORED] {
        for &key in keys {
            for looks_back in [false, true] {
                for left_wins_ties in [false, true] {
                    let table = Forward {
                        start,
                        key,
                        left_wins_ties,
                        looks_back,
                    };
                    methods.push(Box::new(move |rooms| table.answer(rooms)));
                }
            }
        }
    }
    methods
}

/// Fills a table from the start, with `merge` to join the cells above and to the left.
fn sweep(
    rooms: &Rooms,
    start: PathState,
    merge: impl Fn(PathState, PathState, i32) -> PathState,
) -> i64 {
    let mut ways = vec![start; rooms[0].len()];
    for (row, values) in rooms.iter().enumerate() {
        for (col, &room) in values.iter().enumerate() {
            ways[col] = match (row, col) {
                (_, 0) => ways[0].enter(room),
                (0, _) => ways[col - 1].enter(room),
                _ => merge(ways[col], ways[col - 1], room),
            };
        }
    }
    ways[ways.len() - 1].need.max(1)
}

/// Keeps the best sum and the best need in separate tables, wrongly assuming that one path has
/// both.
fn two_tables(rooms: &Rooms) -> i64 {
    sweep(rooms, PathState::START, |above, left, room| {
        PathState {
            need: above.need.min(left.need),
            sum: above.sum.max(left.sum),
        }
        .enter(room)
    })
}

fn recurrence_from_the_start(rooms: &Rooms) -> i64 {
    let reversed = |row: &Vec<i32>| row.iter().rev().copied().collect();
    let turned: Rooms = rooms.iter().rev().map(reversed).collect();
    Recurrence::RIGHT.answer(&turned)
}

/// For each room, the largest sum of a route from it to the exit.
fn sums_ahead(rooms: &Rooms) -> Vec<Vec<i64>> {
    let mut sums: Vec<Vec<i64>> = rooms
        .iter()
        .map(|row| row.iter().copied().map(i64::from).collect())
        .collect();
    for row in (0..rooms.len()).rev() {
        for col in (0..rooms[0].len()).rev() {
            let below = sums.get(row + 1).map(|below| below[col]);
            let right = sums[row].get(col + 1).copied();
            sums[row][col] += below.max(right).unwrap_or(0);
        }
    }
    sums
}

/// Always steps to the higher score.
fn follow<T: Ord>(rooms: &Rooms, scores: &[Vec<T>], down_wins_ties: bool) -> i64 {
    let mut row = 0;
    let mut col = 0;
    let mut way = PathState::START;
    while let Some(&room) = rooms[row].get(col) {
        way = way.enter(room);
        let below = scores.get(row + 1).map(|below| &below[col]);
        let right = scores[row].get(col + 1);
        let is_tie = below.is_some() && below == right;
        if below > right || (is_tie && down_wins_ties) {
            row += 1;
        } else {
            col += 1;
        }
    }
    way.need
}
