//! Whether a health survives, where the place matters: walking costs or heals, or there are locks or
//! jumps.
//!
//! # The idea
//!
//! Most rooms do the same harm, or none, on every entry. The others are the *stops*: the rooms with
//! things, the *fountains*, which heal on every entry, the jumps and their landings, and the start.
//! Between two stops health only falls, so the cheapest way is the best, and the knight survives it
//! if he is alive at its end. Such a way is a *leg*. A walk is a series of legs, and [`graph`] finds
//! them all once.
//!
//! # The state
//!
//! A [`state`] is a stop, the health, and the set of things used.
//!
//! # What is pruned, and why that is safe
//!
//! Each argument stands beside the code that relies on it.
//!
//! 1. A monster or a lock that shortens no way, even once it is used, is left out of the graph:
//!    [`Stops::without_bystanders`].
//! 2. A state that another at the same stop dominates is dropped: [`dominance`].
//! 3. A state with less health than the level needs from there, with every room at its best, is
//!    dropped: [`Needs::lower_bound`](crate::solve::free::needs::Needs::lower_bound).
//! 4. A state whose potions cannot pay for the detours to them is dropped: [`bounds`].
//! 5. So is one that cannot pay for fetching the items that it lacks: [`errands`].
//! 6. Endless healing is taken in one step, and not one lap at a time: [`search`].

mod bounds;
mod dominance;
mod errands;
mod graph;
mod legs;
mod search;
mod state;
mod walk;

pub use graph::Stops;
pub use search::find_walk;
