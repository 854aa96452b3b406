//! What the forward view of a level says of its rooms.

/// In place of a health, for a room that nobody steps into.
pub(crate) const UNREACHED: i64 = i64::MIN;

/// How far the healths that [`Solver::reach`](super::Solver::reach) gives can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// Each is the most that the room can be entered with.
    Exact,
    /// Only whether they are above 0 is exact.
    Searched,
    /// More rooms may be within reach.
    OutOfBudget,
}
