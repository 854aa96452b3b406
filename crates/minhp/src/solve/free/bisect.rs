//! Narrows the bounds on the least health, over one question: does this health survive?
//!
//! More health never hurts, so a *no* raises the lower bound past the health that was tried. A *yes*
//! comes with a walk, whose own least health, often less still, is the new upper bound. Both bounds
//! are proven at all times, so they are what is reported if the budget runs out.
//!
//! Which health is tried next changes only the time taken. Healths near the answer are the hard
//! ones, so a try gets only a share of the budget, and what it leaves is spent on easier healths to
//! each side. Only a health that the caller asks about may use it all.

use std::ops::RangeInclusive;

use super::budget::{Budget, Exhausted, Share};
use super::decide::Decider;
use super::graph::Graph;
use super::greedy;
use super::method::Search;
use super::needs::{Extent, Needs};
use super::walk::Walk;
use crate::Error;
use crate::solution::Verdict;

/// What is proven about the least health.
pub struct Bounds {
    /// Less than this dies.
    low: i64,
    /// `walk` survives on this. With no walk, it is one more than the cap.
    high: i64,
    pub walk: Option<Walk>,
}

impl Bounds {
    pub fn verdict(&self) -> Verdict {
        let known_to_survive = self.walk.is_some().then_some(self.high);
        if self.is_open() {
            Verdict::Undecided {
                low: self.low,
                high: known_to_survive,
            }
        } else {
            known_to_survive.map_or(Verdict::CapTooLow, Verdict::Solved)
        }
    }

    fn is_open(&self) -> bool {
        self.low < self.high
    }

    fn leaves_open(&self, health: i64) -> bool {
        (self.low..self.high).contains(&health)
    }

    fn keep(&mut self, graph: &Graph, walk: Walk) {
        let least = walk.least_health(graph);
        debug_assert!(self.leaves_open(least), "a walk contradicts the bounds");
        self.high = least;
        self.walk = Some(walk);
    }
}

/// Starts from `low`, below which every health dies. The health that was `asked` about is settled
/// first.
pub fn narrow(
    graph: &Graph,
    search: Search,
    lower_bound: &Needs,
    low: i64,
    asked: Option<i64>,
    budget: Budget,
) -> Result<Bounds, Error> {
    let mut bisection = Bisection {
        graph,
        lower_bound,
        decider: Decider::new(graph, search, lower_bound)?,
        budget,
        bounds: Bounds {
            low,
            high: graph.cap() + 1,
            walk: None,
        },
    };
    bisection.try_without_healing()?;
    bisection.try_greedily(asked);
    bisection.try_exactly(asked);
    bisection.budget.finish()?;
    Ok(bisection.bounds)
}

struct Bisection<'a> {
    graph: &'a Graph,
    lower_bound: &'a Needs,
    decider: Decider<'a>,
    budget: Budget,
    bounds: Bounds,
}

impl Bisection<'_> {
    /// The best walk among rooms that are always at their worst does no worse in the real level.
    fn try_without_healing(&mut self) -> Result<(), Error> {
        let graph = self.graph;
        let at_worst = |room| graph.first(room).min(graph.again(room)).min(0);
        if let Some(walk) = Needs::find(graph, at_worst, Extent::AllRoomsAndWalk)?.walk(graph)? {
            self.bounds.keep(graph, walk);
        }
        Ok(())
    }

    /// Lowers the upper bound as far as the quick method can.
    fn try_greedily(&mut self, asked: Option<i64>) {
        self.budget.allow(Share::Quarter);
        // A failure proves nothing, so it moves only this bound.
        let mut low = self.bounds.low;
        let mut first = asked.filter(|&health| self.bounds.leaves_open(health));
        while low < self.bounds.high {
            let health = first.take().unwrap_or(low.midpoint(self.bounds.high - 1));
            match greedy::find_walk(self.graph, self.lower_bound, health, &mut self.budget) {
                Ok(Some(walk)) => self.bounds.keep(self.graph, walk),
                Ok(None) => low = health + 1,
                Err(Exhausted) => return,
            }
        }
    }

    fn try_exactly(&mut self, asked: Option<i64>) {
        if let Some(health) = asked.filter(|&health| self.bounds.leaves_open(health))
            && self.settle(health, Share::All).is_err()
        {
            return;
        }
        let mut schedule = Schedule::default();
        while !self.budget.is_spent()
            && let Some(health) = schedule.next(&self.bounds)
        {
            if self.settle(health, schedule.share()).is_err() {
                schedule.avoid(health);
            }
        }
    }

    /// Finds out whether `health` survives, and moves a bound past it.
    fn settle(&mut self, health: i64, share: Share) -> Result<(), Exhausted> {
        debug_assert!(self.bounds.leaves_open(health));
        self.budget.allow(share);
        // Even a try that does nothing must bring the end nearer.
        self.budget.spend(1)?;
        match self.decider.find_walk(health, &mut self.budget)? {
            Some(walk) => self.bounds.keep(self.graph, walk),
            None => self.bounds.low = health + 1,
        }
        Ok(())
    }
}

/// Chooses the healths to try.
#[derive(Default)]
struct Schedule {
    tries: usize,
    /// The span of the healths that used up their share of the budget.
    too_hard: Option<RangeInclusive<i64>>,
}

impl Schedule {
    fn next(&mut self, bounds: &Bounds) -> Option<i64> {
        if !bounds.is_open() {
            return None;
        }
        let lowest = bounds.low;
        let highest = bounds.high - 1;
        self.too_hard
            .take_if(|hard| *hard.end() < lowest || highest < *hard.start());
        self.tries += 1;
        match &self.too_hard {
            // The best walk so far is often the best of all, and one try then shows it.
            None if self.tries % 2 == 1 => Some(highest),
            None => Some(lowest.midpoint(highest)),
            Some(hard) if *hard.end() < highest => Some((hard.end() + 1).midpoint(highest)),
            Some(hard) if lowest < *hard.start() => Some(lowest.midpoint(hard.start() - 1)),
            Some(_) => None,
        }
    }

    /// What the next try may use.
    fn share(&self) -> Share {
        match self.too_hard {
            None => Share::ThreeQuarters,
            Some(_) => Share::Quarter,
        }
    }

    fn avoid(&mut self, health: i64) {
        let hard = self.too_hard.take().unwrap_or(health..=health);
        self.too_hard = Some(health.min(*hard.start())..=health.max(*hard.end()));
    }
}
