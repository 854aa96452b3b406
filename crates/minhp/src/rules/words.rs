//! The rules that are written as words, and their spelling.

use std::fmt;
use std::str::FromStr;

use crate::Error;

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
            _ => Err(Error::word(text, "right-down, 4 or 8")),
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
            _ => Err(Error::word(text, "once or repeat")),
        }
    }
}

/// What a symbol stands for. For items, locks and jumps, see [`Clauses`](crate::Clauses).
///
/// ```
/// use minhp::Meaning;
///
/// assert_eq!("-2:repeat".parse(), Ok(Meaning::Repeat(-2)));
/// assert_eq!(Meaning::from(10).to_string(), "10");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Meaning {
    /// `wall`: cannot be entered.
    Wall,
    /// `floor`: a room worth 0.
    Floor,
    /// `start`: floor on which the walk starts.
    Start,
    /// `exit`: floor on which the walk ends.
    Exit,
    /// `NUMBER`: acts as often as [`Rules::rooms`](crate::Rules::rooms) says.
    Value(i32),
    /// `NUMBER:once`: acts on the first entry.
    Once(i32),
    /// `NUMBER:repeat`: acts on every entry.
    Repeat(i32),
}

impl Meaning {
    pub(crate) fn named(name: &str) -> Option<Self> {
        [
            ("wall", Self::Wall),
            ("floor", Self::Floor),
            ("start", Self::Start),
            ("exit", Self::Exit),
        ]
        .into_iter()
        .find_map(|(word, meaning)| word.eq_ignore_ascii_case(name).then_some(meaning))
    }
}

impl From<i32> for Meaning {
    fn from(value: i32) -> Self {
        Self::Value(value)
    }
}

impl FromStr for Meaning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let valued = || match text.split_once(':') {
            None => text.parse().ok().map(Self::Value),
            Some((number, "once")) => number.parse().ok().map(Self::Once),
            Some((number, "repeat")) => number.parse().ok().map(Self::Repeat),
            Some(_) => None,
        };
        let choices =
            "wall, floor, start, exit, a whole 32-bit NUMBER, NUMBER:once or NUMBER:repeat";
        Self::named(text)
            .or_else(valued)
            .ok_or_else(|| Error::word(text, choices))
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => write!(f, "wall"),
            Self::Floor => write!(f, "floor"),
            Self::Start => write!(f, "start"),
            Self::Exit => write!(f, "exit"),
            Self::Value(value) => write!(f, "{value}"),
            Self::Once(value) => write!(f, "{value}:once"),
            Self::Repeat(value) => write!(f, "{value}:repeat"),
        }
    }
}
