//! The rooms that stand for something other than their own number.

use std::sync::Arc;

use crate::{Effect, Meaning};

/// The palette index of a room that is its number in the grid.
pub(crate) const PLAIN: u32 = 0;

/// A palette, and an index into it for each room.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Tiles {
    pub of_room: Arc<Vec<u32>>,
    pub palette: Vec<Tile>,
}

impl Tiles {
    pub fn plain(rooms: usize) -> Self {
        Self {
            of_room: Arc::new(vec![PLAIN; rooms]),
            palette: vec![Tile::default()],
        }
    }

    pub fn add(palette: &mut Vec<Tile>, tile: Tile) -> u32 {
        palette.push(tile);
        (palette.len() - 1) as u32
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Tile {
    pub symbol: String,
    pub contents: Contents,
    /// Whether it has its meaning only as one of the others.
    pub is_other: bool,
}

impl Tile {
    pub fn new(symbol: impl Into<String>, meaning: Meaning, is_other: bool) -> Self {
        Self {
            symbol: symbol.into(),
            contents: meaning.into(),
            is_other,
        }
    }
}

/// All that a room holds. Any sum of the three values fits in an `i32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Contents {
    pub wall: bool,
    pub start: bool,
    pub exit: bool,
    /// Acts as often as the `rooms` rule says.
    pub value: i32,
    pub once: i32,
    pub repeat: i32,
}

impl Contents {
    #[inline]
    pub fn cell(self, rooms: Effect) -> Cell {
        let again = self.repeat
            + if rooms == Effect::Repeat {
                self.value
            } else {
                0
            };
        Cell {
            wall: self.wall,
            first: self.value + self.repeat + self.once,
            again,
        }
    }
}

impl From<Meaning> for Contents {
    #[inline]
    fn from(meaning: Meaning) -> Self {
        let floor = Self::default();
        match meaning {
            Meaning::Floor => floor,
            Meaning::Wall => Self {
                wall: true,
                ..floor
            },
            Meaning::Start => Self {
                start: true,
                ..floor
            },
            Meaning::Exit => Self {
                exit: true,
                ..floor
            },
            Meaning::Value(value) => Self { value, ..floor },
            Meaning::Once(once) => Self { once, ..floor },
            Meaning::Repeat(repeat) => Self { repeat, ..floor },
        }
    }
}

/// A room as the solvers see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub wall: bool,
    /// Its value on the first entry.
    pub first: i32,
    /// Its value on every later entry.
    pub again: i32,
}
