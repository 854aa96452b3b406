//! The conditions under which each [`Pruning`] is safe.
//!
//! Each pruning is argued beside the code that asks for it. With none, the search tries every order
//! of the things, and is still right. The tests switch each on and off, and compare with brute force.

use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;

/// A fact about a level, a query or a state.
#[derive(Clone, Copy)]
pub enum Property {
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

/// A shortcut that the search may take without changing any answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// The knight's position is left out of the state.
    Regions,
    /// Things that guard nothing are left out of the state.
    Forgetting,
    /// A cost is paid only on the way to a gift or an exit.
    Chains,
    /// A potion that guards nothing waits for a hit that would kill.
    Reserves,
    /// A gift that costs nothing is taken at once.
    Gifts,
    /// A potion that costs nothing is drunk at once.
    Potions,
    /// A room that no health up to the cap can get into is left out of the graph.
    Barriers,
    /// A monster or a lock that blocks no path is left out of the graph.
    Bystanders,
    /// A gift or a potion that lies on the way is not passed by.
    Wayside,
    /// A state with enough extra health dominates one that has more potions left.
    Assets,
    /// A state must have at least the health that its room would need in the level at its best.
    Needs,
    /// A state must be able to pay for the way out, and for the detours to its potions.
    Detours,
    /// Health must cover the net cost of a connected walk.
    Relaxation,
    /// A health that dies without the cap also dies with it.
    Uncapping,
}

impl Pruning {
    /// Every one of them.
    #[cfg(feature = "unstable-prunings")]
    pub const ALL: [Self; 14] = [
        Self::Regions,
        Self::Forgetting,
        Self::Chains,
        Self::Reserves,
        Self::Gifts,
        Self::Potions,
        Self::Barriers,
        Self::Bystanders,
        Self::Wayside,
        Self::Assets,
        Self::Needs,
        Self::Detours,
        Self::Relaxation,
        Self::Uncapping,
    ];

    #[inline]
    fn needs(self) -> &'static [Property] {
        use Property::{FreeWalking, NoFountain, NoOverflow, Overflow, Survival};
        match self {
            Self::Regions | Self::Forgetting => &[FreeWalking],
            Self::Chains => &[FreeWalking, NoOverflow],
            Self::Reserves => &[FreeWalking, Overflow, Survival],
            Self::Potions | Self::Wayside => &[NoOverflow],
            Self::Detours | Self::Relaxation | Self::Uncapping => &[NoFountain],
            Self::Gifts | Self::Barriers | Self::Bystanders | Self::Assets | Self::Needs => &[],
        }
    }
}

/// What tests may change about the search. No answer depends on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Switches {
    /// A bit for each [`Pruning`].
    off: u32,
    /// The only strategy to run, modulo their number. The relaxation then runs first.
    pub only: Option<usize>,
}

#[cfg(feature = "unstable-prunings")]
impl Switches {
    pub fn turn_off(&mut self, pruning: Pruning) {
        self.off |= 1 << pruning as u32;
    }
}

/// The properties that hold, and so the prunings that may be used.
#[derive(Clone, Copy)]
pub struct Properties {
    /// A bit for each [`Property`].
    bits: u32,
    pub switches: Switches,
}

impl Properties {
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
            .with(Property::NoFountain, !has_fountain)
            .with(Property::NoOverflow, !has_fountain && !graph.is_capped()))
    }

    /// A copy with `property` added if it `holds`.
    #[inline]
    pub fn with(mut self, property: Property, holds: bool) -> Self {
        self.bits |= u32::from(holds) << property as u32;
        self
    }

    #[inline]
    pub fn has(self, property: Property) -> bool {
        self.bits >> property as u32 & 1 == 1
    }

    #[inline]
    pub fn allow(self, pruning: Pruning) -> bool {
        self.switches.off >> pruning as u32 & 1 == 0
            && pruning.needs().iter().all(|&property| self.has(property))
    }
}
