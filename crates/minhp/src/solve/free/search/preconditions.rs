//! The conditions under which each [`Pruning`] is safe.

use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;
use crate::solve::pruning::{Pruning, Switches};

/// A fact about a level, a query or a state.
#[derive(Clone, Copy)]
pub enum Precondition {
    /// The knight can return at no cost to any room that he has visited, and no two rooms share a
    /// thing.
    FreeWalking,
    /// No room heals on every entry.
    NoFountain,
    /// No healing can be lost to the cap from here on.
    NoOverflow,
    /// Some healing may be lost to the cap.
    Overflow,
    /// Only survival matters, not the final health.
    Survival,
}

#[inline]
fn required_by(pruning: Pruning) -> &'static [Precondition] {
    use Precondition::{FreeWalking, NoFountain, NoOverflow, Overflow, Survival};
    match pruning {
        Pruning::Regions | Pruning::Forgetting => &[FreeWalking],
        Pruning::Chains => &[FreeWalking, NoOverflow],
        Pruning::Reserves => &[FreeWalking, Overflow, Survival],
        Pruning::Potions | Pruning::Wayside => &[NoOverflow],
        Pruning::Detours | Pruning::Relaxation | Pruning::Uncapping => &[NoFountain],
        Pruning::Gifts
        | Pruning::Barriers
        | Pruning::Bystanders
        | Pruning::Assets
        | Pruning::Needs => &[],
    }
}

/// The preconditions that hold, and so the prunings that may be used.
#[derive(Clone, Copy)]
pub struct Preconditions {
    /// A bit for each [`Precondition`].
    bits: u32,
    pub switches: Switches,
}

impl Preconditions {
    /// Those that hold for a level with these `reachable` rooms. The caller adds free walking.
    pub fn of(
        graph: &Graph,
        reachable: &[usize],
        switches: Switches,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let mut has_fountain = false;
        for &room in reachable {
            budget.charge(1)?;
            has_fountain |= graph.is_fountain(room);
        }
        Ok(Self { bits: 0, switches }
            .with(Precondition::NoFountain, !has_fountain)
            .with(
                Precondition::NoOverflow,
                !has_fountain && !graph.is_capped(),
            ))
    }

    /// A copy with `precondition` added if it `holds`.
    #[inline]
    pub fn with(mut self, precondition: Precondition, holds: bool) -> Self {
        self.bits |= u32::from(holds) << precondition as u32;
        self
    }

    #[inline]
    pub fn has(self, precondition: Precondition) -> bool {
        self.bits >> precondition as u32 & 1 == 1
    }

    #[inline]
    pub fn allow(self, pruning: Pruning) -> bool {
        self.switches.is_on(pruning)
            && required_by(pruning)
                .iter()
                .all(|&precondition| self.has(precondition))
    }
}
