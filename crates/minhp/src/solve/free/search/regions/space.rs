//! The successors, the bound and the dominance over regions. Rules 2, 3, 5 and 6 of [the
//! search](super) are applied here.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::Regions;
use super::view::RegionView;
use super::walk::RegionWalker;
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::graph::State;
use crate::solve::free::search::best_first::{BestFirst, Edge, FEW_STATES, Rank, Space, States};
use crate::solve::free::search::query::{Problem, Query, Scope, Search, SearchOrder, Walkable};
use crate::solve::free::search::relaxation::{Discrepancies, Network};
use crate::solve::free::search::schedule::SearchGraph;
use crate::solve::free::walk::Walk;
use crate::solve::pruning::Pruning;

const WORK_PER_LOOKUP: usize = 12;
/// An entry in the table of best healths, not counting its key.
const BYTES_PER_ENTRY: usize = 32;
/// The states that a beam of degree 0 keeps at each depth. Each degree has four times as many.
const NARROWEST_BEAM: usize = 4;
/// States that hold the same items may fill at most one part in this many of a beam, to keep it
/// diverse.
const LEAST_MIXES: usize = 16;

impl<'a> SearchGraph<'a> for Regions {
    fn search(&'a self, problem: &'a Problem<'a>, query: &Query) -> Box<dyn Search + 'a> {
        let rule = query.rule(problem.graph);
        let space = RegionSpace {
            problem,
            regions: self,
            query: query.clone(),
            view: RegionView::new(self, rule, query.preconditions(problem)),
            freedom: Freedom::Full,
            key: Vec::new(),
            keys: Vec::with_capacity(4 * FEW_STATES),
            healthiest: FxHashMap::with_capacity_and_hasher(FEW_STATES, FxBuildHasher),
            slack: 0,
            way_out: 0,
            tight_slack: 0,
            quotas: FxHashMap::default(),
            is_exhaustive: query.discrepancies().is_none(),
            discrepancies: query.discrepancies(),
        };
        Box::new(BestFirst::new(space, query.start(problem.graph)))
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
        Network::new(
            problem.graph,
            problem.preconditions,
            rooms,
            legs,
            self.start(),
        )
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
    query: Query,
    view: RegionView<'a>,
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
    tight_slack: i64,
    /// How many states a beam has kept at each depth, and at each depth with each mix of items.
    quotas: FxHashMap<(i64, Option<u64>), usize>,
    is_exhaustive: bool,
    discrepancies: Option<Discrepancies>,
}

impl<'a> RegionSpace<'a> {
    fn play(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<Move>>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        self.view
            .begin(&state.inventory, edge.map(|edge| edge.from), budget)?;
        let health_before = state.health;
        let may_chain = self
            .view
            .preconditions(health_before)
            .allow(Pruning::Chains);
        let is_alive = match edge.map(|edge| edge.by) {
            Some(Move::Take(node) | Move::Drink(node)) => {
                self.view.take(state, node as usize, budget)?
            }
            None => state.health > 0,
        };
        if !is_alive || state.is_out() {
            return Ok(is_alive);
        }
        self.view.take_what_is_free(state, budget)?;

        let site = |&node: &u32| &self.regions.sites[node as usize];
        let taken = &self.view.taken;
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
        self.view
            .preconditions(state.health)
            .allow(Pruning::Reserves)
    }

    /// The beam's quotas that this state counts against, each with its limit.
    fn quotas_of(
        &self,
        state: &State<'_>,
    ) -> impl Iterator<Item = ((i64, Option<u64>), usize)> + use<> {
        let quotas = match (&self.query.scope, self.freedom) {
            (&Scope::Best(degree), Freedom::Full) => {
                let (depth, mix) = (
                    self.view.depth(),
                    FxBuildHasher.hash_one(state.inventory.held()),
                );
                let width = NARROWEST_BEAM << (2 * degree);
                Some([
                    ((depth, None), width),
                    ((depth, Some(mix)), width.div_ceil(LEAST_MIXES)),
                ])
            }
            _ => None,
        };
        quotas.into_iter().flatten()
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
        if let (Some(discrepancies), Some(Edge { from, by })) = (&mut self.discrepancies, edge) {
            let (Move::Take(node) | Move::Drink(node)) = by;
            discrepancies.step(
                from,
                !discrepancies.support.nodes.contains(&(node as usize)),
            );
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
        budget.attempt(|budget| {
            self.view
                .look_beyond(&state.inventory, &mut self.key, budget)
        })?;
        let rival = self.healthiest.get(&FxBuildHasher.hash_one(&self.key));
        if rival.is_some_and(|&(start, health)| {
            health >= state.health && self.keys[start..].starts_with(&self.key)
        }) {
            return Ok(true);
        }
        let is_full = |(quota, width)| self.quotas.get(&quota).is_some_and(|&size| size >= width);
        let is_over_quota = self.quotas_of(state).any(is_full);
        self.is_exhaustive &= !is_over_quota;
        Ok(is_over_quota)
    }

    fn rank(
        &mut self,
        state: &State<'a>,
        finish: i64,
        budget: &mut Budget,
    ) -> Result<Option<Rank>, Exhausted> {
        let regions = self.regions;
        let ways_out = self.view.moves(false);
        let Some(way_out) = ways_out.map(|node| regions.damage_to_exit[node]).min() else {
            return Ok(None);
        };
        self.way_out = way_out;
        let before_exit = (finish - regions.exit_healing).max(1);
        self.slack = (state.health + self.view.healing() - before_exit).saturating_sub(way_out);
        if self.slack < 0 && self.problem.preconditions.allow(Pruning::Detours) {
            return Ok(None);
        }
        self.tight_slack = self.slack;
        if let Some(certificate) = self.problem.certificate.get() {
            let cost = certificate.least_cost(regions.start(), state.inventory.used(), budget)?;
            self.tight_slack = self.slack.min((state.health - finish).saturating_sub(cost));
            if state.health - finish < cost {
                return Ok(None);
            }
        }
        Ok(Some(match (self.query.order, self.freedom) {
            (SearchOrder::Greedy, _) => (self.tight_slack, -way_out),
            (SearchOrder::Thorough, Freedom::Full) => {
                (-self.view.depth(), state.health + self.view.healing())
            }
            (SearchOrder::Thorough, _) => (-self.view.depth(), i64::MAX),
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
        for (quota, _) in self.quotas_of(state) {
            *self.quotas.entry(quota).or_default() += 1;
        }

        self.discrepancies.iter_mut().for_each(Discrepancies::keep);
        Ok(())
    }

    fn successors(
        &mut self,
        state: &State<'a>,
        moves: &mut Vec<(Rank, Move)>,
        _: &mut Budget,
    ) -> Result<(), Exhausted> {
        let regions = self.regions;
        let cap = self.query.rule(self.problem.graph).cap();
        // After the move, the way out runs either through the present border or through the site
        // that is taken.
        let mut offer = |node: usize, change: i64, by: Move| {
            let site = &regions.sites[node];
            let way_out = (regions.damage_to_exit[node] + site.value.min(0)).min(self.way_out);
            let gain =
                (change.min(cap - state.health) - site.healing + (self.way_out - way_out)).min(0);
            let rank = match self.query.order {
                SearchOrder::Greedy => (self.tight_slack.saturating_add(gain), -way_out),
                SearchOrder::Thorough => (-self.view.depth(), i64::MAX),
            };
            if self.slack.saturating_add(gain) >= 0
                || !self.problem.preconditions.allow(Pruning::Detours)
            {
                moves.push((rank, by));
            }
        };
        let is_in_scope = |node: &usize| {
            self.discrepancies.iter().all(|discrepancies| {
                discrepancies.has_slack() || discrepancies.support.nodes.contains(node)
            })
        };

        let mut is_drink_of_use = !self.holds_reserves(state);
        let sites = self.view.moves(self.freedom == Freedom::InChain);
        let can_enter = |&node: &usize| state.inventory.can_enter(regions.sites[node].room);
        for node in sites.filter(is_in_scope).filter(can_enter) {
            let room = regions.sites[node].room;
            let change = state.inventory.change(room);
            let wastes_last_drink = matches!(self.freedom,
                Freedom::InRun { health_before, .. } if health_before + change > 0);
            if state.health + change <= 0 {
                is_drink_of_use |= cap.saturating_add(change) > 0;
            } else if !wastes_last_drink {
                offer(node, change, Move::Take(node as u32));
            }
        }
        for potion in self.view.spare_potions().take_while(|_| is_drink_of_use) {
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
        let mut state = self.query.start(graph);
        let mut walker = RegionWalker::new(graph, budget)?;
        for &edge in path {
            self.play(&mut state, edge, budget)?;
            let taken = self.view.taken.iter();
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
