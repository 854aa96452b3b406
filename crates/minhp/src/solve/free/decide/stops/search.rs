//! The best-first search over states: first the one with most health to spare on its way out.
//!
//! # Endless healing
//!
//! A loop that gains health could be walked a billion times, each time making a new state. So a
//! knight who enters a fountain *bounces* if he can: he steps into a neighbour and back until he is
//! at the cap. No other state at that stop, with those assets, could be better. A bounce counts as
//! meeting the cap even if he is there already, since a weaker knight would have caught up with him.
//!
//! Bounces stand in for the legs from a stop back to itself, which the graph lacks. Such a leg can
//! gain only at a fountain. Its first room is then a neighbour that does less harm than the fountain
//! heals, so whoever survives the leg can bounce.
//!
//! That leaves no loop to repeat. Round a loop of used rooms, the sums of neighbouring pairs add up
//! to twice its gain. So a loop that gains has a pair that gains, and one of the pair is a fountain.
//! Walk such a loop twice, and at some time the knight leaves that fountain alive, into a used room.
//! He would then survive a step into its best neighbour too, and so he has bounced.

use std::collections::BinaryHeap;

use super::bounds::Costs;
use super::graph::{START, Stops};
use super::legs::LegFinder;
use super::state::{Assets, Dominance, State, States};
use crate::level::Arrival;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Graph;
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::{Step, Walk};

/// Setting up the lists that have an entry for each stop.
const SETUP_WORK_PER_STOP: usize = 8;
/// Following a leg, the copy of the assets aside.
const WORK_PER_LEG: usize = 2;

/// A walk that survives on `health`. `None` proves that there is none.
pub fn find_walk(
    graph: &Graph,
    stops: &Stops,
    lower_bound: &Needs,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    let assets = &Assets::new(graph, stops);
    let search_with = |dominance| BestFirst::new(graph, stops, assets, lower_bound, dominance);
    let mut search = search_with(Dominance::IgnoringCap);
    let found = search.run(health, budget)?;
    if found.is_some() || !search.has_met_cap {
        return Ok(found);
    }
    drop(search);
    search_with(Dominance::UnderCap).run(health, budget)
}

struct BestFirst<'a> {
    graph: &'a Graph,
    stops: &'a Stops,
    assets: &'a Assets,
    lower_bound: &'a Needs,
    states: States<'a>,
    costs: Costs<'a>,
    has_fountain: bool,
    /// Whether the cap has taken health from any state.
    has_met_cap: bool,
}

impl<'a> BestFirst<'a> {
    fn new(
        graph: &'a Graph,
        stops: &'a Stops,
        assets: &'a Assets,
        lower_bound: &'a Needs,
        dominance: Dominance,
    ) -> Self {
        Self {
            graph,
            stops,
            assets,
            lower_bound,
            states: States::new(assets, dominance, graph.cap()),
            costs: Costs::new(graph, stops, assets),
            has_fountain: (0..stops.len()).any(|stop| graph.again(stops.room(stop)) > 0),
            has_met_cap: false,
        }
    }

    fn run(&mut self, health: i64, budget: &mut Budget) -> Result<Option<Walk>, Exhausted> {
        let stops = self.stops;
        budget.spend(SETUP_WORK_PER_STOP * stops.len())?;
        let mut held = self.assets.at_first().to_vec();
        let at_the_door = State {
            stop: START,
            health,
            healing: self.healing_at_first(),
            parent: None,
            bounce: None,
        };
        let root = self.enter(at_the_door, Arrival::Start, &mut held, budget)?;
        let mut queue: BinaryHeap<(i64, usize)> = root.map(|root| (0, root)).into_iter().collect();

        while let Some((_, index)) = queue.pop() {
            if self.states.is_dominated(index) {
                continue;
            }
            let state = *self.states.get(index);
            if state.health > stops.exit_leg(state.stop) {
                return Ok(Some(self.walk_to(index, budget)));
            }
            let held_here = self.states.held_by(index);
            let to_exit = self.costs.costs_to_exit(held_here, budget)?;
            let has_hope = self.has_fountain
                || (self.costs).can_pay_for_detours(&state, held_here, &to_exit, budget)?;
            if !has_hope {
                continue;
            }

            let legs = stops.successors(state.stop).iter();
            for leg in legs.filter(|leg| leg.cost < state.health) {
                held.copy_from_slice(self.states.held_by(index));
                let at_the_door = State {
                    stop: leg.stop,
                    health: state.health - leg.cost,
                    healing: state.healing,
                    parent: Some(index as u32),
                    bounce: None,
                };
                if let Some(child) = self.enter(at_the_door, Arrival::Move, &mut held, budget)? {
                    let to_spare = self.states.get(child).health - to_exit[leg.stop];
                    queue.push((to_spare, child));
                }
            }
        }
        Ok(None)
    }

    fn healing_at_first(&self) -> i64 {
        if self.has_fountain {
            return i64::MAX;
        }
        let potions = self.assets.potions_left(self.assets.at_first());
        potions.map(|potion| self.assets.bonus(potion)).sum()
    }

    /// Lets the stop act on a state that is about to enter it. Returns the new state, unless it is
    /// pruned.
    #[inline]
    fn enter(
        &mut self,
        mut state: State,
        arrival: Arrival,
        held: &mut [u64],
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        budget.spend(WORK_PER_LEG + held.len())?;
        let graph = self.graph;
        let room = self.stops.room(state.stop);
        let is_used = self.assets.is_used(held, state.stop);
        if !is_used {
            self.assets.mark_used(held, state.stop);
            state.healing -= self.assets.bonus(state.stop).max(0);
        }
        let change = graph.change(room, is_used, arrival);
        let without_cap = state.health + change;
        state.health = graph.rule().health_after(state.health, change);
        self.has_met_cap |= state.health < without_cap;
        // Every need is at least 1, so this drops the dead too.
        if state.health < self.lower_bound.after(room) {
            return Ok(None);
        }

        if let Some(other) = self.bounce_from(room, state.health, held) {
            state.bounce = Some(other as u32);
            state.health = graph.cap();
            self.has_met_cap = true;
        }
        self.states.insert(state, held, budget)
    }

    /// The neighbour with which to bounce up to the cap, if `room` is a fountain and has one.
    #[inline]
    fn bounce_from(&self, room: usize, health: i64, held: &[u64]) -> Option<usize> {
        let graph = self.graph;
        if graph.again(room) <= 0 {
            return None;
        }
        let has_later_value = |&other: &usize| {
            let is_used = |stop| self.assets.is_used(held, stop);
            !graph.is_once(other) || self.stops.stop_at(other).is_some_and(is_used)
        };
        let others = graph.two_way(room).filter(has_later_value);
        let best = others.max_by_key(|&other| graph.again(other))?;
        let survives_step_out = health + graph.again(best) > 0;
        let gains = graph.again(best) + graph.again(room) > 0;
        (survives_step_out && gains).then_some(best)
    }

    /// The walk that leads to a state, and from there to an exit.
    fn walk_to(&self, last: usize, budget: &mut Budget) -> Walk {
        let parent = |state: &&State| Some(self.states.get(state.parent? as usize));
        let mut chain: Vec<&State> =
            std::iter::successors(Some(self.states.get(last)), parent).collect();
        chain.reverse();

        let mut finder = LegFinder::new(self.graph);
        let mut steps = Vec::new();
        for (index, state) in chain.iter().enumerate() {
            let room = self.stops.room(state.stop);
            steps.push(Step {
                room,
                bounce: state.bounce.map(|other| other as usize),
            });
            let mut leg;
            if let Some(next) = chain.get(index + 1) {
                leg = finder.rooms_to(room, |end| end == self.stops.room(next.stop));
                // The next state adds its own room.
                leg.pop();
            } else {
                leg = finder.rooms_to(room, |end| self.graph.is_exit(end));
            }
            steps.extend(leg.into_iter().map(Step::from));
        }
        // A walk that has been found is worth finishing, whatever is left.
        let _ = budget.spend(finder.take_work());
        steps.into_iter().collect()
    }
}
