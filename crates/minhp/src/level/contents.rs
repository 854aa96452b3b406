//! What a room holds, and what that does to whoever enters it.

use crate::{Clauses, Effect, Meaning};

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
    pub lock: bool,
    pub jump: bool,
    pub fight: bool,
    /// Acts as often as the `rooms` rule says.
    pub value: i32,
    pub once: i32,
    pub repeat: i32,
}

impl Contents {
    pub fn of(clauses: &Clauses) -> Self {
        Self::sum(clauses.iter().map(Self::from))
            .expect("clauses whose values overflow cannot be made")
    }

    /// The sum of `parts`; `None` if any subset of their values would overflow.
    pub fn sum(parts: impl Iterator<Item = Self>) -> Option<Self> {
        let mut sum = Self::default();
        let mut gains = 0_i32;
        let mut losses = 0_i32;
        for part in parts {
            for value in [part.value, part.once, part.repeat] {
                gains = gains.checked_add(value.max(0))?;
                losses = losses.checked_add(value.min(0))?;
            }
            sum.wall |= part.wall;
            sum.start |= part.start;
            sum.exit |= part.exit;
            sum.lock |= part.lock;
            sum.jump |= part.jump;
            sum.fight |= part.fight;
            sum.value += part.value;
            sum.once += part.once;
            sum.repeat += part.repeat;
        }
        Some(sum)
    }

    /// Whether it has a value or a fight.
    pub fn changes_health(self) -> bool {
        self.fight || [self.value, self.once, self.repeat] != [0; 3]
    }

    /// The part of the value that acts on the first entry alone.
    pub fn once_value(self, rooms: Effect) -> i64 {
        let impact = self.impact(rooms);
        i64::from(impact.first) - i64::from(impact.again)
    }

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

impl From<&Meaning> for Contents {
    #[inline]
    fn from(meaning: &Meaning) -> Self {
        let mut contents = Self::default();
        match *meaning {
            Meaning::Floor | Meaning::Gives { .. } | Meaning::Covers => {}
            Meaning::Within(_) | Meaning::Opens { .. } | Meaning::FromFields(_) => {}
            Meaning::Wall => contents.wall = true,
            Meaning::Start => contents.start = true,
            Meaning::Exit => contents.exit = true,
            Meaning::Value(value) => contents.value = value,
            Meaning::Once(value) => contents.once = value,
            Meaning::Repeat(value) => contents.repeat = value,
            Meaning::Takes { .. } | Meaning::Needs { .. } | Meaning::NeedsAll { .. } => {
                contents.lock = true;
            }
            Meaning::Jumps(_) => contents.jump = true,
            Meaning::Fights(_) => contents.fight = true,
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
