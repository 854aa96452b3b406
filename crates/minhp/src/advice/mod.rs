//! What a level's designer could change.

mod kind;
mod report;

use std::fmt;
use std::ops::RangeInclusive;

use crate::solution::Verdict;
use crate::{Place, Route, Solution, Status, Thing};
pub(crate) use kind::Account;
pub use kind::Kind;

/// A level's solution, with where the health goes, what would make a health enough, how much each
/// thing matters, and whether a player can get stuck. [`Solver::advise`](crate::Solver::advise)
/// makes it.
///
/// ```
/// use minhp::{Clauses, Grid, Level, Meaning, Place, Rules, Solver, Trap};
///
/// let rules = Rules::new()
///     .legend("0", Meaning::Floor)
///     .legend("-10", -10)
///     .legend("1", Meaning::Start)
///     .legend("2", "+key".parse::<Clauses>()?)
///     .legend("3", "-key".parse::<Clauses>()?);
/// let level = Level::new(Grid::from_rows(&[[3, 1, 2, -10, 3, 0]])?, &rules.exit((0, 5)))?;
/// let advice = Solver::new().advise(&level)?;
/// assert_eq!(advice.solution().min_health(), Some(11));
///
/// let monster = &advice.things()[2];
/// assert_eq!((monster.thing().symbol(), monster.min_health()), ("-10", Some(1)));
///
/// // The only key can be spent on the door that leads nowhere.
/// assert_eq!(advice.trap(), Trap::Found);
/// assert_eq!(advice.trap_route().unwrap().last(), Some(&Place::new(0, 0)));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub(crate) solution: Solution,
    /// A route that starts with the least health, whatever health was asked about.
    pub(crate) best_route: Option<Route>,
    /// The breakdown of the best route, or else of a route under the least cap.
    pub(crate) account: Option<Account>,
    pub(crate) kinds: Vec<Kind>,
    /// Whether it is proved that the kinds without an `enough` have none.
    pub(crate) are_numbers_decided: bool,
    pub(crate) removals: Vec<Removal>,
    pub(crate) hazards: Vec<Removal>,
    pub(crate) fewest: Option<Fewest>,
    pub(crate) least_cap: Option<i64>,
    pub(crate) obstacle: Option<Obstacle>,
    pub(crate) trap: TrapVerdict,
    /// The lock at the end of the trap's walk, if it takes an item.
    pub(crate) waste: Option<Waste>,
}

/// Things and hazards without which the health survives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fewest {
    pub things: Vec<Thing>,
    /// Whether no smaller set will do.
    pub is_proven: bool,
}

/// A lock, and an item that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Waste {
    pub symbol: String,
    pub item: String,
}

/// What a removal does to a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Eases,
    Hardens,
    Nothing,
    Unknown,
}

/// Why a level is walled off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Walls(Vec<Place>),
    Locks(Vec<ShutLock>),
}

/// A [`Trap`] with its walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TrapVerdict {
    Found(Vec<Place>),
    None,
    Undecided,
}

impl Advice {
    /// What [`Solver::solve`](crate::Solver::solve) gives.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// For each of the level's [things](crate::Level::things), what the level would need without
    /// it.
    pub fn things(&self) -> &[Removal] {
        &self.removals
    }

    /// The same for each *hazard*: a room or an object that acts on every entry, and is not a
    /// thing, a start or an exit.
    pub fn hazards(&self) -> &[Removal] {
        &self.hazards
    }

    /// One for each symbol that changes health, in the order of the symbols.
    ///
    /// ```
    /// use minhp::{Grid, Level, Solver};
    ///
    /// let level = Level::from(Grid::from_rows(&[[0, -10, -10, 0]])?);
    /// let advice = Solver::new().health(15).advise(&level)?;
    /// let monsters = &advice.kinds()[0];
    /// assert_eq!((monsters.count(), monsters.on_route(), monsters.enough()), (2, Some(-20), Some(-7)));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// If the [health](crate::Solver::health) asked about dies: a smallest set of harmful things
    /// and hazards, locks aside, without which it survives. `None` if there is none, or if that is
    /// undecided.
    pub fn fewest_removals(&self) -> Option<&[Thing]> {
        let fewest = self.fewest.as_ref().filter(|fewest| fewest.is_proven)?;
        Some(&fewest.things)
    }

    /// The removals of the things, and then those of the hazards.
    pub(crate) fn all_removals(&self) -> impl Iterator<Item = &Removal> {
        self.removals.iter().chain(&self.hazards)
    }

    /// If the status is [`Status::CapTooLow`], the least cap under which the level can be survived,
    /// unless the budget ran out.
    pub fn least_cap(&self) -> Option<i64> {
        self.least_cap
    }

    /// If walls alone cut off every exit, the fewest to remove so that they do not. Locks may still
    /// be in the way after that. It is empty if no removal helps, as when an exit lies above the
    /// start and moves go right and down.
    pub fn walls_in_the_way(&self) -> &[Place] {
        match &self.obstacle {
            Some(Obstacle::Walls(walls)) => walls,
            _ => &[],
        }
    }

    /// If only locks cut off every exit, those that stop the knight who gets nearest to one. The
    /// nearest comes first. If the budget ran out, another knight may get nearer.
    pub fn locks_in_the_way(&self) -> &[ShutLock] {
        match &self.obstacle {
            Some(Obstacle::Locks(locks)) => locks,
            _ => &[],
        }
    }

    /// Whether, health aside, some walk leads to where no exit can be reached.
    pub fn trap(&self) -> Trap {
        match self.trap {
            TrapVerdict::Found(_) => Trap::Found,
            TrapVerdict::None => Trap::None,
            TrapVerdict::Undecided => Trap::Undecided,
        }
    }

    /// Such a walk from the start. In a level that is walled off, it is the start alone.
    pub fn trap_route(&self) -> Option<&[Place]> {
        match &self.trap {
            TrapVerdict::Found(places) => Some(places),
            _ => None,
        }
    }

    pub(crate) fn change(&self, removal: &Removal) -> Change {
        let before = hardness(self.solution.verdict);
        let after = hardness(removal.verdict);
        if removal.status() == Status::Undecided {
            Change::Unknown
        } else if after.end() < before.start() {
            Change::Eases
        } else if after.start() > before.end() {
            Change::Hardens
        } else if after == before {
            Change::Nothing
        } else {
            Change::Unknown
        }
    }
}

/// What is known of a level's difficulty, on a scale that extends past every health to levels that
/// cannot be survived.
fn hardness(verdict: Verdict) -> RangeInclusive<i64> {
    const CAP_TOO_LOW: i64 = i64::MAX - 1;
    const WALLED_OFF: i64 = i64::MAX;
    match verdict {
        Verdict::Solved(least) => least..=least,
        Verdict::CapTooLow => CAP_TOO_LOW..=CAP_TOO_LOW,
        Verdict::WalledOff => WALLED_OFF..=WALLED_OFF,
        Verdict::Undecided { low, high } => low..=high.unwrap_or(WALLED_OFF),
    }
}

/// What a level would need if one thing or hazard were plain floor. `needs all` then counts what is
/// left, and a landing stays a landing. [`Advice`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    pub(crate) thing: Thing,
    pub(crate) verdict: Verdict,
}

impl Removal {
    /// What is removed.
    pub fn thing(&self) -> &Thing {
        &self.thing
    }

    /// How solving would end. It is [`Status::Undecided`] if the budget ran out.
    pub fn status(&self) -> Status {
        self.verdict.status()
    }

    /// The least starting health that would survive, if the status is [`Status::Solved`].
    pub fn min_health(&self) -> Option<i64> {
        self.verdict.min_health()
    }
}

/// A lock that cannot be opened, with one item that it lacks. See [`Advice::locks_in_the_way`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShutLock {
    pub(crate) place: Place,
    pub(crate) symbol: String,
    pub(crate) item: String,
    pub(crate) lacking: i64,
}

impl ShutLock {
    /// Where it is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// The symbol of the room, or the name of the editor's object.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// What it asks for.
    pub fn item(&self) -> &str {
        &self.item
    }

    /// How many more of the [item](Self::item) would open it.
    pub fn lacking(&self) -> i64 {
        self.lacking
    }
}

/// Whether a player can get stuck for good. See [`Advice::trap`].
///
/// ```
/// assert_eq!(minhp::Trap::Found.to_string(), "found");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trap {
    /// Some walk leads to where no exit can be reached.
    Found,
    /// None does.
    None,
    /// The budget ran out.
    Undecided,
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Undecided => "undecided",
        })
    }
}
