//! The levels of one input, in the order written.

mod packed;

use std::borrow::Cow;

use crate::level::Origin;
use crate::{Error, Grid, Level, Rules, memory};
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
    /// Whether some level is more than numbers under the classic rules.
    is_varied: bool,
}

impl Levels {
    pub fn push(&mut self, level: Level<'static>) -> Result<(), Error> {
        self.is_varied |= !is_bare(&level);
        let is_packed = !self.is_empty() && self.packed.add(&level)?;
        if !is_packed {
            memory::push(&mut self.whole, level)?;
        }
        memory::push(&mut self.is_packed, is_packed)
    }

    /// The same for a grid of numbers, which need not become a level first. `rules` have no symbols.
    pub fn push_numbers(
        &mut self,
        values: &[i32],
        cols: usize,
        rules: &Rules,
    ) -> Result<(), Error> {
        if !self.is_empty() && self.packed.add_numbers(values, cols, rules)? {
            return memory::push(&mut self.is_packed, true);
        }
        let mut rooms = memory::with_capacity(values.len())?;
        rooms.extend_from_slice(values);
        let grid = Grid::new(values.len() / cols, cols, rooms)?;
        self.push(Level::new(grid, rules)?)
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

    /// The first levels, enough to show every symbol, doubt and fault in a place that any level has.
    /// Bare numbers under the classic rules are all alike in these, so then the first is enough.
    pub fn samples(&self) -> impl Iterator<Item = Cow<'_, Level<'static>>> {
        self.iter()
            .take(if self.is_varied { self.len() } else { 1 })
    }

    pub fn into_each(self) -> impl ExactSizeIterator<Item = Level<'static>> {
        let mut whole = self.whole.into_iter();
        let mut at = 0;
        self.is_packed
            .into_iter()
            .map(move |is_packed| match is_packed {
                true => self.packed.level(&mut at),
                false => whole.next().expect("a level that is not packed is whole"),
            })
    }
}

impl From<Vec<Level<'static>>> for Levels {
    fn from(whole: Vec<Level<'static>>) -> Self {
        Self {
            is_packed: vec![false; whole.len()],
            is_varied: !whole.iter().all(is_bare),
            whole,
            packed: Packed::default(),
        }
    }
}

fn is_bare(level: &Level<'_>) -> bool {
    level.origin() == Origin::Numbers && level.tiles().is_none() && level.rules().is_classic()
}
