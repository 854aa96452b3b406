//! The successors, the bound and the dominance over stops.

use std::cell::RefCell;
use std::rc::Rc;

use super::detours::Costs;
use super::dominance::{Dominance, Standing};
use super::front::{Member, ParetoFront};
use super::graph::{START, Stops};
use super::laps::{Lap, Laps};
use super::sight::{MOST_SIGHT, Sight};
use super::walk::StopWalker;
use crate::level::StepRule;
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::dijkstra::UNREACHABLE;
use crate::solve::free::graph::State;
use crate::solve::free::search::best_first::{BestFirst, Edge, Rank, Space, States};
use crate::solve::free::search::query::{Problem, Query, Scope, Search, SearchOrder, Walkable};
use crate::solve::free::search::relaxation::{Discrepancies, Network};
use crate::solve::free::search::schedule::SearchGraph;
use crate::solve::free::search::{Precondition, Preconditions};
use crate::solve::free::walk::Walk;
use crate::solve::pruning::Pruning;

/// A state's place in a front, and its lap.
const BYTES_PER_STATE: usize = 48;
/// The locks at a leg's end are tried twice: here, and again in the step.
const WORK_PER_LEG_WITH_LOCKS: usize = 8;

/// The stops, with the cache that all searches over them share.
pub struct StopGraph<'a> {
    stops: Stops<'a>,
    costs: RefCell<Costs>,
}

impl<'a> StopGraph<'a> {
    pub fn new(
        problem: &Problem<'a>,
        reachable: &[usize],
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let stops = Stops::new(problem, reachable, budget)?;
        let costs = RefCell::new(Costs::new(stops.len()));
        Ok(Self { stops, costs })
    }
}

impl<'a> SearchGraph<'a> for StopGraph<'a> {
    fn search(&'a self, problem: &'a Problem<'a>, query: &Query) -> Box<dyn Search + 'a> {
        let space = StopSpace {
            problem,
            stops: &self.stops,
            costs: &self.costs,
            query: query.clone(),
            rule: query.rule(self.stops.graph),
            preconditions: query.preconditions(problem),
            sight: Sight::new(&self.stops, &query.scope),
            fronts: (0..self.stops.len())
                .map(|_| ParetoFront::default())
                .collect(),
            laps: Vec::new(),
            discrepancies: query.discrepancies(),
            fetched: Vec::new(),
            lap: None,
            standing: Standing::default(),
            rank: 0,
            to_exit: None,
        };
        Box::new(BestFirst::new(space, query.start(self.stops.graph)))
    }

    fn node_count(&self) -> usize {
        8 * self.stops.len()
    }

    fn leg_count(&self) -> usize {
        (0..self.stops.len())
            .map(|stop| self.stops.direct_successors(stop).len())
            .sum()
    }

    fn highest_degree(&self) -> u32 {
        MOST_SIGHT
    }

    /// The relaxation ignores the cap, so it can leave out the legs that skip a harmless stop.
    fn network(&self, problem: &Problem<'_>) -> Option<Network> {
        let preconditions = problem.preconditions.with(Precondition::NoOverflow, true);
        let legs = (0..self.stops.len()).flat_map(|from| {
            self.stops.legs(from, preconditions).iter().map(move |leg| {
                let is_exit = self.stops.graph.is_exit(self.stops.room(leg.stop));
                (
                    from,
                    leg.stop,
                    if is_exit {
                        leg.cost
                    } else {
                        self.stops.cost_into(leg)
                    },
                )
            })
        });
        let rooms = (0..self.stops.len()).map(|stop| Some(self.stops.room(stop)));
        Network::new(problem.graph, problem.preconditions, rooms, legs, START)
    }
}

struct StopSpace<'a> {
    problem: &'a Problem<'a>,
    stops: &'a Stops<'a>,
    costs: &'a RefCell<Costs>,
    query: Query,
    rule: StepRule,
    preconditions: Preconditions,
    sight: Sight<'a>,
    fronts: Vec<ParetoFront>,
    /// The lap, if any, by which each stored state healed on arriving.
    laps: Vec<Option<Lap>>,
    discrepancies: Option<Discrepancies>,
    // The remaining fields describe the current state.
    /// The stops at hand that it fetched on arriving.
    fetched: Vec<usize>,
    lap: Option<Lap>,
    standing: Standing,
    rank: i64,
    /// The cost from each stop to an exit, if its rank took that into account.
    to_exit: Option<Rc<[i64]>>,
}

impl<'a> StopSpace<'a> {
    /// Follows a leg, and fetches what is at hand. Returns whether the knight gets through alive.
    #[inline]
    fn arrive(&mut self, state: &mut State<'a>, leg: Option<u32>) -> bool {
        let stops = self.stops;
        self.fetched.clear();
        if let Some(leg) = leg {
            let leg = stops.successors(stops.stop_at(state.room))[leg as usize];
            state.health -= leg.cost;
            if state.health <= 0 || !state.enter(stops.room(leg.stop), self.rule) {
                return false;
            }
        }
        let room = state.room;
        let mut preconditions = None;
        for other in stops
            .at_hand
            .get(stops.stop_at(room))
            .map(|other| stops.room(other))
        {
            if state.health <= 0 || state.inventory.is_spent(other) {
                continue;
            }
            let preconditions = *preconditions.get_or_insert_with(|| self.preconditions_of(state));
            let heals = state.inventory.change(other) > 0;
            if preconditions.allow(if heals {
                Pruning::Potions
            } else {
                Pruning::Gifts
            }) {
                state.enter(other, self.rule);
                state.room = room;
                self.fetched.push(other);
            }
        }
        state.health > 0
    }

    fn preconditions_of(&self, state: &State<'_>) -> Preconditions {
        let fits =
            self.preconditions.has(Precondition::NoOverflow) || self.peak(state) <= self.rule.cap();
        self.preconditions.with(Precondition::NoOverflow, fits)
    }

    /// The most health that the knight could reach if there were no cap.
    fn peak(&self, state: &State<'_>) -> i64 {
        match self.preconditions.has(Precondition::NoFountain) {
            true => state.health + self.stops.assets.healing_left(state.inventory.used()),
            false => i64::MAX,
        }
    }

    /// What the knight could have to spare on his way out, if he drank nothing more; `None` if even
    /// his potions cannot get him out with `finish` health.
    fn spare_health(
        &mut self,
        state: &State<'a>,
        finish: i64,
        budget: &mut Budget,
    ) -> Result<Option<i64>, Exhausted> {
        let stops = self.stops;
        let (stop, used) = (stops.stop_at(state.room), state.inventory.used());
        let mut costs = self.costs.borrow_mut();
        let to_exit = self
            .to_exit
            .insert(costs.costs_to_exit(stops, used, budget)?);
        let cost = to_exit[stop];
        let funds = state.health - (finish - 1 - stops.exit_healing).max(0);
        let has_hope = cost != UNREACHABLE
            && (!self.preconditions.allow(Pruning::Detours)
                || funds > cost
                || costs.can_pay_for_detours(stops, state, funds, to_exit, budget)?);
        Ok(has_hope.then(|| state.health - cost))
    }

    fn dominance<'s>(&self, in_sight: &'s [u64]) -> Dominance<'s>
    where
        'a: 's,
    {
        let is_exact = !matches!(self.query.scope, Scope::Best(_));
        Dominance {
            assets: &self.stops.assets,
            cap: if is_exact { self.rule.cap() } else { i64::MAX },
            in_sight,
        }
    }
}

impl<'a> Space<'a> for StopSpace<'a> {
    /// The index of a leg.
    type Move = u32;
    const IS_EAGER: bool = true;

    fn step(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<u32>>,
        states: &States<u32>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        self.lap = None;
        if let (Some(discrepancies), Some(Edge { from, by })) = (&mut self.discrepancies, edge) {
            let stop = self.stops.stop_at(state.room);
            let leg = (stop, self.stops.successors(stop)[by as usize].stop);
            discrepancies.step(from, !discrepancies.support.legs.contains(&leg));
        }
        if !self.arrive(state, edge.map(|edge| edge.by)) {
            return Ok(false);
        }
        budget.spend(self.stops.at_hand.get(self.stops.stop_at(state.room)).len())?;
        let laps = Laps {
            stops: self.stops,
            states,
            laps: &self.laps,
        };
        if !self.preconditions.has(Precondition::NoFountain)
            && let Some((lap, health)) = laps.open_to(state, edge, budget)?
        {
            (self.lap, state.health) = (Some(lap), health);
        }
        Ok(state.health >= self.problem.need(state.room))
    }

    fn is_dominated(
        &mut self,
        state: &State<'a>,
        oldest_rival: usize,
        states: &States<u32>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let stop = self.stops.stop_at(state.room);
        self.sight.look_from(stop, budget)?;
        let dominance = self.dominance(self.sight.seen_from(stop));
        let peak = if dominance.cap == i64::MAX {
            0
        } else {
            self.peak(state)
        };
        self.standing = dominance.standing(state, peak, budget)?;
        self.fronts[stop].dominates(
            self.standing,
            &state.inventory,
            oldest_rival,
            states,
            dominance,
            budget,
        )
    }

    fn rank(
        &mut self,
        state: &State<'a>,
        finish: i64,
        budget: &mut Budget,
    ) -> Result<Option<Rank>, Exhausted> {
        if let Some(certificate) = self.problem.certificate.get() {
            let stop = self.stops.stop_at(state.room);
            if state.health - finish
                < certificate.least_cost(stop, state.inventory.used(), budget)?
            {
                return Ok(None);
            }
        }
        let rank = match self.query.order {
            SearchOrder::Greedy => self.spare_health(state, finish, budget)?,
            SearchOrder::Thorough => Some(self.stops.assets.wealth(state)),
        };
        self.rank = rank.unwrap_or(0);
        Ok(rank.map(|rank| (rank, 0)))
    }

    fn keep(
        &mut self,
        state: &State<'a>,
        states: &States<u32>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let stop = self.stops.stop_at(state.room);
        let member = Member {
            index: states.newest(),
            standing: self.standing,
        };
        let dominance = self.dominance(self.sight.seen_from(stop));
        self.fronts[stop].add(member, states, dominance, budget)?;
        self.laps.push(self.lap);
        self.discrepancies.iter_mut().for_each(Discrepancies::keep);
        budget.keep(BYTES_PER_STATE)
    }

    fn successors(
        &mut self,
        state: &State<'a>,
        moves: &mut Vec<(Rank, u32)>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (stops, graph) = (self.stops, self.stops.graph);
        let stop = stops.stop_at(state.room);

        let legs = stops.legs(stop, self.preconditions_of(state));
        let work_per_leg = if graph.things().has_locks() {
            WORK_PER_LEG_WITH_LOCKS
        } else {
            1
        };
        budget.spend(work_per_leg * legs.len())?;
        for (index, leg) in (0..).zip(legs) {
            let room = stops.room(leg.stop);
            let is_allowed = |discrepancies: &Discrepancies| {
                discrepancies.has_slack() || discrepancies.support.legs.contains(&(stop, leg.stop))
            };
            let is_in_scope = self.discrepancies.iter().all(is_allowed);
            if !is_in_scope || state.health <= leg.cost || !state.inventory.can_enter(room) {
                continue;
            }
            let change = state.inventory.change(room);
            let health = self.rule.health_after(state.health - leg.cost, change);
            let estimate = match &self.to_exit {
                Some(to_exit) => {
                    let gained = (change - graph.again(room))
                        .max(health - state.health)
                        .max(0);
                    (health.saturating_sub(to_exit[leg.stop])).min(self.rank + gained)
                }
                None => self.rank - stops.cost_into(leg),
            };
            if health > 0 {
                moves.push((
                    (
                        if graph.is_exit(room) {
                            i64::MAX
                        } else {
                            estimate
                        },
                        0,
                    ),
                    index,
                ));
            }
        }
        Ok(())
    }
}

impl<'a> Walkable<'a> for StopSpace<'a> {
    fn walk(
        &mut self,
        path: &[Option<Edge<u32>>],
        states: &States<u32>,
        budget: &mut Budget,
    ) -> Result<Walk, Halt> {
        let mut walker = StopWalker::new(self.stops.graph, budget)?;
        let mut state = self.query.start(self.stops.graph);
        for (position, edge) in path.iter().enumerate() {
            self.arrive(&mut state, edge.map(|edge| edge.by));
            let round_trips = self.fetched.iter().flat_map(|&other| [other, state.room]);
            for room in std::iter::once(state.room).chain(round_trips) {
                walker.go_to(room, budget)?;
            }
            // The next edge names the state that this one led to.
            if let Some(&Some(Edge { from, .. })) = path.get(position + 1) {
                walker.pause(from, self.laps[from as usize]);
                state.health = states.get(from as usize).health;
            }
        }
        Ok(walker.into_walk())
    }

    fn is_exhaustive(&self) -> bool {
        matches!(self.query.scope, Scope::All)
    }
}
