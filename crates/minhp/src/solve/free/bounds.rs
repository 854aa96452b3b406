//! Lower and upper bounds on the best walk.
//!
//! A walk has a *score*, and lower is better. It is the least health on which the walk survives or,
//! when the best finish is wanted, its final health negated. Both bounds are proven at all times,
//! so they can be reported if the budget runs out.

use std::ops::Range;

use super::graph::Graph;
use super::needs::Needs;
use super::walk::Walk;
use crate::solution::{Finish, Verdict};
use crate::solve::wanted::Wanted;

pub struct Bounds {
    /// The starting health, if the finish is the score.
    health: Option<i64>,
    /// No walk has a score below this.
    low: i64,
    /// The score of `walk`, or worse than any possible score if there is no walk yet.
    high: i64,
    walk: Option<Walk>,
    /// A score to decide before any other, and whether the search may stop once it is decided.
    asked: Option<(i64, bool)>,
}

impl Bounds {
    pub fn on_least_health(graph: &Graph, wanted: Wanted<'_>) -> Self {
        let high = graph.cap() + 1;
        Self {
            health: None,
            low: wanted.known_low.clamp(1, high),
            high,
            walk: None,
            asked: (wanted.health).map(|health| (health, wanted.is_verdict_enough)),
        }
    }

    pub fn on_finish(graph: &Graph, health: i64, may_survive: bool) -> Self {
        let things = graph.things();
        let potions: i64 = (0..things.len())
            .map(|thing| things.bonus(thing).max(0))
            .sum();
        let exit = graph
            .exits()
            .iter()
            .map(|&exit| graph.again(exit))
            .fold(0, i64::max);
        // Repeated healing needs a cap or one-way moves. Otherwise each potion counts once.
        let most = match graph.is_capped() || graph.is_acyclic() {
            true => graph.cap(),
            false => health + graph.starting(graph.start()) + potions + exit,
        };
        Self {
            health: Some(health),
            low: if may_survive { -most.max(0) } else { 0 },
            high: 0,
            walk: None,
            asked: None,
        }
    }

    pub fn is_for_finish(&self) -> bool {
        self.health.is_some()
    }

    /// The scores that are still undecided.
    pub fn open(&self) -> Range<i64> {
        self.low..self.high
    }

    /// The score that was asked about, while it is open.
    pub fn urgent(&self) -> Option<i64> {
        let (asked, _) = self.asked?;
        self.open().contains(&asked).then_some(asked)
    }

    pub fn wants_more(&self) -> bool {
        match self.asked {
            Some((_, true)) => self.urgent().is_some(),
            _ => self.low < self.high,
        }
    }

    /// The health with which a walk must start to match `score`.
    pub fn health_for(&self, score: i64) -> i64 {
        self.health.unwrap_or(score)
    }

    /// The health with which a walk must end to match `score`.
    pub fn finish_for(&self, score: i64) -> i64 {
        if self.is_for_finish() { -score } else { 1 }
    }

    pub fn walk(&self) -> Option<&Walk> {
        self.walk.as_ref()
    }

    /// Records that no walk achieves `score`.
    pub fn rule_out(&mut self, score: i64) {
        debug_assert!(
            self.walk.is_none() || score < self.high,
            "a walk matches it"
        );
        self.low = self.low.max(score.saturating_add(1)).min(self.high);
    }

    /// Keeps the walk if it is better than the best so far.
    pub fn offer(&mut self, graph: &Graph, walk: Walk) {
        let score = match self.health {
            Some(health) => walk.finish(graph, health).map(|finish| -finish),
            None => walk.least_health(graph),
        };
        if let Some(score) = score.filter(|&score| score < self.high) {
            debug_assert!(score >= self.low, "a walk contradicts the bounds");
            self.high = score;
            self.walk = Some(walk);
        }
    }

    /// Raises the lower bound to the need of the start room.
    pub fn require_needs(&mut self, graph: &Graph, needs: &Needs) {
        let least = needs.starting(graph, graph.start()).unwrap_or(i64::MAX);
        if self.health.is_none_or(|health| health < least) {
            self.rule_out(least - 1);
        }
    }

    /// Applies what a search for the best finish has proven about its starting health.
    pub fn learn_from(&mut self, graph: &Graph, finish: &Self) {
        match (&finish.walk, finish.health) {
            (Some(walk), _) => self.offer(graph, walk.clone()),
            (None, Some(health)) if finish.open().is_empty() => self.rule_out(health),
            _ => {}
        }
    }

    /// The least net loss of health, after the start room, at which a walk cannot beat the best so
    /// far.
    pub fn unaffordable_cost(&self, graph: &Graph) -> i64 {
        let score = self.high - 1;
        self.health_for(score) + graph.starting(graph.start()) - self.finish_for(score) + 1
    }

    /// Raises the lower bound, given that every walk that beats the best so far loses at least
    /// `cost`.
    pub fn require_cost(&mut self, graph: &Graph, cost: i64) {
        let spare = self.unaffordable_cost(graph).saturating_sub(cost).max(0);
        self.low = self.low.max(self.high.saturating_sub(spare));
    }

    /// The verdict on the least health. `has_way_out` says whether an exit can be reached with
    /// unlimited health.
    pub fn verdict(&self, has_way_out: Option<bool>) -> Verdict {
        let high = self.walk.is_some().then_some(self.high);
        match (high, has_way_out) {
            (Some(least), _) if self.open().is_empty() => Verdict::Solved(least),
            (None, Some(false)) => Verdict::WalledOff,
            (None, Some(true)) if self.open().is_empty() => Verdict::CapTooLow,
            _ => Verdict::Undecided {
                low: self.low,
                high,
            },
        }
    }

    /// The verdict on the best finish.
    pub fn finish(&self) -> Finish {
        let known = self.walk.is_some().then_some(-self.high);
        if self.open().is_empty() {
            Finish::Best(known)
        } else {
            Finish::Between(known, -self.low)
        }
    }
}
