//! The need of every room, when a room does the same on every entry.
//!
//! A room's *need* is the least health with which to stand in it, after it has acted, and still
//! reach an exit. It is 1 at an exit. For a move from `u` into `v`,
//!
//! ```text
//! need(u) <= max(1, need(v) - change(v))        provided that this is within the cap
//! ```
//!
//! and the needs are the least that follow from that. They are lowered from the exits backward, and
//! a room whose need falls is queued again. So when the queue is empty every move has had its say,
//! in whatever order the queue was served. The order only decides how soon that is.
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
//! is settled once.
//!
//! # Bounces
//!
//! If `change(u) + change(v) > 0` and the move can be made both ways, then stepping from `v` into
//! `u` and back gains health. We call that a *bounce*. Repeated, it raises health in `v` to the most
//! that any entry into `v` leaves, so `need(v)` falls at once to what survives the first step into
//! `u`. Thus the time does not depend on the size of the values.
//!
//! Longer loops need no such care. Round a loop, the sums of neighbouring pairs add up to twice the
//! loop's gain, so a loop that heals contains a pair that heals.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::Graph;
use super::walk::{Step, Walk};
use crate::level::{Arrival, StepRule};
use crate::{Error, memory};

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
    /// `change` says what a move into a room adds to health.
    pub fn find(
        graph: &Graph,
        change: impl Fn(usize) -> i64,
        extent: Extent,
    ) -> Result<Self, Error> {
        let wants_walk = extent == Extent::AllRoomsAndWalk;
        let mut sweep = Sweep {
            graph,
            change,
            needs: Self {
                after: memory::filled(graph.size(), NEVER)?,
                ways: wants_walk.then(|| Ways::new(graph.size())).transpose()?,
            },
            queue: Queue::new(),
        };
        sweep.run(extent)?;
        Ok(sweep.needs)
    }

    /// Needs that no walk can beat: those of a level whose rooms always have the better of their
    /// two values. A walk that survives the real level survives that one too.
    pub fn lower_bound(graph: &Graph) -> Result<Self, Error> {
        let at_best = |room| graph.first(room).max(graph.again(room));
        Self::find(graph, at_best, Extent::AllRooms)
    }

    /// The least health with which to stand in `room`, after it has acted; above any health if none.
    #[inline]
    pub fn after(&self, room: usize) -> i64 {
        self.after[room]
    }

    /// The least health with which to start in `room`.
    pub fn starting(&self, graph: &Graph, room: usize) -> Option<i64> {
        let after = Some(self.after[room]).filter(|&after| after != NEVER)?;
        let change = graph.change(room, false, Arrival::Start);
        graph.rule().need_before(after, change)
    }

    /// A walk from the start on its least health, if there is one and it was asked for.
    pub fn walk(&self, graph: &Graph) -> Result<Option<Walk>, Error> {
        let survives = self.starting(graph, graph.start()).is_some();
        let ways = self.ways.as_ref().filter(|_| survives);
        ways.map(|ways| ways.walk_from(graph.start())).transpose()
    }
}

struct Sweep<'a, Change> {
    graph: &'a Graph,
    change: Change,
    needs: Needs,
    queue: Queue,
}

impl<Change: Fn(usize) -> i64> Sweep<'_, Change> {
    fn run(&mut self, extent: Extent) -> Result<(), Error> {
        let graph = self.graph;
        for &exit in graph.exits() {
            self.needs.after[exit] = 1;
            if let Some(ways) = &mut self.needs.ways {
                ways.lead(exit, NONE)?;
            }
        }
        for &exit in graph.exits() {
            self.relax_moves_into(exit)?;
        }
        while let Some((key, room)) = self.queue.pop() {
            let is_outdated = key != self.key(room);
            if is_outdated {
                continue;
            }
            if room == graph.start() && extent == Extent::Start && self.is_final(room) {
                break;
            }
            self.relax_moves_into(room)?;
        }
        Ok(())
    }

    /// Whether the need of the room in hand can fall no further. With healing about, a bounce that
    /// is found later might lower it.
    fn is_final(&self, room: usize) -> bool {
        !self.graph.has_healing() || self.needs.after[room] == 1
    }

    #[inline]
    fn key(&self, room: usize) -> i64 {
        2 * self.needs.after[room] - (self.change)(room)
    }

    #[inline]
    fn relax_moves_into(&mut self, room: usize) -> Result<(), Error> {
        let graph = self.graph;
        let change = (self.change)(room);
        let Some(entering) = graph.rule().need_before(self.needs.after[room], change) else {
            return Ok(());
        };
        let way_on = self
            .needs
            .ways
            .as_ref()
            .map_or(NONE, |ways| ways.best[room]);
        for from in graph.predecessors(room) {
            if entering < self.needs.after[from] {
                self.lower(from, entering)?;
                if let Some(ways) = &mut self.needs.ways {
                    ways.lead(from, way_on)?;
                }
            }
            if graph.has_healing() && change + (self.change)(from) > 0 {
                self.try_bounce(room, from)?;
            }
        }
        Ok(())
    }

    /// `room` can be entered and left alive, so bouncing brings all the health that it needs.
    fn try_bounce(&mut self, room: usize, other: usize) -> Result<(), Error> {
        let to_bounce = StepRule::least_before(1, (self.change)(other));
        if to_bounce < self.needs.after[room] && self.graph.is_two_way(room, other) {
            self.lower(room, to_bounce)?;
            if let Some(ways) = &mut self.needs.ways {
                ways.bounce(room, other)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn lower(&mut self, room: usize, need: i64) -> Result<(), Error> {
        debug_assert!((1..self.needs.after[room]).contains(&need));
        self.needs.after[room] = need;
        self.queue.push(self.key(room), room)
    }
}

/// Rooms by their keys, the least first.
struct Queue {
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    /// The key that was popped last.
    current: i64,
    /// Rooms that have the current key. Plain floor thus never touches the heap.
    ties: VecDeque<u32>,
}

impl Queue {
    fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            current: i64::MIN,
            ties: VecDeque::new(),
        }
    }

    #[inline]
    fn push(&mut self, key: i64, room: usize) -> Result<(), Error> {
        if key == self.current {
            self.ties.try_reserve(1)?;
            self.ties.push_back(room as u32);
        } else {
            self.heap.try_reserve(1)?;
            self.heap.push(Reverse((key, room as u32)));
        }
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<(i64, usize)> {
        if let Some(room) = self.ties.pop_front() {
            return Some((self.current, room as usize));
        }
        let Reverse((key, room)) = self.heap.pop()?;
        self.current = key;
        Some((key, room as usize))
    }
}

/// In place of the index of a link or a room.
const NONE: u32 = u32::MAX;

/// For each room, a walk to an exit that survives on the room's need. The walks are linked lists
/// that share their tails. A link never changes, so a walk stays whole when its rooms find better.
struct Ways {
    links: Vec<Link>,
    /// The first link of each room's walk.
    best: Vec<u32>,
}

struct Link {
    room: u32,
    bounce: u32,
    next: u32,
}

impl Ways {
    fn new(rooms: usize) -> Result<Self, Error> {
        Ok(Self {
            links: Vec::new(),
            best: memory::filled(rooms, NONE)?,
        })
    }

    /// Has the walk from `room` go on by the link `next`.
    fn lead(&mut self, room: usize, next: u32) -> Result<(), Error> {
        self.add(room, NONE, next)
    }

    /// Has the walk from `room` begin with a bounce. An earlier one would gain no more, so it goes.
    fn bounce(&mut self, room: usize, other: usize) -> Result<(), Error> {
        let next = self.links[self.best[room] as usize].next;
        self.add(room, other as u32, next)
    }

    fn add(&mut self, room: usize, bounce: u32, next: u32) -> Result<(), Error> {
        self.best[room] = self.links.len() as u32;
        let room = room as u32;
        memory::push(&mut self.links, Link { room, bounce, next })
    }

    fn walk_from(&self, room: usize) -> Result<Walk, Error> {
        let link_at = |index: u32| self.links.get(index as usize);
        let links = std::iter::successors(link_at(self.best[room]), |link| link_at(link.next));
        Walk::ensure_memory(links.clone().count())?;
        let steps = links.map(|link| Step {
            room: link.room as usize,
            bounce: (link.bounce != NONE).then_some(link.bounce as usize),
        });
        Ok(steps.collect())
    }
}
