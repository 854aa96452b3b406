//! Right and down under any other rule: one pass from the bottom up, by the classic kernel.
//!
//! No room can be entered twice, so a room's need follows from the needs of the two rooms ahead of
//! it, as in the classic recurrence. A cap only rules out the needs that are above it.

use super::classic::{Keep, Swept, sweep_level};
use super::wanted::Wanted;
use crate::level::{Arrival, Impact, Level, Setup, StepRule, Things};
use crate::solution::{Finish, Verdict};
use crate::{Error, MAX_HEALTH, Moves, Place, Route, Solution, Table, memory};

/// Whether one pass is exact. It is not if a route can meet one object in two rooms.
pub fn applies(level: &Level<'_>, setup: &Setup) -> Result<bool, Error> {
    Ok(setup.moves == Moves::RightDown && !Things::of(level)?.share_a_value())
}

pub fn solve(level: &Level<'_>, setup: &Setup, wanted: Wanted<'_>) -> Result<Solution, Error> {
    let keep = if wanted.route {
        Keep::Route
    } else {
        Keep::Nothing
    };
    let Swept {
        need_after_start,
        route,
        ..
    } = sweep_level(level, setup, keep)?;
    let verdict = match need_after_start {
        Some(need) => need_to_start(setup.step_rule(), level.impact(setup.start), need)
            .map_or(Verdict::CapTooLow, Verdict::Solved),
        None if has_way_without_cap(level, setup)? => Verdict::CapTooLow,
        None => Verdict::WalledOff,
    };
    let route = verdict
        .start_health(wanted.health)
        .filter(|_| wanted.route)
        .map(|health| Route::replay(level, setup, route, health))
        .transpose()?;
    Ok(Solution {
        route,
        table: wanted.table.then(|| table(level, setup)).transpose()?,
        ..Solution::new(verdict, wanted.health)
    })
}

/// Finds the best finish, in one pass from the top. With the starting health given, more health in a
/// room is always better, so each room keeps only its healthiest way in.
pub fn add_finish(
    solution: &mut Solution,
    level: &Level<'_>,
    setup: &Setup,
    wants_route: bool,
) -> Result<(), Error> {
    let health = solution.health.unwrap_or(1);
    let (rule, cols) = (setup.step_rule(), level.cols());
    // The health with which each room of the row above, and then of this row, can be left.
    let mut leaving = memory::filled(cols + 1, 0)?;
    let mut is_from_above =
        memory::filled(if wants_route { level.rows() * cols } else { 0 }, false)?;
    let mut best = None;
    let mut exits = setup.exits.iter().peekable();
    let mut impacts = Vec::new();
    for row in 0..level.rows() {
        level.read_row(row, &mut impacts)?;
        for (col, impact) in impacts.iter().enumerate() {
            let place = Place::new(row, col);
            let (left, above) = (leaving[col], leaving[col + 1]);
            if wants_route {
                is_from_above[row * cols + col] = above > left;
            }
            let after = match left.max(above) {
                _ if place == setup.start => {
                    rule.health_after(health, rule.change(impact.first, Arrival::Start))
                }
                before if before <= 0 || impact.wall => 0,
                before => rule.health_after(before, rule.change(impact.first, Arrival::Move)),
            };
            let is_exit = exits.next_if_eq(&&place).is_some();
            leaving[col + 1] = if is_exit { 0 } else { after };
            if is_exit && after > best.map_or(0, |(finish, _)| finish) {
                best = Some((after, place));
            }
        }
    }
    solution.finish = Some(Finish::Best(best.map(|(finish, _)| finish)));
    if let Some((_, exit)) = best.filter(|_| wants_route) {
        let before = |&Place { row, col }: &Place| match is_from_above[row * cols + col] {
            _ if Place::new(row, col) == setup.start => None,
            true => Some(Place::new(row - 1, col)),
            false => Some(Place::new(row, col - 1)),
        };
        let mut places = memory::collect(std::iter::successors(Some(exit), before))?;
        places.reverse();
        solution.route = Some(Route::replay(level, setup, places, health)?);
    }
    Ok(())
}

/// For a level that no health gets through. The kernel does not tell a wall from a need that is
/// above the cap, which saves it work in every room.
fn has_way_without_cap(level: &Level<'_>, setup: &Setup) -> Result<bool, Error> {
    if setup.cap.is_none() {
        return Ok(false);
    }
    if level.tiles().is_none() {
        let is_ahead = |exit: &Place| exit.row >= setup.start.row && exit.col >= setup.start.col;
        return Ok(setup.exits.iter().any(is_ahead));
    }
    let uncapped = Setup {
        cap: None,
        ..setup.clone()
    };
    let swept = sweep_level(level, &uncapped, Keep::Nothing)?;
    Ok(swept.need_after_start.is_some())
}

/// The need to start in each room. It differs from the need to move in, which pays a step cost.
fn table(level: &Level<'_>, setup: &Setup) -> Result<Table, Error> {
    let rule = setup.step_rule();
    let cols = level.cols();
    let mut needs = sweep_level(level, setup, Keep::Needs)?.needs;
    let mut exits = setup.exits.iter().peekable();
    let mut impacts = Vec::new();
    // From the top left, so that the rooms ahead still hold their needs to move in.
    for row in 0..level.rows() {
        level.read_row(row, &mut impacts)?;
        for (col, &impact) in impacts.iter().enumerate() {
            let room = row * cols + col;
            let below = needs.get(room + cols).copied().unwrap_or(i64::MAX);
            let right = if col + 1 < cols {
                needs[room + 1]
            } else {
                i64::MAX
            };
            let after = match exits.next_if_eq(&&Place::new(row, col)) {
                Some(_) => 1,
                None => below.min(right),
            };
            needs[room] = need_to_start(rule, impact, after).unwrap_or(0);
        }
    }
    Ok(Table { cols, needs })
}

#[inline]
fn need_to_start(rule: StepRule, room: Impact, need_after: i64) -> Option<i64> {
    if room.wall || need_after > MAX_HEALTH {
        return None;
    }
    rule.need_before(need_after, rule.change(room.first, Arrival::Start))
}
