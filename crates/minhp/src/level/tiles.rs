//! The rooms that stand for something other than their own number.

use std::collections::HashMap;
use std::sync::Arc;

use super::contents::Contents;
use super::legend::{Legend, Resolved};
use crate::grid::with_rows;
use crate::rows::Rows;
use crate::{Grid, Meaning, Rules};

/// The palette index of a room that is its number in the grid.
pub(crate) const PLAIN: u32 = 0;

/// One kind of room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Tile {
    /// Empty if the room was not written as a symbol.
    pub symbol: String,
    pub contents: Contents,
    /// Whether it has its meaning only as one of the others.
    is_other: bool,
}

impl Tile {
    pub fn unnamed(contents: impl Into<Contents>) -> Self {
        Self {
            contents: contents.into(),
            ..Self::default()
        }
    }

    /// The tile for a symbol that the input writes as `written`.
    pub fn for_symbol(written: &(impl ToString + ?Sized), resolved: Resolved<'_>) -> Self {
        match resolved {
            Resolved::Named(entry) => Self {
                symbol: entry.symbol.to_owned(),
                contents: entry.meaning.into(),
                is_other: false,
            },
            Resolved::Other(meaning) => Self {
                symbol: written.to_string(),
                contents: meaning.into(),
                is_other: true,
            },
        }
    }
}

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

    /// Adds a tile to a palette, and returns its index.
    pub fn add(palette: &mut Vec<Tile>, tile: Tile) -> u32 {
        palette.push(tile);
        (palette.len() - 1) as u32
    }

    /// Adds to `tiles` the plain numbers of `grid` to which `rules` gives a meaning.
    pub(super) fn for_numbers(tiles: Option<Self>, grid: &Grid<'_>, rules: &Rules) -> Option<Self> {
        let legend = Legend::of_numbers(rules);
        if legend.is_empty() {
            return tiles;
        }
        let mut tiles = tiles.unwrap_or_else(|| Self::plain(grid.rows() * grid.cols()));
        let mut index_of = HashMap::new();
        let mut tile_of = |number: i128| match legend.resolve(&number) {
            Some(resolved) => *index_of.entry(number).or_insert_with(|| {
                Self::add(&mut tiles.palette, Tile::for_symbol(&number, resolved))
            }),
            None => PLAIN,
        };
        with_rows!(grid, |rooms| {
            let numbers = (0..rooms.rows()).flat_map(|row| rooms.row(row));
            for (tile, &number) in Arc::make_mut(&mut tiles.of_room).iter_mut().zip(numbers) {
                if *tile == PLAIN {
                    *tile = tile_of(number.into());
                }
            }
        });
        (tiles.palette.len() > 1).then_some(tiles)
    }

    /// Gives the symbols the meanings that `rules` gives them. A symbol that has its meaning from a
    /// format's defaults does not become one of the others.
    pub(super) fn redefine(&mut self, rules: &Rules) {
        let legend = Legend::verbatim(rules);
        for tile in &mut self.palette {
            let is_open_to_change = tile.is_other || legend.names(&tile.symbol);
            if !tile.symbol.is_empty()
                && is_open_to_change
                && let Some(resolved) = legend.resolve(tile.symbol.as_str())
            {
                *tile = Tile::for_symbol(&tile.symbol, resolved);
            }
        }
    }

    /// Makes a wall of each room for which `walls` is true. A room stays marked as a start or an
    /// exit, so that one under a wall is reported.
    pub(super) fn add_walls(&mut self, walls: &[bool]) {
        let wall = Contents::from(Meaning::Wall);
        let unmarked = Self::add(&mut self.palette, Tile::unnamed(wall));
        let rooms = Arc::make_mut(&mut self.of_room).iter_mut().zip(walls);
        for (tile, _) in rooms.filter(|&(_, &is_wall)| is_wall) {
            let Contents { start, exit, .. } = self.palette[*tile as usize].contents;
            *tile = if start || exit {
                let marked = Contents {
                    start,
                    exit,
                    ..wall
                };
                Self::add(&mut self.palette, Tile::unnamed(marked))
            } else {
                unmarked
            };
        }
    }
}
