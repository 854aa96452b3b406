//! A grid with its rules.

mod builder;
mod contents;
mod edit;
mod inspect;
mod jumps;
mod legend;
mod legend_use;
mod reach;
mod setup;
mod step;
mod things;
mod tile;
mod tiles;

pub use inspect::Thing;
pub use legend_use::LegendUse;

pub(crate) use builder::LevelBuilder;
pub(crate) use contents::{Contents, Impact};
pub(crate) use jumps::{Jump, jumps_of};
#[cfg(feature = "read")]
pub(crate) use legend::{Legend, MAP_SYMBOLS, fold, without_style};
pub(crate) use setup::Setup;
pub(crate) use step::{Arrival, StepRule, can_open, meet};
pub(crate) use things::{Amount, ThingKind, Things};
pub(crate) use tile::{Piece, Tile};
pub(crate) use tiles::{PLAIN, Tiles};

use crate::grid::with_stored_rows;
use crate::room::Stored;
use crate::rows::Rows;
use crate::{Effect, Error, Grid, Meaning, Place, Rules, memory};

/// A [`Grid`] with its [`Rules`], and with its walls and symbols if it has any.
///
/// The start and the exits are checked when the level is solved, since later rules may move them.
///
/// ```
/// use minhp::{Grid, Level, Rules, Solver, Status};
///
/// let grid = Grid::from_rows(&[[0, 10, -10, -10, 0]])?;
/// let classic = Level::from(grid.clone());
/// assert_eq!((classic.rows(), classic.cols()), (1, 5));
/// assert_eq!(Solver::new().solve(&classic)?.min_health(), Some(11));
///
/// let capped = Level::new(grid, &Rules::new().cap(15))?;
/// assert_eq!(Solver::new().solve(&capped)?.status(), Status::CapTooLow);
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Level<'a> {
    grid: Grid<'a>,
    tiles: Option<Tiles>,
    /// The tiles before the things were spread over their reach, if any has one.
    written: Option<Box<Tiles>>,
    rules: Rules,
    origin: Origin,
    name: Option<Box<str>>,
}

/// What a level was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "read"), allow(dead_code))]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) enum Origin {
    Numbers,
    Characters,
    Editor,
}

impl<'a> From<Grid<'a>> for Level<'a> {
    fn from(grid: Grid<'a>) -> Self {
        LevelBuilder::new(grid, Origin::Numbers).build_resolved(Rules::new())
    }
}

impl<'a> Level<'a> {
    /// A grid under `rules`. The grid is not copied.
    ///
    /// # Errors
    /// If the cap or the step cost is out of range.
    pub fn new(grid: Grid<'a>, rules: &Rules) -> Result<Self, Error> {
        rules.check(None)?;
        LevelBuilder::new(grid, Origin::Numbers).build(rules.clone())
    }

    /// The same rooms under other rules. What `rules` leaves unset stays as it was.
    ///
    /// # Errors
    /// If the cap or the step cost is out of range, or `rules` changes the legend of an editor's map.
    ///
    /// ```
    /// use minhp::{Grid, Level, Rules, Solver};
    ///
    /// let level = Level::from(Grid::from_rows(&[[0, -1, 0]])?);
    /// let tiring = level.with_rules(&Rules::new().step_cost(5))?;
    /// assert_eq!(Solver::new().solve(&tiring)?.min_health(), Some(12));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn with_rules(&self, rules: &Rules) -> Result<Level<'_>, Error> {
        let changes = rules;
        let rules = changes.clone().or(&self.rules);
        rules.check(None)?;
        let mut tiles = self.written_tiles().cloned();
        if self.origin == Origin::Editor {
            // The things in each room have been added up, so their symbols are gone.
            let is_same = rules.legend == self.rules.legend
                && rules.others == self.rules.others
                && rules.blank == self.rules.blank;
            if !is_same {
                return Err(Error::LegendFixed);
            }
        } else if let Some(tiles) = &mut tiles {
            tiles.redefine(changes, self.origin.spelling());
        }
        let builder = LevelBuilder::new(self.grid.borrowed(), self.origin);
        Ok(Level {
            name: self.name.clone(),
            ..builder.tiles(tiles).build(rules)?
        })
    }

    /// Makes a wall of each room for which `walls`, one row after another, is true.
    ///
    /// # Errors
    /// If `walls` does not hold one value a room.
    ///
    /// ```
    /// use minhp::{Grid, Level, Moves, Rules, Solver};
    ///
    /// let level = Level::new(Grid::from_rows(&[[0, 0], [-5, 0]])?, &Rules::new().moves(Moves::Four))?;
    /// let walled = level.with_walls(&[false, true, false, false])?;
    /// assert_eq!(Solver::new().solve(&walled)?.min_health(), Some(6));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn with_walls(self, walls: &[bool]) -> Result<Self, Error> {
        if walls.len() != self.rows() * self.cols() {
            return Err(Error::Shape {
                rows: self.rows(),
                cols: self.cols(),
                stride: self.cols(),
                len: walls.len(),
            });
        }
        let mut level = self.into_written();
        match &mut level.tiles {
            Some(tiles) => tiles.add_walls(walls)?,
            None => level.tiles = Some(Tiles::of_walls(walls)?),
        }
        level.spread()
    }

    /// Checks now, and not while solving, that each plain number is whole and fits in an `i32`.
    ///
    /// # Errors
    /// For the first that does not. A number under a wall, or that the legend explains, is no matter.
    ///
    /// ```
    /// let level = minhp::Level::from(minhp::Grid::from_rows(&[[0.0, f64::NAN]])?);
    /// assert!(level.check_numbers().is_err());
    /// assert!(level.with_walls(&[false, true])?.check_numbers().is_ok());
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn check_numbers(&self) -> Result<(), Error> {
        if with_stored_rows!(&self.grid, |rooms| rooms.check_range()).is_ok() {
            return Ok(());
        }
        let mut impacts = Vec::new();
        (0..self.rows()).try_for_each(|row| self.read_row(row, &mut impacts))
    }

    /// The same level, with its own copy of any rooms that it borrowed.
    ///
    /// ```
    /// let rooms = vec![-1, -2];
    /// let level = minhp::Level::from(minhp::Grid::view(1, 2, &rooms)?).into_owned();
    /// drop(rooms);
    /// assert_eq!(level.cols(), 2);
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn into_owned(self) -> Level<'static> {
        Level {
            grid: self.grid.into_owned(),
            tiles: self.tiles,
            written: self.written,
            rules: self.rules,
            origin: self.origin,
            name: self.name,
        }
    }

    /// What its file calls it. Only the grids of an LDtk project have names.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    #[cfg(feature = "read")]
    pub(crate) fn named(mut self, name: Option<&str>) -> Self {
        self.name = name.map(Box::from);
        self
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// How many columns there are.
    pub fn cols(&self) -> usize {
        self.grid.cols()
    }

    /// The numbers, if the level is nothing but numbers under the classic rules.
    ///
    /// ```
    /// use minhp::{Grid, Level, Rules};
    ///
    /// let level = Level::from(Grid::from_rows(&[[-3, 5]])?);
    /// assert_eq!(level.classic_grid().and_then(|grid| grid.get((0, 1))), Some(5));
    /// assert!(level.with_rules(&Rules::new().cap(9))?.classic_grid().is_none());
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn classic_grid(&self) -> Option<&Grid<'a>> {
        Setup::of(self).ok()?.is_classic(self).then_some(&self.grid)
    }

    /// The value of every room that has no tile.
    pub(crate) fn grid(&self) -> &Grid<'a> {
        &self.grid
    }

    pub(crate) fn tiles(&self) -> Option<&Tiles> {
        self.tiles.as_ref()
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn origin(&self) -> Origin {
        self.origin
    }

    pub(crate) fn tile(&self, place: Place) -> Option<&Tile> {
        let tiles = self.tiles.as_ref()?;
        let index = tiles.of_room[place.row * self.cols() + place.col];
        (index != PLAIN).then(|| &tiles.palette[index as usize])
    }

    /// The room at a place on the grid. A value out of range reads as 0: [`read_row`](Self::read_row)
    /// is what reports it.
    pub(crate) fn contents(&self, place: Place) -> Contents {
        let plain = || Contents::from(&Meaning::Value(self.grid.get(place).unwrap_or(0)));
        self.tile(place).map_or_else(plain, |tile| tile.contents)
    }

    pub(crate) fn impact(&self, place: Place) -> Impact {
        self.contents(place).impact(self.effect())
    }

    /// The place of a room, when rooms are counted one row after another.
    pub(crate) fn place_of(&self, room: usize) -> Place {
        Place::new(room / self.cols(), room % self.cols())
    }

    /// The numbers that stand for themselves.
    pub(crate) fn plain_numbers(&self) -> impl Iterator<Item = i32> {
        let tiles = self.written_tiles();
        (0..self.rows() * self.cols())
            .filter(move |&room| tiles.is_none_or(|tiles| tiles.of_room[room] == PLAIN))
            .filter_map(|room| self.grid.get(self.place_of(room)))
    }

    /// Replaces `impacts` with one row's rooms.
    pub(crate) fn read_row(&self, row: usize, impacts: &mut Vec<Impact>) -> Result<(), Error> {
        impacts.clear();
        memory::reserve(impacts, self.cols())?;
        let effect = self.effect();
        with_stored_rows!(&self.grid, |rooms| {
            for (col, room) in rooms.grid_row(row).enumerate() {
                let place = Place::new(row, col);
                impacts.push(match self.tile(place) {
                    Some(tile) => tile.contents.impact(effect),
                    None if room.fits() => {
                        Contents::from(&Meaning::Value(room.narrow())).impact(effect)
                    }
                    None => return Err(room.misfit(place)),
                });
            }
        });
        Ok(())
    }

    /// How often a room acts, unless its meaning says.
    pub(crate) fn effect(&self) -> Effect {
        self.rules.rooms.unwrap_or(Effect::Once)
    }

    fn any_tile(&self, wanted: impl Fn(&Contents) -> bool) -> bool {
        self.tiles
            .iter()
            .flat_map(|tiles| &tiles.palette)
            .any(|tile| wanted(&tile.contents))
    }

    fn marked(&self, wanted: fn(&Contents) -> bool) -> Result<Vec<Place>, Error> {
        let Some(tiles) = self.tiles.as_ref().filter(|_| self.any_tile(wanted)) else {
            return Ok(Vec::new());
        };
        let rooms = tiles.of_room.iter().enumerate();
        let marked = rooms.filter(|&(_, &tile)| wanted(&tiles.palette[tile as usize].contents));
        memory::collect(marked.map(|(room, _)| self.place_of(room)))
    }
}
