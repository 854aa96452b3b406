//! Whether the locks let the knight reach an exit, if health is no object.
//!
//! With keys that are spent, even this is NP-hard, so it is a search, and keeps to the budget.
//!
//! # The state
//!
//! [`zones`] merges the rooms among which the knight can come and go whatever he holds. A state is
//! the set of things used, and the *range*: the zones that he can get to and back from without
//! paying. A move leaves the range, by paying for a lock or by a way that has no way back.
//!
//! # What is pruned, and why that is safe
//!
//! 1. **Every gift in the range is taken at once, and every lock that only checks is opened.** That
//!    takes nothing away, and he can return to where he stood.
//! 2. **A state that has been seen is dropped.**
//! 3. **A lock that leads to nothing new stays shut.** Say that paying for it brings no gift, opens
//!    no other lock, and offers no move that was not on offer before. The knight can then make the
//!    next move without it. If he wants it later, he still has what it takes.
//! 4. **If no exit can be reached even when locks take nothing, there is no search at all.**
//!
//! [`trap`] asks the opposite of the same states: whether the knight can go wrong for good.

mod range;
mod search;
pub mod trap;
mod walk;
mod way_out;
mod zones;

pub use way_out::Passage;
