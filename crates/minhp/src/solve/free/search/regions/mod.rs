//! The search where walking is free.
//!
//! The knight gets at no cost to any part of the *open region*: the used rooms, and all the floor
//! that is joined to them. So where he stands does not matter, and a move is to use one of the
//! rooms that touch it, which are its *border*. [`graph`] merges each stretch of floor into one
//! node.
//!
//! A *target* is a room that heals, gives an item or is an exit. The *interior* is the nodes beyond
//! the border that are joined through such nodes to a target. A [`view`] tracks all this for a
//! state.
//!
//! # What is pruned, and why that is safe
//!
//! 1. **[Forgetting]: a room of the border that is no target and does not touch the interior is
//!    never used.** It costs health or items, and brings no target into reach, now or later. Leave
//!    it, and all that lies behind it, out of a walk, and the rest does no worse. Two states are
//!    then alike if they have the same interior, targets and items. A potion that does not touch
//!    the interior is *spare*, and one does just what another of its strength does.
//! 2. **A state is dropped if one that is alike had as much health.** More health never hurts.
//! 3. **[Detours]: a state is dropped if its health and all the healing left cannot pay for the way
//!    out.** The rest of any walk passes one room of the border and then only unused ones. Each
//!    costs at least what it would with every gift of the level in hand.
//! 4. **[Gifts] and [Potions]: a room of the border that takes no health and no item is used at
//!    once.** It could not give more later, and more items never hurt. A potion must be unable to
//!    overflow.
//! 5. **[Chains]: once a cost has been paid, the next move is to a room that it uncovered,** until
//!    a target is used. Take a walk, and the next target that it uses. Of the costs that it pays
//!    before that, keep those on one shortest way there, and put the others off until after. Health
//!    and items are then no lower at any time, and a fight that is put off costs no more. That
//!    needs a cap that takes nothing, for else an early hit could make room for a potion. And it is
//!    wrong to put off a lock that checks an item which is spent elsewhere, so such a lock ends a
//!    chain too.
//! 6. **[Reserves]: while potions can overflow, a spare one waits for a hit that would otherwise
//!    kill.** Take a walk that drinks `v` and then suffers a hit `d` that it would have survived
//!    anyway. Swap the two, and it has `min(cap, h - d + v)` in place of `min(cap, h + v) - d`,
//!    which is no less. Two potions in a row can be swapped with no change at all. So any walk that
//!    survives can be put in a form in which spare potions are drunk in runs, the strongest first,
//!    and each run ends just before a hit that needs its last drink. Only that form is tried.
//!
//! A state within a chain or a run has fewer moves, so it may be dominated, but never dominates.
//!
//! It would be wrong to drink a potion whenever none of it is wasted, since the health that is
//! carried can make a later potion overflow. Take the corridor `2 S -1 2 -2 -1 -2 E`, with a cap of
//! 5 and a health of 3. Drinking first, the knight has 5 after the second potion and dies. If he
//! waits, he has 4 there, and still has the first potion to come back for.
//!
//! [Forgetting]: crate::solve::pruning::Pruning::Forgetting
//! [Detours]: crate::solve::pruning::Pruning::Detours
//! [Gifts]: crate::solve::pruning::Pruning::Gifts
//! [Potions]: crate::solve::pruning::Pruning::Potions
//! [Chains]: crate::solve::pruning::Pruning::Chains
//! [Reserves]: crate::solve::pruning::Pruning::Reserves

mod graph;
mod space;
mod view;
mod walk;

pub use graph::{Regions, are_used_rooms_floor};
