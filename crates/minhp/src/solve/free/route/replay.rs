//! Walks rooms to see whether they survive, and counts the work of tidying.
//!
//! Tidying has an allowance of its own, so that a route does not depend on what a search has left.

use crate::solve::free::budget::Budget;
use crate::solve::free::graph::{Graph, Pack};
use crate::solve::free::needs::Needs;

/// A step reads from several lists as long as the level.
const WORK_PER_STEP: usize = 2;
const BYTES_CLEARED_PER_UNIT: usize = 64;

pub struct Replayer<'a> {
    pub graph: &'a Graph,
    lower_bound: &'a Needs,
    start_health: i64,
    work_left: usize,
    pack: Pack<'a>,
    pub budget: &'a mut Budget,
}

impl<'a> Replayer<'a> {
    pub fn new(
        graph: &'a Graph,
        lower_bound: &'a Needs,
        start_health: i64,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            graph,
            lower_bound,
            start_health,
            work_left: 0,
            pack: Pack::new(graph),
            budget,
        }
    }

    pub fn allow(&mut self, work: usize) {
        self.work_left = work;
    }

    /// Counts work, and says whether there is any left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.budget.charge(work).is_ok() && self.has_work_left()
    }

    pub fn has_work_left(&self) -> bool {
        self.work_left > 0 && !self.budget.is_stopped()
    }

    /// Whether a knight who stands in `room` with this health might still get out.
    pub fn has_hope(&self, room: usize, health: i64) -> bool {
        health >= self.lower_bound.after(room)
    }

    /// The health at the end of the parts, walked one after another from the start; `None` if they
    /// die or meet a lock, or the work runs out.
    pub fn replay(&mut self, parts: &[&[usize]]) -> Option<i64> {
        if !self.has_work_left() {
            return None;
        }
        self.pack.restart();
        self.spend(self.pack.bytes() / BYTES_CLEARED_PER_UNIT);
        let mut health = self.graph.after_start(self.start_health);
        for &room in parts.iter().copied().flatten().skip(1) {
            health = self
                .graph
                .rule()
                .health_after(health, self.pack.enter(room)?);
            if !self.has_hope(room, health) || !self.spend(WORK_PER_STEP) {
                return None;
            }
        }
        Some(health)
    }

    /// What the last replay ended with.
    pub fn pack(&self) -> &Pack<'a> {
        &self.pack
    }
}
