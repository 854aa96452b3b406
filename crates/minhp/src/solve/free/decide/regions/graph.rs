//! A level in which walking is free, as a smaller graph. Each potion, monster and exit is a node,
//! and so is each connected stretch of floor.

use std::ops::Range;

use crate::solve::free::dijkstra::Dijkstra;
use crate::solve::free::graph::Graph;

/// Nodes are numbered in this order: the potions from the weakest, the monsters and exits, the
/// floors, and last the goal, which lies behind every exit.
pub struct Regions {
    /// The room of each node that is not floor.
    rooms: Vec<usize>,
    values: Vec<i64>,
    potion_count: usize,
    /// The nodes that touch each node.
    links: Vec<Vec<u32>>,
    damage_to_goal: Vec<i64>,
}

impl Regions {
    pub fn new(graph: &Graph, reachable: &[usize]) -> Self {
        let mut rooms = reachable.to_vec();
        rooms.retain(|&room| !is_floor(graph, room));
        rooms.sort_by_key(|&room| {
            let value = value_of(graph, room);
            (value <= 0, value)
        });

        let mut node_of = vec![NO_NODE; graph.size()];
        for (node, &room) in (0..).zip(&rooms) {
            node_of[room] = node;
        }
        let mut goal = rooms.len() as u32;
        for &room in reachable {
            if node_of[room] == NO_NODE {
                number_floor(graph, room, goal, &mut node_of);
                goal += 1;
            }
        }

        let mut values: Vec<i64> = rooms.iter().map(|&room| value_of(graph, room)).collect();
        values.resize(goal as usize + 1, 0);
        let mut regions = Self {
            rooms,
            potion_count: values.partition_point(|&value| value > 0),
            values,
            links: find_links(graph, reachable, &node_of, goal),
            damage_to_goal: Vec::new(),
        };
        regions.damage_to_goal = regions.find_damage_to_goal();
        debug_assert_eq!(node_of[graph.start()] as usize, regions.start());
        regions
    }

    fn find_damage_to_goal(&self) -> Vec<i64> {
        let with_damage = |node: usize| (node, -self.values[node].min(0));
        let before = |node: usize| self.links(node).map(with_damage);
        Dijkstra::new(self.node_count()).all_costs([(self.goal(), 0)], before)
    }

    pub fn node_count(&self) -> usize {
        self.values.len()
    }

    pub fn link_count(&self) -> usize {
        self.links.iter().map(Vec::len).sum()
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
        self.links[node].iter().map(|&next| next as usize)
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

/// Gives the number `node` to the whole stretch of floor around `seed`.
fn number_floor(graph: &Graph, seed: usize, node: u32, node_of: &mut [u32]) {
    node_of[seed] = node;
    let mut stack = vec![seed];
    while let Some(room) = stack.pop() {
        for next in graph.two_way(room) {
            if node_of[next] == NO_NODE {
                node_of[next] = node;
                stack.push(next);
            }
        }
    }
}

fn find_links(graph: &Graph, reachable: &[usize], node_of: &[u32], goal: u32) -> Vec<Vec<u32>> {
    let mut links = vec![Vec::new(); goal as usize + 1];
    for &room in reachable {
        let node = node_of[room];
        let touching = &mut links[node as usize];
        let is_another = |&other: &u32| other != node && other != NO_NODE;
        if graph.is_exit(room) {
            let before = graph.predecessors(room).map(|from| node_of[from]);
            touching.extend(before.filter(is_another).chain([goal]));
            links[goal as usize].push(node);
        } else {
            let after = graph.successors(room).map(|next| node_of[next]);
            touching.extend(after.filter(is_another));
        }
    }
    for touching in &mut links {
        touching.sort_unstable();
        touching.dedup();
    }
    links
}
