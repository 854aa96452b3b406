//! The need of every room, when a room does the same on every entry.
//!
//! A room's *need* is the least health with which to stand in it, after it has acted, and still
//! reach an exit. It is 1 at an exit. For a move from `u` into `v`,
//!
//! ```text
//! need(u) <= max(1, need(v) - change(v))        provided that this is within the cap
//! ```
//!
//! and the needs are the least solution of that. They are relaxed backward from the exits, and a
//! room whose need falls is queued again. So when the queue is empty every move has been relaxed,
//! whatever the order. The order only affects the running time.
//!
//! # The order
//!
//! Dijkstra's order, the least need first, fails here, because healing makes `need(u)` less than
//! `need(v)`. The queue goes by `key(v) = 2 * need(v) - change(v)` instead, since
//!
//! ```text
//! key(u) >= key(v) - (change(u) + change(v))
//! ```
//!
//! Keys thus never fall across a pair of rooms that together do not heal, and among such rooms each
//! is settled once. Where nothing heals, the key is `need(v) - change(v)`, which is what `v` offers
//! to the rooms before it. The first offer to a room is then its best, so it is queued only once.
//!
//! # Bounces
//!
//! If `change(u) + change(v) > 0` and the move can be made both ways, then stepping from `v` into
//! `u` and back gains health. We call that a *bounce*. Repeated, it raises health in `v` to the
//! most that any entry into `v` leaves, so `need(v)` falls at once to what survives the first step
//! into `u`. Thus the time does not depend on the size of the values.
//!
//! Longer loops of ordinary moves need no such care. Round a loop, the sums of neighbouring pairs
//! add up to twice the loop's gain, so a loop that heals contains a pair that heals.
//!
//! # Jumps
//!
//! A jump goes one way, so a pair that heals may not be a bounce. Where there are both jumps and
//! healing, the sweep therefore runs in rounds, and relaxes jumps only between rounds. Within a
//! round a jump acts like an exit, so the argument above holds.
//!
//! After each round, the [parent pointers](super::parents) show whether a jump has lowered its own
//! need by way of a loop. One lap of it turns a need of `x` into `max(least, x - gain)`, where
//! `least` is what survives the lap. So the need falls at once to `least`, which is where more laps
//! would take it. Every need along the way is lower than on the first lap, and so within the cap.

mod queue;
mod start;
mod ways;

use std::cell::OnceCell;

use super::budget::{Budget, Halt};
use super::graph::{Directions, Graph};
use super::parents::Parents;
use super::walk::{Walk, least_for_lap};
use crate::level::StepRule;
use crate::{Error, memory};
use queue::Queue;
use ways::{Tail, Ways};

pub use start::least_health;

/// The need of a room from which no health up to the cap reaches an exit.
const NEVER: i64 = i64::MAX;

/// Taking a room from the queue, and looking at its predecessors.
const WORK_PER_ROOM: usize = 8;

/// How much to work out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Start,
    AllRooms,
    AllRoomsAndWalk,
}

pub struct Needs {
    after: Vec<i64>,
    /// Kept only if a walk was asked for.
    ways: Option<Ways>,
}

impl Needs {
    /// The exact needs of a graph that has no things.
    pub fn exact(graph: &Graph, extent: Extent, budget: &mut Budget) -> Result<Self, Halt> {
        let change = |room| graph.first(room);
        Sweep::run(graph, change, graph.has_healing(), extent, budget)
    }

    /// The best walk if every room is always at its worst and never heals. It does no worse in the
    /// real level, if that has no locks.
    pub fn walk_without_healing(graph: &Graph, budget: &mut Budget) -> Result<Option<Walk>, Halt> {
        let change = |room| graph.at_worst(room).min(0);
        Sweep::run(graph, change, false, Extent::AllRoomsAndWalk, budget)?.take_walk(graph, budget)
    }

    /// Lower bounds on the needs, from the level with its locks open, its monsters dead and potions
    /// that never run out. A walk that survives the real level survives that one too.
    pub fn lower_bound(graph: &Graph, budget: &mut Budget) -> Result<Self, Halt> {
        let change = |room| graph.at_best(room);
        Sweep::run(graph, change, graph.has_healing(), Extent::AllRooms, budget)
    }

    /// The needs in `cell`, which is filled with the [lower bound](Self::lower_bound) if it is
    /// empty.
    pub fn lower_bound_in<'a>(
        cell: &'a OnceCell<Self>,
        graph: &Graph,
        budget: &mut Budget,
    ) -> Result<&'a Self, Halt> {
        match cell.get() {
            Some(needs) => Ok(needs),
            None => Self::lower_bound(graph, budget).map(|needs| cell.get_or_init(|| needs)),
        }
    }

    /// The least health with which to stand in `room`, after it has acted; above any health if
    /// none.
    #[inline]
    pub fn after(&self, room: usize) -> i64 {
        self.after[room]
    }

    /// The least health with which to start in `room`.
    pub fn starting(&self, graph: &Graph, room: usize) -> Option<i64> {
        let after = Some(self.after[room]).filter(|&after| after != NEVER)?;
        graph.rule().need_before(after, graph.starting(room))
    }

    /// A walk from the start on its least health, if there is one and it was asked for. This frees
    /// the walks from all other rooms, which take more memory than the needs.
    pub fn take_walk(&mut self, graph: &Graph, budget: &mut Budget) -> Result<Option<Walk>, Halt> {
        let survives = self.starting(graph, graph.start()).is_some();
        let ways = self.ways.take().filter(|_| survives);
        ways.map(|ways| ways.walk_from(graph.start(), budget))
            .transpose()
    }
}

/// The health needed to move into `room`.
#[derive(Clone, Copy)]
struct Offer {
    room: u32,
    need: i64,
    /// The directions of the neighbours whose need was higher when the offer was made.
    takers: Directions,
}

/// Lowers the needs from the exits backward.
///
/// On a large level most of the time is spent waiting for memory. So rooms are settled in batches,
/// in three loops: each room makes its *offer* to its predecessors, the offers are taken, and the
/// rooms that took one are queued. No loop branches on a cache miss, so the misses overlap.
struct Sweep<'a, Change> {
    graph: &'a Graph,
    /// What a move into a room adds to health.
    change: Change,
    /// Whether `change` is above 0 for any room but an exit.
    has_healing: bool,
    needs: Needs,
    queue: Queue,
    offers: Vec<Offer>,
    /// The rooms that have yet to be queued, and their keys.
    lowered: Vec<usize>,
    keys: Vec<i64>,
    /// The room from which each room got its need. Kept only where a lap can go through a jump.
    parents: Option<Parents>,
    /// Landings whose jumps wait for the next round.
    waiting: Vec<u32>,
    budget: &'a mut Budget,
}

impl<'a, Change: Fn(usize) -> i64> Sweep<'a, Change> {
    fn run(
        graph: &'a Graph,
        change: Change,
        has_healing: bool,
        extent: Extent,
        budget: &'a mut Budget,
    ) -> Result<Needs, Halt> {
        let wants_walk = extent == Extent::AllRoomsAndWalk;
        let mut sweep = Self {
            graph,
            change,
            has_healing,
            needs: Needs {
                after: budget.filled(graph.size(), NEVER)?,
                ways: wants_walk
                    .then(|| Ways::new(graph.size(), budget))
                    .transpose()?,
            },
            queue: Queue::new(graph.size()),
            offers: Vec::new(),
            lowered: Vec::new(),
            keys: Vec::new(),
            parents: if has_healing {
                Parents::if_needed(graph, budget)?
            } else {
                None
            },
            waiting: Vec::new(),
            budget,
        };
        for &exit in graph.exits() {
            sweep.needs.after[exit] = 1;
        }
        for &exit in graph.exits() {
            sweep.settle(&mut vec![exit as u32])?;
        }
        loop {
            sweep.empty_queue(extent)?;
            if sweep.waiting.is_empty() {
                return Ok(sweep.needs);
            }
            sweep.take_jumps()?;
        }
    }

    fn empty_queue(&mut self, extent: Extent) -> Result<(), Halt> {
        let mut batch = Vec::new();
        while self.queue.pop_batch(&mut batch).is_some() {
            // A need of 1 is final. Any higher one might still be lowered by a lap.
            if extent == Extent::Start && self.needs.after[self.graph.start()] == 1 {
                self.waiting.clear();
                break;
            }
            self.settle(&mut batch)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn key(&self, room: usize) -> i64 {
        if self.graph.is_acyclic() {
            -(room as i64)
        } else if self.has_healing {
            2 * self.needs.after[room] - (self.change)(room)
        } else {
            self.needs.after[room] - (self.change)(room)
        }
    }

    fn settle(&mut self, rooms: &mut Vec<u32>) -> Result<(), Halt> {
        if self.parents.is_some() {
            for landing in rooms.extract_if(.., |room| self.graph.is_landing(*room as usize)) {
                memory::push(&mut self.waiting, landing)?;
            }
        }
        self.pass_on(rooms)
    }

    /// Ends a round: relaxes the waiting jumps, and looks for laps through them.
    fn take_jumps(&mut self) -> Result<(), Halt> {
        let graph = self.graph;
        let mut landings = std::mem::take(&mut self.waiting);
        landings.sort_unstable();
        landings.dedup();
        let mut jumps = self.budget.collect(
            landings
                .iter()
                .flat_map(|&landing| graph.predecessors(landing as usize)),
        )?;
        jumps.sort_unstable();
        jumps.dedup();

        for landing in landings {
            self.pass_on(&[landing])?;
        }
        for jump in jumps {
            if let Some(parents) = &self.parents
                && let Some(lap) = parents.loop_from(jump, self.budget)?
            {
                self.begin_with(jump, &lap)?;
            }
        }
        Ok(self.queue_lowered()?)
    }

    /// Relaxes the moves into these rooms.
    fn pass_on(&mut self, rooms: &[u32]) -> Result<(), Halt> {
        self.budget.charge(WORK_PER_ROOM * rooms.len())?;
        let mut offers = std::mem::take(&mut self.offers);
        let (graph, after) = (self.graph, &self.needs.after[..]);
        offers.clear();
        offers.extend(rooms.iter().map(|&room| {
            let need = self.entering(room as usize);
            let takers = graph.steps_into(room as usize, |from| need < after[from]);
            Offer { room, need, takers }
        }));
        for &offer in offers.iter().filter(|offer| offer.need != NEVER) {
            self.take(offer)?;
        }
        self.offers = offers;
        Ok(self.queue_lowered()?)
    }

    /// The health needed to move into `room`.
    #[inline]
    fn entering(&self, room: usize) -> i64 {
        let need = self
            .graph
            .rule()
            .need_before(self.needs.after[room], (self.change)(room));
        need.unwrap_or(NEVER)
    }

    #[inline(always)]
    fn take(&mut self, Offer { room, need, takers }: Offer) -> Result<(), Error> {
        let graph = self.graph;
        let room = room as usize;
        let mut way = None;
        for from in graph.around(room, takers) {
            self.take_at(from, room, need, &mut way)?;
        }
        for from in graph.links_into(room) {
            self.take_at(from, room, need, &mut way)?;
        }
        if self.has_healing {
            for other in graph.two_way(room) {
                if (self.change)(room) + (self.change)(other) > 0 {
                    self.try_bounce(room, other)?;
                }
            }
        }
        Ok(())
    }

    /// Relaxes the move from `from` into `room`. All the rooms that take one offer share one `way`.
    #[inline(always)]
    fn take_at(
        &mut self,
        from: usize,
        room: usize,
        need: i64,
        way: &mut Option<Tail>,
    ) -> Result<(), Error> {
        if need < self.needs.after[from] {
            self.lower(from, need, Some(room))?;
            if let Some(ways) = &mut self.needs.ways {
                let through = way.map_or_else(|| ways.through(room), Ok)?;
                ways.set(from, *way.insert(through));
            }
        }
        Ok(())
    }

    /// Applies a bounce between `room` and `other`, after which `room` needs only enough to survive
    /// the first step.
    fn try_bounce(&mut self, room: usize, other: usize) -> Result<(), Error> {
        let to_bounce = StepRule::least_before(1, (self.change)(other));
        if to_bounce < self.needs.after[room] {
            self.begin_with(room, &[other, room])?;
        }
        Ok(())
    }

    /// Lowers the need of `room` to what it takes to go round a lap from there.
    fn begin_with(&mut self, room: usize, lap: &[usize]) -> Result<(), Error> {
        debug_assert!(lap.iter().map(|&room| (self.change)(room)).sum::<i64>() > 0);
        self.lower(room, least_for_lap(lap, &self.change), None)?;
        match &mut self.needs.ways {
            Some(ways) => ways.begin_with(room, lap),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn lower(&mut self, room: usize, need: i64, next: Option<usize>) -> Result<(), Error> {
        debug_assert!((1..=self.needs.after[room]).contains(&need));
        self.needs.after[room] = need;
        if let Some(parents) = &mut self.parents {
            parents.set(room, next);
        }
        memory::push(&mut self.lowered, room)
    }

    fn queue_lowered(&mut self) -> Result<(), Error> {
        let mut keys = std::mem::take(&mut self.keys);
        keys.extend(self.lowered.iter().map(|&room| self.key(room)));
        for (key, room) in keys.drain(..).zip(self.lowered.drain(..)) {
            self.queue.push(key, room)?;
        }
        self.keys = keys;
        Ok(())
    }
}
