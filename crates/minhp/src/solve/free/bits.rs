//! Bit sets, stored as slices of words.

pub trait Bits {
    fn has(&self, bit: usize) -> bool;
    fn add(&mut self, bit: usize);
}

impl Bits for [u64] {
    #[inline]
    fn has(&self, bit: usize) -> bool {
        self[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn add(&mut self, bit: usize) {
        self[bit / 64] |= 1 << (bit % 64);
    }
}

/// An empty set with room for the numbers below `limit`.
pub fn empty_set(limit: usize) -> Vec<u64> {
    vec![0; limit.div_ceil(64)]
}

/// The words of the set of what is in both `a` and `b`.
#[inline]
pub fn intersection(a: &[u64], b: &[u64]) -> impl Iterator<Item = u64> {
    a.iter().zip(b).map(|(a, b)| a & b)
}

/// The words of the set of what is in `a` and not in `b`.
#[inline]
pub fn difference(a: &[u64], b: &[u64]) -> impl Iterator<Item = u64> {
    a.iter().zip(b).map(|(a, b)| a & !b)
}

/// The members of a set, in order.
#[inline]
pub fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, word)| {
        let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
        std::iter::successors(Some(word), without_lowest)
            .take_while(|&word| word != 0)
            .map(move |word| index * 64 + word.trailing_zeros() as usize)
    })
}
