//! A quick try that often finds a way, and proves nothing when it does not.

use std::collections::BinaryHeap;

use super::budget::{Budget, Exhausted};
use crate::solve::free::board::Board;
use crate::solve::free::needs::Needs;
use crate::solve::free::walk::Walk;

/// Grows one tree of paths from the start, the healthiest first, entering no room twice.
pub fn try_health(
    board: &Board,
    hopes: &Needs,
    health: i64,
    budget: &mut Budget,
) -> Result<Option<Walk>, Exhausted> {
    budget.spend(board.size() / 8 + 1)?;
    let mut parent = vec![0_u32; board.size()];
    let mut heap = BinaryHeap::from([(board.after_start(health), board.start)]);
    parent[board.start] = board.start as u32;
    while let Some((health, room)) = heap.pop() {
        budget.spend(16)?;
        if health < hopes.after(room) {
            break;
        }
        if board.is_exit(room) {
            let back = |&room: &usize| (room != board.start).then(|| parent[room] as usize);
            let rooms: Vec<usize> = std::iter::successors(Some(room), back).collect();
            return Ok(Some(rooms.into_iter().rev().collect()));
        }
        for next in board.neighbours(room) {
            let health = board.apply(health, board.first(next));
            // Room 0 is in the border, so it is nobody's parent.
            if parent[next] == 0 && health >= hopes.after(next) {
                parent[next] = room as u32;
                heap.push((health, next));
            }
        }
    }
    Ok(None)
}
