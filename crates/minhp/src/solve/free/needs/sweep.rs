//! Lowers the needs from the exits backward, as [the module](super) explains.
//!
//! On a large level most of the time is spent waiting for memory. So rooms are settled in batches,
//! in three loops: each room makes its *offer* to its predecessors, the offers are taken, and the
//! rooms that took one are queued. No loop branches on a cache miss, so the misses overlap.

use super::queue::Queue;
use super::ways::{Way, Ways};
use super::{Extent, NEVER, Needs};
use crate::level::StepRule;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::{Directions, Graph};
use crate::solve::free::trail::Trail;
use crate::solve::free::walk::least_for_lap;
use crate::{Error, memory};

/// Taking a room from the queue, and looking at its predecessors.
pub const WORK_PER_ROOM: usize = 8;

/// The health needed to move into `room`.
#[derive(Clone, Copy)]
struct Offer {
    room: u32,
    need: i64,
    /// The directions of the neighbours whose need was higher when the offer was made.
    takers: Directions,
}

pub struct Sweep<'a, Change> {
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
    trail: Option<Trail>,
    /// Landings whose jumps wait for the next round.
    waiting: Vec<u32>,
    budget: &'a mut Budget,
}

impl<'a, Change: Fn(usize) -> i64> Sweep<'a, Change> {
    pub fn run(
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
            trail: if has_healing {
                Trail::if_needed(graph, budget)?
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
        if self.trail.is_some() {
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
            if let Some(trail) = &self.trail
                && let Some(lap) = trail.loop_from(jump, self.budget)?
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
        way: &mut Option<Way>,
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
        if let Some(trail) = &mut self.trail {
            trail.set(room, next);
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
