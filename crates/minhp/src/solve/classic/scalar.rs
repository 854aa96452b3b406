//! The recurrence, a room at a time, in 64 bits: exact for every grid on every machine.

use std::hint::select_unpredictable;

use super::record::Record;
use super::{Area, Unfit};
use crate::Place;
use crate::room::Stored;
use crate::rows::Rows;

/// A room's loss, from the losses of its two neighbours.
#[inline(always)]
pub fn step(below: i64, right: i64, room: i32) -> i64 {
    // Which neighbour is less is a coin toss. A plain `min` in a loop may be compiled to a branch.
    let loss = select_unpredictable(below < right, below, right) - i64::from(room);
    select_unpredictable(loss < 0, 0, loss)
}

pub fn sweep(rooms: &impl Rows, area: Area<'_>, record: &mut Record<'_>) -> Result<(), Unfit> {
    match record {
        Record::Nothing => visit(rooms, area, |_, _, _| {}),
        Record::Turns(turns) => visit(rooms, area, |place, _, down| turns.set(place, down)),
        Record::Needs(needs) => visit(rooms, area, |place, loss, _| needs.set(place, loss)),
    }
}

/// Sweeps `area`, telling `keep` each room's loss and whether the route leaves it downward.
fn visit(
    rooms: &impl Rows,
    area: Area<'_>,
    mut keep: impl FnMut(Place, i64, bool),
) -> Result<(), Unfit> {
    let mut fits = true;
    for (row, edge) in area.rows.zip(area.right).rev() {
        let mut right = *edge;
        let values = &rooms.row(row)[area.cols.clone()];
        for (offset, (room, below)) in values.iter().zip(area.below.iter_mut()).enumerate().rev() {
            fits &= room.fits();
            let down = *below < right;
            right = step(*below, right, room.narrow());
            *below = right;
            keep(Place::new(row, area.cols.start + offset), right, down);
        }
        *edge = right;
    }
    if fits { Ok(()) } else { Err(Unfit) }
}
