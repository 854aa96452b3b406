//! The rules that are written as words, and their spelling.

use std::str::FromStr;

use crate::{Error, Expected};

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
