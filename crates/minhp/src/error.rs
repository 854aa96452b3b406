use crate::Place;

/// Why a grid or a level cannot be solved. The message names the place, the cause and the remedy.
///
/// ```
/// let error = minhp::min_health(&[vec![1, 2], vec![3]]).unwrap_err();
/// assert!(matches!(error, minhp::Error::Ragged { row: 1, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The grid has no rows, or no columns.
    Empty,
    /// A row is not as long as the others.
    #[non_exhaustive]
    Ragged {
        /// The first such row.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the others.
        expected: usize,
    },
    /// The values given do not fill the shape given.
    #[non_exhaustive]
    Shape {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The distance asked for between the starts of two rows.
        stride: usize,
        /// How many values there are.
        len: usize,
    },
    /// Health might overflow: rows and columns add up to more than 2<sup>31</sup>, or a level that is
    /// not classic has more than 2<sup>29</sup> rooms.
    TooLarge,
    /// The system refused the memory that the job needs.
    OutOfMemory,
    /// A room's value is not a 32-bit signed integer.
    #[non_exhaustive]
    OutOfRange {
        /// The first such room.
        place: Place,
        /// Its value.
        value: i128,
    },
    /// A room is a float that is not a whole number, or is far too large.
    #[non_exhaustive]
    NotWhole {
        /// The first such room.
        place: Place,
        /// Its value, written out.
        value: String,
    },
    /// A setting is outside its range.
    #[non_exhaustive]
    Setting {
        /// Which setting.
        name: Quantity,
        /// The value given.
        value: i64,
        /// The least value allowed.
        min: i64,
        /// The greatest value allowed.
        max: i64,
    },
    /// A rule is spelled wrongly.
    #[non_exhaustive]
    Word {
        /// The text given.
        found: String,
        /// What may be written instead.
        expected: Expected,
    },
    /// The starting health asked about is above the cap.
    #[non_exhaustive]
    AboveCap {
        /// The health asked about.
        health: i64,
        /// The cap.
        cap: i64,
    },
    /// The start, an exit or a room to be replaced is not on the grid.
    #[non_exhaustive]
    OffGrid {
        /// Which of these it is.
        role: Role,
        /// Where it is.
        place: Place,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// The start or an exit is on a wall.
    #[non_exhaustive]
    OnWall {
        /// Which of the two it is.
        role: Role,
        /// Where it is.
        place: Place,
    },
    /// More than one room is marked as the start.
    #[non_exhaustive]
    SeveralStarts {
        /// The first of them.
        first: Place,
        /// The second.
        second: Place,
    },
    /// There is a start, but no exit is marked or given.
    #[non_exhaustive]
    NoExit {
        /// The start.
        start: Place,
    },
    /// A map has no start.
    NoStart,
    /// A grid whose numbers are health has a start, an exit or a wall, but its moves are not given.
    MovesUnsaid,
    /// A map holds a symbol that the legend calls a start or an exit, and one that is so by default.
    #[non_exhaustive]
    TwoMarks {
        /// Which of the two they are.
        role: Role,
        /// The legend's symbol.
        named: String,
        /// The other.
        default: String,
    },
    /// The legend treats a grid's numbers as tile ids, but lacks some.
    #[non_exhaustive]
    NumbersLeftOver {
        /// The first of them.
        numbers: Vec<i32>,
    },
    /// An entry matches nothing, but differs only in letter case from a symbol that has none.
    #[non_exhaustive]
    LetterCase {
        /// The entry's symbol.
        entry: String,
        /// The similar symbol in the level.
        symbol: String,
    },
    /// Under [strict](crate::Rules::strict) rules, an entry matches nothing, and may be a typo.
    #[non_exhaustive]
    UnusedEntry {
        /// The entry's symbol.
        entry: String,
        /// A symbol that has no entry of its own, and so falls under the entry for all others.
        other: String,
    },
    /// A lock asks for an item that nothing gives.
    #[non_exhaustive]
    ItemNeverGiven {
        /// The lock's symbol.
        symbol: String,
        /// The item.
        item: String,
    },
    /// A meaning has an item such as `hp` or `atk`, where something else must be meant.
    #[non_exhaustive]
    NoItem {
        /// The symbol that has it.
        symbol: String,
        /// The meaning, as a legend spells it.
        found: String,
        /// What was probably meant.
        suggestion: String,
    },
    /// The start has a lock.
    #[non_exhaustive]
    LockOnStart {
        /// Where it is.
        place: Place,
    },
    /// A room in which a jump can land has a lock.
    #[non_exhaustive]
    LockOnLanding {
        /// Where it is.
        place: Place,
        /// Where the jump is.
        from: Place,
    },
    /// The fights could together cost more than 2<sup>60</sup> health.
    FightsTooLarge,
    /// The [finish](crate::Solver::finish) is asked for, but no starting health.
    FinishNeedsHealth,
    /// The [finish](crate::Solver::finish) is asked for, a room heals on every entry, and there is no cap.
    #[non_exhaustive]
    FinishNeedsCap {
        /// Where that room is.
        place: Place,
    },
    /// An exit has a jump.
    #[non_exhaustive]
    JumpOnExit {
        /// Where it is.
        place: Place,
    },
    /// A jump has no other room in which to land.
    #[non_exhaustive]
    NoLanding {
        /// Where the jump is.
        place: Place,
        /// What it says after `to`.
        target: String,
    },
    /// There are more than 2<sup>22</sup> pairs of a jump and a room in which it can land.
    TooManyJumps,
    /// The level has a lock, a jump or a fight, but the moves are right and down.
    #[non_exhaustive]
    NotRightDown {
        /// The first such room.
        place: Place,
    },
    /// A fight lies in the start, or reaches it.
    #[non_exhaustive]
    FightOnStart {
        /// The start.
        place: Place,
    },
    /// A fight lies in a room in which a jump can land, or reaches it.
    #[non_exhaustive]
    FightOnLanding {
        /// The landing.
        place: Place,
        /// The jump.
        from: Place,
    },
    /// The level has a fight, but nothing in it gives `attack`.
    #[non_exhaustive]
    NoAttack {
        /// The symbol of a fight.
        symbol: String,
    },
    /// The level has a fight, and a lock takes `attack`, `defense` or `shield`.
    #[non_exhaustive]
    StatTaken {
        /// The lock's symbol.
        symbol: String,
        /// What it takes.
        item: String,
    },
    /// A meaning has a `[FIELD]` that its thing lacks. Only an editor's things have any.
    #[non_exhaustive]
    NoField {
        /// The thing's symbol.
        symbol: String,
        /// The field.
        field: String,
    },
    /// The things reach more than 2<sup>20</sup> rooms, counted for each thing.
    TooMuchReach,
    /// Advice was asked for, but the level has more than 65,536 things.
    TooManyThings,
    /// One grid of a [`Stack`](crate::Stack) cannot be solved.
    #[non_exhaustive]
    InStack {
        /// The first such grid.
        grid: usize,
        /// Why not.
        cause: Box<Error>,
    },
    /// A table was asked for, but the level needs a search, so it has none.
    NoTable,
    /// The legend of an editor's map cannot be changed once the map is read.
    LegendFixed,
    /// A solution was given to be drawn with a level that it does not fit.
    OtherLevel,
}

/// A number that a [setting](Error::Setting) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// The most health that can be had.
    Cap,
    /// The health lost on every move.
    StepCost,
    /// The starting health asked about.
    Health,
}

/// What a place was given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The start.
    Start,
    /// An exit.
    Exit,
    /// A room to be replaced.
    Room,
}

/// What should stand in place of a [word](Error::Word) that is not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// One of the [`Moves`](crate::Moves).
    Moves,
    /// An [`Effect`](crate::Effect).
    Effect,
    /// A [`Meaning`](crate::Meaning).
    Meaning,
    /// `wall`, with no other clause.
    WallAlone,
    /// Clauses with one jump at most.
    OneJump,
    /// Clauses with one fight at most.
    OneFight,
    /// `within` once at most, and not with a lock, a jump, a start or an exit.
    OneReach,
    /// At most one value that acts once, and one that repeats.
    OneValueOfAKind,
    /// Values whose sum has 32 bits.
    ValuesThatFit,
    /// A [`Language`](crate::words::Language).
    Language,
    /// The name of a format.
    Format,
    /// The label of an encoding.
    Encoding,
}

impl Error {
    pub(crate) fn word(found: &str, expected: Expected) -> Self {
        Self::Word {
            found: found.to_owned(),
            expected,
        }
    }

    pub(crate) fn check_setting(
        name: Quantity,
        value: i64,
        min: i64,
        max: i64,
    ) -> Result<(), Self> {
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(Self::Setting {
                name,
                value,
                min,
                max,
            })
        }
    }
}
