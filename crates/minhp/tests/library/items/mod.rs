//! Items, locks, jumps, and objects that lie in several rooms.

mod clauses;
mod known;
mod large;
mod oracle;
mod quest;
mod random;
