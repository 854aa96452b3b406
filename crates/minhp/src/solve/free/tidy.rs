//! Turns a walk that survives into one that a person would take: short, with no needless detour.
//!
//! The work is bounded, so a very long route may keep some slack. It always survives.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::needs::Needs;
use super::walk::Walk;

/// The most rooms that a route may list, unless the level itself has more.
const MAX_ROUTE_ROOMS: usize = 1_000_000;
const BASE_WORK: usize = 40_000_000;
/// A label is kept in memory, so it counts for more than a step of a replay.
const LABEL_WORK: usize = 16;

/// The rooms of a route that survives on `health`; `None` if there are too many to list.
/// No walk does better than `needs` says.
pub fn route(board: &Board, walk: &Walk, needs: &Needs, health: i64) -> Option<Vec<usize>> {
    let work = BASE_WORK + 4 * LABEL_WORK * board.size();
    let (best, entered) = (vec![0; board.size()], vec![0; board.size()]);
    let mut tidier = Tidier {
        board,
        needs,
        health,
        work,
        labels: Vec::new(),
        best,
        entered,
        replays: 0,
    };
    let limit = MAX_ROUTE_ROOMS.max(board.size());
    // Unless rooms both change and heal, more health in a room is always better, so a flood finds the
    // shortest route of all. Otherwise it may still find a better fountain than the walk's.
    let is_exact = !(board.heals && board.changes);
    let mut flooded = None;
    if is_exact || walk.0.iter().any(|step| step.bounce.is_some()) {
        let exits = tidier.flood(&[board.start], limit, |room, _| board.is_exit(room));
        flooded = exits.first().map(|exit| tidier.path_to(exit.0));
        if is_exact && flooded.is_some() {
            return flooded;
        }
        tidier.work = BASE_WORK;
    }
    let mut rooms = flooded
        .into_iter()
        .chain(walk.rooms(board, health, limit))
        .min_by_key(Vec::len)?;
    while tidier.erase_loops(&mut rooms) | tidier.take_shortcuts(&mut rooms) {}
    Some(rooms)
}

/// A way to stand in a room.
#[derive(Clone, Copy)]
struct Label {
    room: u32,
    parent: u32,
    health: i64,
}

struct Tidier<'a> {
    board: &'a Board,
    needs: &'a Needs,
    health: i64,
    work: usize,
    labels: Vec<Label>,
    /// The most health of any label in each room.
    best: Vec<i64>,
    /// The last replay that entered each room.
    entered: Vec<u32>,
    replays: u32,
}

impl Tidier<'_> {
    fn spend(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_sub(work);
        self.work > 0
    }

    /// The health at the end of the parts, walked one after another from the start.
    fn replay(&mut self, parts: &[&[usize]]) -> Option<i64> {
        self.replays += 1;
        let mut health = self.health + self.board.step_cost;
        for &room in parts.iter().copied().flatten() {
            let before = std::mem::replace(&mut self.entered[room], self.replays) == self.replays;
            health = self.board.apply(health, self.board.change(room, before));
            if health < self.needs.after(room) || !self.spend(1) {
                return None;
            }
        }
        Some(health)
    }

    /// Drops each stretch that returns to where it began, if the rest survives without it.
    fn erase_loops(&mut self, rooms: &mut Vec<usize>) -> bool {
        let (len, mut from) = (rooms.len(), 0);
        let mut visits = visits_by_room(rooms);
        while from < rooms.len() && self.spend(1) {
            let mut returns = visits[&rooms[from]]
                .iter()
                .rev()
                .take_while(|&&to| to > from);
            if let Some(&to) =
                returns.find(|&&to| self.replay(&[&rooms[..from], &rooms[to..]]).is_some())
            {
                rooms.drain(from..to);
                self.spend(LABEL_WORK * rooms.len());
                visits = visits_by_room(rooms);
            }
            from += 1;
        }
        rooms.len() < len
    }

    /// Joins two of the rooms that matter by a shorter way, wherever the route survives that.
    fn take_shortcuts(&mut self, rooms: &mut Vec<usize>) -> bool {
        let (board, len) = (self.board, rooms.len());
        let matters = |room: usize| board.is_once(room) || board.again(room) > 0;
        let mut from = 0;
        while from < rooms.len() && self.work > 0 {
            if (from == 0 || matters(rooms[from])) && self.spend(LABEL_WORK * rooms.len()) {
                let visits = visits_by_room(rooms);
                // Where the route could be rejoined from a label: any exit ends it.
                let rejoin = |room: usize, steps: usize| -> Vec<usize> {
                    let later = match visits.get(&room) {
                        _ if board.is_exit(room) => &[rooms.len() - 1][..],
                        Some(visits) if matters(room) => visits,
                        _ => &[],
                    };
                    later
                        .iter()
                        .rev()
                        .take_while(|&&to| to > from + steps)
                        .copied()
                        .collect()
                };
                let found = self.flood(&rooms[..=from], rooms.len() - from, |room, steps| {
                    !rejoin(room, steps).is_empty()
                });
                let shorter = found.into_iter().rev().find_map(|(label, steps)| {
                    let path = self.path_to(label);
                    let parts = |to: usize| [&rooms[..from], &path, &rooms[to + 1..]];
                    let to = rejoin(path[steps], steps)
                        .into_iter()
                        .find(|&to| self.replay(&parts(to)).is_some());
                    to.map(|to| parts(to).concat())
                });
                if let Some(shorter) = shorter {
                    *rooms = shorter;
                }
            }
            from += 1;
        }
        rooms.len() < len
    }

    /// Goes on breadth first from the end of `walked`, keeping each arrival that brings a room more
    /// health, until an exit. Gives the labels that are `wanted`, with their steps.
    fn flood(
        &mut self,
        walked: &[usize],
        max_steps: usize,
        wanted: impl Fn(usize, usize) -> bool,
    ) -> Vec<(usize, usize)> {
        let board = self.board;
        self.labels
            .drain(..)
            .for_each(|label| self.best[label.room as usize] = 0);
        let (Some(health), Some(&room)) = (self.replay(&[walked]), walked.last()) else {
            return Vec::new();
        };
        self.labels.push(Label {
            room: room as u32,
            parent: 0,
            health,
        });
        self.best[room] = health;

        let (mut found, mut index, mut steps, mut layer_end) = (Vec::new(), 0, 0, 1);
        while let Some(&label) = self.labels.get(index) {
            if index == layer_end {
                (steps, layer_end) = (steps + 1, self.labels.len());
            }
            let room = label.room as usize;
            if wanted(room, steps) {
                found.push((index, steps));
            }
            if board.is_exit(room) || steps == max_steps || !self.spend(LABEL_WORK) {
                break;
            }
            for next in board.neighbours(room) {
                // With no healing, no way back into a room is kept, so there is nothing to look up.
                let before = board.heals
                    && board.is_once(next)
                    && (self.entered[next] == self.replays || self.passes(index, next));
                let health = board.apply(label.health, board.change(next, before));
                if health > self.best[next] && health >= self.needs.after(next) {
                    self.best[next] = health;
                    self.labels.push(Label {
                        room: next as u32,
                        parent: index as u32,
                        health,
                    });
                }
            }
            index += 1;
        }
        found
    }

    fn ancestry(&self, label: usize) -> impl Iterator<Item = usize> {
        let parent = |&label: &usize| (label > 0).then(|| self.labels[label].parent as usize);
        std::iter::successors(Some(label), parent).map(|label| self.labels[label].room as usize)
    }

    fn passes(&mut self, label: usize, room: usize) -> bool {
        let mut looked = 0;
        let passes = self
            .ancestry(label)
            .inspect(|_| looked += 1)
            .any(|passed| passed == room);
        self.spend(looked);
        passes
    }

    fn path_to(&mut self, label: usize) -> Vec<usize> {
        let mut path: Vec<usize> = self.ancestry(label).collect();
        self.spend(path.len());
        path.reverse();
        path
    }
}

fn visits_by_room(rooms: &[usize]) -> FxHashMap<usize, Vec<usize>> {
    let mut visits = FxHashMap::<_, Vec<_>>::default();
    rooms
        .iter()
        .enumerate()
        .for_each(|(index, &room)| visits.entry(room).or_default().push(index));
    visits
}
