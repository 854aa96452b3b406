//! Small grids of one shape, swept side by side with one in each lane.
//!
//! The lanes share nothing, so this is the plain loop over a rolling row, on vectors.

use std::convert::identity;

use super::narrow;
use super::step::{BLOCKED, Stepper};
use crate::room::Stored;
use crate::rows::Strided;
use crate::solve::classic::rule::Terms;
use crate::solve::classic::simd::{Backend, LANES, Lanes, Narrow, Quads, Simd, with_simd};

/// The rooms of all lanes must stay in the cache. Larger grids keep the wavefront busy enough.
const MAX_ROOMS: usize = 1 << 13;
/// How far ahead of the grids in hand the next ones are asked for.
const PREFETCH_ROOMS: usize = 1024;

/// A back end with working memory for grids of one shape.
pub struct Abreast {
    backend: Backend,
    /// The grids one after another, if they are not stored so as `i32`.
    packed: Vec<i32>,
    /// Each room, of all the grids.
    rooms: Vec<Lanes>,
    below: Vec<Lanes>,
}

impl Abreast {
    /// `None` if grids of this shape are better swept one by one.
    pub fn new(backend: Backend, rows: usize, cols: usize) -> Option<Self> {
        let rooms = rows * cols;
        (4..=MAX_ROOMS).contains(&rooms).then(|| Self {
            backend,
            packed: vec![0; LANES * rooms],
            rooms: vec![[0; LANES]; rooms],
            below: vec![[0; LANES]; cols],
        })
    }

    /// Fills in the answers of grids that lie `gap` apart from `first` on, a batch at a time. Stops
    /// where a room or a loss does not fit in a lane, and returns how many batches are done.
    pub fn solve<T: Stored>(
        &mut self,
        first: &Strided<'_, T>,
        gap: usize,
        batches: &mut [Lanes<i64>],
    ) -> usize {
        with_simd!(
            self.backend,
            |simd| simd.enable(
                #[inline(always)]
                || {
                    for (done, answers) in batches.iter_mut().enumerate() {
                        let rooms = &first.rooms[done * LANES * gap..];
                        let fits = self
                            .take_in(simd, &Strided { rooms, ..*first }, gap)
                            .is_some();
                        if !(fits && self.sweep(simd)) {
                            return done;
                        }
                        *answers = self.below[0].map(|loss| i64::from(loss) + 1);
                    }
                    batches.len()
                }
            ),
            0
        )
    }

    /// Puts each grid in its lane.
    #[inline(always)]
    fn take_in<T: Stored>(
        &mut self,
        simd: impl Narrow,
        first: &Strided<'_, T>,
        gap: usize,
    ) -> Option<()> {
        let len = self.rooms.len();
        let (grids, gap) = match T::as_i32(first.rooms) {
            Some(in_place) if first.stride == first.cols => (in_place, gap),
            _ => (pack(simd, first, gap, &mut self.packed)?, len),
        };
        let next_grids = grids.as_ptr().wrapping_add(LANES * gap + PREFETCH_ROOMS);
        for quad in 0..len.div_ceil(4) {
            // The last quad may overlap the one before it.
            let start = (4 * quad).min(len - 4);
            let vectors = simd.transpose(Quads::new(&grids[start..], gap), &mut [0; 4]);
            for (lanes, vector) in self.rooms[start..start + 4].iter_mut().zip(vectors) {
                *lanes = simd.store(vector);
            }
            // A quad in each lane makes two cache lines.
            simd.prefetch(next_grids.wrapping_add(LANES * start));
            simd.prefetch(next_grids.wrapping_add(LANES * (start + 2)));
        }
        Some(())
    }

    /// Leaves the losses of the top row in `below`. False if they are not exact.
    #[inline(always)]
    fn sweep<S: Narrow>(&mut self, simd: S) -> bool {
        let cols = self.below.len();
        let mut stepper = Stepper::<S, false>::new(simd, Terms::CLASSIC);
        self.below.fill([BLOCKED; LANES]);
        self.below[cols - 1] = [0; LANES];
        for row in self.rooms.rchunks(cols) {
            let mut right = simd.splat(BLOCKED);
            for (below, &room) in self.below.iter_mut().zip(row).rev() {
                right = stepper.step(simd.load(*below), right, simd.load(room));
                *below = simd.store(right);
            }
        }
        stepper.is_exact()
    }
}

/// Copies the grids into `packed`, with no gaps. `None` if a room does not fit.
#[inline(always)]
fn pack<'p>(
    simd: impl Narrow,
    first: &Strided<'_, impl Stored>,
    gap: usize,
    packed: &'p mut [i32],
) -> Option<&'p [i32]> {
    let len = first.rows * first.cols;
    let mut fits = true;
    if first.stride == first.cols && gap == len {
        fits = narrow::rooms(simd, &first.rooms[..LANES * len], packed, identity);
    } else {
        for (grid, rows) in packed.chunks_mut(len).enumerate() {
            for (row, copy) in rows.chunks_mut(first.cols).enumerate() {
                let stored = &first.rooms[grid * gap + row * first.stride..][..first.cols];
                fits &= narrow::rooms(simd, stored, copy, identity);
            }
        }
    }
    fits.then_some(packed)
}
