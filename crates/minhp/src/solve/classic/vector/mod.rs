//! Cuts an area into strips for the [`wavefront`], and gives the scalar twin whatever is left:
//! the last few rows and columns, and any strip whose losses do not fit in 32 bits.

#![cfg_attr(
    not(any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_endian = "little")
    )),
    allow(dead_code, reason = "only the scalar twin runs here")
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod simd;
mod strip;
mod wavefront;

use super::record::Record;
use super::{Area, Unfit, scalar};
use crate::rows::Rows;
use simd::{LANES, Simd};
use strip::Scratch;

/// The instruction set in use.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

impl Backend {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(backend) = Self::avx2() {
            return backend;
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if let Some(backend) = Self::neon() {
            return backend;
        }
        Self::Scalar
    }

    #[cfg(target_arch = "x86_64")]
    pub fn avx2() -> Option<Self> {
        avx2::Avx2::detect().map(Self::Avx2)
    }

    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    pub fn neon() -> Option<Self> {
        neon::Neon::detect().map(Self::Neon)
    }
}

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
        area: Area<'_>,
        record: &mut Record<'_>,
    ) -> Result<(), Unfit> {
        match self.backend {
            Backend::Scalar => scalar::sweep(rooms, area, record),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(simd) => self.in_strips(simd, rooms, area, record),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(simd) => self.in_strips(simd, rooms, area, record),
        }
    }

    fn in_strips(
        &mut self,
        simd: impl Simd,
        rooms: &impl Rows,
        mut area: Area<'_>,
        record: &mut Record<'_>,
    ) -> Result<(), Unfit> {
        let quads = area.cols.len() / 4;
        while quads >= LANES && area.rows.len() >= LANES {
            let deep = area.rows.len() >= DEPTH * LANES;
            let mut strip = area.take_bottom(if deep { DEPTH * LANES } else { LANES });
            let vector_part = strip.right_part(4 * quads);
            let exact = if deep {
                self.scratch
                    .sweep::<DEPTH>(simd, rooms, vector_part, record)
            } else {
                self.scratch.sweep::<1>(simd, rooms, vector_part, record)
            };
            if exact {
                strip.cols.end -= 4 * quads;
            }
            scalar::sweep(rooms, strip, record)?;
        }
        scalar::sweep(rooms, area, record)
    }
}

/// The rows that a lane owns, where there are enough.
const DEPTH: usize = 2;
