//! Sets of small numbers, as slices of words.

pub trait Bits {
    fn has(&self, bit: usize) -> bool;
    fn add(&mut self, bit: usize);
    fn remove(&mut self, bit: usize);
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

    #[inline]
    fn remove(&mut self, bit: usize) {
        self[bit / 64] &= !(1 << (bit % 64));
    }
}

/// The members of a set, in order.
#[inline]
pub fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, word)| {
        let rest = std::iter::successors(Some(word), |&word| Some(word & word.wrapping_sub(1)));
        rest.take_while(|&word| word != 0)
            .map(move |word| index * 64 + word.trailing_zeros() as usize)
    })
}
