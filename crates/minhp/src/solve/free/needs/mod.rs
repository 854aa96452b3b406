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
//! `u` and back gains health. We call that a *bounce*. Repeated, it raises health in `v` to the most
//! that any entry into `v` leaves, so `need(v)` falls at once to what survives the first step into
//! `u`. Thus the time does not depend on the size of the values.
//!
//! Longer loops of ordinary moves need no such care. Round a loop, the sums of neighbouring pairs add
//! up to twice the loop's gain, so a loop that heals contains a pair that heals.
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
mod sweep;
mod ways;

use std::cell::OnceCell;

pub use start::least_health;

use super::budget::{Budget, Halt};
use super::graph::Graph;
use super::walk::Walk;
use sweep::Sweep;
use ways::Ways;

/// The need of a room from which no health up to the cap reaches an exit.
const NEVER: i64 = i64::MAX;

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

    /// The least health with which to stand in `room`, after it has acted; above any health if none.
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
