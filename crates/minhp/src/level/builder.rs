//! The one way to make a level, for the public constructors and the readers alike.

use super::tiles::Tiles;
use super::{Level, Origin};
use crate::{Error, Grid, Rules};

/// The rooms of a level that has no rules yet.
pub(crate) struct LevelBuilder<'a> {
    grid: Grid<'a>,
    tiles: Option<Tiles>,
    origin: Origin,
}

impl<'a> LevelBuilder<'a> {
    pub fn new(grid: Grid<'a>, origin: Origin) -> Self {
        Self {
            grid,
            tiles: None,
            origin,
        }
    }

    /// Sets the tiles: the rooms that are more than their number.
    pub fn tiles(mut self, tiles: Option<Tiles>) -> Self {
        self.tiles = tiles;
        self
    }

    /// Applies `rules`. Numbers that the legend names become tiles here.
    #[inline]
    pub fn build(mut self, rules: Rules) -> Result<Level<'a>, Error> {
        if self.origin == Origin::Numbers && rules.has_symbols() {
            self.tiles = Tiles::for_numbers(self.tiles, &self.grid, &rules)?;
        }
        self.build_resolved(rules).spread()
    }

    /// As [`build`](Self::build), where the tiles already cover all that the legend names, and
    /// nothing has a reach.
    #[inline]
    pub fn build_resolved(self, rules: Rules) -> Level<'a> {
        Level {
            grid: self.grid,
            tiles: self.tiles,
            written: None,
            rules,
            origin: self.origin,
            name: None,
        }
    }
}
