//! The levels of one input, in the order written.

mod packed;

use std::borrow::Cow;

use crate::{Error, Level, memory};
use packed::Packed;

/// A list of levels that share their rules.
///
/// A [`Level`] takes hundreds of bytes before its first room, and an input may hold millions of
/// tiny ones. So after the first, small levels are packed, and made again when their turn comes.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    /// For each level, whether it is the next of `packed` or the next of `whole`.
    is_packed: Vec<bool>,
    whole: Vec<Level<'static>>,
    packed: Packed,
}

impl Levels {
    pub fn push(&mut self, level: Level<'static>) -> Result<(), Error> {
        let is_packed = !self.is_empty() && self.packed.add(&level)?;
        if !is_packed {
            memory::push(&mut self.whole, level)?;
        }
        memory::push(&mut self.is_packed, is_packed)
    }

    pub fn len(&self) -> usize {
        self.is_packed.len()
    }

    pub fn is_empty(&self) -> bool {
        self.is_packed.is_empty()
    }

    pub fn first(&self) -> Option<&Level<'static>> {
        self.whole.first()
    }

    /// All the levels, if none is packed.
    pub fn as_slice(&self) -> Option<&[Level<'static>]> {
        (self.whole.len() == self.len()).then_some(&self.whole)
    }

    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Level<'static>>> {
        let mut whole = self.whole.iter();
        let mut at = 0;
        self.is_packed
            .iter()
            .filter_map(move |is_packed| match is_packed {
                true => Some(Cow::Owned(self.packed.level(&mut at))),
                false => whole.next().map(Cow::Borrowed),
            })
    }

    pub fn into_each(self) -> impl Iterator<Item = Level<'static>> {
        let mut whole = self.whole.into_iter();
        let mut at = 0;
        self.is_packed
            .into_iter()
            .filter_map(move |is_packed| match is_packed {
                true => Some(self.packed.level(&mut at)),
                false => whole.next(),
            })
    }
}

impl From<Vec<Level<'static>>> for Levels {
    fn from(whole: Vec<Level<'static>>) -> Self {
        Self {
            is_packed: vec![false; whole.len()],
            whole,
            packed: Packed::default(),
        }
    }
}
