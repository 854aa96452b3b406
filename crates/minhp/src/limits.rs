//! The size limits that keep health from overflowing and memory bounded.

/// The most that rows and columns may add up to. No route then sums to more than 2^62.
pub(crate) const MAX_SPAN: usize = 1 << 31;

/// The most rooms in a level that is not classic. Twice the damage of any path then fits in 63
/// bits.
pub(crate) const MAX_LEVEL_ROOMS: usize = 1 << 29;

/// The most pairs of a jump and a room in which it can land.
pub(crate) const MAX_JUMPS: usize = 1 << 22;

/// The most things of a level on which advice is given.
pub(crate) const MAX_ADVISED_THINGS: usize = 1 << 16;

/// The most hazards of such a level.
pub(crate) const MAX_ADVISED_HAZARDS: usize = 1 << 18;

/// The most that all the fights of a level may cost together, each at its worst.
pub(crate) const MAX_FIGHT_DAMAGE: i64 = 1 << 60;

/// The most rooms that a level's things reach, counted for each thing.
pub(crate) const MAX_REACH: usize = 1 << 20;
