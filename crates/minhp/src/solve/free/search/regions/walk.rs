//! Turns the sites that a search has used into a walk through rooms.

use crate::memory;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::{Graph, Inventory};
use crate::solve::free::walk::Walk;

/// Taking a room from the queue, and looking at its successors.
const WORK_PER_ROOM: usize = 4;

/// Builds a walk over floor and used rooms.
pub struct RegionWalker<'a> {
    graph: &'a Graph,
    inventory: Inventory<'a>,
    rooms: Vec<usize>,
    is_wanted: Vec<bool>,
    /// For each room, the last flood that reached it, and its parent in that flood.
    reached: Vec<(u32, u32)>,
    floods: u32,
    queue: Vec<u32>,
}

impl<'a> RegionWalker<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            graph,
            inventory: Inventory::new(graph),
            rooms: vec![graph.start()],
            is_wanted: budget.filled(graph.size(), false)?,
            reached: budget.filled(graph.size(), (0, 0))?,
            floods: 0,
            queue: memory::with_capacity(graph.size())?,
        })
    }

    /// Goes into a room of the border.
    pub fn take(&mut self, room: usize, budget: &mut Budget) -> Result<(), Halt> {
        self.is_wanted[room] = true;
        self.go_to_nearest(|_, _| true, budget)
    }

    /// Collects rooms that cost nothing when used in this order. Any order in which each is
    /// harmless does as well, so it takes the nearest first, which keeps the walk short.
    pub fn gather(
        &mut self,
        rooms: impl Iterator<Item = usize>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let count = rooms.map(|room| self.is_wanted[room] = true).count();
        (0..count).try_for_each(|_| self.go_to_nearest(Inventory::is_harmless, budget))
    }

    pub fn into_walk(self) -> Walk {
        self.rooms.into_iter().collect()
    }

    fn go_to_nearest(
        &mut self,
        is_ready: impl Fn(&Inventory<'a>, usize) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let graph = self.graph;
        let from = self.rooms[self.rooms.len() - 1];
        self.floods += 1;
        self.reached[from].0 = self.floods;
        self.queue.clear();
        self.queue.push(from as u32);
        for index in 0.. {
            budget.charge(WORK_PER_ROOM)?;
            // The search uses only rooms that touch the open region, so one is found before the
            // queue runs out.
            let room = self.queue[index] as usize;
            if self.is_wanted[room] && is_ready(&self.inventory, room) {
                self.is_wanted[room] = false;
                self.inventory.use_things(room);
                let parent = |&room: &usize| Some(self.reached[room].1 as usize);
                let leg_start = self.rooms.len();
                for room in std::iter::successors(Some(room), parent).take_while(|&at| at != from) {
                    memory::push(&mut self.rooms, room)?;
                }
                self.rooms[leg_start..].reverse();
                break;
            }
            if self.inventory.is_spent(room) {
                graph.successors(room).for_each(|next| {
                    if self.reached[next].0 != self.floods {
                        self.reached[next] = (self.floods, room as u32);
                        self.queue.push(next as u32);
                    }
                });
            }
        }
        Ok(())
    }
}
