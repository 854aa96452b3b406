//! Copies values into the width of a lane, and back. These loops are written to be vectorised.

use super::simd::{CACHE_LINE, Simd};
use super::step::{BLOCKED, max_exact};
use crate::room::Stored;
use crate::solve::classic::OUTSIDE;

/// The processor's own prefetching stops at the end of each page.
pub const PREFETCH_BYTES: usize = 4096;
const CHUNK: usize = 16;

/// False if a room does not fit.
#[inline(always)]
pub fn rooms<T: Stored>(simd: impl Simd, stored: &[T], narrow: &mut [i32]) -> bool {
    let (chunks, rest) = stored.as_chunks::<CHUNK>();
    let (copies, last) = narrow.as_chunks_mut::<CHUNK>();
    let mut excess = [0; CHUNK];
    let mut copy = |stored: &[T], narrow: &mut [i32]| {
        for ((narrow, &room), excess) in narrow.iter_mut().zip(stored).zip(&mut excess) {
            *excess |= room.excess();
            *narrow = room.narrow();
        }
    };
    for (stored, narrow) in chunks.iter().zip(copies) {
        for line in (0..size_of_val(stored)).step_by(CACHE_LINE) {
            simd.prefetch(stored.as_ptr().wrapping_byte_add(PREFETCH_BYTES + line));
        }
        copy(stored, narrow);
    }
    copy(rest, last);
    excess == [0; CHUNK]
}

/// False if a lane would not be exact with one of them.
#[inline(always)]
pub fn losses(wide: &[i64], narrow: &mut [i32], can_block: bool) -> bool {
    let mut bits = 0;
    for (narrow, &wide) in narrow.iter_mut().zip(wide) {
        bits |= if wide == OUTSIDE { 0 } else { wide };
        *narrow = wide as i32;
    }
    bits <= max_exact(can_block).into()
}

/// The way back, for one loss.
#[inline(always)]
pub fn widened<const CAN_BLOCK: bool>(loss: i32) -> i64 {
    if CAN_BLOCK && loss == BLOCKED {
        OUTSIDE
    } else {
        loss.into()
    }
}
