//! Right and down under any other rule: one pass from the bottom up.
//!
//! No room can be entered twice, so a room's need follows from the needs of the two rooms ahead of
//! it, as in the classic recurrence. A cap only rules out the needs that are above it.

use super::wanted::Wanted;
use crate::level::{Arrival, Course, Level, StepRule, Things};
use crate::solution::Verdict;
use crate::{Error, Moves, Place, Route, Solution, Table, memory};

/// Stand-ins for a need, above every real one, so that the better of two is still their minimum.
const WALLED_OFF: i64 = i64::MAX;
const OVER_CAP: i64 = i64::MAX - 1;

/// Whether one pass is exact. It is not if a route can meet one object in two rooms.
pub fn applies(level: &Level<'_>, course: &Course) -> Result<bool, Error> {
    Ok(course.moves == Moves::RightDown && !Things::of(level)?.share_a_value())
}

pub fn solve(level: &Level<'_>, course: &Course, wanted: Wanted<'_>) -> Result<Solution, Error> {
    let rule = course.step_rule();
    let cols = level.cols();
    let rooms = level.rows() * cols;
    let mut needs = wanted.table.then(|| memory::filled(rooms, 0)).transpose()?;
    let mut turns = wanted.route.then(|| Turns::new(rooms, cols)).transpose()?;
    // The need to move into each room of the row below, and then of this row.
    let mut entering = memory::filled(cols + 1, WALLED_OFF)?;
    let mut exits = course.exits.iter().rev().peekable();
    let mut impacts = Vec::new();
    let mut answer = WALLED_OFF;

    for row in (0..level.rows()).rev() {
        level
            .read_row(row, &mut impacts)
            .map_err(|error| first_error(level).unwrap_or(error))?;
        for (col, impact) in impacts.iter().enumerate().rev() {
            let place = Place::new(row, col);
            let below = entering[col];
            let right = entering[col + 1];
            let after = match exits.next_if_eq(&&place) {
                Some(_) => 1,
                None if impact.wall => WALLED_OFF,
                None => below.min(right),
            };
            entering[col] = need_to_enter(rule, after, impact.first, Arrival::Move);
            let starting = need_to_enter(rule, after, impact.first, Arrival::Start);
            if place == course.start {
                answer = starting;
            }
            if let Some(needs) = &mut needs
                && starting < OVER_CAP
            {
                needs[row * cols + col] = starting;
            }
            if let Some(turns) = &mut turns {
                turns.set(place, below < right);
            }
        }
    }

    let verdict = match answer {
        WALLED_OFF => Verdict::WalledOff,
        OVER_CAP => Verdict::CapTooLow,
        least => Verdict::Solved(least),
    };
    let route = turns
        .zip(verdict.start_health(wanted.health))
        .map(|(turns, health)| Route::replay(level, course, turns.follow(course)?, health))
        .transpose()?;
    Ok(Solution {
        verdict,
        health: wanted.health,
        route,
        table: needs.map(|needs| Table { cols, needs }),
    })
}

#[inline]
fn need_to_enter(rule: StepRule, need_after: i64, value: i32, arrival: Arrival) -> i64 {
    if need_after >= OVER_CAP {
        return need_after;
    }
    rule.need_before(need_after, rule.change(value, arrival))
        .unwrap_or(OVER_CAP)
}

/// The pass runs upward, but the error to report is the first from the top.
fn first_error(level: &Level<'_>) -> Option<Error> {
    let mut impacts = Vec::new();
    (0..level.rows()).find_map(|row| level.read_row(row, &mut impacts).err())
}

/// For each room, whether the route leaves it downward.
struct Turns {
    cols: usize,
    downward: Vec<u64>,
}

impl Turns {
    fn new(rooms: usize, cols: usize) -> Result<Self, Error> {
        let downward = memory::filled(rooms.div_ceil(64), 0)?;
        Ok(Self { cols, downward })
    }

    #[inline]
    fn set(&mut self, place: Place, is_down: bool) {
        let room = place.row * self.cols + place.col;
        self.downward[room / 64] |= u64::from(is_down) << (room % 64);
    }

    fn next(&self, Place { row, col }: Place) -> Place {
        let room = row * self.cols + col;
        if self.downward[room / 64] >> (room % 64) & 1 == 1 {
            Place::new(row + 1, col)
        } else {
            Place::new(row, col + 1)
        }
    }

    fn follow(&self, course: &Course) -> Result<Vec<Place>, Error> {
        let next = |&place: &Place| (!course.is_exit(place)).then(|| self.next(place));
        memory::collect(std::iter::successors(Some(course.start), next))
    }
}
