//! A level in which walking is free, as a smaller graph. Each potion, monster and exit is a node,
//! and so is each connected stretch of floor.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Graph;
use crate::solve::free::lists::Lists;

/// Looking at a room and its neighbours.
const WORK_PER_ROOM: usize = 4;

/// Nodes are numbered in this order: the potions from the weakest, the monsters and exits, the
/// floors, and last the goal, which lies behind every exit.
pub struct Regions {
    /// The room of each node that is not floor.
    rooms: Vec<usize>,
    values: Vec<i64>,
    potion_count: usize,
    /// The nodes that touch each node.
    links: Lists,
    damage_to_goal: Vec<i64>,
}

impl Regions {
    pub fn new(graph: &Graph, reachable: &[usize], budget: &mut Budget) -> Result<Self, Halt> {
        let rooms = rooms_in_order(graph, reachable, budget)?;
        let mut node_of = budget.filled(graph.size(), NO_NODE)?;
        for (node, &room) in (0..).zip(&rooms) {
            budget.charge(1)?;
            node_of[room] = node;
        }
        let mut goal = rooms.len();
        for &room in reachable {
            budget.charge(1)?;
            if node_of[room] == NO_NODE {
                number_floor(graph, room, goal as u32, &mut node_of, budget)?;
                goal += 1;
            }
        }
        debug_assert_eq!(node_of[graph.start()] as usize, rooms.len());

        let value = |node| rooms.get(node).map_or(0, |&room| value_of(graph, room));
        let values = budget.collect((0..=goal).map(value))?;
        let links = find_links(graph, reachable, &node_of, goal, budget)?;
        let with_damage = |node: usize| (node, -values[node].min(0));
        let before = |node| links.get(node).map(with_damage);
        Ok(Self {
            damage_to_goal: Dijkstra::all_costs_charged(goal + 1, [(goal, 0)], before, budget)?,
            potion_count: values.partition_point(|&value| value > 0),
            rooms,
            values,
            links,
        })
    }

    pub fn node_count(&self) -> usize {
        self.values.len()
    }

    pub fn potions(&self) -> Range<usize> {
        0..self.potion_count
    }

    /// The floor that holds the start, which has acted already.
    pub fn start(&self) -> usize {
        self.rooms.len()
    }

    pub fn goal(&self) -> usize {
        self.values.len() - 1
    }

    /// The goal counts as floor.
    #[inline]
    pub fn is_floor(&self, node: usize) -> bool {
        node >= self.rooms.len()
    }

    /// The room of a node that is not floor.
    pub fn room(&self, node: usize) -> usize {
        self.rooms[node]
    }

    #[inline]
    pub fn value(&self, node: usize) -> i64 {
        self.values[node]
    }

    /// The first potion that is as strong as this one.
    pub fn first_as_strong(&self, potion: usize) -> usize {
        self.values[..potion].partition_point(|&value| value < self.values[potion])
    }

    #[inline]
    pub fn links(&self, node: usize) -> impl ExactSizeIterator<Item = usize> {
        self.links.get(node)
    }

    /// The least damage on a way from `node` to the goal, its own included, if no room is used yet.
    #[inline]
    pub fn damage_to_goal(&self, node: usize) -> i64 {
        self.damage_to_goal[node]
    }
}

const NO_NODE: u32 = u32::MAX;

/// The start counts as floor, since it acts before the search begins.
pub fn is_floor(graph: &Graph, room: usize) -> bool {
    !graph.is_exit(room) && (room == graph.start() || graph.first(room) == 0)
}

/// An exit is no potion: the walk is over before its healing can help.
fn value_of(graph: &Graph, room: usize) -> i64 {
    if graph.is_exit(room) {
        graph.first(room).min(0)
    } else {
        graph.first(room)
    }
}

/// The rooms that are not floor, in the order of their nodes.
fn rooms_in_order(
    graph: &Graph,
    reachable: &[usize],
    budget: &mut Budget,
) -> Result<Vec<usize>, Halt> {
    // One sort of millions of rooms could not be stopped midway.
    let mut by_value = BTreeMap::<_, Vec<usize>>::new();
    for &room in reachable {
        budget.charge(1)?;
        if !is_floor(graph, room) {
            budget.charge(WORK_PER_ROOM)?;
            let value = value_of(graph, room);
            by_value.entry((value <= 0, value)).or_default().push(room);
        }
    }
    budget.collect(by_value.into_values().flatten())
}

/// Gives the number `node` to the whole stretch of floor around `seed`.
fn number_floor(
    graph: &Graph,
    seed: usize,
    node: u32,
    node_of: &mut [u32],
    budget: &mut Budget,
) -> Result<(), Halt> {
    node_of[seed] = node;
    let mut stack = vec![seed];
    while let Some(room) = stack.pop() {
        budget.charge(WORK_PER_ROOM)?;
        for next in graph.two_way(room) {
            if node_of[next] == NO_NODE {
                node_of[next] = node;
                stack.push(next);
            }
        }
    }
    Ok(())
}

fn find_links(
    graph: &Graph,
    reachable: &[usize],
    node_of: &[u32],
    goal: usize,
    budget: &mut Budget,
) -> Result<Lists, Halt> {
    let mut links = Vec::new();
    let mut link = |from: u32, to: u32| links.push((from, to));
    for &room in reachable {
        budget.charge(WORK_PER_ROOM)?;
        let node = node_of[room];
        for next in graph.successors(room).filter(|&next| node_of[next] != node) {
            link(node, node_of[next]);
            // No move leads out of an exit, but it touches the room all the same.
            if graph.is_exit(next) {
                link(node_of[next], node);
            }
        }
        if graph.is_exit(room) {
            link(node, goal as u32);
            link(goal as u32, node);
        }
    }
    Lists::of_pairs(&links, budget)
}
