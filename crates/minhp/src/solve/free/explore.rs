//! Every room that a health can get to, under free movement.
//!
//! A search for an exit drops whatever is hopeless, which is just what a picture should show. So
//! this one drops nothing, and is given only a part of the budget.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::search::Budget;
use crate::level::{Course, Level};
use crate::solve::reach::{Coverage, UNREACHED};
use crate::{Error, Place};

pub fn reach(
    level: &Level<'_>,
    course: &Course,
    health: Option<i64>,
    budget: Budget,
    mut row_done: impl FnMut(usize, &[i64]),
) -> Result<Coverage, Error> {
    let board = &Board::new(level, course)?;
    let mut best = vec![UNREACHED; board.size()];
    let coverage = match health.map(|health| board.after_start(health)) {
        None => {
            board
                .reachable()
                .into_iter()
                .for_each(|room| best[room] = 1);
            Coverage::Exact
        }
        Some(health) if board.heals && board.changes => search(board, health, budget, &mut best),
        Some(health) => {
            flood(
                board,
                board.start,
                health,
                |room| Some(board.first(room)),
                &mut best,
            );
            Coverage::Exact
        }
    };
    (0..level.rows())
        .for_each(|row| row_done(row, &best[board.room(Place::new(row, 0))..][..level.cols()]));
    Ok(coverage)
}

/// Raises `best` as far as walks from one room can, and returns the rooms touched. A room for
/// which `change` is `None` is entered for the first time, and not left.
///
/// This is the mirror of [`needs`](super::needs): the greatest `2 * health - change` goes first.
fn flood(
    board: &Board,
    from: usize,
    health: i64,
    change: impl Fn(usize) -> Option<i64>,
    best: &mut [i64],
) -> Vec<usize> {
    let key = |room, health: i64| 2 * i128::from(health) - i128::from(change(room).unwrap_or(0));
    let (mut touched, mut heap) = (vec![from], BinaryHeap::from([(key(from, health), from)]));
    best[from] = health;
    while let Some((popped, room)) = heap.pop() {
        let health = best[room];
        let Some(own) = change(room)
            .filter(|_| health > 0 && popped == key(room, health) && !board.is_exit(room))
        else {
            continue;
        };
        for next in board.neighbours(room) {
            let other = change(next);
            let mut after = board.apply(health, other.unwrap_or_else(|| board.first(next)));
            if let Some(other) = other.filter(|other| {
                after > 0 && after + own > 0 && other + own > 0 && !board.is_exit(next)
            }) {
                after = after.max(board.cap + other.min(0));
            }
            if after > best[next] {
                touched.extend((best[next] == UNREACHED).then_some(next));
                best[next] = after;
                heap.push((key(next, after), next));
            }
        }
    }
    touched
}

/// Floods once for each set of rooms used up, new ground first.
fn search(board: &Board, health: i64, mut budget: Budget, best: &mut [i64]) -> Coverage {
    budget.allow_eighths(1);
    let mut unseen = board.reachable().len();
    let mut plans = BinaryHeap::from([(true, health, board.start, vec![board.start])]);
    let (mut tried, mut healths) = (FxHashMap::default(), vec![UNREACHED; board.size()]);
    while let Some((_, health, from, used)) = plans.pop().filter(|_| unseen > 0) {
        let change = |room| {
            (!board.is_once(room) || used.binary_search(&room).is_ok()).then(|| board.again(room))
        };
        let mut work = 0;
        for room in flood(board, from, health, change, &mut healths) {
            let health = std::mem::replace(&mut healths[room], UNREACHED);
            let is_new = health > 0 && best[room] <= 0;
            (unseen, best[room], work) = (
                unseen - usize::from(is_new),
                best[room].max(health),
                work + 24,
            );
            if health > 0 && change(room).is_none() && !board.is_exit(room) {
                let mut used = used.clone();
                used.insert(used.partition_point(|&other| other < room), room);
                work += 32 * used.len() + 128;
                let most = tried.entry((room, used.clone())).or_insert(0);
                if health > *most {
                    *most = health;
                    plans.push((is_new, health, room, used));
                }
            }
        }
        if budget.spend(work).is_err() && unseen > 0 && !plans.is_empty() {
            return Coverage::OutOfBudget;
        }
    }
    Coverage::Searched
}
