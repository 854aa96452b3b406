//! The states of a search.

use crate::solve::free::budget::{Budget, Exhausted};

/// A state with its places in a front and in the queue, its set of things aside.
const BYTES_PER_STATE: usize = 112;

/// A state, its set of used things aside.
#[derive(Clone, Copy)]
pub struct State {
    pub stop: usize,
    pub health: i64,
    /// The most that health can still rise; far above any cap if the level has a fountain.
    pub healing: i64,
    pub parent: Option<u32>,
    /// How the knight healed as far as he could on arriving.
    pub lap: Option<Lap>,
}

#[derive(Clone, Copy)]
pub enum Lap {
    /// He stepped into this room and back.
    Bounce(u32),
    /// He went again and again the way that he had come since this state.
    Since(u32),
}

/// Every state that has been kept, numbered from the oldest.
pub struct States {
    states: Vec<State>,
    /// The things that each state has used, one set after another.
    used: Vec<u64>,
    words_per_state: usize,
}

impl States {
    pub fn new(thing_count: usize) -> Self {
        Self {
            states: Vec::new(),
            used: Vec::new(),
            words_per_state: thing_count.div_ceil(64),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &State {
        &self.states[index]
    }

    #[inline]
    pub fn used_by(&self, index: usize) -> &[u64] {
        &self.used[index * self.words_per_state..][..self.words_per_state]
    }

    /// Returns the state's index.
    pub fn push(
        &mut self,
        state: State,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<usize, Exhausted> {
        budget.keep(BYTES_PER_STATE + size_of_val(used))?;
        self.states.push(state);
        self.used.extend_from_slice(used);
        Ok(self.states.len() - 1)
    }
}
