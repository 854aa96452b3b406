//! What happens along a route, beside changes of health.

use std::fmt;

use crate::{Place, Stats};

/// An item that is given, a lock that is opened, a fight, or a jump. See
/// [`Route::events`](crate::Route::events).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub(super) step: usize,
    pub(super) place: Place,
    pub(super) symbol: String,
    pub(super) kind: EventKind,
    pub(super) item: Option<String>,
    pub(super) count: Option<i64>,
    pub(super) stats: Option<Stats>,
}

/// The clause that an [`Event`] comes from.
///
/// ```
/// assert_eq!(minhp::EventKind::Gives.to_string(), "gives");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// `+ITEM`: the room gives the knight an item.
    Gives,
    /// `-ITEM`: a lock opens, and takes its item.
    Takes,
    /// `needs ITEM`: a lock opens, and takes nothing.
    Needs,
    /// `to SYMBOL`: the knight jumps, and lands in the route's next room.
    Jumps,
    /// `fight H/A/D`: the knight fights a monster.
    Fights,
}

impl Event {
    /// When it happens, as an index into the route's [places](crate::Route::places).
    pub fn step(&self) -> usize {
        self.step
    }

    /// Where it happens.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The symbol of the room, or the name of the editor's object.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// What happens.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The item that is given, taken or needed.
    pub fn item(&self) -> Option<&str> {
        self.item.as_deref()
    }

    /// How many of the [item](Self::item), or the damage of a fight.
    pub fn count(&self) -> Option<i64> {
        self.count
    }

    /// What the knight brings to a fight.
    pub fn stats(&self) -> Option<Stats> {
        self.stats
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gives => "gives",
            Self::Takes => "takes",
            Self::Needs => "needs",
            Self::Jumps => "jumps",
            Self::Fights => "fights",
        })
    }
}
