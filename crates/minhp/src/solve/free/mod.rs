//! Free movement: four ways or eight.
//!
//! Where no room changes or nothing heals, [`needs`] solves the level outright. Otherwise the order
//! in which rooms are used up matters, and it takes a [`search`].

mod board;
#[cfg(feature = "draw")]
mod explore;
mod needs;
mod search;
mod tidy;
mod walk;

#[cfg(feature = "draw")]
pub(super) use explore::reach;
pub(super) use search::{Budget, Interrupt};

use super::wanted::Wanted;
use crate::level::{Course, Level};
use crate::solution::Verdict;
use crate::{Error, Place, Route, Solution, Table};
use board::Board;
use needs::{Extent, Needs};

pub fn solve(
    level: &Level<'_>,
    course: &Course,
    wanted: Wanted,
    budget: Budget,
) -> Result<Solution, Error> {
    let board = &Board::new(level, course)?;
    let (verdict, needs, walk) = if board.heals && board.changes {
        if wanted.table {
            return Err(Error::NoTable);
        }
        search::solve(board, wanted.health, budget)
    } else {
        let extent = match wanted {
            Wanted { route: true, .. } => Extent::AllRoomsAndWalk,
            Wanted { table: true, .. } => Extent::AllRooms,
            _ => Extent::Start,
        };
        // If rooms change, nothing heals, so none is worth entering twice.
        let needs = Needs::find(board, |room| board.first(room), extent);
        let (least, walk) = (needs.starting(board, board.start), needs.walk(board));
        (
            least.map_or_else(|| unsurvivable(board), Verdict::Solved),
            needs,
            walk,
        )
    };

    let start_health = verdict.start_health(wanted.health).filter(|_| wanted.route);
    let route = start_health.zip(walk).and_then(|(health, walk)| {
        let places = tidy::route(board, &walk, &needs, health)?
            .into_iter()
            .map(|room| board.place(room));
        Some(Route::replay(level, course, places.collect(), health))
    });
    let table = wanted.table.then(|| {
        let cols = level.cols();
        let rooms = (0..level.rows() * cols)
            .map(|index| board.room(Place::new(index / cols, index % cols)));
        Table {
            cols,
            needs: rooms
                .map(|room| needs.starting(board, room).unwrap_or(0))
                .collect(),
        }
    });
    Ok(Solution {
        verdict,
        health: wanted.health,
        route,
        table,
    })
}

/// Why no health is enough.
fn unsurvivable(board: &Board) -> Verdict {
    let has_way_out = board
        .reachable()
        .into_iter()
        .any(|room| board.is_exit(room));
    if has_way_out {
        Verdict::CapTooLow
    } else {
        Verdict::WalledOff
    }
}
