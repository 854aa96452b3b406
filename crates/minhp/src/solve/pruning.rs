//! The shortcuts that the search may take, and the switches with which tests turn them off.
//!
//! Each pruning is argued beside the code that uses it. With none, the search tries every order of
//! the things, and is still right. The tests turn each on and off, and compare with brute force.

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

#[cfg(feature = "unstable-prunings")]
impl Pruning {
    /// Every one of them.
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
}

/// What tests may change about the search. No answer depends on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Switches {
    /// A bit for each [`Pruning`].
    off: u32,
    /// The only strategy to run, modulo their number. The relaxation then runs first.
    pub only: Option<usize>,
}

impl Switches {
    #[cfg(feature = "unstable-prunings")]
    pub fn turn_off(&mut self, pruning: Pruning) {
        self.off |= 1 << pruning as u32;
    }

    #[inline]
    pub fn is_on(self, pruning: Pruning) -> bool {
        self.off >> pruning as u32 & 1 == 0
    }
}
