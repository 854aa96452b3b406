//! Grids with a side too short for the vector kernel: the answer alone, with no allocation.
//!
//! The recurrence is symmetric, so the losses kept are those along the short side.

use super::rule::step;
use super::{OUTSIDE, Unfit};
use crate::room::Stored;
use crate::rows::Rows;

/// The start's loss; `None` if the grid is not thin.
#[inline]
pub fn loss(rooms: &impl Rows) -> Option<Result<i64, Unfit>> {
    // With the short side a constant, the losses stay in registers.
    Some(match (rooms.rows(), rooms.cols()) {
        (_, 1) => by_rows(rooms, &mut [OUTSIDE; 1], step),
        (_, 2) => by_rows(rooms, &mut [OUTSIDE; 2], step),
        (_, 3) => by_rows(rooms, &mut [OUTSIDE; 3], step),
        (_, 4) => by_rows(rooms, &mut [OUTSIDE; 4], step),
        (1, _) => by_cols(rooms, &mut [OUTSIDE; 1], step),
        (_, cols @ ..32) => by_rows(rooms, &mut [OUTSIDE; 32][..cols], masked_step),
        (rows @ ..8, _) => by_cols(rooms, &mut [OUTSIDE; 8][..rows], masked_step),
        _ => return None,
    })
}

#[inline(always)]
fn by_rows(
    rooms: &impl Rows,
    losses: &mut [i64],
    step: impl Fn(i64, i64, i32) -> i64,
) -> Result<i64, Unfit> {
    let cols = losses.len();
    sweep(
        losses,
        step,
        (0..rooms.rows()).map(|row| rooms.row(row)[..cols].iter().copied()),
    )
}

#[inline(always)]
fn by_cols(
    rooms: &impl Rows,
    losses: &mut [i64],
    step: impl Fn(i64, i64, i32) -> i64,
) -> Result<i64, Unfit> {
    let rows = losses.len();
    sweep(
        losses,
        step,
        (0..rooms.cols()).map(|col| (0..rows).map(move |row| rooms.row(row)[col])),
    )
}

#[inline(always)]
fn sweep<L>(
    losses: &mut [i64],
    step: impl Fn(i64, i64, i32) -> i64,
    lines: impl DoubleEndedIterator<Item = L>,
) -> Result<i64, Unfit>
where
    L: DoubleEndedIterator<Item: Stored> + ExactSizeIterator,
{
    let mut fits = true;
    losses[losses.len() - 1] = 0;
    for line in lines.rev() {
        let mut beside = None;
        for (room, loss) in line.zip(losses.iter_mut()).rev() {
            fits &= room.fits();
            *loss = step(*loss, beside.unwrap_or(*loss), room.narrow());
            beside = Some(*loss);
        }
    }
    if fits { Ok(losses[0]) } else { Err(Unfit) }
}

/// The same as [`step`], whose choice is compiled to a branch in a loop of unknown length. That
/// branch is a coin toss, and takes twice as long as this mask, which is slower elsewhere.
#[inline(always)]
fn masked_step(below: i64, right: i64, room: i32) -> i64 {
    // No loss is negative, so the difference fits.
    let excess = right - below;
    (below - i64::from(room) + (excess & (excess >> 63))).max(0)
}
