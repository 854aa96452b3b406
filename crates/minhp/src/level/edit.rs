//! Copies of a level with some rooms changed.

use super::course::check_on_grid;
use super::legend::MAP_SYMBOLS;
use super::tile::{Piece, Tile, highest};
use super::{Level, Origin, Thing, Tiles};
use crate::{Clauses, Error, Meaning, Place, Role};

impl<'a> Level<'a> {
    /// A copy in which one room has this meaning, in place of all that it held. An editor's object
    /// stays in its other [places](Thing::places).
    ///
    /// If a symbol of the legend has that meaning, the room gets the symbol too. In a character map,
    /// so do `.`, `#`, `S` and `E`, unless the legend names them.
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

    /// A copy in which one room holds `text`: a symbol of the legend or of the map format, or else a
    /// meaning as a legend would spell it.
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
