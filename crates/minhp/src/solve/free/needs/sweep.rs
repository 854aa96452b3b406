//! Lowers the needs from the exits backward, as [the module](super) explains.

use super::queue::Queue;
use super::ways::Ways;
use super::{Extent, NEVER, Needs};
use crate::level::StepRule;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;
use crate::solve::free::trail::Trail;
use crate::solve::free::walk::least_for_lap;
use crate::{Error, memory};

/// Taking a room from the queue, and looking at its predecessors.
const WORK_PER_ROOM: usize = 8;

pub struct Sweep<'a, Change> {
    graph: &'a Graph,
    change: Change,
    needs: Needs,
    queue: Queue,
    /// The room from which each room has its need. Kept only where a lap can go through a jump.
    trail: Option<Trail>,
    /// Landings whose jumps wait for the next round.
    waiting: Vec<usize>,
    budget: &'a mut Budget,
}

impl<'a, Change: Fn(usize) -> i64> Sweep<'a, Change> {
    pub fn run(
        graph: &'a Graph,
        change: Change,
        extent: Extent,
        budget: &'a mut Budget,
    ) -> Result<Needs, Halt> {
        let wants_walk = extent == Extent::AllRoomsAndWalk;
        let mut sweep = Self {
            graph,
            change,
            needs: Needs {
                after: budget.filled(graph.size(), NEVER)?,
                ways: wants_walk
                    .then(|| Ways::new(graph.size(), budget))
                    .transpose()?,
            },
            queue: Queue::new(),
            trail: Trail::if_needed(graph, budget)?,
            waiting: Vec::new(),
            budget,
        };
        for &exit in graph.exits() {
            sweep.needs.after[exit] = 1;
        }
        for &exit in graph.exits() {
            sweep.budget.charge(WORK_PER_ROOM)?;
            sweep.settle(exit)?;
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
        while let Some((key, room)) = self.queue.pop() {
            self.budget.charge(WORK_PER_ROOM)?;
            let is_outdated = key != self.key(room);
            if is_outdated {
                continue;
            }
            if room == self.graph.start() && extent == Extent::Start && self.is_final(room) {
                self.waiting.clear();
                break;
            }
            self.settle(room)?;
        }
        Ok(())
    }

    /// Whether the need of the room in hand can fall no further. With healing about, a lap that is
    /// found later might lower it.
    fn is_final(&self, room: usize) -> bool {
        !self.graph.has_healing() || self.needs.after[room] == 1
    }

    #[inline]
    fn key(&self, room: usize) -> i64 {
        if self.graph.is_acyclic() {
            -(room as i64)
        } else {
            2 * self.needs.after[room] - (self.change)(room)
        }
    }

    #[inline]
    fn settle(&mut self, room: usize) -> Result<(), Error> {
        if self.trail.is_some() && self.graph.is_landing(room) {
            memory::push(&mut self.waiting, room)
        } else {
            self.relax_moves_into(room)
        }
    }

    /// Ends a round.
    fn take_jumps(&mut self) -> Result<(), Halt> {
        let graph = self.graph;
        let mut landings = std::mem::take(&mut self.waiting);
        landings.sort_unstable();
        landings.dedup();
        let mut jumps = self.budget.collect(
            landings
                .iter()
                .flat_map(|&landing| graph.predecessors(landing)),
        )?;
        jumps.sort_unstable();
        jumps.dedup();

        for landing in landings {
            self.budget.charge(WORK_PER_ROOM)?;
            self.relax_moves_into(landing)?;
        }
        for jump in jumps {
            if let Some(trail) = &self.trail
                && let Some(lap) = trail.loop_from(jump, self.budget)?
            {
                self.begin_with(jump, &lap)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn relax_moves_into(&mut self, room: usize) -> Result<(), Error> {
        let graph = self.graph;
        let change = (self.change)(room);
        let Some(entering) = graph.rule().need_before(self.needs.after[room], change) else {
            return Ok(());
        };
        let way = self
            .needs
            .ways
            .as_mut()
            .map(|ways| ways.through(room))
            .transpose()?;
        for from in graph.predecessors(room) {
            if entering < self.needs.after[from] {
                self.lower(from, entering, Some(room))?;
                if let Some((ways, way)) = self.needs.ways.as_mut().zip(way) {
                    ways.set(from, way);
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

    #[inline]
    fn lower(&mut self, room: usize, need: i64, next: Option<usize>) -> Result<(), Error> {
        debug_assert!((1..=self.needs.after[room]).contains(&need));
        self.needs.after[room] = need;
        if let Some(trail) = &mut self.trail {
            trail.set(room, next);
        }
        self.queue.push(self.key(room), room)
    }
}
