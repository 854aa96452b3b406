//! Walks rooms to see whether they survive, and counts the work of tidying.

use crate::level::Arrival;
use crate::solve::free::graph::Graph;
use crate::solve::free::needs::Needs;
use crate::{Error, memory};

pub struct Replayer<'a> {
    pub graph: &'a Graph,
    lower_bound: &'a Needs,
    start_health: i64,
    work_left: usize,
    /// The last replay that entered each room.
    entered_in: Vec<u32>,
    replays: u32,
}

impl<'a> Replayer<'a> {
    pub fn new(graph: &'a Graph, lower_bound: &'a Needs, start_health: i64) -> Result<Self, Error> {
        Ok(Self {
            graph,
            lower_bound,
            start_health,
            work_left: 0,
            entered_in: memory::filled(graph.size(), 0)?,
            replays: 0,
        })
    }

    pub fn allow(&mut self, work: usize) {
        self.work_left = work;
    }

    /// Counts work, and says whether there is any left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.has_work_left()
    }

    pub fn has_work_left(&self) -> bool {
        self.work_left > 0
    }

    /// Whether a knight who stands in `room` with this health might still get out.
    pub fn has_hope(&self, room: usize, health: i64) -> bool {
        health >= self.lower_bound.after(room)
    }

    /// The health at the end of the parts, walked one after another from the start; `None` if they
    /// die, or the work runs out.
    pub fn replay(&mut self, parts: &[&[usize]]) -> Option<i64> {
        self.replays += 1;
        let mut health = self.start_health;
        for (index, &room) in parts.iter().copied().flatten().enumerate() {
            let is_used = self.has_entered(room);
            self.entered_in[room] = self.replays;
            let change = self.graph.change(room, is_used, Arrival::at_index(index));
            health = self.graph.rule().health_after(health, change);
            if !self.has_hope(room, health) || !self.spend(1) {
                return None;
            }
        }
        Some(health)
    }

    /// Whether the last replay entered `room`.
    pub fn has_entered(&self, room: usize) -> bool {
        self.entered_in[room] == self.replays
    }
}
