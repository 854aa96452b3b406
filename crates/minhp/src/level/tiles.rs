//! The rooms that are more than their number.

use std::collections::HashMap;
use std::sync::Arc;

use super::legend::{Legend, Spelling};
use super::tile::Tile;
use crate::grid::with_stored_rows;
use crate::room::Stored;
use crate::{Error, Grid, Meaning, Rules, memory};

/// The palette index of a room that is its number in the grid.
pub(crate) const PLAIN: u32 = 0;

/// A palette, and an index into it for each room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Tiles {
    pub of_room: Arc<Vec<u32>>,
    pub palette: Vec<Tile>,
}

impl Tiles {
    pub fn plain(rooms: usize) -> Result<Self, Error> {
        Ok(Self {
            of_room: Arc::new(memory::filled(rooms, PLAIN)?),
            palette: vec![Tile::default()],
        })
    }

    /// A wall in each room for which `walls` is true, and no other tile.
    pub(super) fn of_walls(walls: &[bool]) -> Result<Self, Error> {
        let mut palette = vec![Tile::default()];
        let wall = Self::add(&mut palette, Tile::unnamed(Meaning::Wall));
        let mut of_room = memory::with_capacity(walls.len())?;
        of_room.extend(
            walls
                .iter()
                .map(|&is_wall| if is_wall { wall } else { PLAIN }),
        );
        let of_room = Arc::new(of_room);
        Ok(Self { of_room, palette })
    }

    /// Adds a tile to a palette, and returns its index.
    pub fn add(palette: &mut Vec<Tile>, tile: Tile) -> u32 {
        palette.push(tile);
        (palette.len() - 1) as u32
    }

    /// Adds to `tiles` the plain numbers of `grid` to which `rules` gives a meaning.
    pub(super) fn for_numbers(
        tiles: Option<Self>,
        grid: &Grid<'_>,
        rules: &Rules,
    ) -> Result<Option<Self>, Error> {
        let legend = Legend::of_numbers(rules);
        if legend.is_empty() {
            return Ok(tiles);
        }
        let mut tiles = tiles.map_or_else(|| Self::plain(grid.rows() * grid.cols()), Ok)?;
        let mut index_of = HashMap::new();
        let mut tile_of = |number: i128| -> Result<u32, Error> {
            let Some(resolved) = legend.resolve(&number) else {
                return Ok(PLAIN);
            };
            // Under the rule `others`, every room may need a tile of its own.
            index_of.try_reserve(1)?;
            memory::reserve(&mut tiles.palette, 1)?;
            let add = || Self::add(&mut tiles.palette, Tile::for_symbol(&number, resolved));
            Ok(*index_of.entry(number).or_insert_with(add))
        };
        with_stored_rows!(grid, |rooms| {
            let numbers = (0..grid.rows()).flat_map(|row| rooms.grid_row(row));
            for (tile, number) in unshared(&mut tiles.of_room)?.iter_mut().zip(numbers) {
                if *tile == PLAIN
                    && let Some(number) = number.whole()
                {
                    *tile = tile_of(number)?;
                }
            }
        });
        Ok((tiles.palette.len() > 1).then_some(tiles))
    }

    /// Applies the legend of `rules`. A symbol that has a format's default meaning keeps it, even
    /// if `rules` sets `others`.
    pub(super) fn redefine(&mut self, rules: &Rules, spell: Spelling) {
        let legend = Legend::new(rules, spell);
        for tile in &mut self.palette {
            let symbol = tile.symbol();
            let spelled = spell(symbol);
            let is_open_to_change = tile.is_other() || legend.names(&spelled);
            if !symbol.is_empty()
                && is_open_to_change
                && let Some(resolved) = legend.resolve(&*spelled)
            {
                *tile = Tile::for_symbol(symbol, resolved);
            }
        }
    }

    pub(super) fn replace(&mut self, room: usize, tile: Tile) -> Result<(), Error> {
        memory::reserve(&mut self.palette, 1)?;
        unshared(&mut self.of_room)?[room] = Self::add(&mut self.palette, tile);
        Ok(())
    }

    /// Clears the tiles that no room uses any more, since a legend is checked against the palette.
    pub(super) fn forget_unused(&mut self) {
        let mut is_used = vec![false; self.palette.len()];
        self.of_room
            .iter()
            .for_each(|&tile| is_used[tile as usize] = true);
        for (tile, _) in self
            .palette
            .iter_mut()
            .zip(is_used)
            .filter(|(_, is_used)| !is_used)
        {
            *tile = Tile::default();
        }
    }

    pub(super) fn set(&mut self, room: usize, index: u32) -> Result<(), Error> {
        unshared(&mut self.of_room)?[room] = index;
        Ok(())
    }

    /// Makes a wall of each room for which `walls` is true. A room stays marked as a start or an
    /// exit, so that one under a wall is reported.
    pub(super) fn add_walls(&mut self, walls: &[bool]) -> Result<(), Error> {
        let unmarked = Self::add(&mut self.palette, Tile::unnamed(Meaning::Wall));
        let rooms = unshared(&mut self.of_room)?.iter_mut().zip(walls);
        for (tile, _) in rooms.filter(|&(_, &is_wall)| is_wall) {
            let covered = self.palette[*tile as usize].contents;
            *tile = if covered.start || covered.exit {
                let mut marked = Tile::unnamed(Meaning::Wall);
                marked.contents.start = covered.start;
                marked.contents.exit = covered.exit;
                Self::add(&mut self.palette, marked)
            } else {
                unmarked
            };
        }
        Ok(())
    }
}

/// The rooms' tiles, copied first if another level shares them.
fn unshared(of_room: &mut Arc<Vec<u32>>) -> Result<&mut [u32], Error> {
    if Arc::strong_count(of_room) > 1 {
        *of_room = Arc::new(memory::collect(of_room.iter().copied())?);
    }
    Ok(Arc::make_mut(of_room).as_mut_slice())
}
