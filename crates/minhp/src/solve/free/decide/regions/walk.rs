//! Turns the turns that won into a walk through rooms.
//!
//! Potions that are drunk one after another leave the same health in any order, and so do monsters
//! that are killed one after another. So within each such *run* the knight goes to the nearest
//! first. That keeps the walk short, and each flood small.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::graph::{Regions, is_floor};
use super::state::{Move, Remains, Turn};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Graph;
use crate::solve::free::walk::Walk;

/// Taking a room from the queue, and looking at its successors.
const WORK_PER_ROOM: usize = 4;
const BYTES_PER_STEP: usize = 24;

/// Plays the turns again, this time keeping track of which spare potion is which.
pub fn from_turns(
    graph: &Graph,
    regions: &Regions,
    turns: &[Turn],
    budget: &mut Budget,
) -> Result<Walk, Exhausted> {
    let mut walker = Walker::new(graph, budget)?;
    let mut remains = Remains::whole(regions);
    let mut is_run_healing = true;
    for &turn in turns {
        remains.play(turn, budget)?;
        let heals = |step: &Move| regions.value(step.node()) > 0;
        let is_healing = remains.moves().iter().all(heals);
        // The exit comes last, however near it is.
        if is_healing != is_run_healing || remains.is_won() {
            walker.finish_run(budget)?;
        }
        is_run_healing = is_healing;

        for &step in remains.moves() {
            match step {
                Move::Take(_) if step.node() == regions.start() => {}
                Move::Take(_) => walker.plan_to_take(regions.room(step.node())),
                Move::Drink(_) => walker.plan_to_drink(regions.value(step.node())),
            }
        }
        for &potion in remains.newly_spare() {
            walker.roles[regions.room(potion)] = Role::Spare;
        }
    }
    walker.finish_run(budget)?;
    Ok(walker.rooms.into_iter().collect())
}

/// What a room is to the walker.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Floor, or a room that has been used.
    Open,
    /// A room that this run takes.
    Planned,
    /// A potion that does as well as any other of its strength.
    Spare,
    Shut,
}

/// A walk that is being made, over floor and used rooms.
struct Walker<'a> {
    graph: &'a Graph,
    rooms: Vec<usize>,
    roles: Vec<Role>,
    /// How many spare potions of each strength this run has yet to drink.
    drinks_left: FxHashMap<i64, usize>,
    /// Those drinks and the planned rooms together.
    moves_left: usize,
    /// The last flood that reached each room, and the room from which it did.
    reached_in: Vec<u32>,
    parent: Vec<u32>,
    floods: u32,
}

impl<'a> Walker<'a> {
    fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Exhausted> {
        let role = |room| {
            if is_floor(graph, room) {
                Role::Open
            } else {
                Role::Shut
            }
        };
        budget.attempt(|budget| {
            Ok(Self {
                graph,
                rooms: vec![graph.start()],
                roles: budget.collect((0..graph.size()).map(role))?,
                drinks_left: FxHashMap::default(),
                moves_left: 0,
                reached_in: budget.filled(graph.size(), 0)?,
                parent: budget.filled(graph.size(), 0)?,
                floods: 0,
            })
        })
    }

    fn plan_to_take(&mut self, room: usize) {
        self.roles[room] = Role::Planned;
        self.moves_left += 1;
    }

    fn plan_to_drink(&mut self, strength: i64) {
        *self.drinks_left.entry(strength).or_default() += 1;
        self.moves_left += 1;
    }

    fn finish_run(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        for _ in 0..std::mem::take(&mut self.moves_left) {
            let from = self.rooms[self.rooms.len() - 1];
            let target = self.claim_nearest(from, budget)?;
            self.roles[target] = Role::Open;
            let parent = |&room: &usize| Some(self.parent[room] as usize);
            let back = std::iter::successors(Some(target), parent);
            let leg_start = self.rooms.len();
            self.rooms.extend(back.take_while(|&room| room != from));
            self.rooms[leg_start..].reverse();
            budget.keep(BYTES_PER_STEP * (self.rooms.len() - leg_start))?;
        }
        Ok(())
    }

    /// Floods from a room to the nearest that makes a move of this run.
    fn claim_nearest(&mut self, from: usize, budget: &mut Budget) -> Result<usize, Exhausted> {
        self.floods += 1;
        self.reached_in[from] = self.floods;
        let mut queue = VecDeque::from([from]);
        while let Some(room) = queue.pop_front() {
            budget.spend(WORK_PER_ROOM)?;
            let role = self.roles[room];
            match role {
                Role::Planned => return Ok(room),
                Role::Spare if self.claim_drink(room) => return Ok(room),
                Role::Spare | Role::Shut => continue,
                Role::Open => {}
            }
            for next in self.graph.successors(room) {
                if self.reached_in[next] != self.floods {
                    self.reached_in[next] = self.floods;
                    self.parent[next] = room as u32;
                    queue.push_back(next);
                }
            }
        }
        unreachable!("the search uses only nodes that touch the open region")
    }

    /// Counts off a drink as strong as the potion in `room`, if the run has one left.
    fn claim_drink(&mut self, room: usize) -> bool {
        let left = self.drinks_left.get_mut(&self.graph.first(room));
        left.filter(|left| **left > 0)
            .map(|left| *left -= 1)
            .is_some()
    }
}
