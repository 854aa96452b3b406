//! Every room that a health can get to, under free movement.
//!
//! A search for an exit drops whatever is hopeless, which is just what a picture should show. So
//! this one goes forward and has no bounds. Its state is a room, the things used and the health. It
//! drops a state only if the same room and things have been seen with as much health.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Halt, Share, unless_stopped};
use super::graph::{Graph, Pack};
use super::passage::Passage;
use super::trail::Trail;
use crate::level::{Course, Level};
use crate::solve::coverage::{Coverage, UNREACHED};
use crate::{Error, Place, memory};

const WORK_PER_ROOM_FLOODED: usize = 24;
const BYTES_CLEARED_PER_UNIT: usize = 64;
/// A flood's healths, its heap and its list of rooms.
const BYTES_PER_ROOM: usize = 48;
/// A state, its lists of used rooms aside.
const BYTES_PER_STATE: usize = 64;

pub fn reach(
    level: &Level<'_>,
    course: &Course,
    health: Option<i64>,
    mut budget: Budget,
    mut row_done: impl FnMut(usize, &[i64]),
) -> Result<Coverage, Error> {
    let found = unless_stopped(best_healths(level, course, health, &mut budget))?;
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
    course: &Course,
    health: Option<i64>,
    budget: &mut Budget,
) -> Result<(Graph, Vec<i64>, Coverage), Halt> {
    let graph = Graph::new(level, course, budget)?;
    let mut best = budget.filled(graph.size(), UNREACHED)?;
    memory::ensure(BYTES_PER_ROOM * graph.size())?;
    budget.allow(Share::Eighth);
    let coverage = match health {
        Some(health) => search(&graph, graph.after_start(health), budget, &mut best)?,
        None => without_harm(&graph, budget, &mut best)?,
    };
    for landing in (0..graph.size()).filter(|&room| graph.is_landing(room)) {
        let room = graph.room(graph.place(landing));
        best[room] = best[room].max(best[landing]);
    }
    Ok((graph, best, coverage))
}

/// Whether an exit could be reached if every lock were open.
pub fn has_way_past_locks(level: &Level<'_>, course: &Course) -> Result<bool, Error> {
    let budget = &mut Budget::new(0, None);
    let graph = Graph::new(level, course, budget);
    let is_walled_off = graph.and_then(|graph| super::is_walled_off(&graph, budget));
    Ok(unless_stopped(is_walled_off)? == Some(false))
}

/// For a level that is walled off.
fn without_harm(graph: &Graph, budget: &mut Budget, best: &mut [i64]) -> Result<Coverage, Halt> {
    let visit = |room: usize| best[room] = 1;
    if graph.things().has_locks() {
        let searched = Passage::new(graph, budget)?.each_room(visit, budget);
        return Ok(searched.map_or(Coverage::OutOfBudget, |()| Coverage::Exact));
    }
    graph.reachable(budget)?.into_iter().for_each(visit);
    Ok(Coverage::Exact)
}

/// Spreads the most health from one room, without using any thing. A room that still has one is
/// entered, and not left.
///
/// This is the mirror of [`needs`](super::needs): the greatest `2 * health - change` goes first, and
/// a lap brings all that it can at once.
struct Spread<'a> {
    graph: &'a Graph,
    healths: Vec<i64>,
    touched: Vec<usize>,
    heap: BinaryHeap<(i128, usize)>,
    trail: Option<Trail>,
}

impl<'a> Spread<'a> {
    fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            graph,
            healths: budget.filled(graph.size(), UNREACHED)?,
            touched: Vec::new(),
            heap: BinaryHeap::new(),
            trail: Trail::if_needed(graph, budget)?,
        })
    }

    /// Gives each room that it enters, with its health.
    fn run(
        &mut self,
        pack: &Pack<'_>,
        from: usize,
        health: i64,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (usize, i64)> + use<'_>, Halt> {
        self.raise(from, health, None);
        while let Some((key, room)) = self.heap.pop() {
            budget.charge(WORK_PER_ROOM_FLOODED)?;
            if self.healths[room] > 0 && key == self.key(room) && pack.is_spent(room) {
                self.go_round_any_lap(room, budget)?;
                self.leave(pack, room);
            }
        }
        let take = |room: usize| (room, std::mem::replace(&mut self.healths[room], UNREACHED));
        Ok(self.touched.drain(..).map(take))
    }

    fn key(&self, room: usize) -> i128 {
        2 * i128::from(self.healths[room]) - i128::from(self.graph.again(room))
    }

    fn leave(&mut self, pack: &Pack<'_>, room: usize) {
        let graph = self.graph;
        for next in graph.successors(room).filter(|&next| pack.can_enter(next)) {
            let change = pack.change(next);
            let after = graph.rule().health_after(self.healths[room], change);
            let survives_both_steps = after > 0 && after + graph.again(room) > 0;
            let can_bounce = survives_both_steps
                && graph.again(room) + change > 0
                && pack.is_spent(next)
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
        let trail = self.trail.as_ref().filter(|_| graph.is_landing(room));
        if let Some(trail) = trail
            && let Some(mut lap) = trail.loop_from(room, budget)?
        {
            // The trail leads backward, and ends with `room`, as the lap does.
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
        if let Some(trail) = &mut self.trail {
            trail.set(room, source);
        }
    }
}

/// A knight who has just used a room's things. The greatest is followed first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct State {
    is_on_new_ground: bool,
    health: i64,
    room: usize,
    /// The rooms whose things he has used, in order.
    used: Vec<usize>,
}

/// Spreads once for each state. A level with no things has one.
fn search(
    graph: &Graph,
    health: i64,
    budget: &mut Budget,
    best: &mut [i64],
) -> Result<Coverage, Halt> {
    let mut unseen = graph.reachable(budget)?.len();
    let mut queue = BinaryHeap::from([State {
        is_on_new_ground: true,
        health,
        room: graph.start(),
        used: Vec::new(),
    }]);
    let mut most_health = FxHashMap::default();
    let mut spread = Spread::new(graph, budget)?;
    let mut pack = Pack::new(graph);

    while unseen > 0
        && let Some(state) = queue.pop()
    {
        pack.restart();
        state.used.iter().for_each(|&room| pack.use_things(room));
        let work = pack.bytes() / BYTES_CLEARED_PER_UNIT;
        let mut bytes = 0;
        for (room, health) in spread.run(&pack, state.room, state.health, budget)? {
            let is_on_new_ground = health > 0 && best[room] <= 0;
            unseen -= usize::from(is_on_new_ground);
            best[room] = best[room].max(health);
            if health <= 0 || pack.is_spent(room) || graph.is_exit(room) {
                continue;
            }

            let mut used = state.used.clone();
            used.insert(used.partition_point(|&other| other < room), room);
            bytes += BYTES_PER_STATE + 2 * size_of_val(&used[..]);
            let most = most_health.entry((room, used.clone())).or_insert(0);
            if health > *most {
                *most = health;
                queue.push(State {
                    is_on_new_ground,
                    health,
                    room,
                    used,
                });
            }
        }
        let paid = budget.spend(work).and(budget.keep(bytes));
        if paid.is_err() && unseen > 0 && !queue.is_empty() {
            return Ok(Coverage::OutOfBudget);
        }
    }
    Ok(if graph.things().is_empty() {
        Coverage::Exact
    } else {
        Coverage::Searched
    })
}
