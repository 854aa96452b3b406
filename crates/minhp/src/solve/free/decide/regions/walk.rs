//! Turns the moves that won into a walk through rooms.

use std::collections::VecDeque;

use super::graph::{Regions, is_floor};
use super::state::{Move, Remains};
use crate::solve::free::graph::Graph;
use crate::solve::free::walk::Walk;

/// Makes the moves again, this time keeping track of which spare potion is which. Of those that are
/// equally strong, the nearest is drunk.
pub fn from_moves(graph: &Graph, regions: &Regions, moves: &[Move]) -> Walk {
    let mut walker = Walker::new(graph);
    let mut remains = Remains::whole(regions);
    let mut spare: Vec<usize> = Vec::new();
    for &step in moves {
        match step {
            Move::Take(_) if step.node() == regions.start() => {}
            Move::Take(_) => {
                walker.use_nearest(&[regions.room(step.node())]);
            }
            Move::Drink(_) => {
                let strength = regions.value(step.node());
                let alike = spare
                    .iter()
                    .filter(|&&potion| regions.value(potion) == strength);
                let rooms: Vec<usize> = alike.map(|&potion| regions.room(potion)).collect();
                let drunk = walker.use_nearest(&rooms);
                spare.retain(|&potion| regions.room(potion) != drunk);
            }
        }
        remains.play(step);
        spare.extend(remains.newly_spare());
    }
    walker.rooms.into_iter().collect()
}

/// A walk that is being made, over floor and used rooms.
struct Walker<'a> {
    graph: &'a Graph,
    rooms: Vec<usize>,
    is_used: Vec<bool>,
    /// The last flood that reached each room, and the room from which it did.
    reached_in: Vec<u32>,
    parent: Vec<u32>,
    floods: u32,
}

impl<'a> Walker<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            rooms: vec![graph.start()],
            is_used: vec![false; graph.size()],
            reached_in: vec![0; graph.size()],
            parent: vec![0; graph.size()],
            floods: 0,
        }
    }

    /// Goes the shortest way into one of `targets`, and returns which.
    fn use_nearest(&mut self, targets: &[usize]) -> usize {
        let from = self.rooms[self.rooms.len() - 1];
        let target = self.flood(from, targets);
        let back = std::iter::successors(Some(target), |&room| Some(self.parent[room] as usize));
        let leg_start = self.rooms.len();
        self.rooms.extend(back.take_while(|&room| room != from));
        self.rooms[leg_start..].reverse();
        self.is_used[target] = true;
        target
    }

    fn flood(&mut self, from: usize, targets: &[usize]) -> usize {
        self.floods += 1;
        self.reached_in[from] = self.floods;
        let mut queue = VecDeque::from([from]);
        while let Some(room) = queue.pop_front() {
            if self.is_used[room] || is_floor(self.graph, room) {
                for next in self.graph.successors(room) {
                    if self.reached_in[next] != self.floods {
                        self.reached_in[next] = self.floods;
                        self.parent[next] = room as u32;
                        queue.push_back(next);
                    }
                }
            } else if targets.contains(&room) {
                return room;
            }
        }
        unreachable!("the search uses only nodes that touch the open region")
    }
}
