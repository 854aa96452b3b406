//! Whole methods that are tempting and wrong, each in the ways that people write it.

use super::recurrence::Recurrence;
use crate::rooms::Rooms;

pub type Method = Box<dyn Fn(&Rooms) -> i64>;

/// A way from the start: the health that it has needed so far, and the sum of its rooms.
#[derive(Clone, Copy)]
struct Way {
    need: i64,
    sum: i64,
}

impl Way {
    const START: Self = Self { need: 1, sum: 0 };
    /// For tables that raise the need to 1 only at the end.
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

/// Of two ways, the one with the lesser key is kept.
type Key = fn(Way) -> (i64, i64);

pub fn all() -> [(&'static str, Vec<Method>); 3] {
    let tables = |keys: &[Key]| -> Vec<Method> {
        let mut ways: Vec<Method> = Vec::new();
        for (start, &key) in [Way::START, Way::UNFLOORED]
            .into_iter()
            .flat_map(|start| keys.iter().map(move |key| (start, key)))
        {
            for (left_wins_ties, looks_back) in
                [(false, false), (true, false), (false, true), (true, true)]
            {
                ways.push(Box::new(move |rooms| {
                    forward(rooms, start, key, left_wins_ties, looks_back)
                }));
            }
        }
        ways
    };
    let mut largest_sum = tables(&[|way| (-way.sum, way.need), |way| (-way.sum, 0)]);
    largest_sum.extend([false, true].map(|down_wins_ties| {
        Box::new(move |rooms: &Rooms| follow(rooms, &sums_ahead(rooms), down_wins_ties)) as Method
    }));
    let mut forward_table = tables(&[
        |way| (way.need, -way.sum),
        |way| (way.need, 0),
        |way| (-way.need - way.sum, way.need),
        |way| (-way.need - way.sum, 0),
    ]);
    forward_table.extend([
        Box::new(recurrence_from_the_start) as Method,
        Box::new(two_tables),
    ]);
    let greedy = [false, true].map(|down_wins_ties| {
        Box::new(move |rooms: &Rooms| follow(rooms, rooms, down_wins_ties)) as Method
    });
    [
        ("largest-sum", largest_sum),
        ("forward-table", forward_table),
        ("greedy", greedy.into()),
    ]
}

/// Fills a table from the start, with `merge` to join the cells above and to the left.
fn sweep(rooms: &Rooms, start: Way, merge: impl Fn(Way, Way, i32) -> Way) -> i64 {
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

/// With `looks_back`, the two ways are compared before they enter the room.
fn forward(rooms: &Rooms, start: Way, key: Key, left_wins_ties: bool, looks_back: bool) -> i64 {
    sweep(rooms, start, |above, left, room| {
        let (first, second) = if left_wins_ties {
            (left, above)
        } else {
            (above, left)
        };
        std::cmp::min_by_key(first, second, |&way| {
            key(if looks_back { way } else { way.enter(room) })
        })
        .enter(room)
    })
}

/// The best sum and the best need are kept apart, as if one way had both.
fn two_tables(rooms: &Rooms) -> i64 {
    sweep(rooms, Way::START, |above, left, room| {
        Way {
            need: above.need.min(left.need),
            sum: above.sum.max(left.sum),
        }
        .enter(room)
    })
}

fn recurrence_from_the_start(rooms: &Rooms) -> i64 {
    Recurrence::RIGHT.answer(
        &rooms
            .iter()
            .rev()
            .map(|row| row.iter().rev().copied().collect())
            .collect(),
    )
}

fn sums_ahead(rooms: &Rooms) -> Vec<Vec<i64>> {
    let mut sums: Vec<Vec<i64>> = rooms
        .iter()
        .map(|row| row.iter().copied().map(i64::from).collect())
        .collect();
    for (row, col) in (0..rooms.len())
        .rev()
        .flat_map(|row| (0..rooms[0].len()).rev().map(move |col| (row, col)))
    {
        sums[row][col] += sums
            .get(row + 1)
            .map(|below| below[col])
            .max(sums[row].get(col + 1).copied())
            .unwrap_or(0);
    }
    sums
}

/// Always steps to the higher score.
fn follow<T: Ord>(rooms: &Rooms, scores: &[Vec<T>], down_wins_ties: bool) -> i64 {
    let (mut row, mut col, mut way) = (0, 0, Way::START);
    while let Some(&room) = rooms[row].get(col) {
        way = way.enter(room);
        let (below, right) = (
            scores.get(row + 1).map(|below| &below[col]),
            scores[row].get(col + 1),
        );
        if below > right || (down_wins_ties && below.is_some() && below == right) {
            row += 1;
        } else {
            col += 1;
        }
    }
    way.need
}
