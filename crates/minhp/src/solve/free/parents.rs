//! Finds the laps that go through a jump.
//!
//! A flood that keeps improving rooms records each room's *parent*: the room from which it was last
//! improved. If the parents form a loop, then going round it has improved a room on its own earlier
//! value, so the loop gains health. This is how Bellman–Ford finds a negative cycle.

use super::budget::{Budget, Halt};
use super::graph::Graph;

/// Room 0 is in the border, so nothing is improved from it.
const NOWHERE: u32 = 0;

pub struct Parents {
    source: Vec<u32>,
}

impl Parents {
    /// `None` if every loop that heals has a bounce in it.
    pub fn if_needed(graph: &Graph, budget: &mut Budget) -> Result<Option<Self>, Halt> {
        if !(graph.has_jumps() && graph.has_healing()) {
            return Ok(None);
        }
        let source = budget.filled(graph.size(), NOWHERE)?;
        Ok(Some(Self { source }))
    }

    /// Records that `room` was improved by one step from `source`, or with `None`, in some other
    /// way.
    #[inline]
    pub fn set(&mut self, room: usize, source: Option<usize>) {
        self.source[room] = source.map_or(NOWHERE, |source| source as u32);
    }

    /// The source of `room`, the source of that, and so on, if they come back to `room`.
    pub fn loop_from(&self, room: usize, budget: &mut Budget) -> Result<Option<Vec<usize>>, Halt> {
        let source_of = |&room: &usize| {
            Some(self.source[room] as usize).filter(|&source| source != NOWHERE as usize)
        };
        // The chain may run into a loop that `room` is not on.
        let chain = std::iter::successors(source_of(&room), source_of).take(self.source.len());
        for (index, other) in chain.clone().enumerate() {
            budget.charge(1)?;
            if other == room {
                return budget.collect(chain.take(index + 1)).map(Some);
            }
        }
        Ok(None)
    }
}
