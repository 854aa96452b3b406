//! Why a solution that is in time on small grids is too slow on a larger one.

use std::time::Instant;

use super::witness::Witness;
use crate::outcome::Outcome;
use crate::rooms::Rooms;
use crate::words::Words;

/// With fewer calls than this, a recursion with no memo is in time in any language.
const FEW_CALLS: f64 = 1e5;
/// With more than this, it is in time in none.
const TOO_MANY_CALLS: f64 = 1e11;
/// How much of the time limit a solution may take and still be called quick.
const QUICK_SHARE: f64 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slowness {
    /// A grid of the same size with small values is quick.
    GrowsWithValues,
    /// It became slow just where the routes become many.
    TriesEveryRoute,
    /// It was in time on a grid of this size, which has too many routes to try.
    CostlyRooms {
        rows: usize,
        cols: usize,
    },
    Unknown,
}

impl Slowness {
    pub fn find(witness: &Witness<'_>, in_time: &[Rooms], slow: &Rooms) -> Outcome<Self> {
        if is_quick_with_small_values(witness, slow)? {
            return Ok(Self::GrowsWithValues);
        }
        let is_beyond_trying = |grid: &&Rooms| calls_with_no_memo(grid) > TOO_MANY_CALLS;
        Ok(match in_time.iter().rfind(is_beyond_trying) {
            Some(grid) => Self::CostlyRooms {
                rows: grid.len(),
                cols: grid[0].len(),
            },
            None if calls_with_no_memo(slow) > FEW_CALLS => Self::TriesEveryRoute,
            None => Self::Unknown,
        })
    }

    pub fn hint(self, words: &Words) -> String {
        match self {
            Self::GrowsWithValues => words.line("clues.slow.values", &[]),
            Self::TriesEveryRoute => words.line("clues.slow.routes", &[]),
            Self::CostlyRooms { rows, cols } => {
                words.line("clues.slow.rooms", &[("rows", &rows), ("cols", &cols)])
            }
            Self::Unknown => words.line("clues.slow.unknown", &[]),
        }
    }
}

fn is_quick_with_small_values(witness: &Witness<'_>, slow: &Rooms) -> Outcome<bool> {
    let signs = |row: &Vec<i32>| row.iter().map(|room| room.signum()).collect();
    let started = Instant::now();
    let replies = witness.ask(&[slow.iter().map(signs).collect()])?;
    Ok(replies.is_some()
        && started.elapsed() < witness.subject.time_for_a_grid().mul_f64(QUICK_SHARE))
}

/// There is a call for each beginning of a route, and about `rows + cols` choose `rows` of those.
fn calls_with_no_memo(grid: &Rooms) -> f64 {
    let cols = grid[0].len() as f64;
    (1..=grid.len())
        .map(|row| (cols + row as f64) / row as f64)
        .product()
}
