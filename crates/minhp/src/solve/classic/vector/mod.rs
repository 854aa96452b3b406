//! Cuts an area into strips for the [`wavefront`], and gives the scalar twin whatever is left:
//! the last few rows and columns, and any strip in which lanes would not be exact.
//!
//! Small grids have no strips to speak of. They go [`abreast`], one in each lane.

#![cfg_attr(
    not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_endian = "little")
    )),
    allow(unused, reason = "only the scalar twin runs here")
)]

mod abreast;
mod narrow;
mod step;
mod strip;
mod wavefront;

pub use abreast::Abreast;

use super::record::Record;
use super::rule::Rule;
use super::simd::{Backend, LANES, Narrow, with_simd};
use super::{Area, Unfit, scalar};
use crate::rows::Rows;
use strip::Scratch;

/// A back end with its working memory.
pub struct Kernel {
    backend: Backend,
    scratch: Scratch,
}

impl Kernel {
    pub fn new(backend: Backend) -> Self {
        Self {
            backend,
            scratch: Scratch::default(),
        }
    }

    pub fn sweep(
        &mut self,
        rooms: &impl Rows,
        rule: impl Rule,
        area: Area<'_>,
        record: &mut Record<'_>,
    ) -> Result<(), Unfit> {
        with_simd!(
            self.backend,
            |simd| self.in_strips(simd, rooms, rule, area, record),
            scalar::sweep(rooms, rule, area, record)
        )
    }

    fn in_strips(
        &mut self,
        simd: impl Narrow,
        rooms: &impl Rows,
        rule: impl Rule,
        mut area: Area<'_>,
        record: &mut Record<'_>,
    ) -> Result<(), Unfit> {
        let quads = area.cols.len() / 4;
        while quads >= LANES && area.rows.len() >= LANES {
            let deep = area.rows.len() >= DEPTH * LANES;
            let mut strip = area.take_bottom(if deep { DEPTH * LANES } else { LANES });
            let vector_part = &mut strip.right_part(4 * quads);
            let scratch = &mut self.scratch;
            let is_exact = if deep {
                scratch.sweep::<DEPTH, _, _>(simd, rooms, rule, vector_part, record)
            } else {
                scratch.sweep::<1, _, _>(simd, rooms, rule, vector_part, record)
            };
            let left_over = strip.cols.len() - if is_exact { 4 * quads } else { 0 };
            if left_over > 0 {
                scalar::sweep(rooms, rule, strip.left_part(left_over), record)?;
            }
        }
        scalar::sweep(rooms, rule, area, record)
    }
}

/// The rows that a lane owns, where there are enough.
const DEPTH: usize = 2;
