//! What a room holds, and what that does to whoever enters it.

use crate::{Effect, Meaning};

/// All that a room holds. Any sum of the three values fits in an `i32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Contents {
    pub wall: bool,
    pub start: bool,
    pub exit: bool,
    /// Acts as often as the `rooms` rule says.
    pub value: i32,
    pub once: i32,
    pub repeat: i32,
}

impl Contents {
    #[inline]
    pub fn impact(self, rooms: Effect) -> Impact {
        let again = match rooms {
            Effect::Once => self.repeat,
            Effect::Repeat => self.repeat + self.value,
        };
        Impact {
            wall: self.wall,
            first: self.value + self.repeat + self.once,
            again,
        }
    }
}

impl From<Meaning> for Contents {
    #[inline]
    fn from(meaning: Meaning) -> Self {
        let mut contents = Self::default();
        match meaning {
            Meaning::Floor => {}
            Meaning::Wall => contents.wall = true,
            Meaning::Start => contents.start = true,
            Meaning::Exit => contents.exit = true,
            Meaning::Value(value) => contents.value = value,
            Meaning::Once(value) => contents.once = value,
            Meaning::Repeat(value) => contents.repeat = value,
        }
        contents
    }
}

/// A room as the solvers see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Impact {
    pub wall: bool,
    /// Its value on the first entry.
    pub first: i32,
    /// Its value on every later entry.
    pub again: i32,
}
