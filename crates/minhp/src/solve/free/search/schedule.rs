//! Runs a portfolio of searches under one budget, and chooses what each is asked.
//!
//! No one setting suits every level, and the best cannot be predicted. So several *strategies* take
//! turns. A search is paused between its turns, so no work is done twice. It is dropped once
//! another strategy has answered its query.
//!
//! Nothing here can make an answer wrong. A bound moves only for a walk that has been checked, for
//! an exhaustive search that fails, or for a proof from the relaxation.

use std::rc::Rc;

use super::best_first::Outcome;
use super::preconditions::Precondition;
use super::query::{Problem, Query, Scope, Search, SearchOrder};
use super::relaxation::{Network, Relaxation};
use crate::solve::free::bounds::Bounds;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::pruning::Pruning;

/// The least work of a turn, which is enough for most small levels.
const SHORTEST_TURN: u64 = 1 << 15;
/// A turn is longer than that by this fraction of the work that its strategy has done.
const GROWTH_DIVISOR: u64 = 8;
/// The weight of the relaxation, beside those of the strategies.
const RELAXATION_WEIGHT: u64 = 2;
/// The most moves that a guided search may make outside a solution of the relaxation.
const MOST_STRAYS: u32 = 3;
/// The cost of setting up a search, which grows with its graph.
const NODES_SET_UP_PER_UNIT: usize = 2;

/// A graph on which searches can be run.
pub trait SearchGraph<'a> {
    fn search(&'a self, problem: &'a Problem<'a>, query: &Query) -> Box<dyn Search + 'a>;

    fn node_count(&self) -> usize;

    fn leg_count(&self) -> usize {
        0
    }

    /// The highest degree of [`Scope::Best`] that is worth a try.
    fn highest_degree(&self) -> u32;

    /// What the relaxation works on, if it is of use here.
    fn network(&self, _: &Problem<'_>) -> Option<Network> {
        None
    }
}

/// How a strategy chooses the score to ask about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Just better than the best walk. A failure there proves that walk optimal.
    Top,
    /// Upward from the lower bound, in steps that double after each failure.
    Bottom,
    /// By bisection, among the scores at which its scope has not yet failed. Then it widens the
    /// scope.
    Halve,
}

pub struct Strategy<'a> {
    aim: Aim,
    order: SearchOrder,
    scope: Scope,
    /// The search under way, and its score.
    search: Option<(i64, Box<dyn Search + 'a>)>,
    /// How far above the lower bound to ask.
    stride: i64,
    /// The best score at which the scope may yet succeed; `None` until it has succeeded.
    floor: Option<i64>,
    /// From this score on, a search that ignores the cap would prove nothing.
    capped_from: i64,
    is_idle: bool,
    /// The work that it has done, divided by its weight.
    work: u64,
    weight: u64,
}

impl Strategy<'_> {
    /// Strategies get work in proportion to their weights.
    pub fn new(aim: Aim, order: SearchOrder, scope: Scope, weight: u64) -> Self {
        Self {
            aim,
            order,
            capped_from: match scope {
                Scope::All => i64::MAX,
                _ => i64::MIN,
            },
            scope,
            search: None,
            stride: 0,
            floor: None,
            is_idle: false,
            work: 0,
            weight,
        }
    }

    /// A copy that never ignores the cap.
    pub fn always_capped(self) -> Self {
        Self {
            capped_from: i64::MIN,
            ..self
        }
    }

    fn next_score(&self, bounds: &Bounds) -> i64 {
        let (low, top) = (bounds.open().start, bounds.open().end - 1);
        match (bounds.urgent(), self.aim, self.floor) {
            (Some(asked), ..) => asked,
            (_, Aim::Bottom, _) => low.saturating_add(self.stride).min(low.midpoint(top)),
            (_, Aim::Halve, Some(floor)) if !bounds.is_for_finish() => {
                floor.clamp(low, top).midpoint(top)
            }
            _ => top,
        }
    }

    /// Forgets what it learnt from the caller's health, which it had to decide first.
    fn begin_again(&mut self) {
        (self.stride, self.floor, self.is_idle) = (0, None, false);
        if let Scope::Best(degree) | Scope::Near(_, degree) = &mut self.scope {
            *degree = 0;
        }
    }

    fn succeeded(&mut self) {
        self.stride = 0;
        self.floor.get_or_insert(i64::MIN);
    }

    /// Records that the search for `score` found no surviving walk.
    fn failed(&mut self, score: i64, bounds: &Bounds, highest_degree: u32) {
        self.stride = self.stride.saturating_mul(2).saturating_add(1);
        if self.aim != Aim::Halve || !bounds.open().contains(&score) {
            return;
        }
        if score < bounds.urgent().unwrap_or(bounds.open().end - 1) {
            self.floor = Some(score + 1);
            return;
        }
        self.floor = None;
        match &mut self.scope {
            Scope::Best(degree) if *degree < highest_degree => *degree += 1,
            Scope::Near(_, strays) if *strays < MOST_STRAYS => *strays += 1,
            _ => self.is_idle = true,
        }
    }
}

pub struct Schedule<'a, G> {
    problem: &'a Problem<'a>,
    graph: &'a G,
    strategies: Vec<Strategy<'a>>,
    /// `None` before its first turn, and after its last.
    relaxation: Option<Box<Relaxation>>,
    /// The work that the relaxation has done; `None` if it has finished or does not apply.
    relaxation_work: Option<u64>,
}

impl<'a, G: SearchGraph<'a>> Schedule<'a, G> {
    /// The first strategy must be exhaustive, unless it is the only one.
    pub fn new(problem: &'a Problem<'a>, graph: &'a G, mut strategies: Vec<Strategy<'a>>) -> Self {
        if let Some(only) = problem.preconditions.switches.only {
            let chosen = only % strategies.len();
            strategies.swap(0, chosen);
            strategies.swap(1, chosen.max(1));
            strategies.truncate(if strategies[0].aim == Aim::Halve {
                2
            } else {
                1
            });
        }
        // The work of the relaxation grows as the square of its size. The searches get a head start
        // in proportion, in which they decide most levels.
        let handicap = match problem.preconditions.switches.only {
            Some(_) => 0,
            None => (graph.leg_count() as u64).saturating_pow(2) / 2,
        };
        Self {
            problem,
            graph,
            strategies,
            relaxation: None,
            relaxation_work: problem
                .preconditions
                .allow(Pruning::Relaxation)
                .then_some(handicap),
        }
    }

    /// Gives a turn to the strategy that has done least, until the bounds are narrow enough, all
    /// strategies are idle, or the work done reaches `end`.
    pub fn run(
        &mut self,
        bounds: &mut Bounds,
        end: u64,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let has_precedence = self.problem.preconditions.switches.only.is_some();
        while bounds.wants_more() && budget.done() < end {
            let busy =
                (0..self.strategies.len()).filter(|&strategy| !self.strategies[strategy].is_idle);
            let Some(strategy) = busy.min_by_key(|&strategy| self.strategies[strategy].work) else {
                break;
            };
            let work = self.strategies[strategy].work;
            let before = budget.done();
            let pause_at = end.min(before + SHORTEST_TURN + work / GROWTH_DIVISOR);
            let was_urgent = bounds.urgent().is_some();
            let due = RELAXATION_WEIGHT * work + u64::from(has_precedence);
            if let Some(done) = self.relaxation_work.filter(|&done| done < due) {
                let goes_on = self.relax(work, bounds, pause_at, budget)?;
                self.relaxation_work = goes_on.then(|| done + budget.done() - before);
            } else {
                self.take_turn(strategy, bounds, pause_at, budget)?;
                self.strategies[strategy].work +=
                    (budget.done() - before).div_ceil(self.strategies[strategy].weight);
            }
            if was_urgent && bounds.urgent().is_none() {
                self.strategies.iter_mut().for_each(Strategy::begin_again);
            }
        }
        Ok(())
    }

    fn take_turn(
        &mut self,
        strategy: usize,
        bounds: &mut Bounds,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Self { problem, graph, .. } = *self;
        let strategy = &mut self.strategies[strategy];
        while bounds.wants_more() && !strategy.is_idle && budget.done() < pause_at {
            let (score, mut search) = match strategy.search.take() {
                Some((score, search)) if bounds.open().contains(&score) => (score, search),
                // A search can go on to a higher finish without restarting.
                Some((score, search)) if bounds.is_for_finish() && score >= bounds.open().end => {
                    (bounds.open().end - 1, search)
                }
                _ => {
                    let score = strategy.next_score(bounds);
                    budget.spend(1 + graph.node_count() / NODES_SET_UP_PER_UNIT)?;
                    let preconditions = problem.preconditions;
                    let query = Query {
                        health: bounds.health_for(score),
                        is_uncapped: preconditions.has(Precondition::NoOverflow)
                            || preconditions.allow(Pruning::Uncapping)
                                && score < strategy.capped_from,
                        order: strategy.order,
                        scope: strategy.scope.clone(),
                    };
                    (score, graph.search(problem, &query))
                }
            };
            match search.resume(bounds.finish_for(score), pause_at, budget)? {
                Outcome::Paused => strategy.search = Some((score, search)),
                Outcome::Found(walk) => {
                    bounds.offer(problem.graph, walk);
                    if score >= bounds.open().end {
                        strategy.succeeded();
                        strategy.search = Some((score, search));
                    } else if strategy.aim == Aim::Halve {
                        strategy.failed(score, bounds, graph.highest_degree());
                    } else {
                        debug_assert!(score < strategy.capped_from, "an exact search lost its way");
                        strategy.capped_from = score;
                    }
                }
                Outcome::Failed => {
                    if search.is_exhaustive() {
                        bounds.rule_out(score);
                    }
                    strategy.failed(score, bounds, graph.highest_degree());
                }
            }
        }
        Ok(())
    }

    /// Gives the relaxation a turn, and returns whether it has more to do. Each of its solutions
    /// gets a strategy that looks for walks near it, which is counted as having done `work`
    /// already.
    fn relax(
        &mut self,
        work: u64,
        bounds: &mut Bounds,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let Problem {
            graph, certificate, ..
        } = self.problem;
        let Some(relaxation) = &mut self.relaxation else {
            if let Some(network) = self.graph.network(self.problem) {
                self.relaxation = Some(Box::new(Relaxation::new(graph, network, budget)?));
            }
            return Ok(self.relaxation.is_some());
        };
        let progress = relaxation.run(bounds.unaffordable_cost(graph), pause_at, budget);
        bounds.require_cost(graph, relaxation.least_cost());
        let update = progress?;
        if let Some(proof) = update.certificate {
            certificate.get_or_init(|| proof);
        }
        if let Some(support) = update.support {
            self.strategies
                .retain(|strategy| !matches!(strategy.scope, Scope::Near(..)));
            let guided = Strategy::new(
                Aim::Halve,
                SearchOrder::Greedy,
                Scope::Near(Rc::new(support), 0),
                1,
            );
            self.strategies.insert(0, Strategy { work, ..guided });
        }
        self.relaxation.take_if(|_| update.is_over);
        Ok(!update.is_over)
    }
}
