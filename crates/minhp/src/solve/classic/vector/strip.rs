//! Takes one strip into the wavefront's skewed form, and its results back out.

use std::array::from_fn;

use super::narrow::{self, widened};
use super::wavefront::{self, LAG, MARGIN, STEPS_PER_WORD, Strip, keep, row_of};
use crate::room::Stored;
use crate::rows::Rows;
use crate::solve::classic::Area;
use crate::solve::classic::record::Record;
use crate::solve::classic::rule::{Rule, Terms};
use crate::solve::classic::simd::{Lane, Lanes, Narrow, Simd};
use crate::{Place, memory};

/// Buffers that are reused from strip to strip, each O(columns).
#[derive(Default)]
pub struct Scratch {
    /// What each room does to health, if the wavefront does not read that where the rooms lie.
    changes: Vec<i32>,
    narrow: Losses<i32>,
    wide: Losses<i64>,
}

/// Rooms as the wavefront reads them.
#[derive(Clone, Copy)]
struct Source<'a, T> {
    /// From the top-left one on, with rows `stride` apart.
    rooms: &'a [T],
    stride: usize,
    terms: Terms,
}

impl Scratch {
    /// Sweeps `DEPTH * LANES` rows of whole quads, in the narrowest lanes that are exact. Returns
    /// false, with nothing changed, if none are, a room does not fit, or memory lacks.
    pub fn sweep<const DEPTH: usize, R: Rows, U: Rule>(
        &mut self,
        simd: impl Narrow,
        rooms: &R,
        rule: U,
        area: &mut Area<'_>,
        record: &mut Record<'_>,
    ) -> bool {
        let Self {
            changes,
            narrow,
            wide,
        } = self;
        let first = Place::new(area.rows.start, area.cols.start);
        let in_place = rooms.evenly_spaced(first).filter(|_| !rule.has_tiles());
        let terms = rule.terms();
        let mut try_narrow = narrow.take_in(simd, area, U::CAN_BLOCK);
        if U::CAN_BLOCK && !try_narrow {
            return false;
        }

        // Other types than `i32` are read in place only for the most common question, since each
        // case is one more copy of the kernel.
        if const { !U::CAN_BLOCK }
            && let (Some((rooms, stride)), Record::Nothing, true) = (in_place, &record, try_narrow)
        {
            let source = Source {
                rooms,
                stride,
                terms,
            };
            if narrow
                .sweep_keeping::<_, DEPTH, { keep::NOTHING }, false>(simd, source, area, record)
            {
                return true;
            }
            try_narrow = false;
        }

        let source = in_place.and_then(|(rooms, stride)| {
            Stored::as_i32(rooms).map(|rooms| Source {
                rooms,
                stride,
                terms,
            })
        });
        let Some(source) = source.or_else(|| copy(simd, rooms, rule, area, changes)) else {
            return false;
        };
        if const { U::CAN_BLOCK } {
            // Clamped changes would not be exact in wide lanes either.
            return narrow.sweep::<_, DEPTH, true>(simd, source, area, record);
        }
        (try_narrow && narrow.sweep::<_, DEPTH, false>(simd, source, area, record))
            || (wide.take_in(simd.wide(), area, false)
                && wide.sweep::<_, DEPTH, false>(simd.wide(), source, area, record))
    }
}

/// Fills `changes` with those of the rooms in `area`. `None` if a room does not fit, or memory lacks.
fn copy<'c, U: Rule>(
    simd: impl Narrow,
    rooms: &impl Rows,
    rule: U,
    area: &Area<'_>,
    changes: &'c mut Vec<i32>,
) -> Option<Source<'c, i32>> {
    let (first, width) = (
        Place::new(area.rows.start, area.cols.start),
        area.cols.len(),
    );
    memory::resize(changes, area.rows.len() * width, 0).ok()?;
    let terms = rule.terms();
    for (row, changes) in area.rows.clone().zip(changes.chunks_mut(width)) {
        let rooms = &rooms.row(row)[area.cols.clone()];
        let change = move |room| {
            if U::CAN_BLOCK {
                terms.change(room)
            } else {
                room
            }
        };
        let fits = simd.enable(
            #[inline(always)]
            move || narrow::rooms(simd, rooms, changes, change),
        );
        fits.then_some(())?;
    }
    rule.lay_tiles(simd, first, width, changes);
    Some(Source {
        rooms: changes,
        stride: width,
        terms: Terms {
            step_cost: None,
            ..terms
        },
    })
}

/// The losses around a strip and within it, in the width of a lane.
#[derive(Default)]
struct Losses<L> {
    below: Vec<L>,
    right: Vec<L>,
    trail: Vec<Lanes<L>>,
}

impl<L: Lane> Losses<L> {
    /// Copies the losses along the sides of `area`. False if one does not fit, or memory lacks.
    fn take_in(&mut self, simd: impl Simd, area: &Area<'_>, can_block: bool) -> bool {
        memory::resize(&mut self.below, area.cols.len() + 2 * MARGIN, L::default()).is_ok()
            && memory::resize(&mut self.right, area.rows.len(), L::default()).is_ok()
            && simd.enable(
                #[inline(always)]
                || {
                    narrow::losses(area.right, &mut self.right, can_block)
                        && narrow::losses(area.below, &mut self.below[MARGIN..], can_block)
                },
            )
    }

    /// Runs the wavefront from the losses that were taken in. If it was exact, hands on its results.
    fn sweep<S: Simd<Lane = L>, const DEPTH: usize, const CAN_BLOCK: bool>(
        &mut self,
        simd: S,
        source: Source<'_, i32>,
        area: &mut Area<'_>,
        record: &mut Record<'_>,
    ) -> bool {
        let sweep = match record {
            Record::Nothing => Self::sweep_keeping::<S, DEPTH, { keep::NOTHING }, CAN_BLOCK>,
            Record::Turns(_) => Self::sweep_keeping::<S, DEPTH, { keep::TURNS }, CAN_BLOCK>,
            Record::Needs(_) => Self::sweep_keeping::<S, DEPTH, { keep::LOSSES }, CAN_BLOCK>,
        };
        sweep(self, simd, source, area, record)
    }

    /// The same, where `KEEP` is what `record` needs.
    fn sweep_keeping<
        S: Simd<Lane = L>,
        const DEPTH: usize,
        const KEEP: u8,
        const CAN_BLOCK: bool,
    >(
        &mut self,
        simd: S,
        source: Source<'_, impl Stored>,
        area: &mut Area<'_>,
        record: &mut Record<'_>,
    ) -> bool {
        let steps = area.cols.len() / 4 + LAG;
        let (trail_len, bias) = match record {
            Record::Nothing => (0, 0),
            Record::Turns(turns) => (steps.div_ceil(STEPS_PER_WORD) + 1, turns.bias()),
            Record::Needs(_) => (steps * 4, 0),
        };
        if memory::resize(&mut self.trail, trail_len * DEPTH, Lanes::default()).is_err() {
            return false;
        }
        let mut right = from_fn(|depth| from_fn(|lane| self.right[row_of::<DEPTH>(depth, lane)]));
        let strip = Strip {
            rooms: source.rooms,
            stride: source.stride,
            terms: source.terms,
            bias,
            below: &mut self.below,
            right: &mut right,
            trail: self.trail.as_chunks_mut().0,
        };
        let is_exact = simd.enable(
            #[inline(always)]
            || wavefront::sweep::<_, DEPTH, KEEP, CAN_BLOCK>(simd, strip),
        );
        if is_exact {
            self.hand_on::<DEPTH, CAN_BLOCK>(simd, &right, area, record);
        }
        is_exact
    }

    /// Widens the strip's top row and its `left` column into `area`, and fills in the record.
    fn hand_on<const DEPTH: usize, const CAN_BLOCK: bool>(
        &self,
        simd: impl Simd,
        left: &[Lanes<L>; DEPTH],
        area: &mut Area<'_>,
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
                                [0, 1].map(|at| u64::from(pair[at][depth][lane].into() as u32));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rows::Nested;
    use crate::solve::classic::rule::Classic;
    use crate::solve::classic::simd::{Backend, with_simd};

    /// The scalar twin would give the same losses, so no test of results can tell.
    #[test]
    fn losses_beyond_32_bits_stay_in_lanes() {
        let rooms = [[i32::MIN; 32]; 16];
        let (rooms, mut below) = (Nested::new(&rooms).unwrap(), [0; 32]);
        let mut area = Area {
            rows: 0..16,
            cols: 0..32,
            below: &mut below,
            right: &mut [0; 16],
        };
        let mut scratch = Scratch::default();
        let is_swept = with_simd!(
            Backend::fastest(),
            |simd| scratch.sweep::<2, _, _>(simd, &rooms, Classic, &mut area, &mut Record::Nothing),
            return
        );
        assert!(is_swept);
        assert_eq!(below[0], 16 << 31);
    }
}
