//! What the forward view of a level says of its rooms.

/// Stands in for the health in a room that is never entered.
pub(crate) const UNREACHED: i64 = i64::MIN;

/// How far the healths that [`Solver::reach`](super::Solver::reach) gives can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// Each is the most that the room can be entered with.
    Exact,
    /// Only the sign of each is exact.
    Searched,
    /// The search was cut short, so more rooms may be reachable.
    OutOfBudget,
}
