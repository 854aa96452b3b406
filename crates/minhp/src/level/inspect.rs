//! Looking into a level.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::tile::{Piece, Tile, highest};
use super::{Contents, Course, Level};
use crate::{Clauses, Error, Place, memory};

/// A room, or an editor's object, that has a `once` value, gives an item, or has a lock, a fight or a wire. See
/// [`Level::things`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    symbol: String,
    places: Vec<Place>,
    /// The rooms in which it was written, if it has a reach.
    homes: Vec<Place>,
    /// One for each layer that it is made of.
    meanings: Vec<Clauses>,
    pub(super) object: Option<u32>,
}

impl Thing {
    /// Where it is. For an object that lies in several rooms, it is the first of them, its reach aside.
    pub fn place(&self) -> Place {
        self.homes()[0]
    }

    /// Every room in which it lies or that it reaches, one row after another.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The room's [symbol](Level::symbol), or the object's name.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    pub(super) fn homes(&self) -> &[Place] {
        if self.homes.is_empty() {
            &self.places
        } else {
            &self.homes
        }
    }

    pub(crate) fn meanings(&self) -> &[Clauses] {
        &self.meanings
    }
}

impl Level<'_> {
    /// What a room is written as: its symbol, or else its number or its meaning. In an editor's map,
    /// it is the name of the highest thing in the room. `None` off the grid.
    ///
    /// ```
    /// use minhp::{Grid, Level, Meaning, Place, Rules};
    ///
    /// let rules = Rules::new().legend("9", Meaning::Wall);
    /// let level = Level::new(Grid::from_rows(&[[0, 9], [-4, 0]])?, &rules)?;
    /// assert_eq!(level.symbol((1, 0)).as_deref(), Some("-4"));
    /// assert!(level.is_wall((0, 1)));
    /// assert_eq!(level.start()?, Place::new(0, 0));
    /// assert_eq!(level.exits()?, [Place::new(1, 1)]);
    /// assert_eq!(level.things()?[0].place(), Place::new(1, 0));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn symbol(&self, place: impl Into<Place>) -> Option<Cow<'_, str>> {
        let place = Some(place.into()).filter(|&place| self.contains(place))?;
        match self.tile(place) {
            Some(tile) => highest(tile.pieces().iter()).map(Piece::name),
            None => self.grid.get(place).map(|number| number.to_string().into()),
        }
    }

    /// Whether a room cannot be entered. So it is with every place off the grid.
    pub fn is_wall(&self, place: impl Into<Place>) -> bool {
        let place = place.into();
        !self.contains(place) || self.contents(place).wall
    }

    /// Where the walk starts.
    ///
    /// # Errors
    /// If the start or the exits are not in order, as when the level is solved.
    pub fn start(&self) -> Result<Place, Error> {
        Ok(Course::of(self)?.start)
    }

    /// Where the walk may end, one row after another.
    ///
    /// # Errors
    /// As for [`start`](Self::start).
    pub fn exits(&self) -> Result<Vec<Place>, Error> {
        Ok(Course::of(self)?.exits)
    }

    /// The monsters, potions, items and locks, one row after another. The start and the exits are not
    /// among them.
    ///
    /// # Errors
    /// As for [`start`](Self::start).
    pub fn things(&self) -> Result<Vec<Thing>, Error> {
        self.things_up_to(usize::MAX)
    }

    pub(crate) fn things_up_to(&self, limit: usize) -> Result<Vec<Thing>, Error> {
        let course = Course::of(self)?;
        let mut things: Vec<Thing> = Vec::new();
        let mut index_of_object = FxHashMap::default();
        let places = (0..self.rows() * self.cols()).map(|room| self.place_of(room));
        for place in places.filter(|&place| !self.is_wall(place)) {
            let pieces = self.pieces(place);
            let is_an_end = place == course.start || course.is_exit(place);
            let of_room = pieces.iter().filter(|piece| piece.object.is_none());
            if let Some(thing) = self.thing_of(of_room, place).filter(|_| !is_an_end) {
                memory::push(&mut things, thing)?;
            }
            for piece in pieces.iter().filter(|piece| piece.object.is_some()) {
                let contents = piece.contents();
                if let Some(&index) = index_of_object.get(&piece.object) {
                    let known: &mut Thing = &mut things[index];
                    memory::push(&mut known.places, place)?;
                } else if !(contents.start || contents.exit)
                    && let Some(thing) = self.thing_of([piece].into_iter(), place)
                {
                    index_of_object.insert(piece.object, things.len());
                    memory::push(&mut things, thing)?;
                }
            }
            if things.len() > limit {
                return Err(Error::TooManyThings);
            }
        }
        for room in (0..self.rows() * self.cols()).take_while(|_| self.written.is_some()) {
            let place = self.place_of(room);
            let pieces = self.tile(place).into_iter().flat_map(Tile::pieces);
            for piece in pieces.filter(|piece| !piece.is_reach && piece.meaning.reach().is_some()) {
                if let Some(&index) = index_of_object.get(&piece.object) {
                    memory::push(&mut things[index].homes, place)?;
                }
            }
        }
        things.sort_by_key(Thing::place);
        Ok(things)
    }

    pub(crate) fn contains(&self, place: Place) -> bool {
        place.row < self.rows() && place.col < self.cols()
    }

    /// A plain number is one piece, with that number as its symbol.
    pub(super) fn pieces(&self, place: Place) -> Cow<'_, [Piece]> {
        match (self.tile(place), self.grid.get(place)) {
            (Some(tile), _) => tile.pieces().into(),
            (None, number) => number
                .iter()
                .map(|&number| Piece::new(number.to_string(), number))
                .collect(),
        }
    }

    /// The thing that these pieces make together, if they make one.
    fn thing_of<'a>(
        &self,
        pieces: impl DoubleEndedIterator<Item = &'a Piece> + Clone,
        place: Place,
    ) -> Option<Thing> {
        let contents = Contents::sum(pieces.clone().map(Piece::contents))?;
        let has_deed = pieces
            .clone()
            .any(|piece| piece.meaning.gifts().next().is_some() || !piece.opens.is_empty());
        let is_thing =
            contents.once_value(self.effect()) != 0 || contents.lock || contents.fight || has_deed;
        let top = highest(pieces.clone()).filter(|_| is_thing)?;
        Some(Thing {
            symbol: top.name().into_owned(),
            places: vec![place],
            homes: Vec::new(),
            meanings: pieces.map(|piece| piece.meaning.clone()).collect(),
            object: top.object,
        })
    }
}

impl Piece {
    /// Its symbol, or else its meaning.
    pub(crate) fn name(&self) -> Cow<'_, str> {
        match self.symbol.as_str() {
            "" => self.meaning.to_string().into(),
            symbol => symbol.into(),
        }
    }
}
