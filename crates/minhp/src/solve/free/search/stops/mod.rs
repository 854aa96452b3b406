//! The search where the place matters: walking costs or heals, a jump has no way back, or a thing
//! lies in several rooms.
//!
//! Most rooms do the same harm, or none, on every entry. The others are the *stops*: the rooms with
//! things, the *fountains*, which heal on every entry, the jumps and their landings, the start and
//! the exits. Between two stops health only falls, so the cheapest way is the best, and the knight
//! survives it if he is alive at its end. Such a way is a *leg*. A move follows one, and [`graph`]
//! finds them all once.
//!
//! Each pruning is argued beside its code:
//!
//! | [`Pruning`](crate::solve::pruning::Pruning) | where |
//! |---|---|
//! | `Barriers`, `Bystanders`, `Wayside`, `Gifts`, `Potions` | [`graph`] |
//! | `Assets` | [`dominance`] |
//! | `Needs` | [`Needs::lower_bound`](crate::solve::free::needs::Needs::lower_bound) |
//! | `Detours` | [`detours`] |
//!
//! Endless healing is part of the step: see [`laps`].

mod detours;
mod dominance;
mod front;
mod graph;
mod laps;
mod legs;
mod sight;
mod space;
mod walk;

pub use space::StopGraph;
