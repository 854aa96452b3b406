//! What one search is asked, and its settings.

use std::cell::OnceCell;
use std::rc::Rc;

use super::best_first::{BestFirst, Edge, Outcome, Space, States};
use super::preconditions::{Precondition, Preconditions};
use super::relaxation::{Certificate, Discrepancies, Support};
use crate::level::StepRule;
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::graph::{Graph, State};
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::Walk;
use crate::solve::pruning::Pruning;

/// What all the searches of one level share.
pub struct Problem<'a> {
    pub graph: &'a Graph,
    pub needs: &'a OnceCell<Needs>,
    pub preconditions: Preconditions,
    /// Set once the relaxation has been solved. From then on it prunes the running searches too.
    pub certificate: OnceCell<Certificate>,
}

impl Problem<'_> {
    /// A lower bound on the health needed after entering the room.
    #[inline]
    pub fn need(&self, room: usize) -> i64 {
        let needs = self
            .needs
            .get()
            .filter(|_| self.preconditions.allow(Pruning::Needs));
        needs.map_or(1, |needs| needs.after(room))
    }

    /// Whether to try the methods that work on the rooms themselves. They ignore locks, and would
    /// leave little for a test of a single strategy to find.
    pub fn allows_quick_walks(&self) -> bool {
        !self.graph.things().has_locks() && self.preconditions.switches.only.is_none()
    }
}

/// Which state is expanded first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchOrder {
    /// The one with most health to spare on its way out. This finds a walk soonest.
    Greedy,
    /// One that no later state is likely to dominate. This proves soonest that there is no walk.
    Thorough,
}

/// Which states are expanded. Unless it is all of them, a search that fails proves nothing.
#[derive(Clone)]
pub enum Scope {
    All,
    /// Only the best few, as in a beam search. The number is the degree, from 0: a higher one keeps
    /// more.
    Best(u32),
    /// Only those that follow a solution of the relaxation, apart from this many moves.
    Near(Rc<Support>, u32),
}

/// The settings of one search.
#[derive(Clone)]
pub struct Query {
    /// The starting health.
    pub health: i64,
    /// Whether health may pass the cap. A walk that is found may then not survive the real level.
    pub is_uncapped: bool,
    pub order: SearchOrder,
    pub scope: Scope,
}

impl Query {
    pub fn rule(&self, graph: &Graph) -> StepRule {
        if self.is_uncapped {
            StepRule::UNCAPPED
        } else {
            graph.rule()
        }
    }

    pub fn preconditions(&self, problem: &Problem<'_>) -> Preconditions {
        (problem.preconditions).with(Precondition::NoOverflow, self.is_uncapped)
    }

    pub fn discrepancies(&self) -> Option<Discrepancies> {
        match &self.scope {
            Scope::Near(support, strays) => Some(Discrepancies::new(support.clone(), *strays)),
            _ => None,
        }
    }

    pub fn start<'a>(&self, graph: &'a Graph) -> State<'a> {
        State::new(graph, self.health, self.rule(graph))
    }
}

/// A space whose paths can be turned into walks.
pub trait Walkable<'a>: Space<'a> {
    fn walk(
        &mut self,
        path: &[Option<Edge<Self::Move>>],
        states: &States<Self::Move>,
        budget: &mut Budget,
    ) -> Result<Walk, Halt>;

    /// Whether every state that was dropped was dropped by a safe pruning.
    fn is_exhaustive(&self) -> bool;
}

/// A search for a walk, in any space.
pub trait Search {
    /// As [`BestFirst::run`].
    fn resume(
        &mut self,
        finish: i64,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<Outcome<Walk>, Exhausted>;

    /// Whether an [empty queue](Outcome::Failed) proves that there is no walk.
    fn is_exhaustive(&self) -> bool;
}

impl<'a, S: Walkable<'a>> Search for BestFirst<'a, S> {
    fn resume(
        &mut self,
        finish: i64,
        pause_at: u64,
        budget: &mut Budget,
    ) -> Result<Outcome<Walk>, Exhausted> {
        Ok(match self.run(finish, pause_at, budget)? {
            Outcome::Found(last) => {
                // Build the walk even if the budget has run out.
                let path = self.states.path_to(last);
                let walk = |budget: &mut Budget| self.space.walk(&path, &self.states, budget);
                Outcome::Found(budget.conclude(walk)?)
            }
            Outcome::Failed => Outcome::Failed,
            Outcome::Paused => Outcome::Paused,
        })
    }

    fn is_exhaustive(&self) -> bool {
        self.space.is_exhaustive()
    }
}
