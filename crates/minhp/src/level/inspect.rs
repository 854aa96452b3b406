//! Queries on a level: its symbols, its start and exits, and its things.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::tile::{Piece, Tile, highest};
use super::{Contents, Level, Setup};
use crate::{Effect, Error, Place, memory};

/// How many things are made between two checks that there is memory for them.
const THINGS_PER_CHECK: usize = 1024;

/// A room, or an editor's object, that has a `once` value or a fight, gives an item, opens another
/// or has a lock. See [`Level::things`]. Advice also has one for each
/// [hazard](crate::Advice::hazards).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    symbol: String,
    places: Vec<Place>,
    /// If it has a reach, the rooms in which it lies itself.
    homes: Vec<Place>,
    /// One for each layer that it is made of.
    pieces: Vec<Piece>,
}

impl Thing {
    /// What one takes in memory, roughly.
    pub(crate) const BYTES: usize = 768;

    /// Where it is. For an object that lies in several rooms, this is the first of them, not
    /// counting its reach.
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

    /// For an editor's object, its id in that editor.
    pub fn id(&self) -> Option<&str> {
        self.pieces[0].id.as_deref()
    }

    pub(crate) fn object(&self) -> Option<u32> {
        self.pieces[0].object
    }

    pub(crate) fn contents(&self) -> Contents {
        Contents::sum(self.pieces.iter().map(Piece::contents)).unwrap_or_default()
    }

    pub(crate) fn gifts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().flat_map(|piece| piece.meaning.gifts())
    }

    pub(crate) fn grants(&self) -> bool {
        self.pieces.iter().any(Piece::grants)
    }

    /// The damage that its negative values do on one entry.
    pub(crate) fn harm(&self) -> i64 {
        self.numbers().map(|number| -i64::from(number.min(0))).sum()
    }

    pub(crate) fn is_harmful(&self) -> bool {
        self.harm() > 0 || self.contents().fight
    }

    pub(crate) fn is_helpful(&self) -> bool {
        self.grants() || self.numbers().any(|number| number > 0)
    }

    /// Whether it acts only once. If not, it is a hazard.
    pub(crate) fn is_used_up(&self, rooms: Effect) -> bool {
        is_used_up(self.contents(), self.grants(), rooms)
    }

    fn numbers(&self) -> impl Iterator<Item = i32> {
        self.pieces.iter().flat_map(|piece| piece.meaning.numbers())
    }
}

fn is_used_up(contents: Contents, grants: bool, rooms: Effect) -> bool {
    contents.once_value(rooms) != 0 || contents.lock || contents.fight || grants
}

impl Level<'_> {
    /// What a room is written as: its symbol, or else its number or its meaning. In an editor's
    /// map, it is the name of the highest thing in the room. `None` off the grid.
    ///
    /// ```
    /// use minhp::{Grid, Level, Meaning, Moves, Place, Rules};
    ///
    /// let rules = Rules::new().moves(Moves::Four).legend("9", Meaning::Wall);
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

    /// Whether a room cannot be entered. This is true of every place off the grid.
    pub fn is_wall(&self, place: impl Into<Place>) -> bool {
        let place = place.into();
        !self.contains(place) || self.contents(place).wall
    }

    /// Where the walk starts.
    ///
    /// # Errors
    /// If the start or the exits are invalid, as for [`Solver::solve`](crate::Solver::solve).
    pub fn start(&self) -> Result<Place, Error> {
        Ok(Setup::of(self)?.start)
    }

    /// Where the walk may end, one row after another.
    ///
    /// # Errors
    /// As for [`start`](Self::start).
    pub fn exits(&self) -> Result<Vec<Place>, Error> {
        Ok(Setup::of(self)?.exits)
    }

    /// The monsters, potions, items and locks, one row after another. The start and the exits are
    /// not among them.
    ///
    /// # Errors
    /// As for [`start`](Self::start).
    pub fn things(&self) -> Result<Vec<Thing>, Error> {
        self.things_and_hazards(usize::MAX, None)
    }

    /// The things, and the hazards too if `most_hazards` is given. Fails if there are more than
    /// allowed.
    pub(crate) fn things_and_hazards(
        &self,
        most_things: usize,
        most_hazards: Option<usize>,
    ) -> Result<Vec<Thing>, Error> {
        let setup = Setup::of(self)?;
        let mut things: Vec<Thing> = Vec::new();
        let mut index_of_object = FxHashMap::default();
        let mut hazards = 0;
        let places = (0..self.rows() * self.cols()).map(|room| self.place_of(room));
        for place in places.filter(|&place| !self.is_wall(place)) {
            let pieces = self.pieces(place);
            let count_before = things.len();
            let is_an_end = place == setup.start || setup.is_exit(place);
            let of_room = pieces.iter().filter(|piece| piece.object.is_none());
            if !is_an_end && let Some(thing) = self.thing_of(of_room, place, most_hazards.is_some())
            {
                memory::push(&mut things, thing)?;
            }
            for piece in pieces.iter().filter(|piece| piece.object.is_some()) {
                let contents = piece.contents();
                if let Some(&index) = index_of_object.get(&piece.object) {
                    let known: &mut Thing = &mut things[index];
                    if known.places.last() != Some(&place) {
                        memory::push(&mut known.places, place)?;
                    }
                } else if !(contents.start || contents.exit)
                    && let Some(thing) =
                        self.thing_of([piece].into_iter(), place, most_hazards.is_some())
                {
                    index_of_object.try_reserve(1)?;
                    index_of_object.insert(piece.object, things.len());
                    memory::push(&mut things, thing)?;
                }
            }
            let new = &things[count_before..];
            hazards += new
                .iter()
                .filter(|thing| !thing.is_used_up(self.effect()))
                .count();
            if things.len() - hazards > most_things || hazards > most_hazards.unwrap_or(0) {
                return Err(Error::TooManyThings);
            }
            if things.len() / THINGS_PER_CHECK > count_before / THINGS_PER_CHECK {
                memory::ensure(2 * THINGS_PER_CHECK * Thing::BYTES)?;
            }
        }
        for room in (0..self.rows() * self.cols()).take_while(|_| self.has_reach()) {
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

    /// The pieces in a room. A plain number is one piece, with that number as its symbol.
    pub(crate) fn pieces(&self, place: Place) -> Cow<'_, [Piece]> {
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
        or_hazard: bool,
    ) -> Option<Thing> {
        let contents = Contents::sum(pieces.clone().map(Piece::contents))?;
        let is_wanted = is_used_up(contents, pieces.clone().any(Piece::grants), self.effect())
            || (or_hazard && contents.impact(self.effect()).again != 0);
        let top = highest(pieces.clone()).filter(|_| is_wanted)?;
        Some(Thing {
            symbol: top.name().into_owned(),
            places: vec![place],
            homes: Vec::new(),
            pieces: pieces.cloned().collect(),
        })
    }
}
