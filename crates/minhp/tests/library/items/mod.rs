//! Items, locks, jumps, and objects that lie in several rooms.

mod advice;
mod clauses;
mod edits;
mod fights;
mod known;
mod large;
mod oracle;
#[cfg(feature = "draw")]
mod pictures;
mod prunings;
mod quest;
mod random;
