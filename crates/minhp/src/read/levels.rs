//! The levels of one input, in the order written.

use std::borrow::Cow;

use crate::{Error, Grid, Level, Rules, memory};

/// A [`Level`] has hundreds of bytes of overhead, and an input may hold millions of tiny ones. So
/// small grids of numbers are *packed* as bare values, and become levels only when they are used.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    rules: Rules,
    /// Applying a `within` can fail, so levels under such rules are never packed.
    has_reach: bool,
    slots: Vec<Slot>,
    whole: Vec<Level<'static>>,
    narrow: Vec<i16>,
    wide: Vec<i32>,
}

/// Which of the three lists holds the next level.
#[derive(Clone, Copy, Debug)]
enum Slot {
    Whole,
    Narrow { rows: u8, cols: u8 },
    Wide { rows: u8, cols: u8 },
}

/// How far each list of packed values has been read.
#[derive(Default)]
struct Taken {
    narrow: usize,
    wide: usize,
}

impl Levels {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            has_reach: rules.meanings().any(|meaning| meaning.reach().is_some()),
            ..Self::default()
        }
    }

    pub fn push(&mut self, level: Level<'static>) -> Result<(), Error> {
        memory::push(&mut self.whole, level)?;
        memory::push(&mut self.slots, Slot::Whole)
    }

    /// Packs a grid of numbers, unless it is the first or is large. Returns whether it did.
    pub fn pack(&mut self, values: &[i32], cols: usize) -> Result<bool, Error> {
        let sides = (u8::try_from(values.len() / cols), u8::try_from(cols));
        let ((Ok(rows), Ok(cols)), false) = (sides, self.slots.is_empty() || self.has_reach) else {
            return Ok(false);
        };
        let is_narrow = |all, &value| all & i16::try_from(value).is_ok();
        let slot = if values.iter().fold(true, is_narrow) {
            memory::reserve(&mut self.narrow, values.len())?;
            self.narrow.extend(values.iter().map(|&value| value as i16));
            Slot::Narrow { rows, cols }
        } else {
            memory::reserve(&mut self.wide, values.len())?;
            self.wide.extend(values);
            Slot::Wide { rows, cols }
        };
        memory::push(&mut self.slots, slot).map(|()| true)
    }

    /// Adds any grid of numbers.
    pub fn push_numbers(&mut self, values: &[i32], cols: usize) -> Result<(), Error> {
        if self.pack(values, cols)? {
            return Ok(());
        }
        let grid = Grid::new(
            values.len() / cols,
            cols,
            memory::collect(values.iter().copied())?,
        )?;
        self.push(Level::new(grid, &self.rules)?)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// All the levels, if none is packed.
    pub fn as_slice(&self) -> Option<&[Level<'static>]> {
        (self.whole.len() == self.len()).then_some(&self.whole)
    }

    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, Level<'static>>> {
        let mut whole = self.whole.iter().map(Cow::Borrowed);
        let mut taken = Taken::default();
        let next = move |&slot| {
            self.unpack(slot, &mut taken)
                .map(Cow::Owned)
                .or_else(|| whole.next())
        };
        self.slots.iter().filter_map(next)
    }

    /// The levels that must be checked for symbols and errors. Bare numbers under the classic rules
    /// have neither, so then it is only the first.
    pub fn samples(&self) -> impl Iterator<Item = Cow<'_, Level<'static>>> {
        let is_bare = self.rules.is_classic() && self.whole.iter().all(|it| it.tiles().is_none());
        self.iter().take(if is_bare { 1 } else { self.len() })
    }

    pub fn into_each(mut self) -> impl ExactSizeIterator<Item = Level<'static>> {
        let mut whole = std::mem::take(&mut self.whole).into_iter();
        let mut taken = Taken::default();
        std::mem::take(&mut self.slots)
            .into_iter()
            .map(move |slot| {
                let level = self.unpack(slot, &mut taken).or_else(|| whole.next());
                level.expect("a level that is not packed is whole")
            })
    }

    /// `None` for a level that is not packed.
    fn unpack(&self, slot: Slot, taken: &mut Taken) -> Option<Level<'static>> {
        let (Slot::Narrow { rows, cols } | Slot::Wide { rows, cols }) = slot else {
            return None;
        };
        let (rows, cols) = (usize::from(rows), usize::from(cols));
        let take = |from: &mut usize| std::mem::replace(from, *from + rows * cols)..*from;
        let values = match slot {
            Slot::Wide { .. } => self.wide[take(&mut taken.wide)].to_vec(),
            _ => Vec::from_iter(
                self.narrow[take(&mut taken.narrow)]
                    .iter()
                    .map(|&it| it.into()),
            ),
        };
        let level = Grid::new::<i32>(rows, cols, values).and_then(|it| Level::new(it, &self.rules));
        Some(level.expect("a small grid fits the rules that its reader has checked"))
    }
}

impl From<Vec<Level<'static>>> for Levels {
    fn from(whole: Vec<Level<'static>>) -> Self {
        Self {
            slots: vec![Slot::Whole; whole.len()],
            whole,
            ..Self::default()
        }
    }
}
