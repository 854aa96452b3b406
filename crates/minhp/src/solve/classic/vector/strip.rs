//! Takes one strip into the wavefront's 32-bit, skewed form, and its results back out.

use std::array::from_fn;

use super::simd::{LANES, Lanes, Simd};
use super::wavefront::{self, LAG, MARGIN, STEPS_PER_WORD, Strip, keep, row_of};
use crate::room::Stored;
use crate::rows::Rows;
use crate::solve::classic::record::Record;
use crate::solve::classic::{Area, OUTSIDE};
use crate::{Place, memory};

/// Buffers that are reused from strip to strip, each O(columns).
#[derive(Default)]
pub struct Scratch {
    /// The strip's rooms, if they are not stored as evenly spaced rows of `i32`.
    rooms: Vec<i32>,
    below: Vec<i32>,
    trail: Vec<Lanes>,
}

impl Scratch {
    /// Sweeps `DEPTH * LANES` rows of whole quads. Returns false, with nothing changed, if a room or
    /// a loss does not fit in a lane, or if there is no memory for the buffers.
    pub fn sweep<const DEPTH: usize>(
        &mut self,
        simd: impl Simd,
        rooms: &impl Rows,
        area: Area<'_>,
        record: &mut Record<'_>,
    ) -> bool {
        let (rooms, stride) =
            match rooms.evenly_spaced(Place::new(area.rows.start, area.cols.start)) {
                Some(in_place) => in_place,
                None => {
                    let width = area.cols.len();
                    if memory::resize(&mut self.rooms, area.rows.len() * width, 0).is_err() {
                        return false;
                    }
                    let mut copies = self.rooms.chunks_mut(width).zip(area.rows.clone());
                    if !copies.all(|(copy, row)| {
                        simd.enable(|| narrow_rooms(simd, &rooms.row(row)[area.cols.clone()], copy))
                    }) {
                        return false;
                    }
                    (self.rooms.as_slice(), width)
                }
            };
        sweep_narrow::<DEPTH>(
            simd,
            rooms,
            stride,
            area,
            record,
            &mut self.below,
            &mut self.trail,
        )
    }
}

/// The part that does not depend on how rooms are stored.
fn sweep_narrow<const DEPTH: usize>(
    simd: impl Simd,
    rooms: &[i32],
    stride: usize,
    area: Area<'_>,
    record: &mut Record<'_>,
    below: &mut Vec<i32>,
    trail: &mut Vec<Lanes>,
) -> bool {
    if memory::resize(below, area.cols.len() + 2 * MARGIN, 0).is_err()
        || !simd.enable(|| narrow_losses(area.below, &mut below[MARGIN..]))
        || area.right.iter().any(|&loss| loss & TOO_WIDE != 0)
    {
        return false;
    }
    let mut right =
        from_fn(|depth| from_fn(|lane| area.right[row_of::<DEPTH>(depth, lane)] as i32));
    let steps = area.cols.len() / 4 + LAG;
    let trail_len = match record {
        Record::Nothing => 0,
        Record::Turns(_) => steps.div_ceil(STEPS_PER_WORD) + 1,
        Record::Needs(_) => steps * 4,
    };
    if memory::resize(trail, trail_len * DEPTH, [0; LANES]).is_err() {
        return false;
    }
    let trail = trail.as_chunks_mut::<DEPTH>().0;

    let strip = Strip {
        rooms,
        stride,
        below,
        right: &mut right,
        trail,
    };
    let exact = match record {
        Record::Nothing => simd.enable(
            #[inline(always)]
            || wavefront::sweep::<_, DEPTH, { keep::NOTHING }>(simd, strip),
        ),
        Record::Turns(_) => simd.enable(
            #[inline(always)]
            || wavefront::sweep::<_, DEPTH, { keep::TURNS }>(simd, strip),
        ),
        Record::Needs(_) => simd.enable(
            #[inline(always)]
            || wavefront::sweep::<_, DEPTH, { keep::LOSSES }>(simd, strip),
        ),
    };
    if !exact {
        return false;
    }

    simd.enable(|| {
        area.below
            .iter_mut()
            .zip(&below[MARGIN..])
            .for_each(|(wide, &loss)| *wide = loss.into());
    });
    for depth in 0..DEPTH {
        for lane in 0..LANES {
            area.right[row_of::<DEPTH>(depth, lane)] = right[depth][lane].into();
            let row = area.rows.start + row_of::<DEPTH>(depth, lane);
            match record {
                Record::Nothing => {}
                // Lane `l` started `l` quads late, so its bits and losses stand that much later.
                Record::Turns(turns) => {
                    for (word, pair) in turns.row_mut(row).iter_mut().zip(trail.windows(2)) {
                        let [early, late] =
                            [0, 1].map(|at| u64::from(pair[at][depth][lane].cast_unsigned()));
                        *word = ((early << 32 | late) >> (32 - 4 * lane)) as u32;
                    }
                }
                Record::Needs(needs) => {
                    for (from_right, col) in area.cols.clone().rev().enumerate() {
                        let loss =
                            trail[(from_right / 4 + lane) * 4 + 3 - from_right % 4][depth][lane];
                        needs.set(Place::new(row, col), loss.into());
                    }
                }
            }
        }
    }
    true
}

/// The bits that are clear in [`OUTSIDE`], and in every loss that fits in a lane.
const TOO_WIDE: i64 = !OUTSIDE;

#[inline(always)]
fn narrow_losses(wide: &[i64], narrow: &mut [i32]) -> bool {
    let mut bits = 0;
    for (narrow, &wide) in narrow.iter_mut().zip(wide) {
        bits |= wide;
        *narrow = wide as i32;
    }
    bits & TOO_WIDE == 0
}

#[inline(always)]
fn narrow_rooms(simd: impl Simd, stored: &[impl Stored], narrow: &mut [i32]) -> bool {
    // The processor's own prefetching stops at the end of each page.
    const PREFETCH_ROOMS: usize = 512;
    let (chunks, rest) = stored.as_chunks::<16>();
    let (copies, last) = narrow.as_chunks_mut::<16>();
    let mut excess = [0; 16];
    let mut copy = |stored: &[_], narrow: &mut [i32]| {
        for ((narrow, &room), excess) in narrow.iter_mut().zip(stored).zip(&mut excess) {
            *excess |= Stored::excess(room);
            *narrow = Stored::narrow(room);
        }
    };
    for (stored, narrow) in chunks.iter().zip(copies) {
        simd.prefetch(stored.as_ptr().wrapping_add(PREFETCH_ROOMS).cast());
        simd.prefetch(stored.as_ptr().wrapping_add(PREFETCH_ROOMS + 8).cast());
        copy(stored, narrow);
    }
    copy(rest, last);
    excess == [0; 16]
}
