//! Small grids of one shape, swept side by side with one in each lane.
//!
//! The lanes share nothing, so this is the plain loop over a rolling row, on vectors.

use super::simd::{LANES, Lanes, Simd};
use super::step::{BLOCKED, Stepper};
use super::{Backend, narrow, with_simd};
use crate::room::Stored;
use crate::rows::Strided;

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

    /// The starting losses of [`LANES`] grids, which lie `gap` apart from `first` on. `None` if a
    /// room or a loss does not fit in a lane, or the back end has no lanes.
    #[inline]
    pub fn losses(&mut self, first: &Strided<'_, impl Stored>, gap: usize) -> Option<Lanes> {
        with_simd!(
            self.backend,
            |simd| simd.enable(
                #[inline(always)]
                || {
                    self.take_in(simd, first, gap)?;
                    self.sweep(simd)
                }
            ),
            None
        )
    }

    /// Puts the first grid in the last lane, and so on.
    #[inline(always)]
    fn take_in<T: Stored>(
        &mut self,
        simd: impl Simd,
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
            let vectors = simd.transpose(&grids[start..], gap);
            for (lanes, vector) in self.rooms[start..start + 4].iter_mut().zip(vectors) {
                *lanes = simd.store(vector);
            }
            // A quad in each lane makes two cache lines.
            simd.prefetch(next_grids.wrapping_add(LANES * start));
            simd.prefetch(next_grids.wrapping_add(LANES * (start + 2)));
        }
        Some(())
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S) -> Option<Lanes> {
        let cols = self.below.len();
        let mut stepper = Stepper::<S, false>::new(simd, i64::MAX);
        self.below.fill([BLOCKED; LANES]);
        self.below[cols - 1] = [0; LANES];
        for row in self.rooms.rchunks(cols) {
            let mut right = simd.load([BLOCKED; LANES]);
            for (below, &room) in self.below.iter_mut().zip(row).rev() {
                right = stepper.step(simd.load(*below), right, simd.load(room));
                *below = simd.store(right);
            }
        }
        let mut losses = self.below[0];
        losses.reverse();
        stepper.is_exact().then_some(losses)
    }
}

/// Copies the grids into `packed`, with no gaps. `None` if a room does not fit.
#[inline(always)]
fn pack<'p>(
    simd: impl Simd,
    first: &Strided<'_, impl Stored>,
    gap: usize,
    packed: &'p mut [i32],
) -> Option<&'p [i32]> {
    let len = first.rows * first.cols;
    let mut fits = true;
    if first.stride == first.cols && gap == len {
        fits = narrow::rooms(simd, &first.rooms[..LANES * len], packed);
    } else {
        for (grid, rows) in packed.chunks_mut(len).enumerate() {
            for (row, copy) in rows.chunks_mut(first.cols).enumerate() {
                let stored = &first.rooms[grid * gap + row * first.stride..][..first.cols];
                fits &= narrow::rooms(simd, stored, copy);
            }
        }
    }
    fits.then_some(packed)
}
