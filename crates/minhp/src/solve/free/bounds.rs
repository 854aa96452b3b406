//! What is proven about the least health.

use super::graph::Graph;
use super::needs::Needs;
use super::walk::Walk;
use crate::solution::Verdict;

pub struct Bounds {
    /// Less than this dies.
    low: i64,
    /// `walk` survives on this. With no walk, it is one more than the cap.
    high: i64,
    walk: Option<Walk>,
}

impl Bounds {
    pub fn new(graph: &Graph, lower_bound: &Needs, known_low: i64) -> Self {
        let high = graph.cap() + 1;
        let low = lower_bound.starting(graph, graph.start()).unwrap_or(high);
        Self {
            low: low.max(known_low).min(high),
            high,
            walk: None,
        }
    }

    /// The healths of which it is not known whether they survive.
    pub fn open(&self) -> std::ops::Range<i64> {
        self.low..self.high
    }

    pub fn is_open(&self) -> bool {
        self.low < self.high
    }

    pub fn has_walk(&self) -> bool {
        self.walk.is_some()
    }

    pub fn rule_out(&mut self, health: i64) {
        debug_assert!(self.open().contains(&health));
        self.low = health + 1;
    }

    /// Keeps the walk if it survives on less than the best so far.
    pub fn offer(&mut self, graph: &Graph, walk: Walk) {
        if let Some(least) = walk.least_health(graph).filter(|&least| least < self.high) {
            debug_assert!(least >= self.low, "a walk contradicts the bounds");
            self.high = least;
            self.walk = Some(walk);
        }
    }

    /// `has_way_out` says whether an exit can be reached if health is no object.
    pub fn verdict(&self, has_way_out: Option<bool>) -> Verdict {
        let high = self.walk.is_some().then_some(self.high);
        match (high, has_way_out) {
            (Some(least), _) if !self.is_open() => Verdict::Solved(least),
            (None, Some(false)) => Verdict::WalledOff,
            (None, Some(true)) if !self.is_open() => Verdict::CapTooLow,
            _ => Verdict::Undecided {
                low: self.low,
                high,
            },
        }
    }

    pub fn into_walk(self) -> Option<Walk> {
        self.walk
    }
}
