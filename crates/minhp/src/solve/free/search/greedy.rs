//! A greedy search on the rooms themselves. It builds no smaller graph, so it suits a level of any
//! size.
//!
//! It grows one tree of paths from the start, the healthiest first. No path enters a room twice, so
//! each room is given its first value, and no inventory is kept. That is wrong where two rooms
//! share a thing or one is locked, so a walk that is found must be checked.

use super::best_first::{BestFirst, Edge, Rank, Space, States};
use super::query::{Problem, Query, Search, Walkable};
use super::schedule::SearchGraph;
use crate::solve::free::bits::{Bits, empty_set};
use crate::solve::free::budget::{Budget, Exhausted, Halt};
use crate::solve::free::graph::{Graph, Inventory, State};
use crate::solve::free::walk::{Step, Walk};

pub struct RoomGraph<'a>(pub &'a Graph);

impl<'a> SearchGraph<'a> for RoomGraph<'a> {
    fn search(&'a self, problem: &'a Problem<'a>, query: &Query) -> Box<dyn Search + 'a> {
        let mut seen = empty_set(self.0.size());
        seen.add(self.0.start());
        let start = State {
            inventory: Inventory::blank(self.0),
            ..query.start(self.0)
        };
        Box::new(BestFirst::new(Tree { problem, seen }, start))
    }

    fn node_count(&self) -> usize {
        self.0.size() / 64
    }

    fn highest_degree(&self) -> u32 {
        0
    }
}

struct Tree<'a> {
    problem: &'a Problem<'a>,
    seen: Vec<u64>,
}

impl Tree<'_> {
    fn health_in(&self, room: usize, health: i64) -> i64 {
        let graph = self.problem.graph;
        graph.rule().health_after(health, graph.first(room))
    }
}

impl<'a> Space<'a> for Tree<'a> {
    /// A room.
    type Move = u32;

    fn step(
        &mut self,
        state: &mut State<'a>,
        edge: Option<Edge<u32>>,
        _: &States<u32>,
        _: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if let Some(edge) = edge {
            state.room = edge.by as usize;
            state.health = self.health_in(state.room, state.health);
        }
        Ok(state.health > 0)
    }

    fn rank(
        &mut self,
        state: &State<'a>,
        _: i64,
        _: &mut Budget,
    ) -> Result<Option<Rank>, Exhausted> {
        Ok(Some((state.health, 0)))
    }

    fn successors(
        &mut self,
        state: &State<'a>,
        moves: &mut Vec<(Rank, u32)>,
        _: &mut Budget,
    ) -> Result<(), Exhausted> {
        for next in self.problem.graph.successors(state.room) {
            let health = self.health_in(next, state.health);
            if !self.seen.has(next) && health >= self.problem.need(next) {
                self.seen.add(next);
                moves.push(((health, 0), next as u32));
            }
        }
        Ok(())
    }
}

impl<'a> Walkable<'a> for Tree<'a> {
    fn walk(
        &mut self,
        path: &[Option<Edge<u32>>],
        _: &States<u32>,
        budget: &mut Budget,
    ) -> Result<Walk, Halt> {
        let start = self.problem.graph.start();
        let rooms = (path.iter()).map(|edge| edge.map_or(start, |edge| edge.by as usize));
        Walk::new(rooms.map(Step::Enter), budget)
    }

    fn is_exhaustive(&self) -> bool {
        false
    }
}
