//! Every room that a health can get to, under free movement.
//!
//! A search for an exit prunes hopeless states, but those are just what a picture should show. So
//! this search has no bound, and works on the rooms themselves. It drops a state only if the same
//! room and things have been seen with as much health.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::best_first::{BestFirst, Edge, FIRST, Rank, Space, States};
use crate::level::{Level, Setup};
use crate::solve::free::budget::{Budget, Exhausted, Halt, Share, unless_stopped};
use crate::solve::free::graph::{Graph, Inventory, State};
use crate::solve::free::is_walled_off;
use crate::solve::free::parents::Parents;
use crate::solve::free::passage::Passage;
use crate::{Error, Place, memory};

const WORK_PER_ROOM_FLOODED: usize = 24;
/// A flood's healths, its heap and its list of rooms.
const BYTES_PER_ROOM: usize = 48;
/// An entry in the table of best healths, not counting its set of things.
const BYTES_PER_STATE: usize = 64;

/// Stands in for the health in a room that is never entered.
pub(crate) const UNREACHED: i64 = i64::MIN;

/// How far the healths that [`Solver::reach`](crate::Solver::reach) gives can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// Each is the most that the room can be entered with.
    Exact,
    /// Only the sign of each is exact.
    Searched,
    /// The search was cut short, so more rooms may be reachable.
    OutOfBudget,
}

pub fn reach(
    level: &Level<'_>,
    setup: &Setup,
    health: Option<i64>,
    mut budget: Budget,
    mut row_done: impl FnMut(usize, &[i64]),
) -> Result<Coverage, Error> {
    let found = unless_stopped(best_healths(level, setup, health, &mut budget))?;
    budget.finish()?;
    let Some((graph, best, coverage)) = found else {
        let unreached = memory::filled(level.cols(), UNREACHED)?;
        (0..level.rows()).for_each(|row| row_done(row, &unreached));
        return Ok(Coverage::OutOfBudget);
    };
    for row in 0..level.rows() {
        let first = graph.room(Place::new(row, 0));
        row_done(row, &best[first..][..level.cols()]);
    }
    Ok(coverage)
}

/// The level's graph, and the most health after entering each of its rooms.
fn best_healths(
    level: &Level<'_>,
    setup: &Setup,
    health: Option<i64>,
    budget: &mut Budget,
) -> Result<(Graph, Vec<i64>, Coverage), Halt> {
    let graph = Graph::new(level, setup, budget)?;
    let mut best = budget.filled(graph.size(), UNREACHED)?;
    memory::ensure(BYTES_PER_ROOM * graph.size())?;
    budget.allow(Share::Eighth);
    let coverage = match health {
        Some(health) => search(&graph, health, budget, &mut best)?,
        None => without_harm(&graph, budget, &mut best)?,
    };
    for landing in (0..graph.size()).filter(|&room| graph.is_landing(room)) {
        let room = graph.room(graph.place(landing));
        best[room] = best[room].max(best[landing]);
    }
    Ok((graph, best, coverage))
}

/// Whether an exit could be reached if every lock were open.
pub fn has_way_past_locks(level: &Level<'_>, setup: &Setup) -> Result<bool, Error> {
    let budget = &mut Budget::new(0, None);
    let graph = Graph::new(level, setup, budget);
    let is_walled_off = graph.and_then(|graph| is_walled_off(&graph, budget));
    Ok(unless_stopped(is_walled_off)? == Some(false))
}

/// Marks the rooms that can be reached with unlimited health, in a level that is walled off.
fn without_harm(graph: &Graph, budget: &mut Budget, best: &mut [i64]) -> Result<Coverage, Halt> {
    let visit = |room: usize| best[room] = 1;
    if graph.things().has_locks() {
        let searched = Passage::new(graph, budget)?.each_room(visit, budget);
        return Ok(searched.map_or(Coverage::OutOfBudget, |()| Coverage::Exact));
    }
    graph.reachable(budget)?.into_iter().for_each(visit);
    Ok(Coverage::Exact)
}

/// Finds the most health with which each room can be reached from one room, without using any
/// thing. A room with an unused thing is entered but not left.
///
/// This is the mirror of [`needs`](crate::solve::free::needs): the greatest `2 * health - change`
/// goes first, and a lap brings all that it can at once.
struct HealthFlood<'a> {
    graph: &'a Graph,
    healths: Vec<i64>,
    touched: Vec<usize>,
    heap: BinaryHeap<(i128, usize)>,
    parents: Option<Parents>,
}

impl<'a> HealthFlood<'a> {
    fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            graph,
            healths: budget.filled(graph.size(), UNREACHED)?,
            touched: Vec::new(),
            heap: BinaryHeap::new(),
            parents: Parents::if_needed(graph, budget)?,
        })
    }

    /// Returns each room entered, with the health in it.
    fn run(
        &mut self,
        inventory: &Inventory<'_>,
        from: usize,
        health: i64,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (usize, i64)> + use<'_>, Halt> {
        self.raise(from, health, None);
        while let Some((key, room)) = self.heap.pop() {
            budget.charge(WORK_PER_ROOM_FLOODED)?;
            if self.healths[room] > 0 && key == self.key(room) && inventory.is_spent(room) {
                self.go_round_any_lap(room, budget)?;
                self.leave(inventory, room);
            }
        }
        let take = |room: usize| (room, std::mem::replace(&mut self.healths[room], UNREACHED));
        Ok(self.touched.drain(..).map(take))
    }

    fn key(&self, room: usize) -> i128 {
        2 * i128::from(self.healths[room]) - i128::from(self.graph.again(room))
    }

    fn leave(&mut self, inventory: &Inventory<'_>, room: usize) {
        let graph = self.graph;
        for next in graph
            .successors(room)
            .filter(|&next| inventory.can_enter(next))
        {
            let change = inventory.change(next);
            let after = graph.rule().health_after(self.healths[room], change);
            let survives_both_steps = after > 0 && after + graph.again(room) > 0;
            let can_bounce = survives_both_steps
                && graph.again(room) + change > 0
                && inventory.is_spent(next)
                && graph.is_two_way(room, next);
            if can_bounce {
                self.raise(next, graph.rule().health_after(graph.cap(), change), None);
            } else {
                self.raise(next, after, Some(room));
            }
        }
    }

    fn go_round_any_lap(&mut self, room: usize, budget: &mut Budget) -> Result<(), Halt> {
        let graph = self.graph;
        let parents = self.parents.as_ref().filter(|_| graph.is_landing(room));
        if let Some(parents) = parents
            && let Some(mut lap) = parents.loop_from(room, budget)?
        {
            // The parents lead backward. Put them in walking order, ending with `room`.
            lap.reverse();
            lap.rotate_left(1);
            let enter = |health, &room| graph.rule().health_after(health, graph.again(room));
            self.raise(room, lap.iter().fold(graph.cap(), enter), None);
        }
        Ok(())
    }

    fn raise(&mut self, room: usize, health: i64, source: Option<usize>) {
        if health <= self.healths[room] {
            return;
        }
        if self.healths[room] == UNREACHED {
            self.touched.push(room);
        }
        self.healths[room] = health;
        self.heap.push((self.key(room), room));
        if let Some(parents) = &mut self.parents {
            parents.set(room, source);
        }
    }
}

/// The state space. A move is the next room with an unused thing, and the health after entering it.
struct Explorer<'a> {
    flood: HealthFlood<'a>,
    best: &'a mut [i64],
    /// How many rooms have not been entered alive.
    unseen: usize,
    most_health: FxHashMap<(usize, Vec<u64>), i64>,
}

impl<'a> Space<'a> for Explorer<'a> {
    type Move = (u32, i64);

    fn step(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<Self::Move>>,
        _: &States<Self::Move>,
        _: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if let Some(Edge {
            by: (room, health), ..
        }) = edge
        {
            (state.room, state.health) = (room as usize, health);
            state.inventory.use_things(state.room);
        }
        let key = (state.room, state.inventory.used().to_vec());
        let most = self.most_health.entry(key).or_insert(UNREACHED);
        Ok(self.unseen > 0 && std::mem::replace(most, state.health.max(*most)) < state.health)
    }

    fn rank(&mut self, _: &State<'a>, _: i64, _: &mut Budget) -> Result<Option<Rank>, Exhausted> {
        Ok(Some(FIRST))
    }

    /// Moves into rooms not yet seen come first.
    fn successors(
        &mut self,
        state: &State<'a>,
        moves: &mut Vec<(Rank, Self::Move)>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let graph = self.flood.graph;
        budget.conclude(|budget| {
            for (room, health) in
                self.flood
                    .run(&state.inventory, state.room, state.health, budget)?
            {
                let is_new_ground = health > 0 && self.best[room] <= 0;
                self.unseen -= usize::from(is_new_ground);
                self.best[room] = self.best[room].max(health);
                if health > 0 && !state.inventory.is_spent(room) && !graph.is_exit(room) {
                    moves.push(((is_new_ground.into(), health), (room as u32, health)));
                }
            }
            Ok(())
        })?;
        budget.keep(BYTES_PER_STATE + state.inventory.bytes())
    }
}

/// Floods once for each state. A level with no things has only one state.
fn search(
    graph: &Graph,
    health: i64,
    budget: &mut Budget,
    best: &mut [i64],
) -> Result<Coverage, Halt> {
    let start = State::new(graph, health, graph.rule());
    best[start.room] = if start.is_out() {
        start.health
    } else {
        UNREACHED
    };
    let explorer = Explorer {
        flood: HealthFlood::new(graph, budget)?,
        unseen: graph.reachable(budget)?.len(),
        best,
        most_health: FxHashMap::default(),
    };
    let mut search = BestFirst::new(explorer, start);
    let is_finished = search.run(i64::MAX, u64::MAX, budget).is_ok();
    Ok(if budget.is_stopped() {
        Coverage::OutOfBudget
    } else if graph.things().is_empty() {
        Coverage::Exact
    } else if is_finished || search.space.unseen == 0 {
        Coverage::Searched
    } else {
        Coverage::OutOfBudget
    })
}
