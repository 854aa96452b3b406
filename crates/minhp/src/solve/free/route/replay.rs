//! Replays rooms to see whether the knight survives, and counts the work of shortening a route.
//!
//! Shortening has its own allowance, so that a route does not depend on how much budget the search
//! left.

use crate::solve::free::budget::Budget;
use crate::solve::free::graph::{Graph, Inventory, State};
use crate::solve::free::needs::Needs;

/// A step reads from several lists as long as the level.
const WORK_PER_STEP: usize = 2;
const BYTES_CLEARED_PER_UNIT: usize = 64;

pub struct Replayer<'a> {
    pub graph: &'a Graph,
    lower_bound: &'a Needs,
    start: State<'a>,
    /// The health with which an exit must be left.
    finish: i64,
    work_left: usize,
    state: State<'a>,
    pub budget: &'a mut Budget,
}

impl<'a> Replayer<'a> {
    pub fn new(
        graph: &'a Graph,
        lower_bound: &'a Needs,
        start_health: i64,
        finish: i64,
        budget: &'a mut Budget,
    ) -> Self {
        let start = State::new(graph, start_health, graph.rule());
        Self {
            graph,
            lower_bound,
            finish,
            work_left: 0,
            state: start.clone(),
            start,
            budget,
        }
    }

    pub fn allow(&mut self, work: usize) {
        self.work_left = work;
    }

    /// Counts work, and returns whether any allowance is left.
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
            && (health >= self.finish || !self.graph.is_exit(room))
    }

    /// The health after walking the parts one after another from the start; `None` if the knight
    /// dies or meets a shut lock, or the work runs out.
    pub fn replay(&mut self, parts: &[&[usize]]) -> Option<i64> {
        if !self.has_work_left() {
            return None;
        }
        let Self { start, state, .. } = self;
        state.health = start.health;
        state
            .inventory
            .restore(start.inventory.used(), start.inventory.held());
        self.spend(self.start.inventory.bytes() / BYTES_CLEARED_PER_UNIT);
        for &room in parts.iter().copied().flatten().skip(1) {
            let goes_on = self.state.enter(room, self.graph.rule())
                && self.has_hope(room, self.state.health)
                && self.spend(WORK_PER_STEP);
            if !goes_on {
                return None;
            }
        }
        Some(self.state.health)
    }

    /// The inventory at the end of the last replay.
    pub fn inventory(&self) -> &Inventory<'a> {
        &self.state.inventory
    }
}
