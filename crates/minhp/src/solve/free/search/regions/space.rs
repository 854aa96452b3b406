//! The successors, the bound and the dominance over regions. Rules 2, 3, 5 and 6 of [the
//! search](super) are applied here.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::Regions;
use super::survey::Survey;
use super::walk::Walker;
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::graph::State;
use crate::solve::free::search::Pruning;
use crate::solve::free::search::best_first::{BestFirst, Edge, FEW_STATES, Rank, Space, States};
use crate::solve::free::search::question::{Order, Problem, Question, Scope, Search, Walkable};
use crate::solve::free::search::relaxation::{Leash, Network};
use crate::solve::free::search::schedule::Ground;
use crate::solve::free::walk::Walk;

const WORK_PER_LOOKUP: usize = 12;
/// An entry in the table of best healths, not counting its key.
const BYTES_PER_ENTRY: usize = 32;
/// The states that a beam of degree 0 keeps at each depth. Each degree has four times as many.
const NARROWEST_BEAM: usize = 4;
/// States that hold the same items may fill at most one part in this many of a beam, to keep it
/// diverse.
const LEAST_MIXES: usize = 16;

impl<'a> Ground<'a> for Regions {
    fn search(&'a self, problem: &'a Problem<'a>, question: &Question) -> Box<dyn Search + 'a> {
        let rule = question.rule(problem.graph);
        let space = RegionSpace {
            problem,
            regions: self,
            question: question.clone(),
            survey: Survey::new(self, rule, question.properties(problem)),
            freedom: Freedom::Full,
            key: Vec::new(),
            keys: Vec::with_capacity(4 * FEW_STATES),
            healthiest: FxHashMap::with_capacity_and_hasher(FEW_STATES, FxBuildHasher),
            slack: 0,
            way_out: 0,
            promise: 0,
            crowds: FxHashMap::default(),
            is_exhaustive: question.leash().is_none(),
            leash: question.leash(),
        };
        Box::new(BestFirst::new(space, question.start(problem.graph)))
    }

    fn node_count(&self) -> usize {
        self.len()
    }

    fn leg_count(&self) -> usize {
        self.links.len()
    }

    /// A wide enough beam is exhaustive, and any budget runs out before this degree.
    fn highest_degree(&self) -> u32 {
        14
    }

    fn network(&self, problem: &Problem<'_>) -> Option<Network> {
        let rooms = (0..self.len()).map(|node| self.sites.get(node).map(|site| site.room));
        let legs = self.links.pairs().map(|(from, to)| (from, to, 0));
        Network::new(problem, rooms, legs, self.start())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Move {
    Take(u32),
    /// Takes a spare potion.
    Drink(u32),
}

/// Which moves a state may make.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    Full,
    /// Rule 5.
    InChain,
    /// Rule 6: the strength of the last drink, and the health before it.
    InRun {
        strength: i64,
        health_before: i64,
    },
}

struct RegionSpace<'a> {
    problem: &'a Problem<'a>,
    regions: &'a Regions,
    question: Question,
    survey: Survey<'a>,
    freedom: Freedom,
    key: Vec<u64>,
    /// The keys of `healthiest`, one after another.
    keys: Vec<u64>,
    /// For the hash of each key, where the key starts in `keys`, and the most health seen with it.
    /// A collision only loses some pruning.
    healthiest: FxHashMap<u64, (usize, i64)>,
    /// The most health that the state could have to spare, and the least damage on its way out.
    slack: i64,
    way_out: i64,
    /// The slack, or the relaxation's tighter bound on it.
    promise: i64,
    /// How many states a beam has kept at each depth, and at each depth with each mix of items.
    crowds: FxHashMap<(i64, Option<u64>), usize>,
    is_exhaustive: bool,
    leash: Option<Leash>,
}

impl<'a> RegionSpace<'a> {
    fn play(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<Move>>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        self.survey
            .begin(&state.pack, edge.map(|edge| edge.from), budget)?;
        let health_before = state.health;
        let may_chain = self.survey.properties(health_before).allow(Pruning::Chains);
        let is_alive = match edge.map(|edge| edge.by) {
            Some(Move::Take(node) | Move::Drink(node)) => {
                self.survey.take(state, node as usize, budget)?
            }
            None => state.health > 0,
        };
        if !is_alive || state.is_out() {
            return Ok(is_alive);
        }
        self.survey.take_what_is_free(state, budget)?;

        let site = |&node: &u32| &self.regions.sites[node as usize];
        let taken = &self.survey.taken;
        self.freedom = match edge.map(|edge| edge.by) {
            Some(Move::Drink(potion)) if taken.len() == 1 && self.holds_reserves(state) => {
                Freedom::InRun {
                    strength: site(&potion).value,
                    health_before,
                }
            }
            Some(_) if may_chain && !taken.iter().any(|node| site(node).ends_chain) => {
                Freedom::InChain
            }
            _ => Freedom::Full,
        };
        Ok(true)
    }

    fn holds_reserves(&self, state: &State<'_>) -> bool {
        self.survey
            .properties(state.health)
            .allow(Pruning::Reserves)
    }

    /// The beam's quotas that this state counts against, each with its limit.
    fn crowds_of(
        &self,
        state: &State<'_>,
    ) -> impl Iterator<Item = ((i64, Option<u64>), usize)> + use<> {
        let crowds = match (&self.question.scope, self.freedom) {
            (&Scope::Best(degree), Freedom::Full) => {
                let (depth, mix) = (
                    self.survey.depth(),
                    FxBuildHasher.hash_one(state.pack.held()),
                );
                let width = NARROWEST_BEAM << (2 * degree);
                Some([
                    ((depth, None), width),
                    ((depth, Some(mix)), width.div_ceil(LEAST_MIXES)),
                ])
            }
            _ => None,
        };
        crowds.into_iter().flatten()
    }
}

impl<'a> Space<'a> for RegionSpace<'a> {
    type Move = Move;

    fn step(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<Move>>,
        _: &States<Move>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if let (Some(leash), Some(Edge { from, by })) = (&mut self.leash, edge) {
            let (Move::Take(node) | Move::Drink(node)) = by;
            leash.step(from, !leash.support.nodes.contains(&(node as usize)));
        }
        budget.attempt(|budget| self.play(state, edge, budget))
    }

    fn is_dominated(
        &mut self,
        state: &State<'a>,
        _: usize,
        _: &States<Move>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        budget.spend(WORK_PER_LOOKUP)?;
        budget.attempt(|budget| self.survey.look_beyond(&state.pack, &mut self.key, budget))?;
        let rival = self.healthiest.get(&FxBuildHasher.hash_one(&self.key));
        if rival.is_some_and(|&(start, health)| {
            health >= state.health && self.keys[start..].starts_with(&self.key)
        }) {
            return Ok(true);
        }
        let is_full = |(crowd, width)| self.crowds.get(&crowd).is_some_and(|&size| size >= width);
        let is_crowded_out = self.crowds_of(state).any(is_full);
        self.is_exhaustive &= !is_crowded_out;
        Ok(is_crowded_out)
    }

    fn rank(
        &mut self,
        state: &State<'a>,
        finish: i64,
        budget: &mut Budget,
    ) -> Result<Option<Rank>, Exhausted> {
        let regions = self.regions;
        let ways_out = self.survey.moves(false);
        let Some(way_out) = ways_out.map(|node| regions.damage_to_exit[node]).min() else {
            return Ok(None);
        };
        self.way_out = way_out;
        let before_exit = (finish - regions.exit_healing).max(1);
        self.slack = (state.health + self.survey.healing() - before_exit).saturating_sub(way_out);
        if self.slack < 0 && self.problem.properties.allow(Pruning::Detours) {
            return Ok(None);
        }
        self.promise = self.slack;
        if let Some(certificate) = self.problem.certificate.get() {
            let cost = certificate.least_cost(regions.start(), state.pack.used(), budget)?;
            self.promise = self.slack.min((state.health - finish).saturating_sub(cost));
            if state.health - finish < cost {
                return Ok(None);
            }
        }
        Ok(Some(match (self.question.order, self.freedom) {
            (Order::Greedy, _) => (self.promise, -way_out),
            (Order::Thorough, Freedom::Full) => {
                (-self.survey.depth(), state.health + self.survey.healing())
            }
            (Order::Thorough, _) => (-self.survey.depth(), i64::MAX),
        }))
    }

    fn keep(
        &mut self,
        state: &State<'a>,
        _: &States<Move>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        if self.freedom == Freedom::Full {
            let entry = (self.keys.len(), state.health);
            (self.healthiest).insert(FxBuildHasher.hash_one(&self.key), entry);
            self.keys.extend(&self.key);
            budget.keep(BYTES_PER_ENTRY + size_of_val(&self.key[..]))?;
        }
        for (crowd, _) in self.crowds_of(state) {
            *self.crowds.entry(crowd).or_default() += 1;
        }

        self.leash.iter_mut().for_each(Leash::keep);
        Ok(())
    }

    fn successors(
        &mut self,
        state: &State<'a>,
        moves: &mut Vec<(Rank, Move)>,
        _: &mut Budget,
    ) -> Result<(), Exhausted> {
        let regions = self.regions;
        let cap = self.question.rule(self.problem.graph).cap();
        // After the move, the way out runs either through the present border or through the site
        // that is taken.
        let mut offer = |node: usize, change: i64, by: Move| {
            let site = &regions.sites[node];
            let way_out = (regions.damage_to_exit[node] + site.value.min(0)).min(self.way_out);
            let gain =
                (change.min(cap - state.health) - site.healing + (self.way_out - way_out)).min(0);
            let rank = match self.question.order {
                Order::Greedy => (self.promise.saturating_add(gain), -way_out),
                Order::Thorough => (-self.survey.depth(), i64::MAX),
            };
            if self.slack.saturating_add(gain) >= 0
                || !self.problem.properties.allow(Pruning::Detours)
            {
                moves.push((rank, by));
            }
        };
        let is_in_scope = |node: &usize| {
            self.leash
                .iter()
                .all(|leash| leash.has_slack() || leash.support.nodes.contains(node))
        };

        let mut is_drink_of_use = !self.holds_reserves(state);
        let sites = self.survey.moves(self.freedom == Freedom::InChain);
        let can_enter = |&node: &usize| state.pack.can_enter(regions.sites[node].room);
        for node in sites.filter(is_in_scope).filter(can_enter) {
            let room = regions.sites[node].room;
            let change = state.pack.change(room);
            let wastes_last_drink = matches!(self.freedom,
                Freedom::InRun { health_before, .. } if health_before + change > 0);
            if state.health + change <= 0 {
                is_drink_of_use |= cap.saturating_add(change) > 0;
            } else if !wastes_last_drink {
                offer(node, change, Move::Take(node as u32));
            }
        }
        for potion in self.survey.spare_potions().take_while(|_| is_drink_of_use) {
            let value = regions.sites[potion].value;
            if !matches!(self.freedom, Freedom::InRun { strength, .. } if strength < value) {
                offer(potion, value, Move::Drink(potion as u32));
            }
        }
        Ok(())
    }
}

impl<'a> Walkable<'a> for RegionSpace<'a> {
    fn walk(
        &mut self,
        path: &[Option<Edge<Move>>],
        _: &States<Move>,
        budget: &mut Budget,
    ) -> Result<Walk, Halt> {
        let graph = self.problem.graph;
        let mut state = self.question.start(graph);
        let mut walker = Walker::new(graph, budget)?;
        for &edge in path {
            self.play(&mut state, edge, budget)?;
            let taken = self.survey.taken.iter();
            let mut rooms = taken.map(|&node| self.regions.sites[node as usize].room);
            if let Some(chosen) = edge.and_then(|_| rooms.next()) {
                walker.take(chosen, budget)?;
            }
            walker.gather(rooms, budget)?;
        }
        Ok(walker.into_walk())
    }

    fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }
}
