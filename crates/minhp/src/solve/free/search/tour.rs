//! Whether a health survives, where walking costs or heals, so that the place matters.
//!
//! A state is a stop, the stops used up, and the health. One state *covers* another at the same
//! stop if it could walk whatever the other walks: its extra health pays for every monster that
//! only the other has killed, and every potion that only the other has left.
//!
//! A cap can take that extra health away before it is needed. So a failed search in which the cap
//! cut anything off proves nothing, and is run again with covering allowed only where it is certain.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bits::{Bits, members};
use super::budget::{Budget, Exhausted};
use super::stops::{Paths, Stops, UNREACHABLE};
use crate::solve::free::board::Board;
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::{Step, Walk};

pub fn try_health(
    board: &Board,
    stops: &Stops,
    hopes: &Needs,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    let mut bold = Tour::new(board, stops, hopes, false);
    match bold.run(health, budget)? {
        None if bold.was_capped => {
            drop(bold);
            Tour::new(board, stops, hopes, true).run(health, budget)
        }
        found => Ok(found),
    }
}

struct State {
    stop: usize,
    health: i64,
    /// What the potions left can heal; unlimited if a room heals again and again.
    healing: i64,
    parent: usize,
    bounce: Option<usize>,
    is_covered: bool,
}

struct Tour<'a> {
    board: &'a Board,
    stops: &'a Stops,
    hopes: &'a Needs,
    is_careful: bool,
    was_capped: bool,
    /// By how much each stop's first entry is better than later ones.
    bonus: Vec<i64>,
    /// The stops whose bonus is above 0.
    potions: Vec<u64>,
    states: Vec<State>,
    /// For each state, the stops at their better value: potions not drunk, and monsters killed.
    assets: Vec<u64>,
    /// For each stop, the states there that nothing covers.
    rivals: Vec<Vec<usize>>,
    /// The cost to an exit from each stop, for each set of dead monsters.
    to_exit: FxHashMap<Vec<u64>, Vec<i64>>,
    /// The cost between stops, were every monster dead.
    distances: Vec<Vec<i64>>,
}

impl<'a> Tour<'a> {
    fn new(board: &'a Board, stops: &'a Stops, hopes: &'a Needs, is_careful: bool) -> Self {
        let count = stops.rooms.len();
        let bonus: Vec<i64> = stops
            .rooms
            .iter()
            .map(|&room| board.first(room) - board.again(room))
            .collect();
        let mut potions = vec![0; count.div_ceil(64)];
        (0..count)
            .filter(|&stop| bonus[stop] > 0)
            .for_each(|stop| potions.add(stop));
        Self {
            board,
            stops,
            hopes,
            is_careful,
            was_capped: false,
            bonus,
            potions,
            states: Vec::new(),
            assets: Vec::new(),
            rivals: vec![Vec::new(); count],
            to_exit: FxHashMap::default(),
            distances: vec![Vec::new(); count],
        }
    }

    fn run(&mut self, health: i64, budget: &mut Budget) -> Result<Option<Walk>, Exhausted> {
        let (board, stops) = (self.board, self.stops);
        budget.spend(8 * stops.rooms.len())?;
        let has_fountain = stops.rooms.iter().any(|&room| board.again(room) > 0);
        let healing = if has_fountain {
            i64::MAX
        } else {
            self.bonus.iter().filter(|&&bonus| bonus > 0).sum()
        };
        let mut assets = self.potions.clone();
        let mut queue = BinaryHeap::new();
        if self.enter(0, health + board.step_cost, healing, 0, &mut assets, budget)? {
            queue.push((0, 0));
        }

        while let Some((_, index)) = queue.pop() {
            let State {
                stop,
                health,
                healing,
                is_covered,
                ..
            } = self.states[index];
            if is_covered {
                continue;
            }
            if health > stops.to_exit[stop] {
                return Ok(Some(self.walk(index, budget)));
            }
            let to_exit = self.costs_to_exit(index, budget)?;
            if !has_fountain && !self.has_hope(index, &to_exit, budget)? {
                continue;
            }
            for leg in stops.legs[stop].iter().filter(|leg| leg.cost < health) {
                assets.copy_from_slice(self.assets_of(index));
                if self.enter(
                    leg.to,
                    health - leg.cost,
                    healing,
                    index,
                    &mut assets,
                    budget,
                )? {
                    let child = self.states.len() - 1;
                    queue.push((self.states[child].health - to_exit[leg.to], child));
                }
            }
        }
        Ok(None)
    }

    fn assets_of(&self, state: usize) -> &[u64] {
        &self.assets[state * self.potions.len()..][..self.potions.len()]
    }

    fn is_used(&self, assets: &[u64], stop: usize) -> bool {
        self.bonus[stop] == 0 || assets.has(stop) != self.potions.has(stop)
    }

    /// Steps into `stop`, and adds the state unless it is dead or covered.
    fn enter(
        &mut self,
        stop: usize,
        health: i64,
        mut healing: i64,
        parent: usize,
        assets: &mut [u64],
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (board, room) = (self.board, self.stops.rooms[stop]);
        let was_used = self.is_used(assets, stop);
        if !was_used && self.bonus[stop] > 0 {
            assets.remove(stop);
            healing -= self.bonus[stop];
        } else if !was_used {
            assets.add(stop);
        }
        let uncapped = health + board.change(room, was_used);
        let mut health = uncapped.min(board.cap);
        self.was_capped |= uncapped > health;
        budget.spend(2 + assets.len())?;
        if health < self.hopes.after(room) {
            return Ok(false);
        }

        let repeats = |other: &usize| {
            !board.is_once(*other)
                || self
                    .stops
                    .stop_of
                    .get(other)
                    .is_some_and(|&stop| self.is_used(assets, stop))
        };
        let bounce = (board.again(room) > 0 && health < board.cap)
            .then(|| {
                board
                    .neighbours(room)
                    .filter(|&other| !board.is_exit(other))
                    .filter(repeats)
            })
            .and_then(|others| others.max_by_key(|&other| board.again(other)))
            .filter(|&other| board.again(other) + board.again(room).min(health) > 0);
        if bounce.is_some() {
            (health, self.was_capped) = (board.cap, true);
        }

        let state = State {
            stop,
            health,
            healing,
            parent,
            bounce,
            is_covered: false,
        };
        let mut rivals = std::mem::take(&mut self.rivals[stop]);
        let covers = |&rival: &usize| {
            self.covers(&self.states[rival], self.assets_of(rival), health, assets)
        };
        let cover = rivals.iter().position(covers);
        let mut compared = cover.map_or(2 * rivals.len(), |position| position + 1);
        if let Some(position) = cover {
            // A state that covers one is likely to cover the next.
            rivals.swap(position, position / 2);
        } else {
            rivals.retain(|&rival| {
                let is_covered = self.covers(
                    &state,
                    assets,
                    self.states[rival].health,
                    self.assets_of(rival),
                );
                self.states[rival].is_covered = is_covered;
                !is_covered
            });
            rivals.push(self.states.len());
            self.states.push(state);
            self.assets.extend_from_slice(assets);
            compared += 96;
        }
        self.rivals[stop] = rivals;
        budget.spend(
            compared * (1 + assets.len() / 8)
                + if cover.is_none() {
                    16 * assets.len()
                } else {
                    0
                },
        )?;
        Ok(cover.is_none())
    }

    #[inline]
    fn covers(
        &self,
        state: &State,
        assets: &[u64],
        other_health: i64,
        other_assets: &[u64],
    ) -> bool {
        let mut extra = state.health - other_health;
        if self.is_careful && state.healing > self.board.cap - state.health {
            extra = extra.min(0);
        }
        let mut lacking = members(
            other_assets
                .iter()
                .zip(assets)
                .map(|(other, own)| other & !own),
        );
        extra >= 0
            && lacking.all(|stop| {
                extra -= self.bonus[stop].abs();
                extra >= 0
            })
    }

    /// The least health lost from each stop to an exit, counting no healing.
    fn costs_to_exit(&mut self, state: usize, budget: &mut Budget) -> Result<Vec<i64>, Exhausted> {
        let dead: Vec<u64> = self
            .assets_of(state)
            .iter()
            .zip(&self.potions)
            .map(|(all, potions)| all & !potions)
            .collect();
        budget.spend(16 + self.stops.rooms.len() / 4)?;
        if let Some(costs) = self.to_exit.get(&dead) {
            return Ok(costs.clone());
        }
        let mut costs = self.stops.to_exit.clone();
        let alive = |stop: usize| {
            if dead.has(stop) {
                0
            } else {
                self.bonus[stop].min(0)
            }
        };
        let toll = |stop: usize| -(self.board.again(self.stops.rooms[stop]) + alive(stop)).min(0);
        budget.spend(self.stops.spread(&mut costs, toll))?;
        budget.keep(8 * (costs.len() + dead.len()) + 64)?;
        self.to_exit.insert(dead, costs.clone());
        Ok(costs)
    }

    /// A walk costs at least the way round by its most distant potion, and heals no more than the
    /// potions that are no more distant.
    fn has_hope(
        &mut self,
        state: usize,
        to_exit: &[i64],
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let State { stop, health, .. } = self.states[state];
        if health > to_exit[stop] {
            return Ok(true);
        }
        let toll = |stop: usize| -self.board.again(self.stops.rooms[stop]);
        if self.distances[stop].is_empty() {
            let mut costs = vec![UNREACHABLE; to_exit.len()];
            costs[stop] = 0;
            budget.spend(self.stops.spread(&mut costs, toll) + 16 * costs.len())?;
            self.distances[stop] = costs;
        }
        let left = members(
            self.assets_of(state)
                .iter()
                .zip(&self.potions)
                .map(|(all, potions)| all & potions),
        );
        let round_by = |potion: usize| {
            let there = self.distances[stop][potion].saturating_add(toll(potion)) - toll(stop);
            there.saturating_add(to_exit[potion]).max(to_exit[stop])
        };
        let mut potions: Vec<(i64, i64)> = left
            .map(|potion| (round_by(potion), self.bonus[potion]))
            .collect();
        budget.spend(4 * potions.len())?;
        potions.sort_unstable();
        let mut health = health;
        Ok(potions.into_iter().any(|(cost, bonus)| {
            health += bonus;
            health > cost
        }))
    }

    fn walk(&self, last: usize, budget: &mut Budget) -> Walk {
        let earlier = |&state: &usize| (state > 0).then(|| self.states[state].parent);
        let chain: Vec<usize> = std::iter::successors(Some(last), earlier).collect();
        let mut paths = Paths::new(self.board);
        let (mut steps, mut from) = (Vec::new(), None);
        let plain = |room| Step { room, bounce: None };
        for state in chain.into_iter().rev().map(|state| &self.states[state]) {
            let room = self.stops.rooms[state.stop];
            if let Some(from) = from.replace(room) {
                steps.extend(paths.leg(from, Some(room), budget).into_iter().map(plain));
                steps.pop();
            }
            steps.push(Step {
                room,
                bounce: state.bounce,
            });
        }
        steps.extend(
            paths
                .leg(self.stops.rooms[self.states[last].stop], None, budget)
                .into_iter()
                .map(plain),
        );
        Walk(steps)
    }
}
