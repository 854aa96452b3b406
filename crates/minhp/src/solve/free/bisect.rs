//! Narrows the bounds on the least health, over one question: does this health survive?
//!
//! More health never hurts, so a *no* raises the lower bound past the health that was tried. A *yes*
//! comes with a walk, whose own least health, often less still, is the new upper bound. Both bounds
//! are proven at all times, so they are what is reported if the budget runs out.
//!
//! Which health is tried next changes only the time taken, and is left to the
//! [`schedule`](super::schedule). Only a health that the caller asks about may use the whole budget.

use super::bounds::Bounds;
use super::budget::{Budget, Exhausted, Halt, Share};
use super::decide::Decider;
use super::graph::Graph;
use super::greedy;
use super::method::Search;
use super::needs::Needs;
use super::schedule::Schedule;
use crate::solve::wanted::Wanted;

/// The first try of the search over regions may take this much.
const BRIEF_WORK_PER_ROOM: u64 = 64;

/// The health that was asked about is settled first.
pub fn narrow(
    graph: &Graph,
    search: Search,
    lower_bound: &Needs,
    bounds: &mut Bounds,
    wanted: Wanted<'_>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    if !bounds.is_open() {
        return Ok(());
    }
    let mut bisection = Bisection {
        graph,
        lower_bound,
        decider: Decider::new(graph, search, lower_bound, budget)?,
        budget,
        bounds,
    };
    // The quick methods know nothing of locks.
    if !graph.things().has_locks() {
        bisection.try_without_healing()?;
        if search == Search::Regions {
            bisection.try_briefly();
        }
        bisection.try_greedily(wanted.health);
    }
    if bisection.settle_first(wanted.health).is_ok() && !wanted.is_verdict_enough {
        bisection.try_exactly();
    }
    Ok(())
}

struct Bisection<'a> {
    graph: &'a Graph,
    lower_bound: &'a Needs,
    decider: Decider<'a>,
    budget: &'a mut Budget,
    bounds: &'a mut Bounds,
}

impl Bisection<'_> {
    fn try_without_healing(&mut self) -> Result<(), Halt> {
        if let Some(walk) = Needs::walk_without_healing(self.graph, self.budget)? {
            self.bounds.offer(self.graph, walk);
        }
        Ok(())
    }

    /// Open floor is one node to the search over regions, which may thus be done before the greedy
    /// method has flooded it twice.
    fn try_briefly(&mut self) {
        self.budget
            .allow(Share::UpTo(BRIEF_WORK_PER_ROOM * self.graph.size() as u64));
        while self.bounds.is_open() && self.settle(self.bounds.open().end - 1).is_ok() {}
    }

    /// Lowers the upper bound as far as the quick method can.
    fn try_greedily(&mut self, asked: Option<i64>) {
        self.budget.allow(Share::Quarter);
        // A failure proves nothing, so it moves only this bound.
        let mut low = self.bounds.open().start;
        let mut first = asked.filter(|health| self.bounds.open().contains(health));
        while low < self.bounds.open().end {
            let health = first
                .take()
                .unwrap_or(low.midpoint(self.bounds.open().end - 1));
            match greedy::find_walk(self.graph, self.lower_bound, health, self.budget) {
                Ok(Some(walk)) => self.bounds.offer(self.graph, walk),
                Ok(None) => {}
                Err(Exhausted) => return,
            }
            if self.bounds.open().contains(&health) {
                low = health + 1;
            }
        }
    }

    fn settle_first(&mut self, asked: Option<i64>) -> Result<(), Exhausted> {
        self.budget.allow(Share::All);
        let asked = asked.filter(|health| self.bounds.open().contains(health));
        asked.map_or(Ok(()), |health| self.settle(health))
    }

    fn try_exactly(&mut self) {
        let mut schedule = Schedule::default();
        while !self.budget.is_spent()
            && let Some(attempt) = schedule.next(self.bounds.open())
        {
            self.budget.allow(attempt.share);
            let left_before = self.budget.left();
            match self.settle(attempt.health) {
                Ok(()) => schedule.settled(attempt, left_before - self.budget.left()),
                Err(Exhausted) => schedule.gave_up(attempt),
            }
        }
    }

    /// Finds out whether `health` survives, and moves a bound past it.
    fn settle(&mut self, health: i64) -> Result<(), Exhausted> {
        // Even a try that does nothing must bring the end nearer.
        self.budget.spend(1)?;
        match self.decider.find_walk(health, self.budget)? {
            Some(walk) => self.bounds.offer(self.graph, walk),
            None => self.bounds.rule_out(health),
        }
        Ok(())
    }
}
