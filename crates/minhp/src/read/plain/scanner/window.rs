//! A stretch of the text, and where its cells end.

use super::bits_of;

/// So short that all that is made from it fits the nearest cache. Shorter still under test, so
/// that small inputs cross many windows.
const LEN: usize = if cfg!(any(test, fuzzing)) { 64 } else { 2048 };
/// Each cell but the first takes two bytes or more.
pub const MAX_CELLS: usize = LEN / 2;
/// A list of cells is longer than it need be, so that loops can work in whole groups.
pub const LIST_LEN: usize = MAX_CELLS + 64;
/// How far the bytes before the window can be read.
const BEFORE: usize = 8;
/// How far those after it can.
const AFTER: usize = 4;

type Bytes = [u8; BEFORE + LEN + AFTER];

#[derive(Clone, Copy)]
pub struct Window<'a>(&'a Bytes);

impl<'a> Window<'a> {
    /// The window that starts at `from`. Near an end of the text, it is a copy padded with zeros.
    pub fn at(text: &'a [u8], from: usize, spare: &'a mut Option<Bytes>) -> Self {
        let start = from.checked_sub(BEFORE);
        if let Some(bytes) = start.and_then(|start| text[start..].first_chunk()) {
            return Self(bytes);
        }
        let len = (text.len() - from).min(LEN + AFTER);
        let copy = spare.insert([0; _]);
        copy[BEFORE..][..len].copy_from_slice(&text[from..][..len]);
        Self(copy)
    }

    /// The four bytes that start `BACK` bytes before `place`, the first in the low byte.
    #[inline]
    pub fn word<const BACK: usize>(self, place: u16) -> u32 {
        // The remainder changes nothing, but spares the check of bounds.
        let bytes = &self.0[BEFORE - BACK + usize::from(place) % LEN..];
        u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
    }
}

pub struct CellEnds {
    /// For each byte, 1 if it is the first after a run of digits.
    is_end: [u8; LEN],
    /// 0, and then where each cell ends. What follows means nothing.
    places: [u16; LIST_LEN],
    count: usize,
}

impl CellEnds {
    pub fn new() -> Self {
        Self {
            is_end: [0; _],
            places: [0; _],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, window: Window<'_>) {
        let neighbours = window.0[BEFORE - 1..].iter().zip(&window.0[BEFORE..]);
        for (is_end, (before, byte)) in self.is_end.iter_mut().zip(neighbours) {
            *is_end = u8::from(before.is_ascii_digit() & !byte.is_ascii_digit());
        }
        // That cell belongs to the window before.
        self.is_end[0] = 0;

        // Eight bytes hold at most four ends. Four places are always written, and the next ones
        // overwrite those that were too many. The look-ups come first, so as not to wait for that.
        let mut count = 0;
        let mut offsets = 0;
        for group in self.is_end.as_chunks::<8>().0.as_chunks::<4>().0 {
            let bits = group.each_ref().map(|flags| usize::from(bits_of(flags)));
            let places = bits.map(|bits| PLACES_OF_BITS[bits]);
            let counts = bits.map(|bits| COUNT_OF_BITS[bits]);
            for (places, found) in places.into_iter().zip(counts) {
                let places = [0, 16, 32, 48].map(|shift| ((places + offsets) >> shift) as u16);
                self.places[1 + count % MAX_CELLS..][..4].copy_from_slice(&places);
                count += usize::from(found);
                offsets += 0x0008_0008_0008_0008;
            }
        }
        self.count = count;
    }

    /// How many cells end in the window.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Where a cell starts, which is where the one before it ends.
    #[inline]
    pub fn start_of(&self, cell: usize) -> usize {
        self.places[cell].into()
    }

    /// The same for every cell.
    #[inline]
    pub fn starts(&self) -> &[u16; LIST_LEN] {
        &self.places
    }
}

/// For each byte, where its lowest four set bits are. Each place takes 16 bits.
static PLACES_OF_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits & (bits - 1)] << 16 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    table
};

/// The first x86-64 processors, for which this is also compiled, have no instruction that counts bits.
static COUNT_OF_BITS: [u8; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    table
};
