//! Copies values into the width of a lane, and back. These loops are written to be vectorised.

use super::step::{BLOCKED, max_exact};
use crate::room::Stored;
use crate::solve::classic::OUTSIDE;
use crate::solve::classic::simd::{CACHE_LINE, Lane, PREFETCH_BYTES, Simd};

const CHUNK: usize = 16;

/// Copies the `change` of each room. False if a room does not fit.
#[inline(always)]
pub fn rooms<T: Stored>(
    simd: impl Simd,
    stored: &[T],
    narrow: &mut [i32],
    change: impl Fn(i32) -> i32,
) -> bool {
    let (chunks, rest) = stored.as_chunks::<CHUNK>();
    let (copies, last) = narrow.as_chunks_mut::<CHUNK>();
    let mut excess = [0; CHUNK];
    let mut copy = |stored: &[T], narrow: &mut [i32]| {
        for ((narrow, &room), excess) in narrow.iter_mut().zip(stored).zip(&mut excess) {
            *excess |= room.excess();
            *narrow = change(room.narrow());
        }
    };
    for (stored, narrow) in chunks.iter().zip(copies) {
        for line in (0..size_of_val(stored)).step_by(CACHE_LINE) {
            simd.prefetch(stored.as_ptr().wrapping_byte_add(PREFETCH_BYTES + line));
        }
        // The compiler cannot tell that the lists are apart, unless the chunk is read first.
        copy(&{ *stored }, narrow);
    }
    copy(rest, last);
    excess == [0; CHUNK]
}

/// False if a lane would not be exact with one of them.
#[inline(always)]
pub fn losses<L: Lane>(wide: &[i64], narrow: &mut [L], can_block: bool) -> bool {
    let mut bits = 0;
    for (narrow, &wide) in narrow.iter_mut().zip(wide) {
        bits |= if wide == OUTSIDE { 0 } else { wide };
        *narrow = L::truncate(wide);
    }
    bits <= max_exact::<L>(can_block)
}

/// The way back, for one loss.
#[inline(always)]
pub fn widened<const CAN_BLOCK: bool>(loss: impl Lane) -> i64 {
    match loss.into() {
        loss if CAN_BLOCK && loss == i64::from(BLOCKED) => OUTSIDE,
        loss => loss,
    }
}
