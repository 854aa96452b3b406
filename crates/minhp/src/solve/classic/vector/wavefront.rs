//! The vector kernel: one strip of rows, in lanes of either width.
//!
//! Each lane owns `DEPTH` neighbouring rows, lane 0 the lowest. In one step a lane sweeps a quad
//! of four columns through its rows, and passes the four top losses to the lane above. So each
//! lane runs one quad behind the lane below it, and the lanes of a step are independent:
//!
//! ```text
//! lane 2   . . . . . . . . # # # # o o o o      # this step
//! lane 1   . . . . # # # # o o o o o o o o      o done
//! lane 0   # # # # o o o o o o o o o o o o
//! ```

use super::step::Stepper;
use crate::room::Stored;
use crate::solve::classic::rule::Terms;
use crate::solve::classic::simd::{CACHE_LINE, Excess, LANES, Lanes, Quads, Simd};

/// The steps by which the top lane trails the bottom one.
pub const LAG: usize = LANES - 1;
/// The steps whose turns fill a 32-bit word.
pub const STEPS_PER_WORD: usize = 8;
const PREFETCH_COLS: usize = 160;

/// What [`sweep`] leaves in the trail, as its `KEEP` parameter.
pub mod keep {
    pub const NOTHING: u8 = 0;
    /// `trail[step / 8][depth]` holds 32 turns a lane, the earliest in bit 31.
    pub const TURNS: u8 = 1;
    /// `trail[step * 4 + column in the quad][depth]` holds the losses.
    pub const LOSSES: u8 = 2;
}

/// The spare columns on each side of [`Strip::below`], for lanes that are outside the strip.
pub const MARGIN: usize = 4 * LAG;

/// A strip of `DEPTH * LANES` rows, at least `LANES` quads wide. Every loss given is 0 or more.
pub struct Strip<'a, T, L, const DEPTH: usize> {
    /// The rooms from the top-left one on, with rows `stride` apart.
    pub rooms: &'a [T],
    pub stride: usize,
    pub terms: Terms,
    /// The route goes down where `below - bias < right`.
    pub bias: i32,
    /// The row under the strip, between margins; afterwards, the strip's top row.
    pub below: &'a mut [L],
    /// The column right of the strip; afterwards, its left column.
    pub right: &'a mut [Lanes<L>; DEPTH],
    pub trail: &'a mut [[Lanes<L>; DEPTH]],
}

/// Which row of the strip, from the top, a lane sweeps at a depth.
pub const fn row_of<const DEPTH: usize>(depth: usize, lane: usize) -> usize {
    (LANES - lane) * DEPTH - 1 - depth
}

/// Sweeps a strip. Returns false, leaving garbage, if a room or a loss did not fit.
#[inline(always)]
pub fn sweep<S: Simd, const DEPTH: usize, const KEEP: u8, const CAN_BLOCK: bool>(
    simd: S,
    mut strip: Strip<'_, impl Stored, S::Lane, DEPTH>,
) -> bool {
    let quads = (strip.below.len() - 2 * MARGIN) / 4;
    let zero = simd.splat(0);
    let right = strip.right.map(|lanes| simd.load(lanes));
    let mut front = Front::<S, DEPTH, KEEP, CAN_BLOCK> {
        simd,
        quads,
        top: [zero; 4],
        right,
        turns: [zero; DEPTH],
        stepper: Stepper::new(simd, strip.terms),
        excess: [0; 4],
    };

    let mut inside = zero;
    for step in 0..LAG {
        inside = simd.shift_in(inside, (-1).into());
        front.step_at_edge(step, inside, &mut strip);
    }
    for step in LAG..quads {
        front.step(step, &mut strip);
    }
    inside = simd.splat(-1);
    for step in quads..quads + LAG {
        inside = simd.shift_in(inside, 0.into());
        front.step_at_edge(step, inside, &mut strip);
    }

    *strip.right = front.right.map(|vector| simd.store(vector));
    if KEEP == keep::TURNS {
        let last_step = quads + LAG - 1;
        let unused_bits = 4 * (STEPS_PER_WORD - 1 - last_step % STEPS_PER_WORD);
        for word in strip.trail[last_step / STEPS_PER_WORD].as_flattened_mut() {
            *word <<= unused_bits;
        }
    }
    front.stepper.is_exact() && front.excess == [0; 4]
}

/// The registers that are carried from step to step.
#[derive(Clone, Copy)]
struct Front<S: Simd, const DEPTH: usize, const KEEP: u8, const CAN_BLOCK: bool> {
    simd: S,
    quads: usize,
    /// The top losses of each lane's last quad.
    top: [S::Vector; 4],
    /// The losses right of each lane's next quad.
    right: [S::Vector; DEPTH],
    turns: [S::Vector; DEPTH],
    stepper: Stepper<S, CAN_BLOCK>,
    /// It also counts what lanes outside the strip read, which at worst is a false alarm.
    excess: Excess,
}

impl<S: Simd, const DEPTH: usize, const KEEP: u8, const CAN_BLOCK: bool>
    Front<S, DEPTH, KEEP, CAN_BLOCK>
{
    /// Sweeps one quad in every lane.
    #[inline(always)]
    fn step<T: Stored>(&mut self, step: usize, strip: &mut Strip<'_, T, S::Lane, DEPTH>) {
        let simd = self.simd;
        // The top lane's first column. Each lane under it is `lane_gap` further on in memory.
        let top_col = 4 * (self.quads - 1 + LAG - step);
        let lane_gap = DEPTH * strip.stride - 4;
        // From the bottom lane's quad to the end of the top lane's.
        let below = &mut strip.below[MARGIN + top_col - 4 * LAG..][..4 * LANES];

        // The compiler keeps these copies in registers, which it does not for the fields.
        let Self {
            mut top,
            mut right,
            mut turns,
            mut stepper,
            mut excess,
            ..
        } = *self;
        for (top, &loss) in top.iter_mut().zip(&*below) {
            *top = simd.shift_in(*top, loss);
        }
        for depth in 0..DEPTH {
            let rooms = &strip.rooms[row_of::<DEPTH>(depth, LAG) * strip.stride + top_col..];
            let rooms = simd.transpose(Quads::new(rooms, lane_gap).reversed(), &mut excess);
            for col in (0..4).rev() {
                let (below, beside) = (top[col], right[depth]);
                let loss = stepper.step(below, beside, rooms[col]);
                top[col] = loss;
                right[depth] = loss;

                if KEEP == keep::TURNS {
                    let shifted = simd.add(turns[depth], turns[depth]);
                    let biased = simd.sub(below, simd.splat(strip.bias));
                    turns[depth] = simd.sub(shifted, simd.less(biased, beside));
                } else if KEEP == keep::LOSSES {
                    strip.trail[step * 4 + col][depth] = simd.store(loss);
                }
            }
            if KEEP == keep::TURNS {
                strip.trail[step / STEPS_PER_WORD][depth] = simd.store(turns[depth]);
            }
        }
        // Storing whole vectors is cheaper than picking out the top lane. The other lanes land on
        // columns that have been read, and have yet to be written.
        for col in (0..4).rev() {
            below[3 * LAG + col..][..LANES].copy_from_slice(&simd.store(top[col]));
        }
        *self = Self {
            top,
            right,
            turns,
            stepper,
            excess,
            ..*self
        };
        // A cache line lasts a row several steps, so the rows take turns to ask ahead.
        let steps_a_line = CACHE_LINE / size_of::<[T; 4]>();
        let rows_a_step = (DEPTH * LANES).div_ceil(steps_a_line);
        let first_row = step * rows_a_step % (DEPTH * LANES);
        for row in first_row..first_row + rows_a_step {
            simd.prefetch(
                strip
                    .rooms
                    .as_ptr()
                    .wrapping_add(row * strip.stride + top_col)
                    .wrapping_sub(PREFETCH_COLS),
            );
        }
    }

    /// A step with only some lanes `inside` the strip. The others read on into a neighbouring row,
    /// and are then put back as they were. What they pass up reaches only lanes that are outside.
    #[inline(always)]
    fn step_at_edge(
        &mut self,
        step: usize,
        inside: S::Vector,
        strip: &mut Strip<'_, impl Stored, S::Lane, DEPTH>,
    ) {
        let simd = self.simd;
        let before = *self;
        self.step(step, strip);
        self.stepper.peak = simd.select(inside, self.stepper.peak, before.stepper.peak);
        for depth in 0..DEPTH {
            self.right[depth] = simd.select(inside, self.right[depth], before.right[depth]);
        }
    }
}
