//! Items, locks, jumps, and objects that lie in several rooms.

mod oracle;
mod quest;
mod random;
