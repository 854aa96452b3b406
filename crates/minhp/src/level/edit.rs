//! Copies of a level in which some rooms, things or symbols are changed.

use rustc_hash::FxHashMap;

use super::legend::MAP_SYMBOLS;
use super::setup::check_on_grid;
use super::tile::{Piece, Tile, highest};
use super::{Level, Origin, PLAIN, Thing, Tiles};
use crate::{Clauses, Error, Meaning, Place, Role, memory};

/// Roughly the memory of a tile, with its pieces and their names.
const BYTES_PER_TILE: usize = 512;

impl<'a> Level<'a> {
    /// A copy in which one room has this meaning, in place of all that it held. An editor's object
    /// stays in its other [places](Thing::places).
    ///
    /// If a symbol of the legend has that meaning, the room gets the symbol too. In a character
    /// map, so do `.`, `#`, `S` and `E`, unless the legend names them.
    ///
    /// # Errors
    /// If the place is off the grid, or the meaning has two values that act alike.
    ///
    /// ```
    /// use minhp::{Grid, Level, Meaning, Solver};
    ///
    /// let level = Level::from(Grid::from_rows(&[[0, -9, -2, 0]])?);
    /// let easier = level.with_room((0, 1), Meaning::Floor)?;
    /// assert_eq!(Solver::new().solve(&easier)?.min_health(), Some(3));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn with_room(
        &self,
        place: impl Into<Place>,
        meaning: impl Into<Clauses>,
    ) -> Result<Level<'a>, Error> {
        let meaning = meaning.into();
        let symbol = self.symbol_for(&meaning).unwrap_or_default();
        self.with_piece(place.into(), Piece::new(symbol, meaning))
    }

    /// A copy in which one room holds `text`: a symbol of the legend or of the map format, or else
    /// a meaning as a legend would spell it.
    ///
    /// # Errors
    /// As for [`with_room`](Self::with_room), or if it is neither.
    pub fn with_symbol(&self, place: impl Into<Place>, text: &str) -> Result<Level<'a>, Error> {
        let (symbol, meaning) = match self.symbols().find(|(symbol, _)| *symbol == text) {
            Some(entry) => entry,
            None => return self.with_room(place, text.parse::<Clauses>()?),
        };
        self.with_piece(place.into(), Piece::new(symbol, meaning))
    }

    fn with_piece(&self, place: Place, piece: Piece) -> Result<Level<'a>, Error> {
        check_on_grid(self, Role::Room, place)?;
        piece.meaning.check(self.effect())?;
        let mut copy = self.clone().into_written();
        copy.replace(place, piece.into())?;
        copy.tiles.iter_mut().for_each(Tiles::forget_unused);
        copy.spread()
    }

    /// A copy without the [thing](Self::things) or [hazard](crate::Advice::hazards) that has this
    /// place and symbol. If there is none, nothing is removed.
    ///
    /// # Errors
    /// As for [`things`](Self::things).
    pub fn without_thing(
        &self,
        place: impl Into<Place>,
        symbol: &str,
    ) -> Result<Level<'static>, Error> {
        let place = place.into();
        let things = self.things_and_hazards(usize::MAX, Some(usize::MAX))?;
        let is_meant = |thing: &&Thing| thing.place() == place && thing.symbol() == symbol;
        let thing = things.iter().find(is_meant);
        self.without(thing.into_iter()).map(Level::into_owned)
    }

    /// A copy in which `symbol` changes health by `number`, as
    /// [`Kind::enough`](crate::Kind::enough) proposes. The number is lowered if a room's total
    /// would not fit in an `i32`.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn with_number(&self, symbol: &str, number: i32) -> Result<Level<'static>, Error> {
        let number = number.min(self.largest_number(symbol));
        self.with_unclamped_number(symbol, number)
            .map(Level::into_owned)
    }

    /// The level as a character map or as CSV, which reads back as the same level under its rules.
    /// `None` for an editor's map, whose rooms can hold several things, or if a room has no symbol.
    pub fn to_text(&self) -> Option<String> {
        let separator = match self.origin {
            Origin::Characters => "",
            Origin::Numbers => ",",
            _ => return None,
        };
        let write = |place| {
            let pieces = self.pieces(place);
            let piece = highest(pieces.iter())?;
            // A room that `blank` filled has no symbol, and a space at the edge would be lost.
            let usual = || match self.symbol_for(&piece.meaning) {
                None if piece.meaning.only() == Some(&Meaning::Floor) => {
                    self.symbol_for(&Meaning::Value(0).into())
                }
                symbol => symbol,
            };
            match piece.symbol.as_str() {
                "" | " " => {
                    usual().or_else(|| Some(piece.symbol.clone()).filter(|it| !it.is_empty()))
                }
                symbol => Some(symbol.to_owned()),
            }
        };
        let line = |row| {
            let rooms = (0..self.cols()).map(|col| write(Place::new(row, col)));
            Some(rooms.collect::<Option<Vec<_>>>()?.join(separator) + "\n")
        };
        (0..self.rows()).map(line).collect()
    }

    pub(super) fn replace(&mut self, place: Place, tile: Tile) -> Result<(), Error> {
        let room = place.row * self.cols() + place.col;
        let mut tiles = match self.tiles.take() {
            Some(tiles) => tiles,
            None => Tiles::plain(self.rows() * self.cols())?,
        };
        tiles.replace(room, tile)?;
        self.tiles = Some(tiles);
        Ok(())
    }

    /// The symbol that this level uses for a meaning. In a grid of numbers a value is its own
    /// symbol, so that a later legend applies to it as to the other rooms.
    fn symbol_for(&self, meaning: &Clauses) -> Option<String> {
        if let Some((symbol, _)) = self.symbols().find(|(_, other)| other == meaning) {
            return Some(symbol.to_owned());
        }
        let (Origin::Numbers, Meaning::Value(number)) = (self.origin, meaning.only()?) else {
            return None;
        };
        Some(number.to_string()).filter(|symbol| !self.rules.legend.contains_key(symbol))
    }

    /// Each symbol that has a meaning: a character map's defaults, then the legend's.
    fn symbols(&self) -> impl Iterator<Item = (&str, Clauses)> {
        let legend = &self.rules.legend;
        let by_default = MAP_SYMBOLS
            .into_iter()
            .filter(|(symbol, _)| {
                self.origin == Origin::Characters && !legend.contains_key(*symbol)
            })
            .map(|(symbol, meaning)| (symbol, meaning.into()));
        let by_legend = legend
            .iter()
            .map(|(symbol, meaning)| (symbol.as_str(), meaning.clone()));
        by_default.chain(by_legend)
    }
}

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
