//! Applies a legend to rooms that are already in a level.

use std::collections::HashMap;
use std::sync::Arc;

use super::tiles::{PLAIN, Tile, Tiles};
use super::{Level, Origin};
use crate::grid::with_rows;
use crate::rows::Rows;
use crate::{Error, Rules};

impl Level<'_> {
    /// Gives the symbols that already have a meaning the one that `rules` gives them.
    pub(super) fn redefine_symbols(&mut self, rules: &Rules) -> Result<(), Error> {
        if self.origin == Origin::Tiled
            && (&rules.legend, rules.others) != (&self.rules.legend, self.rules.others)
        {
            return Err(Error::LegendFixed);
        }
        let Some(tiles) = self.tiles.as_mut().filter(|_| self.origin != Origin::Tiled) else {
            return Ok(());
        };
        for tile in tiles
            .palette
            .iter_mut()
            .filter(|tile| !tile.symbol.is_empty())
        {
            if let Some(&meaning) = rules.legend.get(&tile.symbol) {
                (tile.contents, tile.is_other) = (meaning.into(), false);
            } else if let Some(meaning) = rules.others.filter(|_| tile.is_other) {
                tile.contents = meaning.into();
            }
        }
        Ok(())
    }

    /// Turns into tiles the numbers that the legend names, and with `others` all the rest.
    pub(crate) fn name_numbers(&mut self) {
        let named = self
            .rules
            .legend
            .iter()
            .filter_map(|entry| Some((entry.0.parse().ok()?, entry)));
        let named: HashMap<i128, _> = named.collect();
        if self.origin != Origin::Numbers || (named.is_empty() && self.rules.others.is_none()) {
            return;
        }
        let mut tiles = self
            .tiles
            .take()
            .unwrap_or_else(|| Tiles::plain(self.rows() * self.cols()));
        let of_room = Arc::make_mut(&mut tiles.of_room);
        let mut known = HashMap::new();
        let mut tile_of = |number: i128| {
            let tile = match (named.get(&number), self.rules.others) {
                (Some(&(symbol, &meaning)), _) => (Some(symbol), meaning),
                (None, Some(meaning)) => (None, meaning),
                (None, None) => return PLAIN,
            };
            *known.entry(number).or_insert_with(|| {
                let symbol = tile.0.map_or_else(|| number.to_string(), String::clone);
                Tiles::add(
                    &mut tiles.palette,
                    Tile::new(symbol, tile.1, tile.0.is_none()),
                )
            })
        };
        with_rows!(&self.grid, |rooms| {
            let numbers = (0..rooms.rows()).flat_map(|row| rooms.row(row));
            for (tile, &number) in of_room
                .iter_mut()
                .zip(numbers)
                .filter(|(tile, _)| **tile == PLAIN)
            {
                *tile = tile_of(number.into());
            }
        });
        self.tiles = (tiles.palette.len() > 1).then_some(tiles);
    }
}
