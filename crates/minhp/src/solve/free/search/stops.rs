//! A level as a graph of the rooms that matter, joined by the cheapest ways over the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Exhausted};
use crate::solve::free::board::Board;

pub const UNREACHABLE: i64 = i64::MAX;

/// A way from one stop to another that enters no third. It can be walked both ways.
#[derive(Clone, Copy)]
pub struct Leg {
    pub to: usize,
    /// The health lost before `to` is entered.
    pub cost: i64,
}

/// The stops are the start, which is stop 0, and the rooms that are used up or that heal.
pub struct Stops {
    pub rooms: Vec<usize>,
    pub legs: Vec<Vec<Leg>>,
    /// For each stop, the health lost on the cheapest way to an exit that enters no other stop.
    pub to_exit: Vec<i64>,
    pub stop_of: FxHashMap<usize, usize>,
}

impl Stops {
    pub fn new(board: &Board, budget: &mut Budget) -> Result<Self, Exhausted> {
        let rooms: Vec<usize> = board
            .reachable()
            .into_iter()
            .filter(|&room| is_stop(board, room))
            .collect();
        let mut stops = Self::numbered(rooms);
        let mut paths = Paths::new(board);
        for &room in &stops.rooms {
            let (mut legs, mut to_exit) = (Vec::new(), UNREACHABLE);
            budget.spend(paths.spread(room, |end, cost| {
                match stops.stop_of.get(&end) {
                    Some(&to) => legs.push(Leg { to, cost }),
                    None => to_exit = to_exit.min(cost),
                }
                false
            }))?;
            budget.keep(16 * legs.len() + 64)?;
            stops.legs.push(legs);
            stops.to_exit.push(to_exit);
        }
        stops.without_bystanders(board, budget)
    }

    fn numbered(rooms: Vec<usize>) -> Self {
        let stop_of = rooms.iter().copied().zip(0..).collect();
        Self {
            rooms,
            legs: Vec::new(),
            to_exit: Vec::new(),
            stop_of,
        }
    }

    /// Drops the monsters that are in nobody's way: even dead, they shorten nothing.
    fn without_bystanders(self, board: &Board, budget: &mut Budget) -> Result<Self, Exhausted> {
        let harms = |room| board.first(room) < board.again(room) && board.again(room) <= 0;
        let mut needed: Vec<bool> = self
            .rooms
            .iter()
            .map(|&room| room == board.start || !harms(room))
            .collect();
        let mut direct = vec![UNREACHABLE; self.rooms.len()];
        for (from, legs) in self.legs.iter().enumerate() {
            legs.iter().for_each(|leg| direct[leg.to] = leg.cost);
            // A dead monster beside a fountain is somewhere to step to and fro.
            direct[from] = if board.again(self.rooms[from]) > 0 {
                UNREACHABLE
            } else {
                0
            };
            for leg in legs {
                if !needed[leg.to] {
                    budget.spend(self.legs[leg.to].len())?;
                    let through = leg.cost - board.again(self.rooms[leg.to]);
                    needed[leg.to] = through.saturating_add(self.to_exit[leg.to])
                        < self.to_exit[from]
                        || self.legs[leg.to]
                            .iter()
                            .any(|next| through + next.cost < direct[next.to]);
                }
            }
            legs.iter().for_each(|leg| direct[leg.to] = UNREACHABLE);
            direct[from] = UNREACHABLE;
        }

        let kept = || (0..self.rooms.len()).filter(|&stop| needed[stop]);
        let mut stops = Self::numbered(kept().map(|stop| self.rooms[stop]).collect());
        let renumber = |leg: &Leg| {
            Some(Leg {
                to: *stops.stop_of.get(&self.rooms[leg.to])?,
                ..*leg
            })
        };
        stops.legs = kept()
            .map(|stop| self.legs[stop].iter().filter_map(renumber).collect())
            .collect();
        stops.to_exit = kept().map(|stop| self.to_exit[stop]).collect();
        Ok(stops)
    }

    /// Lowers each of `costs` to the cheapest way on to another, where entering a stop costs its
    /// `toll`. Returns the work done.
    pub fn spread(&self, costs: &mut [i64], toll: impl Fn(usize) -> i64) -> usize {
        let known = costs
            .iter()
            .zip(0..)
            .filter(|(cost, _)| **cost < UNREACHABLE);
        let mut heap: BinaryHeap<_> = known.map(|(&cost, stop)| Reverse((cost, stop))).collect();
        let mut work = costs.len();
        while let Some(Reverse((cost, stop))) = heap.pop() {
            work += 8;
            if cost == costs[stop] {
                work += self.legs[stop].len() / 2;
                let entering = cost + toll(stop);
                for leg in &self.legs[stop] {
                    if entering + leg.cost < costs[leg.to] {
                        costs[leg.to] = entering + leg.cost;
                        heap.push(Reverse((costs[leg.to], leg.to)));
                    }
                }
            }
        }
        work
    }
}

fn is_stop(board: &Board, room: usize) -> bool {
    room == board.start || !board.is_exit(room) && (board.is_once(room) || board.again(room) > 0)
}

/// The cheapest ways from one stop, and of those the shortest.
pub struct Paths<'a> {
    board: &'a Board,
    /// For each room, the last spread that reached it, and from where.
    parent: Vec<(u32, u32)>,
    spreads: u32,
}

impl<'a> Paths<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            parent: vec![(0, 0); board.size()],
            spreads: 0,
        }
    }

    /// Tells `arrive` of each stop and exit, the cheapest first, until it says enough. An exit's
    /// cost includes its own damage. Returns the work done.
    fn spread(&mut self, from: usize, mut arrive: impl FnMut(usize, i64) -> bool) -> usize {
        let (board, mut work) = (self.board, 0);
        self.spreads += 1;
        self.parent[from] = (self.spreads, from as u32);
        let mut heap = BinaryHeap::from([Reverse((0, 0_u32, from as u32))]);
        while let Some(Reverse((cost, steps, room))) = heap.pop() {
            let room = room as usize;
            work += 12;
            if room != from && (board.is_exit(room) || is_stop(board, room)) {
                if arrive(room, cost) {
                    break;
                }
                continue;
            }
            for next in board.neighbours(room) {
                if self.parent[next].0 != self.spreads {
                    self.parent[next] = (self.spreads, room as u32);
                    let toll = if is_stop(board, next) {
                        0
                    } else {
                        -board.first(next).min(0)
                    };
                    heap.push(Reverse((cost + toll, steps + 1, next as u32)));
                }
            }
        }
        work
    }

    /// The rooms after `from` on the leg to `to`, or with no `to` on the way to an exit.
    pub fn leg(&mut self, from: usize, to: Option<usize>, budget: &mut Budget) -> Vec<usize> {
        let (board, mut end) = (self.board, from);
        let work = self.spread(from, |room, _| {
            end = room;
            to.map_or(board.is_exit(room), |to| to == room)
        });
        // A walk that has been found is worth finishing, whatever is left.
        let _ = budget.spend(work);
        let back = std::iter::successors(Some(end), |&room| Some(self.parent[room].1 as usize));
        let mut rooms: Vec<usize> = back.take_while(|&room| room != from).collect();
        rooms.reverse();
        rooms
    }
}
