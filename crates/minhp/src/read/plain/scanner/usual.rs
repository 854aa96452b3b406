//! Reads all the cells of a window at once, as if each were usual.
//!
//! Only the first bytes of a cell are checked, and that is enough. A cell has one run of digits,
//! which is at its end. So if a digit follows its gap and its sign, all the rest are digits too,
//! and the cell's length says how many they are.
//!
//! Every list here has 16 bits for a cell where it can, so that a vector holds as many as possible.

use super::bits_of;
use super::window::{CellEnds, LIST_LEN, MAX_CELLS, Window};

const MAX_DIGITS: i16 = 8;
/// Loops run over a multiple of this many cells, so that none needs a scalar end.
const GROUP: usize = 16;

/// The usual gap: one byte or two, the first in the low byte.
#[derive(Clone, Copy)]
pub struct Gap {
    bytes: u16,
    len: u16,
}

impl Gap {
    /// The delimiter, with a space after it if the first one in `text` has that.
    pub fn first_in(text: &[u8], delimiter: u8) -> Self {
        let next = memchr::memchr(delimiter, text).and_then(|at| text.get(at + 1));
        let is_spaced = next == Some(&b' ');
        Self {
            bytes: u16::from_le_bytes([delimiter, if is_spaced { b' ' } else { 0 }]),
            len: 1 + u16::from(is_spaced),
        }
    }
}

pub struct UsualCells {
    words: CellBytes,
    digits: [i16; LIST_LEN],
    /// 1 or -1.
    signs: [i16; LIST_LEN],
    /// What four of the digits are worth, with the sign.
    parts: [i16; LIST_LEN],
    /// 1 for a cell that is not usual, whose value means nothing.
    flags: [u8; LIST_LEN],
}

impl UsualCells {
    pub fn new() -> Self {
        Self {
            words: CellBytes {
                whole: [0; _],
                front: [0; _],
                back: [0; _],
            },
            digits: [0; _],
            signs: [0; _],
            parts: [0; _],
            flags: [0; _],
        }
    }

    /// Appends a value for each cell.
    #[inline(always)]
    pub fn read(&mut self, window: Window<'_>, ends: &CellEnds, gap: Gap, values: &mut Vec<i32>) {
        let first = values.len();
        let count = ends.count();
        let has_long_value = self.read_starts(window, ends, gap);
        self.flags[count..][..64].fill(0);

        self.read_four_digits::<4>(window, ends);
        values.extend(self.parts[..count].iter().map(|&part| i32::from(part)));
        if has_long_value {
            self.read_four_digits::<8>(window, ends);
            for (value, &part) in values[first..].iter_mut().zip(&self.parts) {
                *value += 10_000 * i32::from(part);
            }
        }
    }

    pub fn flag_first(&mut self) {
        self.flags[0] = 1;
    }

    /// The flagged cells among the first `count`, in order.
    #[inline]
    pub fn flagged(&self, count: usize) -> impl Iterator<Item = usize> {
        let mut groups = self.flags.as_chunks::<64>().0[..count.div_ceil(64)].iter();
        let mut group_end = 0;
        let mut bits = 0_u64;
        std::iter::from_fn(move || {
            while bits == 0 {
                let eights = groups.next()?.as_chunks().0.iter();
                bits = eights.rfold(0, |bits, flags| bits << 8 | u64::from(bits_of(flags)));
                group_end += 64;
            }
            let cell = group_end - 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(cell)
        })
    }

    /// Finds each cell's sign, flag and count of digits. False if no usual one has over four.
    #[inline(always)]
    fn read_starts(&mut self, window: Window<'_>, ends: &CellEnds, gap: Gap) -> bool {
        let count = in_groups(ends.count());
        let starts = ends.starts();
        self.words.gather::<0>(window, &starts[..count], gap.len);
        let gap_mask = u16::MAX >> (16 - 8 * gap.len);
        let mut most_digits = 0;
        for cell in 0..count {
            let has_gap = self.words.front[cell] & gap_mask == gap.bytes;
            let past_gap = self.words.back[cell];
            let is_negative = past_gap & 0xff == u16::from(b'-');
            let past_sign = if is_negative { past_gap >> 8 } else { past_gap };
            let first = (past_sign & 0xff).cast_signed();
            let len = starts[cell + 1].wrapping_sub(starts[cell]);
            let digits = len
                .wrapping_sub(gap.len + u16::from(is_negative))
                .cast_signed();
            let least_first = i16::from(b'0') + i16::from(digits > 1);
            let starts_well = (least_first <= first) & (first <= i16::from(b'9'));
            let is_usual = has_gap & starts_well & (digits <= MAX_DIGITS);

            self.digits[cell] = digits;
            self.signs[cell] = if is_negative { -1 } else { 1 };
            self.flags[cell] = u8::from(!is_usual);
            most_digits = most_digits.max(if is_usual { digits } else { 0 });
        }
        most_digits > 4
    }

    /// Sets the parts from the four bytes that start `BACK` bytes before the end of each cell.
    #[inline(always)]
    fn read_four_digits<const BACK: usize>(&mut self, window: Window<'_>, ends: &CellEnds) {
        let count = in_groups(ends.count());
        self.words
            .gather::<BACK>(window, &ends.starts()[1..=count], 2);
        for cell in 0..count {
            let digits = self.digits[cell];
            let high = two_digits(self.words.front[cell], BACK as i16, digits);
            let low = two_digits(self.words.back[cell], BACK as i16 - 2, digits);
            self.parts[cell] = (100 * high + low).wrapping_mul(self.signs[cell]);
        }
    }
}

/// Four bytes from each cell.
struct CellBytes {
    whole: [u32; LIST_LEN],
    /// The first two.
    front: [u16; LIST_LEN],
    /// Two later ones.
    back: [u16; LIST_LEN],
}

impl CellBytes {
    /// Copies the words that start `BACK` bytes before `places`. Their backs skip `skipped` bytes.
    #[inline(always)]
    fn gather<const BACK: usize>(&mut self, window: Window<'_>, places: &[u16], skipped: u16) {
        let groups = self.whole.as_chunks_mut::<8>().0.iter_mut();
        for (words, places) in groups.zip(places.as_chunks::<8>().0) {
            *words = places.map(|place| window.word::<BACK>(place));
        }
        match skipped {
            1 => self.split::<1>(places.len()),
            _ => self.split::<2>(places.len()),
        }
    }

    #[inline(always)]
    fn split<const SKIPPED: u32>(&mut self, count: usize) {
        // With a signed shift, one instruction packs the halves.
        let top_half = |word: u32| (word.cast_signed() >> 16) as u16;
        let halves = self.front.iter_mut().zip(&mut self.back);
        for (&word, (front, back)) in self.whole[..count].iter().zip(halves) {
            *front = top_half(word << 16);
            *back = top_half(word << (16 - 8 * SKIPPED));
        }
    }
}

#[inline]
fn in_groups(count: usize) -> usize {
    count.div_ceil(GROUP).min(MAX_CELLS / GROUP) * GROUP
}

/// What two bytes are worth that start `back` bytes before the end of a run of `digits` digits.
/// A byte that lies before the run is worth nothing.
#[inline]
fn two_digits(bytes: u16, back: i16, digits: i16) -> i16 {
    let tens = if digits >= back { 0x000f } else { 0 };
    let units = if digits >= back - 1 { 0x0f00 } else { 0 };
    // The product adds ten times the low byte to the high one.
    ((bytes & (tens | units)).wrapping_mul(10 << 8 | 1) >> 8).cast_signed()
}
