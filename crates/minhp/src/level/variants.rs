//! Copies of a level in which some things, or all that have one symbol, act otherwise.

use rustc_hash::FxHashMap;

use super::tile::{Piece, Tile};
use super::{Level, PLAIN, Thing};
use crate::rules::Meaning;
use crate::{Error, Place, memory};

/// Roughly the memory of a tile, with its pieces and their names.
const BYTES_PER_TILE: usize = 512;

impl Level<'_> {
    /// A copy in which these things are floor.
    pub(crate) fn without<'t>(
        &self,
        things: impl Iterator<Item = &'t Thing>,
    ) -> Result<Level<'_>, Error> {
        self.with_tiles_changed(sites(things), Tile::without)
    }

    /// A copy in which these things keep their gifts, but do no harm.
    pub(crate) fn with_harmless<'t>(
        &self,
        things: impl Iterator<Item = &'t Thing>,
    ) -> Result<Level<'_>, Error> {
        self.with_clauses_changed(things, |clause| match clause.number() {
            Some(..0) => Meaning::Floor,
            None if matches!(clause, Meaning::Fights(_)) => Meaning::Floor,
            _ => clause.clone(),
        })
    }

    /// A copy in which these things do their harm only on the first entry.
    pub(crate) fn with_harm_once<'t>(
        &self,
        things: impl Iterator<Item = &'t Thing>,
    ) -> Result<Level<'_>, Error> {
        self.with_clauses_changed(things, |clause| match clause.number() {
            Some(harm @ ..0) => Meaning::Once(harm),
            _ => clause.clone(),
        })
    }

    /// A copy in which each piece called `symbol` has `number` for its one number other than 0.
    /// That must be at most [`largest_number`](Self::largest_number).
    pub(crate) fn with_unclamped_number(
        &self,
        symbol: &str,
        number: i32,
    ) -> Result<Level<'_>, Error> {
        let palette = self.tiles.iter().flat_map(|tiles| &tiles.palette);
        let has_symbol = memory::collect(
            palette.map(|tile| tile.pieces().iter().any(|piece| piece.name() == symbol)),
        )?;
        let plain = symbol
            .parse()
            .ok()
            .filter(|plain: &i32| plain.to_string() == symbol);
        let is_meant = |&place: &Place| match self.palette_index(place) {
            PLAIN => plain.is_some() && self.grid.get(place) == plain,
            index => has_symbol[index as usize],
        };
        let places = (0..self.rows() * self.cols()).map(|room| self.place_of(room));
        let renumber = |clause: &Meaning| match *clause {
            _ if clause.number() == Some(0) => clause.clone(),
            Meaning::Value(_) => Meaning::Value(number),
            Meaning::Once(_) => Meaning::Once(number),
            Meaning::Repeat(_) => Meaning::Repeat(number),
            _ => clause.clone(),
        };
        let sites = places.filter(is_meant).map(|place| (place, None));
        self.with_tiles_changed(sites, |tile, _| {
            changed(tile, |piece| piece.name() == symbol, renumber)
        })
    }

    /// The most healing that `symbol` can have, if the sum in each room is to fit in 32 bits.
    pub(crate) fn largest_number(&self, symbol: &str) -> i32 {
        let largest_in = |tile: &Tile| {
            let pieces = || tile.pieces().iter();
            let own = pieces().filter(|piece| piece.name() == symbol).count();
            let others = pieces().filter(|piece| piece.name() != symbol);
            let numbers = others.flat_map(|piece| piece.meaning.numbers());
            (i32::MAX - numbers.map(|number| number.max(0)).sum::<i32>()).checked_div(own as i32)
        };
        let palette = self.tiles.iter().flat_map(|tiles| &tiles.palette);
        palette.filter_map(largest_in).min().unwrap_or(i32::MAX)
    }

    /// A copy that shares the rooms.
    pub(crate) fn borrowed(&self) -> Result<Level<'_>, Error> {
        memory::ensure(
            self.tiles.as_ref().map_or(0, |tiles| tiles.palette.len()) * BYTES_PER_TILE,
        )?;
        Ok(Level {
            grid: self.grid.borrowed(),
            tiles: self.tiles.clone(),
            written: self.written.clone(),
            rules: self.rules.clone(),
            origin: self.origin,
            name: self.name.clone(),
        })
    }

    fn with_clauses_changed<'t>(
        &self,
        things: impl Iterator<Item = &'t Thing>,
        change: impl Fn(&Meaning) -> Meaning,
    ) -> Result<Level<'_>, Error> {
        self.with_tiles_changed(sites(things), |tile, object| {
            changed(tile, |piece| piece.object == object, &change)
        })
    }

    /// A copy in which `change` is applied to the tile and the object of each site. Rooms that were
    /// alike share their new tile, so a lake of lava adds only one.
    fn with_tiles_changed(
        &self,
        sites: impl Iterator<Item = (Place, Option<u32>)>,
        change: impl Fn(&Tile, Option<u32>) -> Tile,
    ) -> Result<Level<'_>, Error> {
        let mut copy = self.borrowed()?.into_written();
        let mut made = FxHashMap::default();
        for (place, object) in sites {
            let index = copy.palette_index(place);
            let before = (
                index,
                self.grid.get(place).filter(|_| index == PLAIN),
                object,
            );
            match made.get(&before) {
                Some(&index) => copy.set_palette_index(place, index)?,
                None => {
                    if made.len() == made.capacity() {
                        memory::ensure(2 * made.len() * BYTES_PER_TILE)?;
                    }
                    let tile = Tile::stacked(copy.pieces(place).into_owned())
                        .expect("they were stacked before");
                    copy.replace(place, change(&tile, object))?;
                    made.insert(before, copy.palette_index(place));
                }
            }
        }
        copy.spread()
    }

    fn palette_index(&self, place: Place) -> u32 {
        let room = place.row * self.cols() + place.col;
        self.tiles
            .as_ref()
            .map_or(PLAIN, |tiles| tiles.of_room[room])
    }

    fn set_palette_index(&mut self, place: Place, index: u32) -> Result<(), Error> {
        let room = place.row * self.cols() + place.col;
        self.tiles
            .as_mut()
            .map_or(Ok(()), |tiles| tiles.set(room, index))
    }
}

/// Each room in which a thing was written, with the thing's object.
fn sites<'t>(
    things: impl Iterator<Item = &'t Thing>,
) -> impl Iterator<Item = (Place, Option<u32>)> {
    things.flat_map(|thing| thing.homes().iter().map(|&place| (place, thing.object())))
}

fn changed(
    tile: &Tile,
    is_meant: impl Fn(&Piece) -> bool,
    change: impl Fn(&Meaning) -> Meaning,
) -> Tile {
    let mut pieces = tile.pieces().to_vec();
    for piece in pieces.iter_mut().filter(|piece| is_meant(piece)) {
        piece.meaning = piece.meaning.map(&change);
    }
    Tile::stacked(pieces).expect("no change takes a sum out of range")
}
