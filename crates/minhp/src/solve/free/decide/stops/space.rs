//! The states that a search has reached, and the step from one to the next.
//!
//! The searches differ only in which state they take next.

use super::dominance::{Cap, Dominance};
use super::front::{Front, Member, Question};
use super::graph::{Leg, START};
use super::laps::Laps;
use super::problem::{Found, Problem};
use super::sight::{Range, Sight};
use super::state::{State, States};
use super::walk;
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};

/// Setting up the lists that have an entry for each stop.
const SETUP_WORK_PER_STOP: usize = 8;
/// Following a leg, the copy of the used things aside.
const WORK_PER_LEG: usize = 2;

pub struct Space<'a> {
    problem: &'a Problem<'a>,
    cap: Cap,
    sight: Sight<'a>,
    states: States,
    fronts: Vec<Front>,
    /// The things used by the state that is being made.
    used: Vec<u64>,
    has_met_cap: bool,
}

impl<'a> Space<'a> {
    pub fn new(problem: &'a Problem<'a>, cap: Cap, range: Range) -> Self {
        let stops = problem.stops;
        Self {
            problem,
            cap,
            sight: Sight::new(stops, range),
            states: States::new(stops.things().len()),
            fronts: (0..stops.len()).map(|_| Front::default()).collect(),
            used: empty_set(stops.things().len()),
            has_met_cap: false,
        }
    }

    #[inline]
    pub fn problem(&self) -> &'a Problem<'a> {
        self.problem
    }

    #[inline]
    pub fn states(&self) -> &States {
        &self.states
    }

    #[inline]
    pub fn cap(&self) -> Cap {
        self.cap
    }

    /// Whether the cap has taken health from any state.
    pub fn has_met_cap(&self) -> bool {
        self.has_met_cap
    }

    /// The first state, unless it is pruned.
    pub fn start(&mut self, budget: &mut Budget) -> Result<Option<usize>, Exhausted> {
        let problem = self.problem;
        budget.spend(SETUP_WORK_PER_STOP * problem.stops.len())?;
        let potions = problem.assets.potions_left(&self.used);
        let bonus = |potion| problem.stops.things().bonus(potion);
        let healing = potions.map(bonus).sum();
        let at_the_door = State {
            stop: START,
            health: problem.health,
            healing: if problem.has_fountain {
                i64::MAX
            } else {
                healing
            },
            parent: None,
            lap: None,
        };
        self.enter(at_the_door, budget)
    }

    /// The state at the end of a leg, unless it is pruned. Any lock there must be one that the knight
    /// can open.
    #[inline]
    pub fn follow(
        &mut self,
        index: usize,
        leg: &Leg,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        let state = self.states.get(index);
        if state.health <= leg.cost {
            return Ok(None);
        }
        let at_the_door = State {
            stop: leg.stop,
            health: state.health - leg.cost,
            healing: state.healing,
            parent: Some(index as u32),
            lap: None,
        };
        self.used.copy_from_slice(self.states.used_by(index));
        self.enter(at_the_door, budget)
    }

    /// Whether a state that came later dominates this one.
    pub fn is_outdone(&mut self, index: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        let state = self.states.get(index);
        let used = self.states.used_by(index);
        let dominance = Dominance {
            assets: &self.problem.assets,
            cap: self.cap,
            in_sight: self.sight.at(state.stop, budget)?,
        };
        let question = Question {
            vigour: dominance.vigour(state, used),
            used,
            oldest_rival: index + 1,
        };
        self.fronts[state.stop].dominates(&question, &self.states, dominance, budget)
    }

    /// The whole walk, if the knight can go straight to an exit from this state.
    pub fn walk_out(&self, index: usize, budget: &mut Budget) -> Found {
        let Problem { graph, stops, .. } = *self.problem;
        let state = self.states.get(index);
        if state.health <= stops.exit_leg(state.stop) {
            return Ok(None);
        }
        let walk = budget.conclude(|budget| walk::to(graph, stops, &self.states, index, budget))?;
        Ok(Some(walk))
    }

    /// Lets the stop act on a state that is about to enter it, and keeps the result unless it is
    /// pruned.
    #[inline]
    fn enter(&mut self, mut state: State, budget: &mut Budget) -> Result<Option<usize>, Exhausted> {
        budget.spend(WORK_PER_LEG + self.used.len())?;
        let Problem { graph, stops, .. } = *self.problem;
        let things = stops.things();
        let room = stops.room(state.stop);
        let mut change = graph.again(room);
        for thing in things.at(state.stop) {
            if !self.used.has(thing) {
                self.used.add(thing);
                change += things.bonus(thing);
                state.healing -= things.bonus(thing).max(0);
            }
        }
        if state.parent.is_none() {
            change = graph.starting(room);
        }
        state.health += change;
        if state.health > graph.cap() && self.cap != Cap::Lifted {
            state.health = graph.cap();
            self.has_met_cap = true;
        }
        // Every need is at least 1, so this drops the dead too.
        if state.health < self.problem.lower_bound.after(room) {
            return Ok(None);
        }

        let laps = Laps {
            graph,
            stops,
            states: &self.states,
        };
        if self.problem.has_fountain
            && let Some((lap, health)) = laps.open_to(&state, &self.used, budget)?
        {
            state.lap = Some(lap);
            state.health = health;
            self.has_met_cap = true;
        }
        self.keep_unless_dominated(state, budget)
    }

    #[inline]
    fn keep_unless_dominated(
        &mut self,
        state: State,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        let dominance = Dominance {
            assets: &self.problem.assets,
            cap: self.cap,
            in_sight: self.sight.at(state.stop, budget)?,
        };
        let vigour = dominance.vigour(&state, &self.used);
        let question = Question {
            vigour,
            used: &self.used,
            oldest_rival: 0,
        };
        let front = &mut self.fronts[state.stop];
        if front.dominates(&question, &self.states, dominance, budget)? {
            return Ok(None);
        }
        let index = self.states.push(state, &self.used, budget)?;
        front.add(Member { index, vigour }, &self.states, dominance, budget)?;
        Ok(Some(index))
    }
}
