//! The need of every room, when a room does the same on every entry.
//!
//! This is Dijkstra's algorithm, from the exits backward. Healing makes some moves negative, so a
//! room's key is `2 * need - change`: across a move, that grows by minus the sum of both rooms'
//! changes. Where this sum is above 0, stepping to and fro gains any amount, and the need falls in
//! one step to what survives the first bounce. So the time does not depend on the values.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::board::Board;
use super::walk::{Step, Walk};

/// The need of a room from which no health up to the cap reaches an exit.
const NEVER: i64 = i64::MAX;
const NONE: u32 = u32::MAX;

/// How much to work out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Start,
    AllRooms,
    AllRoomsAndWalk,
}

/// One step of a walk. Links are never changed, so a walk stays whole when its rooms find better.
struct Link {
    room: u32,
    bounce: u32,
    next: u32,
}

pub struct Needs {
    /// The least health with which to stand in each room, after it has acted.
    after: Vec<i64>,
    /// Both are empty unless a walk was asked for.
    links: Vec<Link>,
    link_of: Vec<u32>,
}

impl Needs {
    /// `change` says what a move into a room does to health.
    pub fn find(board: &Board, change: impl Fn(usize) -> i64, extent: Extent) -> Self {
        let link_of = vec![
            NONE;
            if extent == Extent::AllRoomsAndWalk {
                board.size()
            } else {
                0
            }
        ];
        let needs = Self {
            after: vec![NEVER; board.size()],
            links: Vec::new(),
            link_of,
        };
        let mut sweep = Sweep {
            board,
            change,
            needs,
            heap: BinaryHeap::new(),
            level: VecDeque::new(),
        };
        board
            .exits
            .iter()
            .for_each(|&exit| sweep.needs.lower(exit, 1, None, None));
        board
            .exits
            .iter()
            .for_each(|&exit| sweep.relax_around(exit, i64::MIN));

        while let Some((key, room)) = sweep
            .level
            .pop_front()
            .or_else(|| Some(sweep.heap.pop()?.0))
        {
            let room = room as usize;
            if key != sweep.key(room) {
                continue;
            }
            // With healing about, a bounce that is found later can still lower the start's need.
            if room == board.start
                && extent == Extent::Start
                && (!board.heals || sweep.needs.after[room] == 1)
            {
                break;
            }
            sweep.relax_around(room, key);
        }
        sweep.needs
    }

    /// The least health with which to stand in `room`, after it has acted; above any health if none.
    #[inline]
    pub fn after(&self, room: usize) -> i64 {
        self.after[room]
    }

    /// The least health with which to start in `room`.
    pub fn starting(&self, board: &Board, room: usize) -> Option<i64> {
        let after = Some(self.after[room]).filter(|&after| after != NEVER)?;
        Some((after - board.first(room) - board.step_cost).max(1)).filter(|&need| need <= board.cap)
    }

    /// A walk from the start on its least health, if there is one and it was asked for.
    pub fn walk(&self, board: &Board) -> Option<Walk> {
        self.starting(board, board.start)?;
        let first = self.links.get(*self.link_of.get(board.start)? as usize);
        let links = std::iter::successors(first, |link| self.links.get(link.next as usize));
        let step = |link: &Link| Step {
            room: link.room as usize,
            bounce: (link.bounce != NONE).then_some(link.bounce as usize),
        };
        Some(Walk(links.map(step).collect()))
    }

    #[inline]
    fn lower(&mut self, room: usize, need: i64, bounce: Option<usize>, next: Option<u32>) {
        self.after[room] = need;
        if let Some(link) = self.link_of.get_mut(room) {
            *link = self.links.len() as u32;
            let bounce = bounce.map_or(NONE, |room| room as u32);
            self.links.push(Link {
                room: room as u32,
                bounce,
                next: next.unwrap_or(NONE),
            });
        }
    }
}

struct Sweep<'a, F> {
    board: &'a Board,
    change: F,
    needs: Needs,
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    /// Rooms whose key is the one in hand. Plain floor never touches the heap.
    level: VecDeque<(i64, u32)>,
}

impl<F: Fn(usize) -> i64> Sweep<'_, F> {
    #[inline]
    fn key(&self, room: usize) -> i64 {
        2 * self.needs.after[room] - (self.change)(room)
    }

    #[inline]
    fn relax_around(&mut self, room: usize, key: i64) {
        let (board, change) = (self.board, (self.change)(room));
        let entering = (self.needs.after[room] - change).max(1);
        if entering > board.cap {
            return;
        }
        let link = self.needs.link_of.get(room).copied();
        for from in board.neighbours(room) {
            if entering < self.needs.after[from] {
                self.needs.lower(from, entering, None, link);
                self.queue(from, key);
            }
            if board.heals
                && change + (self.change)(from) > 0
                && !board.is_exit(room)
                && !board.is_exit(from)
            {
                let to_bounce = (1 - (self.change)(from)).max(1);
                if to_bounce < self.needs.after[room] {
                    // The new link takes the old one's place: its bounce gains all that the old one's did.
                    let next = link.map(|link| self.needs.links[link as usize].next);
                    self.needs.lower(room, to_bounce, Some(from), next);
                    self.queue(room, key);
                }
            }
        }
    }

    #[inline]
    fn queue(&mut self, room: usize, key_in_hand: i64) {
        let entry = (self.key(room), room as u32);
        if entry.0 == key_in_hand {
            self.level.push_back(entry)
        } else {
            self.heap.push(Reverse(entry))
        }
    }
}
