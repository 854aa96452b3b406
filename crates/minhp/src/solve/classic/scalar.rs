//! The recurrence, a room at a time, in 64 bits: exact for every grid on every machine.

use std::array::from_fn;

use super::record::Record;
use super::rule::Rule;
use super::{Area, Unfit};
use crate::Place;
use crate::rows::Rows;

/// The rows that are swept together. A room waits for the one to its right, and meanwhile the
/// processor can work on the other rows.
const ROWS_AT_ONCE: usize = 4;

pub fn sweep(
    rooms: &impl Rows,
    rule: impl Rule,
    area: Area<'_>,
    record: &mut Record<'_>,
) -> Result<(), Unfit> {
    match record {
        Record::Nothing => visit(rooms, rule, area, |_| {}),
        Record::Turns(turns) => visit(rooms, rule, area, |room| {
            turns.set(room.place, room.below, room.right);
        }),
        Record::Needs(needs) => visit(rooms, rule, area, |room| needs.set(room.place, room.loss)),
    }
}

/// A room's loss, and those of its neighbours.
struct Visited {
    place: Place,
    loss: i64,
    below: i64,
    right: i64,
}

/// Sweeps `area`, telling `keep` of each room.
fn visit(
    rooms: &impl Rows,
    rule: impl Rule,
    mut area: Area<'_>,
    mut keep: impl FnMut(Visited),
) -> Result<(), Unfit> {
    while area.rows.len() >= ROWS_AT_ONCE {
        visit_rows::<ROWS_AT_ONCE>(rooms, rule, area.take_bottom(ROWS_AT_ONCE), &mut keep)?;
    }
    while !area.rows.is_empty() {
        visit_rows::<1>(rooms, rule, area.take_bottom(1), &mut keep)?;
    }
    Ok(())
}

/// Sweeps an area of `ROWS` rows, a column at a time.
#[inline(always)]
fn visit_rows<const ROWS: usize>(
    rooms: &impl Rows,
    rule: impl Rule,
    area: Area<'_>,
    keep: &mut impl FnMut(Visited),
) -> Result<(), Unfit> {
    let width = area.below.len();
    let top = area.rows.start;
    let rows: [_; ROWS] = from_fn(|row| &rooms.row(top + row)[area.cols.start..][..width]);
    let mut edge: [_; ROWS] = from_fn(|row| area.right[row]);
    for col in (0..width).rev() {
        let mut below = area.below[col];
        for row in (0..ROWS).rev() {
            let place = Place::new(top + row, area.cols.start + col);
            let right = edge[row];
            let loss = rule
                .loss(below, right, rows[row][col], place)
                .ok_or(Unfit)?;
            keep(Visited {
                place,
                loss,
                below,
                right,
            });
            edge[row] = loss;
            below = loss;
        }
        area.below[col] = below;
    }
    area.right.copy_from_slice(&edge);
    Ok(())
}
