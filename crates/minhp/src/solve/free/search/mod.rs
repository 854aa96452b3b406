//! The search for levels where rooms are used up and some heal.
//!
//! More health never hurts, so the least is found by asking whether one health survives, and
//! narrowing. Two methods answer that exactly: [`frontier`] where walking is free, [`tour`] elsewhere.

mod bits;
mod budget;
mod frontier;
mod greedy;
mod regions;
mod stops;
mod tour;

use std::ops::RangeInclusive;

pub use budget::{Budget, Interrupt};

use super::board::Board;
use super::needs::{Extent, Needs};
use super::walk::Walk;
use crate::solution::Verdict;
use budget::Exhausted;
use regions::Regions;
use stops::Stops;

/// The verdict; needs that no walk can beat; and the best walk found.
pub fn solve(board: &Board, asked: Option<i64>, budget: Budget) -> (Verdict, Needs, Option<Walk>) {
    // Rooms that are always at their best give a lower bound; at their worst, a walk.
    let hopes = Needs::find(
        board,
        |room| board.first(room).max(board.again(room)),
        Extent::AllRooms,
    );
    let Some(low) = hopes.starting(board, board.start) else {
        return (super::unsurvivable(board), hopes, None);
    };
    let worst = |room| board.first(room).min(board.again(room)).min(0);
    let walk = Needs::find(board, worst, Extent::AllRoomsAndWalk).walk(board);
    let high = walk
        .as_ref()
        .map_or(board.cap + 1, |walk| walk.least_health(board));

    let mut search = Search {
        board,
        hopes: &hopes,
        budget,
        graph: None,
        low,
        high,
        walk,
    };
    search.narrow(asked);
    let Search {
        low, high, walk, ..
    } = search;
    let verdict = match walk {
        Some(_) if low == high => Verdict::Solved(low),
        None if low == high => Verdict::CapTooLow,
        _ => Verdict::Undecided {
            low,
            high: walk.is_some().then_some(high),
        },
    };
    (verdict, hopes, walk)
}

enum Graph {
    Regions(Regions),
    Stops(Stops),
}

struct Search<'a> {
    board: &'a Board,
    hopes: &'a Needs,
    budget: Budget,
    /// Built when it is first needed.
    graph: Option<Graph>,
    /// Less than this dies.
    low: i64,
    /// `walk` survives on this; with no walk, it is one more than the cap.
    high: i64,
    walk: Option<Walk>,
}

impl Search<'_> {
    fn narrow(&mut self, asked: Option<i64>) {
        self.try_greedily(asked);
        if let Some(health) = asked.filter(|health| (self.low..self.high).contains(health)) {
            self.budget.allow_eighths(8);
            if self.settle(health).is_err() {
                return;
            }
        }
        // The healths that proved too hard. What is left of the budget goes on each side of them.
        let mut hard: Option<RangeInclusive<i64>> = None;
        let mut just_below = true;
        while self.low < self.high && !self.budget.is_spent() {
            hard = hard.filter(|hard| self.low <= *hard.end() && *hard.start() < self.high);
            let health = match &hard {
                // The best walk so far is often the best of all, and one try then shows it.
                None if just_below => self.high - 1,
                None => self.low.midpoint(self.high - 1),
                Some(hard) if hard.end() + 1 < self.high => {
                    (hard.end() + 1).midpoint(self.high - 1)
                }
                Some(hard) if self.low < *hard.start() => self.low.midpoint(hard.start() - 1),
                Some(_) => return,
            };
            just_below = !just_below;
            self.budget
                .allow_eighths(if hard.is_some() { 2 } else { 6 });
            if self.settle(health).is_err() {
                let (start, end) = hard.map_or((health, health), RangeInclusive::into_inner);
                hard = Some(start.min(health)..=end.max(health));
            }
        }
    }

    /// Lowers `high` as far as the quick method can.
    fn try_greedily(&mut self, asked: Option<i64>) {
        let mut low = self.low;
        let mut next = asked.filter(|health| (low..self.high).contains(health));
        self.budget.allow_eighths(2);
        while low < self.high {
            let health = next.take().unwrap_or(low.midpoint(self.high - 1));
            match greedy::try_health(self.board, self.hopes, health, &mut self.budget) {
                Ok(Some(walk)) => self.keep(walk),
                Ok(None) => low = health + 1,
                Err(Exhausted) => return,
            }
        }
    }

    /// Finds out whether `health` survives, and moves a bound past it.
    fn settle(&mut self, health: i64) -> Result<(), Exhausted> {
        let (board, budget) = (self.board, &mut self.budget);
        budget.spend(1)?;
        let graph = match &mut self.graph {
            Some(graph) => graph,
            empty => empty.insert(match Regions::new(board) {
                Some(regions) => Graph::Regions(regions),
                None => Graph::Stops(Stops::new(board, budget)?),
            }),
        };
        let found = match graph {
            Graph::Regions(regions) => frontier::try_health(board, regions, health, budget)?,
            Graph::Stops(stops) => tour::try_health(board, stops, self.hopes, health, budget)?,
        };
        match found {
            Some(walk) => self.keep(walk),
            None => self.low = health + 1,
        }
        Ok(())
    }

    fn keep(&mut self, walk: Walk) {
        (self.high, self.walk) = (walk.least_health(self.board), Some(walk));
    }
}
