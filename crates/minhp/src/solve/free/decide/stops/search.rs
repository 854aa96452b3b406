//! The best-first search over states: first the one with most health to spare on its way out.
//!
//! # Endless healing
//!
//! A loop that gains health could be walked a billion times, each time making a new state. So a
//! knight who enters a fountain *bounces* if he can: he steps into a neighbour and back until he is
//! at the cap. No other state at that stop, with those things used, could be better. A bounce counts as
//! meeting the cap even if he is there already, since a weaker knight would have caught up with him.
//!
//! Bounces stand in for the legs from a stop back to itself, which the graph lacks. Such a leg can
//! gain only at a fountain. Its first room is then a neighbour that does less harm than the fountain
//! heals, so whoever survives the leg can bounce.
//!
//! That leaves no loop of ordinary moves to repeat. Round a loop of used rooms, the sums of neighbouring pairs add up
//! to twice its gain. So a loop that gains has a pair that gains, and one of the pair is a fountain.
//! Walk such a loop twice, and at some time the knight leaves that fountain alive, into a used room.
//! He would then survive a step into its best neighbour too, and so he has bounced.
//!
//! A loop through a jump may have no bounce. Jumps and landings are stops, so the search walks such
//! a loop once. A knight who lands where he landed before, with nothing more used and more health,
//! can go round until he gains no more. That leaves what one lap leaves of a full health.

use std::collections::BinaryHeap;

use super::bounds::Costs;
use super::dominance::{Assets, Dominance};
use super::errands::Errands;
use super::graph::{START, Stops};
use super::state::{Lap, State, States};
use super::walk;
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::dijkstra::UNREACHABLE;
use crate::solve::free::graph::Graph;
use crate::solve::free::lists::Lists;
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::Walk;

/// Setting up the lists that have an entry for each stop.
const SETUP_WORK_PER_STOP: usize = 8;
/// Following a leg, the copy of the used things aside.
const WORK_PER_LEG: usize = 2;

/// A walk that survives on `health`. `None` proves that there is none.
pub fn find_walk(
    graph: &Graph,
    stops: &Stops,
    lower_bound: &Needs,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    let assets = &Assets::new(stops.things());
    let stops_of = &budget.attempt(|budget| stops.things().rooms(budget))?;
    let search_with =
        |dominance| BestFirst::new(graph, stops, assets, stops_of, lower_bound, dominance);
    let mut search = search_with(Dominance::IgnoringCap);
    let found = search.run(health, budget)?;
    if found.is_some() || !search.has_met_cap {
        return Ok(found);
    }
    drop(search);
    search_with(Dominance::UnderCap(graph.cap())).run(health, budget)
}

struct BestFirst<'a> {
    graph: &'a Graph,
    stops: &'a Stops,
    assets: &'a Assets<'a>,
    lower_bound: &'a Needs,
    states: States<'a>,
    costs: Costs<'a>,
    errands: Errands<'a>,
    has_fountain: bool,
    /// Whether the cap has taken health from any state.
    has_met_cap: bool,
}

impl<'a> BestFirst<'a> {
    fn new(
        graph: &'a Graph,
        stops: &'a Stops,
        assets: &'a Assets<'a>,
        stops_of: &'a Lists,
        lower_bound: &'a Needs,
        dominance: Dominance,
    ) -> Self {
        let is_fountain = |room| graph.again(room) > 0 && !graph.is_exit(room);
        Self {
            graph,
            stops,
            assets,
            lower_bound,
            states: States::new(stops, assets, dominance),
            costs: Costs::new(graph, stops, assets, stops_of),
            errands: Errands::new(stops, stops_of),
            has_fountain: (0..stops.len()).any(|stop| is_fountain(stops.room(stop))),
            has_met_cap: false,
        }
    }

    fn run(&mut self, health: i64, budget: &mut Budget) -> Result<Option<Walk>, Exhausted> {
        let stops = self.stops;
        let things = stops.things();
        budget.spend(SETUP_WORK_PER_STOP * stops.len())?;
        let mut used = empty_set(things.len());
        let mut held = vec![0; things.item_count()];
        let at_the_door = State {
            stop: START,
            health,
            healing: self.healing_at_first(&used),
            parent: None,
            lap: None,
        };
        let root = self.enter(at_the_door, &mut used, budget)?;
        let mut queue: BinaryHeap<(i64, usize)> =
            root.map(|root| (i64::MAX, root)).into_iter().collect();

        while let Some((hoped_for, index)) = queue.pop() {
            if self.states.is_dominated(index) {
                continue;
            }
            let state = *self.states.get(index);
            if state.health > stops.exit_leg(state.stop) {
                let walk =
                    |budget: &mut Budget| walk::to(self.graph, stops, &self.states, index, budget);
                return budget.conclude(walk).map(Some);
            }
            let used_here = self.states.used_by(index);
            let to_exit = self.costs.costs_to_exit(used_here, budget)?;
            let mut least_cost = to_exit[state.stop];
            if things.has_locks() {
                things.count_items(used_here, &mut held);
                let errands = self.errands.least_cost(
                    state.stop,
                    used_here,
                    &held,
                    &mut self.costs,
                    budget,
                )?;
                least_cost = least_cost.max(errands);
            }
            let has_hope = least_cost != UNREACHABLE
                && (self.has_fountain
                    || (self.costs)
                        .can_pay_for_detours(&state, used_here, &to_exit, least_cost, budget)?);
            if !has_hope {
                continue;
            }
            // Errands are too dear to work out for each state that is queued, so one that turns out
            // worse than was hoped waits its turn again.
            let to_spare = state.health - least_cost;
            if to_spare < hoped_for && queue.peek().is_some_and(|&(next, _)| to_spare < next) {
                queue.push((to_spare, index));
                continue;
            }

            let legs = stops.successors(state.stop).iter();
            for leg in legs.filter(|leg| leg.cost < state.health) {
                used.copy_from_slice(self.states.used_by(index));
                if !things.can_open(leg.stop, &used, &held) {
                    continue;
                }
                let at_the_door = State {
                    stop: leg.stop,
                    health: state.health - leg.cost,
                    healing: state.healing,
                    parent: Some(index as u32),
                    lap: None,
                };
                if let Some(child) = self.enter(at_the_door, &mut used, budget)? {
                    let child_state = self.states.get(child);
                    let drunk = state.healing - child_state.healing;
                    let hoped_for = child_state.health - to_exit[leg.stop];
                    queue.push((
                        hoped_for.min(
                            to_spare.saturating_add(drunk.max(child_state.health - state.health)),
                        ),
                        child,
                    ));
                }
            }
        }
        Ok(None)
    }

    fn healing_at_first(&self, nothing: &[u64]) -> i64 {
        if self.has_fountain {
            return i64::MAX;
        }
        let potions = self.assets.potions_left(nothing);
        potions
            .map(|potion| self.stops.things().bonus(potion))
            .sum()
    }

    /// Lets the stop act on a state that is about to enter it. Returns the new state, unless it is
    /// pruned.
    #[inline]
    fn enter(
        &mut self,
        mut state: State,
        used: &mut [u64],
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        budget.spend(WORK_PER_LEG + used.len())?;
        let graph = self.graph;
        let things = self.stops.things();
        let room = self.stops.room(state.stop);
        let mut change = graph.again(room);
        for thing in things.at(state.stop) {
            if !used.has(thing) {
                used.add(thing);
                change += things.bonus(thing);
                state.healing -= things.bonus(thing).max(0);
            }
        }
        if state.parent.is_none() {
            change = graph.starting(room);
        }
        let without_cap = state.health + change;
        state.health = graph.rule().health_after(state.health, change);
        self.has_met_cap |= state.health < without_cap;
        // Every need is at least 1, so this drops the dead too.
        if state.health < self.lower_bound.after(room) {
            return Ok(None);
        }

        if self.has_fountain
            && let Some((lap, health)) = self.lap_from(&state, used, budget)?
        {
            state.lap = Some(lap);
            state.health = health;
            self.has_met_cap = true;
        }
        self.states.insert(state, used, budget)
    }

    /// A lap that the knight can repeat from here, and the health that it brings him to.
    fn lap_from(
        &self,
        state: &State,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<(Lap, i64)>, Exhausted> {
        let room = self.stops.room(state.stop);
        if self.graph.is_landing(room) {
            return self.lap_just_made(state, used, budget);
        }
        let other = self.bounce_from(room, state.health, used);
        Ok(other.map(|other| (Lap::Bounce(other as u32), self.graph.cap())))
    }

    /// The neighbour with which to bounce up to the cap, if `room` is a fountain and has one.
    #[inline]
    fn bounce_from(&self, room: usize, health: i64, used: &[u64]) -> Option<usize> {
        let graph = self.graph;
        if graph.again(room) <= 0 {
            return None;
        }
        let has_later_value = |&other: &usize| {
            let is_used = |stop| self.stops.things().unused_at(stop, used).next().is_none();
            !graph.has_things(other) || self.stops.stop_at(other).is_some_and(is_used)
        };
        let others = graph.two_way(room).filter(has_later_value);
        let best = others.max_by_key(|&other| graph.again(other))?;
        let survives_step_out = health + graph.again(best) > 0;
        let gains = graph.again(best) + graph.again(room) > 0;
        (survives_step_out && gains).then_some(best)
    }

    /// Looks back for the last time that the knight stood here. It does not look past another lap,
    /// since the health after that one is the same every time round.
    fn lap_just_made(
        &self,
        state: &State,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<(Lap, i64)>, Exhausted> {
        let mut backward = vec![state.stop];
        let mut parent = state.parent;
        while let Some(index) = parent.filter(|&index| self.states.used_by(index as usize) == used)
        {
            budget.spend(WORK_PER_LEG + used.len())?;
            let earlier = self.states.get(index as usize);
            backward.push(earlier.stop);
            if earlier.stop == state.stop {
                let gains = earlier.health < state.health;
                return Ok(gains.then(|| (Lap::Since(index), self.left_of_full_health(&backward))));
            }
            parent = earlier.parent.filter(|_| earlier.lap.is_none());
        }
        Ok(None)
    }

    /// The health at the end of these used stops, which are listed from the last.
    fn left_of_full_health(&self, backward: &[usize]) -> i64 {
        backward
            .windows(2)
            .rev()
            .fold(self.graph.cap(), |health, pair| {
                let legs = self.stops.successors(pair[1]);
                let cost = legs
                    .iter()
                    .find(|leg| leg.stop == pair[0])
                    .map_or(0, |leg| leg.cost);
                let change = self.graph.again(self.stops.room(pair[0]));
                self.graph.rule().health_after(health - cost, change)
            })
    }
}
