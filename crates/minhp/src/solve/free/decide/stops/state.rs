//! The states of the search, with the Pareto front at each stop.

use super::dominance::{Assets, Dominance};
use super::graph::Stops;
use crate::solve::free::budget::{Budget, Exhausted};

/// A state with its places in a front and in the queue, its set of things aside.
const BYTES_PER_STATE: usize = 88;
/// A comparison costs one unit of work, and one more for this many words of things.
const WORDS_COMPARED_PER_UNIT: usize = 8;
const GLANCES_PER_UNIT: usize = 6;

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

/// A state on a front, with enough of it to settle most comparisons at a glance.
#[derive(Clone, Copy)]
struct Member {
    index: usize,
    health: i64,
    digest: u64,
}

impl Member {
    #[inline]
    fn may_dominate(&self, other: &Self) -> bool {
        (other.digest & !self.digest == 0) & (self.health >= other.health)
    }
}

/// Every state that has been kept.
pub struct States<'a> {
    assets: &'a Assets<'a>,
    dominance: Dominance,
    states: Vec<State>,
    /// The things that each state has used, one set after another.
    used: Vec<u64>,
    words_per_state: usize,
    is_dominated: Vec<bool>,
    fronts: Vec<Vec<Member>>,
}

impl<'a> States<'a> {
    pub fn new(stops: &Stops, assets: &'a Assets<'a>, dominance: Dominance) -> Self {
        Self {
            assets,
            dominance,
            states: Vec::new(),
            used: Vec::new(),
            words_per_state: stops.things().len().div_ceil(64),
            is_dominated: Vec::new(),
            fronts: vec![Vec::new(); stops.len()],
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

    /// Whether a state that came later has pushed this one off the front.
    pub fn is_dominated(&self, index: usize) -> bool {
        self.is_dominated[index]
    }

    /// Keeps a state unless it is dominated, and takes those that it dominates off the front.
    /// Returns its index if it is kept.
    pub fn insert(
        &mut self,
        state: State,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        let new = Member {
            index: self.states.len(),
            health: state.health,
            digest: self.assets.digest(used),
        };
        let mut comparisons = 0;
        let dominates_it = |old: &Member| {
            old.may_dominate(&new) && {
                comparisons += 1;
                self.dominates(self.get(old.index), self.used_by(old.index), &state, used)
            }
        };
        if let Some(position) = self.fronts[state.stop].iter().position(dominates_it) {
            // A state that dominates one is likely to dominate the next, so it moves forward.
            self.fronts[state.stop].swap(position, position / 2);
            budget.spend(self.work(position, comparisons))?;
            return Ok(None);
        }

        let mut front = std::mem::take(&mut self.fronts[state.stop]);
        let glances = 2 * front.len();
        front.retain(|old| {
            if new.may_dominate(old) {
                comparisons += 1;
                if self.dominates(&state, used, self.get(old.index), self.used_by(old.index)) {
                    self.is_dominated[old.index] = true;
                    return false;
                }
            }
            true
        });
        front.push(new);
        self.fronts[state.stop] = front;
        self.states.push(state);
        self.used.extend_from_slice(used);
        self.is_dominated.push(false);
        budget.spend(self.work(glances, comparisons))?;
        budget.keep(BYTES_PER_STATE + size_of_val(used))?;
        Ok(Some(new.index))
    }

    fn work(&self, glances: usize, comparisons: usize) -> usize {
        glances / GLANCES_PER_UNIT
            + comparisons * (1 + self.words_per_state / WORDS_COMPARED_PER_UNIT)
    }

    #[inline]
    fn dominates(&self, a: &State, used_by_a: &[u64], b: &State, used_by_b: &[u64]) -> bool {
        debug_assert_eq!(a.stop, b.stop);
        let extra = self.dominance.extra_health(a, b);
        self.assets.is_as_well_off(extra, used_by_a, used_by_b)
    }
}
