//! A level in which walking is free, as a graph: each valued room is a node, and so is each
//! connected stretch of floor.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::solve::free::board::Board;
use crate::solve::free::walk::Walk;

/// Nodes are numbered: potions from the weakest, monsters and exits, floors, and last the goal,
/// which lies behind every exit.
pub struct Regions {
    /// The room of each node that is not floor.
    rooms: Vec<usize>,
    pub values: Vec<i64>,
    pub potions: usize,
    pub links: Vec<Vec<u32>>,
    /// The least damage from entering each node to the goal.
    pub damage_ahead: Vec<i64>,
}

impl Regions {
    /// `None` if a move can cost or gain something other than a room's first value.
    pub fn new(board: &Board) -> Option<Self> {
        let reachable = board.reachable();
        if board.step_cost != 0
            || reachable
                .iter()
                .any(|&room| !board.is_exit(room) && board.again(room) != 0)
        {
            return None;
        }
        let value = |room| {
            if board.is_exit(room) {
                board.first(room).min(0)
            } else {
                board.first(room)
            }
        };
        let mut rooms: Vec<usize> = reachable
            .iter()
            .copied()
            .filter(|&room| !is_floor(board, room))
            .collect();
        rooms.sort_by_key(|&room| (value(room) <= 0, value(room)));
        let mut values: Vec<i64> = rooms.iter().copied().map(value).collect();

        let mut node_of = vec![None; board.size()];
        rooms
            .iter()
            .zip(0..)
            .for_each(|(&room, node)| node_of[room] = Some(node));
        for &seed in &reachable {
            if node_of[seed].is_none() {
                let (node, mut stack) = (Some(values.len() as u32), vec![seed]);
                values.push(0);
                while let Some(room) = stack.pop() {
                    if node_of[room].is_none() {
                        node_of[room] = node;
                        stack.extend(
                            board
                                .neighbours(room)
                                .filter(|&next| node_of[next].is_none()),
                        );
                    }
                }
            }
        }
        let goal = values.len() as u32;
        values.push(0);

        let mut links = vec![Vec::new(); values.len()];
        for &room in &reachable {
            let (node, is_exit) = (node_of[room]?, board.is_exit(room));
            let beside = board.neighbours(room).filter_map(|next| node_of[next]);
            links[node as usize].extend(
                beside
                    .filter(|&next| next != node)
                    .chain(is_exit.then_some(goal)),
            );
            links[goal as usize].extend(is_exit.then_some(node));
        }
        for links in &mut links {
            links.sort_unstable();
            links.dedup();
        }
        let potions = values.iter().take_while(|&&value| value > 0).count();
        let damage_ahead = least_damage(&values, &links);
        Some(Self {
            rooms,
            values,
            potions,
            links,
            damage_ahead,
        })
    }

    /// The floor that holds the start, which has acted already.
    pub fn start(&self) -> usize {
        self.rooms.len()
    }

    pub fn goal(&self) -> usize {
        self.values.len() - 1
    }

    pub fn is_floor(&self, node: usize) -> bool {
        node >= self.rooms.len()
    }

    pub fn links(&self, node: usize) -> impl Iterator<Item = usize> {
        self.links[node].iter().map(|&next| next as usize)
    }

    /// The shortest walk that uses up one node after another. For each turn, `choose` is given the
    /// node used last and gives those that may come next; the nearest is taken.
    pub fn walk(&self, board: &Board, mut choose: impl FnMut(Option<usize>) -> Vec<usize>) -> Walk {
        let (mut rooms, mut used, mut last) = (vec![board.start], vec![false; board.size()], None);
        let mut parent = vec![(0, 0); board.size()];
        for turn in 1.. {
            let (choices, from) = (choose(last), rooms[rooms.len() - 1]);
            let mut queue = VecDeque::from([from]);
            parent[from] = (turn, from);
            last = None;
            while let Some(room) = queue.pop_front().filter(|_| !choices.is_empty()) {
                if used[room] || is_floor(board, room) {
                    for next in board.neighbours(room) {
                        if parent[next].0 != turn {
                            parent[next] = (turn, room);
                            queue.push_back(next);
                        }
                    }
                } else if let Some(&node) = choices.iter().find(|&&node| self.rooms[node] == room) {
                    let leg = rooms.len();
                    let back = std::iter::successors(Some(room), |&room| Some(parent[room].1));
                    rooms.extend(back.take_while(|&room| room != from));
                    rooms[leg..].reverse();
                    (used[room], last) = (true, Some(node));
                    break;
                }
            }
            if last.is_none() {
                break;
            }
        }
        rooms.into_iter().collect()
    }
}

fn is_floor(board: &Board, room: usize) -> bool {
    !board.is_exit(room) && (room == board.start || board.first(room) == 0)
}

fn least_damage(values: &[i64], links: &[Vec<u32>]) -> Vec<i64> {
    let mut damage = vec![i64::MAX; values.len()];
    let mut heap = BinaryHeap::from([Reverse((0, values.len() - 1))]);
    damage[values.len() - 1] = 0;
    while let Some(Reverse((ahead, node))) = heap.pop() {
        for next in links[node].iter().map(|&next| next as usize) {
            if damage[next] == i64::MAX {
                damage[next] = ahead - values[next].min(0);
                heap.push(Reverse((damage[next], next)));
            }
        }
    }
    damage
}
