//! Whether a health survives, where walking is free.
//!
//! # The idea
//!
//! There is no step cost, a used room does nothing, and every move but one into an exit can be
//! taken back. So the knight gets at no cost to any part of the *open region*: the used rooms, and
//! all the floor that is joined to them. Where he stands does not matter. A walk is only the order
//! in which he uses the rooms that touch the open region.
//!
//! [`graph`] merges each stretch of floor into one node, and puts a *goal* behind the exits.
//!
//! # The state
//!
//! A [`state`] is the health, and only what can still be of use:
//!
//! - The *interior*: the nodes that do not yet touch the open region, and that are joined through
//!   such nodes to a potion or the goal. The rooms that touch both the interior and the open region
//!   are the *frontier*. It follows from the interior, so it need not be stored.
//! - The *spare* potions: those within reach that no longer touch the interior.
//!
//! # What is pruned, and why that is safe
//!
//! 1. **A monster that does not touch the interior is forgotten.** Killing it costs health, and
//!    brings into reach no potion and no exit, now or later. Leave it, and all that lies behind it,
//!    out of a walk, and the rest still survives.
//! 2. **Spare potions of equal strength are not told apart.** They open nothing, so one does just
//!    what another does.
//! 3. **A state is dropped if its health and all the healing left do not exceed the least damage to
//!    the goal.** The rest of any walk passes one frontier node and then only unused nodes, so it
//!    suffers at least that node's [damage to the goal](graph::Regions::damage_to_goal).
//! 4. **A state is dropped if another had the same nodes left and at least as much health.** That
//!    one dominates it, since more health never hurts.
//! 5. **Once the health and all the healing left fit under the cap, every potion within reach is
//!    drunk at once, and nothing else is tried.** No healing can be wasted any more, so drinking
//!    sooner only raises the health in between. Such a *feast* makes one state, however long it is.
//! 6. **Until then, a spare potion waits for a hit that would otherwise kill.** Take a walk that
//!    drinks `v` and then suffers a hit `d` that it would have survived anyway. Swap the two, and it
//!    has `min(cap, h - d + v)` in place of `min(cap, h + v) - d`, which is no less. Two potions in
//!    a row can be swapped with no change at all. So any walk that survives can be put in a form in
//!    which spare potions are drunk in runs, the strongest first, and each run ends just before a
//!    hit that needs its last drink. Only that form is tried.
//!
//!    A state within such a run is *bracing*. Its moves are limited, so it may be dominated under
//!    rule 4, but never dominates.
//! 7. **A search that a cap makes long is first tried without the cap,** where rule 5 keeps it short.
//!    A cap only takes health, so if there is no walk without it, there is none with it. A walk that
//!    is found is kept if it survives under the cap too.
//!
//! It would be wrong to drink a potion whenever none of it is wasted, since the health that is
//! carried can make a later potion overflow. Take the corridor `2 S -1 2 -2 -1 -2 E`, with a cap of
//! 5 and a health of 3. Drinking first, the knight has 5 after the second potion and dies. If he
//! waits, he has 4 there, and still has the first potion to come back for.

mod graph;
mod search;
mod state;
mod walk;

pub use graph::Regions;
pub use search::find_walk;
