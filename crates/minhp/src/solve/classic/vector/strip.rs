//! Takes one strip into the wavefront's 32-bit, skewed form, and its results back out.

use std::array::from_fn;

use super::narrow::{self, widened};
use super::simd::{LANES, Lanes, Simd, can_load};
use super::wavefront::{self, LAG, MARGIN, STEPS_PER_WORD, Strip, keep, row_of};
use crate::room::Stored;
use crate::rows::Rows;
use crate::solve::classic::Area;
use crate::solve::classic::record::Record;
use crate::solve::classic::rule::Rule;
use crate::{Place, memory};

/// Buffers that are reused from strip to strip, each O(columns).
#[derive(Default)]
pub struct Scratch {
    /// What each room does to health, if the wavefront cannot read that where the rooms lie.
    changes: Vec<i32>,
    losses: Losses,
}

impl Scratch {
    /// Sweeps `DEPTH * LANES` rows of whole quads. Returns false, with nothing changed, if a room or
    /// a loss does not fit in a lane, or if there is no memory for the buffers.
    pub fn sweep<const DEPTH: usize, R: Rows, U: Rule>(
        &mut self,
        simd: impl Simd,
        rooms: &R,
        rule: U,
        area: Area<'_>,
        record: &mut Record<'_>,
    ) -> bool {
        let losses = &mut self.losses;
        if losses.take_in(simd, &area, U::CAN_BLOCK).is_none() {
            return false;
        }
        let first = Place::new(area.rows.start, area.cols.start);
        if const { !U::CAN_BLOCK && can_load::<R::Room>() }
            && let Some((rooms, stride)) = rooms.evenly_spaced(first)
        {
            let max_loss = rule.max_loss();
            return losses.sweep::<DEPTH, false>(simd, rooms, stride, max_loss, area, record);
        }

        let width = area.cols.len();
        if memory::resize(&mut self.changes, area.rows.len() * width, 0).is_err() {
            return false;
        }
        for (row, changes) in area.rows.clone().zip(self.changes.chunks_mut(width)) {
            let fits = simd.enable(
                #[inline(always)]
                || {
                    let fits = narrow::rooms(simd, &rooms.row(row)[area.cols.clone()], changes);
                    rule.pay_for_steps(changes);
                    fits
                },
            );
            if !fits {
                return false;
            }
        }
        simd.enable(
            #[inline(always)]
            || rule.lay_tiles(simd, first, width, &mut self.changes),
        );
        let changes = &self.changes[..];
        if U::CAN_BLOCK {
            losses.sweep::<DEPTH, true>(simd, changes, width, rule.max_loss(), area, record)
        } else {
            losses.sweep::<DEPTH, false>(simd, changes, width, rule.max_loss(), area, record)
        }
    }
}

/// The losses around a strip and within it, in the width of a lane.
#[derive(Default)]
struct Losses {
    below: Vec<i32>,
    right: Vec<i32>,
    trail: Vec<Lanes>,
}

impl Losses {
    /// Narrows the losses along the sides of `area`. `None` if one does not fit, or memory lacks.
    fn take_in(&mut self, simd: impl Simd, area: &Area<'_>, can_block: bool) -> Option<()> {
        memory::resize(&mut self.below, area.cols.len() + 2 * MARGIN, 0).ok()?;
        memory::resize(&mut self.right, area.rows.len(), 0).ok()?;
        let fits = simd.enable(
            #[inline(always)]
            || {
                narrow::losses(area.right, &mut self.right, can_block)
                    && narrow::losses(area.below, &mut self.below[MARGIN..], can_block)
            },
        );
        fits.then_some(())
    }

    /// Runs the wavefront from the losses that were taken in. If it was exact, hands on its results.
    fn sweep<const DEPTH: usize, const CAN_BLOCK: bool>(
        &mut self,
        simd: impl Simd,
        rooms: &[impl Stored],
        stride: usize,
        max_loss: i64,
        area: Area<'_>,
        record: &mut Record<'_>,
    ) -> bool {
        let steps = area.cols.len() / 4 + LAG;
        let (trail_len, bias) = match record {
            Record::Nothing => (0, 0),
            Record::Turns(turns) => (steps.div_ceil(STEPS_PER_WORD) + 1, turns.bias()),
            Record::Needs(_) => (steps * 4, 0),
        };
        if memory::resize(&mut self.trail, trail_len * DEPTH, [0; LANES]).is_err() {
            return false;
        }
        let mut right = from_fn(|depth| from_fn(|lane| self.right[row_of::<DEPTH>(depth, lane)]));
        let strip = Strip {
            rooms,
            stride,
            max_loss,
            bias,
            below: &mut self.below,
            right: &mut right,
            trail: self.trail.as_chunks_mut().0,
        };
        let is_exact = match record {
            Record::Nothing => simd.enable(
                #[inline(always)]
                || wavefront::sweep::<_, DEPTH, { keep::NOTHING }, CAN_BLOCK>(simd, strip),
            ),
            Record::Turns(_) => simd.enable(
                #[inline(always)]
                || wavefront::sweep::<_, DEPTH, { keep::TURNS }, CAN_BLOCK>(simd, strip),
            ),
            Record::Needs(_) => simd.enable(
                #[inline(always)]
                || wavefront::sweep::<_, DEPTH, { keep::LOSSES }, CAN_BLOCK>(simd, strip),
            ),
        };
        if is_exact {
            self.hand_on::<DEPTH, CAN_BLOCK>(simd, &right, area, record);
        }
        is_exact
    }

    /// Widens the strip's top row and its `left` column into `area`, and fills in the record.
    fn hand_on<const DEPTH: usize, const CAN_BLOCK: bool>(
        &self,
        simd: impl Simd,
        left: &[Lanes; DEPTH],
        area: Area<'_>,
        record: &mut Record<'_>,
    ) {
        simd.enable(|| {
            for (wide, &loss) in area.below.iter_mut().zip(&self.below[MARGIN..]) {
                *wide = widened::<CAN_BLOCK>(loss);
            }
        });
        let trail = self.trail.as_chunks::<DEPTH>().0;
        for (depth, left) in left.iter().enumerate() {
            for (lane, &left) in left.iter().enumerate() {
                area.right[row_of::<DEPTH>(depth, lane)] = widened::<CAN_BLOCK>(left);
                let row = area.rows.start + row_of::<DEPTH>(depth, lane);
                // Lane `l` started `l` quads late, so its bits and losses stand that much later.
                match record {
                    Record::Nothing => {}
                    Record::Turns(turns) => {
                        for (word, pair) in turns.row_mut(row).iter_mut().zip(trail.windows(2)) {
                            let [early, late] =
                                [0, 1].map(|at| u64::from(pair[at][depth][lane].cast_unsigned()));
                            *word = ((early << 32 | late) >> (32 - 4 * lane)) as u32;
                        }
                    }
                    Record::Needs(needs) => {
                        for (from_right, col) in area.cols.clone().rev().enumerate() {
                            let step = from_right / 4 + lane;
                            let loss = trail[step * 4 + 3 - from_right % 4][depth][lane];
                            needs.set(Place::new(row, col), widened::<CAN_BLOCK>(loss));
                        }
                    }
                }
            }
        }
    }
}
