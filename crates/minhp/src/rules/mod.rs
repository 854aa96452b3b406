//! A game's rules, as they are given: each may be left to its default.

mod clauses;
mod fight;
mod meaning;

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::{Error, Expected, MAX_HEALTH, Place, Quantity};

pub use clauses::Clauses;
pub(crate) use fight::{ATTACK, STATS};
pub use fight::{Fight, Stats};
pub use meaning::Template;
pub use meaning::{Meaning, Target};

/// The rules of a [`Level`](crate::Level). With none set, they are the classic rules.
///
/// Entering a room is one change, `health = min(cap, health + value - step_cost)`, and 0 or less is
/// death. The start room acts first, with no step cost.
///
/// ```
/// use minhp::{Effect, Grid, Level, Meaning, Moves, Rules, Solver};
///
/// let rules = Rules::new()
///     .moves(Moves::Four)
///     .start((0, 1))
///     .exit((0, 3))
///     .cap(30)
///     .step_cost(1)
///     .rooms(Effect::Once)
///     .legend("9", Meaning::Wall);
/// let level = Level::new(Grid::from_rows(&[[10, 0, -10, 0, 9]])?, &rules)?;
/// // Step back for the potion, then fight.
/// assert_eq!(Solver::new().solve(&level)?.min_health(), Some(5));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Rules {
    pub(crate) moves: Option<Moves>,
    pub(crate) start: Option<Place>,
    pub(crate) exits: Vec<Place>,
    pub(crate) cap: Option<i64>,
    pub(crate) step_cost: Option<i64>,
    pub(crate) rooms: Option<Effect>,
    pub(crate) legend: BTreeMap<String, Clauses>,
    pub(crate) others: Option<Clauses>,
    pub(crate) blank: Option<Clauses>,
    pub(crate) strict: Option<bool>,
}

impl Rules {
    /// No rule set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The default is right and down for a plain grid of numbers, and four ways for a map or a grid
    /// of tile ids. A grid whose numbers are health has none if it has a start, an exit or a wall.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = Some(moves);
        self
    }

    /// Replaces the marked start. With neither, a grid of numbers starts at the top left.
    pub fn start(mut self, place: impl Into<Place>) -> Self {
        self.start = Some(place.into());
        self
    }

    /// Adds an exit. These replace the marked exits. With neither, a grid of numbers ends at the
    /// bottom right.
    pub fn exit(mut self, place: impl Into<Place>) -> Self {
        self.exits.push(place.into());
        self
    }

    /// The most health that can be had, at the start too: 1 to [`MAX_HEALTH`].
    pub fn cap(mut self, cap: i64) -> Self {
        self.cap = Some(cap);
        self
    }

    /// The health lost on every move: 0, the default, to [`i32::MAX`].
    pub fn step_cost(mut self, cost: i64) -> Self {
        self.step_cost = Some(cost);
        self
    }

    /// How often a room acts, unless its legend entry says. The default is once.
    pub fn rooms(mut self, effect: Effect) -> Self {
        self.rooms = Some(effect);
        self
    }

    /// Gives a symbol its meaning: a number, a [`Meaning`] or [`Clauses`]. In a grid of numbers, a
    /// symbol may be a number.
    pub fn legend(mut self, symbol: impl Into<String>, meaning: impl Into<Clauses>) -> Self {
        self.legend.insert(symbol.into(), meaning.into());
        self
    }

    /// The meaning of every symbol that has no other, numbers included.
    pub fn others(mut self, meaning: impl Into<Clauses>) -> Self {
        self.others = Some(meaning.into());
        self
    }

    /// What a table's empty cells are, a map's unknown rooms, and the rooms of an editor's map that
    /// have no tile. It acts when an input is read.
    pub fn blank(mut self, meaning: impl Into<Clauses>) -> Self {
        self.blank = Some(meaning.into());
        self
    }

    /// Where [`others`](Self::others) gives something its meaning, a reader refuses an entry of the
    /// legend that matches nothing, since it may be a typo. See [`LegendUse`](crate::LegendUse).
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.strict = Some(is_strict);
        self
    }

    /// Whether these rules are [strict](Self::strict).
    pub fn is_strict(&self) -> bool {
        self.strict == Some(true)
    }

    /// These rules, with whatever they leave unset taken from `base`. Legends are merged.
    ///
    /// ```
    /// use minhp::Rules;
    ///
    /// let base = Rules::new().cap(5).step_cost(1);
    /// assert_eq!(Rules::new().cap(9).or(&base), Rules::new().cap(9).step_cost(1));
    /// ```
    pub fn or(self, base: &Self) -> Self {
        let mut legend = base.legend.clone();
        legend.extend(self.legend);
        Self {
            moves: self.moves.or(base.moves),
            start: self.start.or(base.start),
            exits: if self.exits.is_empty() {
                base.exits.clone()
            } else {
                self.exits
            },
            cap: self.cap.or(base.cap),
            step_cost: self.step_cost.or(base.step_cost),
            rooms: self.rooms.or(base.rooms),
            legend,
            others: self.others.or_else(|| base.others.clone()),
            blank: self.blank.or_else(|| base.blank.clone()),
            strict: self.strict.or(base.strict),
        }
    }

    /// Whether these rules leave any grid of numbers classic, so that a [`Feed`](crate::Feed)
    /// solves it.
    ///
    /// ```
    /// assert!(minhp::Rules::new().step_cost(0).is_classic());
    /// assert!(!minhp::Rules::new().cap(10).is_classic());
    /// ```
    pub fn is_classic(&self) -> bool {
        let places_set = self.start.is_some() || !self.exits.is_empty();
        let costs_set = self.cap.is_some() || self.step_cost.is_some_and(|cost| cost != 0);
        self.moves.is_none_or(|moves| moves == Moves::RightDown)
            && !(places_set || costs_set || self.has_symbols())
    }

    /// Checks what can be checked without a grid: the cap, the step cost, a starting `health` and
    /// the legend. Solving checks the same.
    ///
    /// # Errors
    /// If one of the three numbers is out of range, `health` is above the cap, or a meaning has two
    /// values that act alike.
    ///
    /// ```
    /// let rules = minhp::Rules::new().cap(10);
    /// assert!(rules.check(Some(10)).is_ok() && rules.check(Some(11)).is_err());
    /// ```
    pub fn check(&self, health: Option<i64>) -> Result<(), Error> {
        let cap = self.cap.unwrap_or(MAX_HEALTH);
        let step_cost = self.step_cost.unwrap_or(0);
        let health = health.unwrap_or(1);
        Error::check_setting(Quantity::Cap, cap, 1, MAX_HEALTH)?;
        Error::check_setting(Quantity::StepCost, step_cost, 0, i32::MAX.into())?;
        Error::check_setting(Quantity::Health, health, 1, MAX_HEALTH)?;
        let rooms = self.rooms.unwrap_or(Effect::Once);
        self.meanings()
            .try_for_each(|meaning| meaning.check(rooms))?;
        if health > cap {
            Err(Error::AboveCap { health, cap })
        } else {
            Ok(())
        }
    }

    pub(crate) fn meanings(&self) -> impl Iterator<Item = &Clauses> {
        self.legend.values().chain(&self.others).chain(&self.blank)
    }

    pub(crate) fn has_symbols(&self) -> bool {
        !self.legend.is_empty() || self.others.is_some()
    }
}

/// The ways in which a room can be left.
///
/// ```
/// assert_eq!("4".parse(), Ok(minhp::Moves::Four));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Moves {
    /// `right-down`: the classic moves.
    RightDown,
    /// `4`: up, down, left and right.
    Four,
    /// `8`: diagonals too, where neither room beside the diagonal is a wall.
    Eight,
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "right-down" => Ok(Self::RightDown),
            "4" => Ok(Self::Four),
            "8" => Ok(Self::Eight),
            _ => Err(Error::word(text, Expected::Moves)),
        }
    }
}

/// How often a room acts.
///
/// ```
/// assert_eq!("repeat".parse(), Ok(minhp::Effect::Repeat));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Effect {
    /// `once`: on the first entry, like a monster or a potion.
    Once,
    /// `repeat`: on every entry, like lava or a fountain.
    Repeat,
}

impl FromStr for Effect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "once" => Ok(Self::Once),
            "repeat" => Ok(Self::Repeat),
            _ => Err(Error::word(text, Expected::Effect)),
        }
    }
}
