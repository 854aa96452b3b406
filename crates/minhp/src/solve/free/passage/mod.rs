//! Whether the locks let the knight reach an exit, given unlimited health.
//!
//! With keys that are spent, even this is NP-hard, so it is a search under the budget.
//!
//! # The state
//!
//! [`zones`] merges the rooms among which the knight can come and go whatever he holds. A state is
//! the set of things used, and his *component*: the zones that he can get to and back from without
//! paying. A move leaves the component, by paying for a lock or along a one-way edge.
//!
//! # What is pruned, and why that is safe
//!
//! 1. **Every gift in the component is taken at once, and every lock that only checks is opened.**
//!    That takes nothing away, and he can return to where he stood.
//! 2. **A state that has been seen is dropped.**
//! 3. **A lock that leads to nothing new stays shut.** Say that paying for it brings no gift, opens
//!    no other lock, and offers no move that was not on offer before. The knight can then make the
//!    next move without it. If he wants it later, he still has what it takes.
//! 4. **If no exit can be reached even when locks take nothing, there is no search at all.**
//!
//! [`trap`] searches the same states for the opposite: whether the knight can get stuck for good.

mod search;
pub mod trap;
mod walk;
mod way_out;
mod zones;

pub use way_out::Passage;
