//! Right and down under any other rule: one pass from the bottom up.

use super::Wanted;
use crate::level::{Course, Level};
use crate::solution::Verdict;
use crate::{Error, Place, Route, Solution, Table};

/// Stand-ins for a need, above every real one, so that the better of two is still their minimum.
const WALLED_OFF: i64 = i64::MAX;
const OVER_CAP: i64 = i64::MAX - 1;

pub fn solve(level: &Level<'_>, course: &Course, wanted: Wanted) -> Result<Solution, Error> {
    let (rows, cols, ceiling) = (level.rows(), level.cols(), course.ceiling());
    let before = |after: i64, change: i64| match after {
        OVER_CAP.. => after,
        _ if after - change > ceiling => OVER_CAP,
        _ => (after - change).max(1),
    };
    let mut needs = vec![0; if wanted.table { rows * cols } else { 0 }];
    let mut turns = vec![
        0_u64;
        if wanted.route {
            (rows * cols).div_ceil(64)
        } else {
            0
        }
    ];
    // The need to step into each room of the row below, and then of this row.
    let mut entering = vec![WALLED_OFF; cols + 1];
    let mut exits = course.exits.iter().rev().peekable();
    let (mut cells, mut answer) = (Vec::new(), WALLED_OFF);

    for row in (0..rows).rev() {
        level
            .read_row(row, &mut cells)
            .map_err(|error| first_error(level).unwrap_or(error))?;
        for (col, cell) in cells.iter().enumerate().rev() {
            let (place, room) = (Place::new(row, col), row * cols + col);
            let (below, right) = (entering[col], entering[col + 1]);
            let after = match exits.next_if_eq(&&place) {
                Some(_) => 1,
                None if cell.wall => WALLED_OFF,
                None => below.min(right),
            };
            entering[col] = before(after, i64::from(cell.first) - course.step_cost);
            let starting = before(after, cell.first.into());
            if place == course.start {
                answer = starting;
            }
            if wanted.table && starting < OVER_CAP {
                needs[room] = starting;
            }
            if wanted.route {
                turns[room / 64] |= u64::from(below < right) << (room % 64);
            }
        }
    }

    let verdict = match answer {
        WALLED_OFF => Verdict::WalledOff,
        OVER_CAP => Verdict::CapTooLow,
        least => Verdict::Solved(least),
    };
    let route = verdict
        .start_health(wanted.health)
        .filter(|_| wanted.route)
        .map(|health| {
            let next = |&place: &Place| {
                let room = place.row * cols + place.col;
                let down = (turns[room / 64] >> (room % 64) & 1) as usize;
                (!course.is_exit(place)).then(|| Place::new(place.row + down, place.col + 1 - down))
            };
            Route::replay(
                level,
                course,
                std::iter::successors(Some(course.start), next).collect(),
                health,
            )
        });
    Ok(Solution {
        verdict,
        health: wanted.health,
        route,
        table: wanted.table.then_some(Table { cols, needs }),
    })
}

/// The pass runs upward, but the error to report is the first from the top.
fn first_error(level: &Level<'_>) -> Option<Error> {
    let mut cells = Vec::new();
    (0..level.rows()).find_map(|row| level.read_row(row, &mut cells).err())
}
