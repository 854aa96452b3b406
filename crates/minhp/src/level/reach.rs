//! `within N`: a thing lies in the rooms around it too.
//!
//! The solvers already handle objects that lie in several rooms. So each such thing becomes an
//! object, and a copy of it goes into every room that it reaches. The level also keeps its tiles as
//! written, since any edit may change what is reached.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::tile::{Piece, Tile};
use super::{Level, Tiles};
use crate::limits::MAX_REACH;
use crate::{Error, Place, memory};

/// Roughly the memory of a copy, with its name and its meaning.
const COPY_BYTES: usize = 400;

fn has_reach(piece: &Piece) -> bool {
    piece.meaning.reach().is_some()
}

impl<'a> Level<'a> {
    /// The level without the copies. It may be edited or inspected, but not solved.
    pub(crate) fn into_written(mut self) -> Self {
        self.tiles = self.written.take().map(|tiles| *tiles).or(self.tiles);
        self
    }

    /// The tiles as they were written.
    pub(crate) fn written_tiles(&self) -> Option<&Tiles> {
        self.written.as_deref().or(self.tiles.as_ref())
    }

    pub(crate) fn has_reach(&self) -> bool {
        self.written.is_some()
    }

    /// Whether a thing that has a reach lies in this room, or reaches it.
    #[cfg(feature = "draw")]
    pub(crate) fn is_in_reach(&self, place: Place) -> bool {
        let is_reached = |tile: &Tile| !tile.contents.wall && tile.pieces().iter().any(has_reach);
        self.has_reach() && self.tile(place).is_some_and(is_reached)
    }

    /// Adds the copies to a level that has none.
    #[inline]
    pub(super) fn spread(self) -> Result<Self, Error> {
        let mut pieces = self
            .tiles
            .iter()
            .flat_map(|tiles| &tiles.palette)
            .flat_map(Tile::pieces);
        if pieces.any(has_reach) {
            self.with_copies()
        } else {
            Ok(self)
        }
    }

    fn with_copies(mut self) -> Result<Self, Error> {
        let things = self.number_things()?;
        let mut reached = Vec::new();
        for (index, (piece, homes)) in things.iter().enumerate() {
            for room in self.rooms_within(piece.meaning.reach().unwrap_or(0), homes) {
                if reached.len() == MAX_REACH {
                    return Err(Error::TooMuchReach);
                }
                memory::push(&mut reached, (room, index))?;
            }
        }
        reached.sort_unstable();
        memory::ensure(reached.len() * COPY_BYTES)?;

        let Some(mut tiles) = self.tiles.clone() else {
            return Ok(self);
        };
        for here in reached.chunk_by(|a, b| a.0 == b.0) {
            let place = here[0].0;
            let copy = |&(_, index): &(Place, usize)| Piece {
                is_reach: true,
                ..things[index].0.clone()
            };
            let pieces =
                Vec::from_iter(here.iter().map(copy).chain(self.pieces(place).into_owned()));
            let value = pieces
                .iter()
                .map(|it| i128::from(it.contents().impact(self.effect()).first))
                .sum();
            let tile = Tile::stacked(pieces).ok_or(Error::OutOfRange { place, value })?;
            tiles.replace(place.row * self.cols() + place.col, tile)?;
        }
        self.written = self.tiles.replace(tiles).map(Box::new);
        Ok(self)
    }

    /// Gives each piece that has a reach an object number, and lists each with its own rooms.
    fn number_things(&mut self) -> Result<Vec<(Piece, Vec<Place>)>, Error> {
        let cols = self.cols();
        let Some(tiles) = &mut self.tiles else {
            return Ok(Vec::new());
        };
        let objects = tiles
            .palette
            .iter()
            .flat_map(Tile::pieces)
            .filter_map(|it| it.object);
        let mut free_numbers = objects.max().map_or(0, |last| last + 1)..;
        let is_wanted = Vec::from_iter(
            tiles
                .palette
                .iter()
                .map(|it| it.pieces().iter().any(has_reach)),
        );
        let mut things = BTreeMap::new();
        for room in 0..tiles.of_room.len() {
            let index = tiles.of_room[room] as usize;
            if !is_wanted[index] {
                continue;
            } else if things.len() == MAX_REACH {
                return Err(Error::TooMuchReach);
            }
            let mut tile = tiles.palette[index].clone();
            for piece in tile.pieces_mut().filter(|piece| has_reach(piece)) {
                piece.object = piece.object.or_else(|| free_numbers.next());
                let (_, homes) = things
                    .entry(piece.object)
                    .or_insert_with(|| (piece.clone(), Vec::new()));
                memory::push(homes, Place::new(room / cols, room % cols))?;
            }
            if tile != tiles.palette[index] {
                tiles.replace(room, tile)?;
            }
        }
        Ok(things.into_values().collect())
    }

    /// The rooms within `steps` of any of `homes`, excluding `homes`.
    fn rooms_within(&self, steps: u32, homes: &[Place]) -> Vec<Place> {
        let is_open = |&place: &Place| {
            self.contains(place) && !self.contents(place).wall && !self.contents(place).lock
        };
        let mut seen = FxHashSet::from_iter(homes.iter().copied());
        let mut rooms = homes.to_vec();
        let mut ring = 0..rooms.len();
        for _ in 0..steps {
            if ring.is_empty() || rooms.len() > homes.len() + MAX_REACH {
                break;
            }
            for at in ring.clone() {
                let beside = rooms[at].neighbours().filter(is_open);
                rooms.extend(beside.filter(|&place| seen.insert(place)));
            }
            ring = ring.end..rooms.len();
        }
        rooms.split_off(homes.len())
    }
}
