//! Makes a failing grid as small and as plain as it can be while it still fails.

use std::iter::successors;
use std::ops::Range;

use crate::rooms::{self, Rooms};

/// The most that one batch holds, so that little is wasted after its first failure.
const BATCH_ROOMS: usize = 50_000;
/// Up to this [`magnitude`], every value nearer 0 is tried, and not only some.
const MAX_EXHAUSTIVE: u64 = 6000;

enum Edit {
    DropRows(Range<usize>),
    DropCols(Range<usize>),
    DivideAll(i32),
    ClearRow(usize),
    Set { row: usize, col: usize, value: i32 },
}

impl Edit {
    fn apply(&self, grid: &Rooms) -> Rooms {
        let mut grid = grid.clone();
        match self {
            Self::DropRows(rows) => drop(grid.drain(rows.clone())),
            Self::DropCols(cols) => grid
                .iter_mut()
                .for_each(|row| drop(row.drain(cols.clone()))),
            Self::DivideAll(divisor) => grid.iter_mut().flatten().for_each(|room| *room /= divisor),
            Self::ClearRow(row) => grid[*row].fill(0),
            Self::Set { row, col, value } => grid[*row][*col] = *value,
        }
        grid
    }
}

/// The ways to simplify `grid`, with the largest changes first.
fn edits(grid: &Rooms, is_exhaustive: bool) -> Vec<Edit> {
    let rows = grid.len();
    let cols = grid[0].len();
    let mut edits = Vec::new();
    let mut len = rows.max(cols) / 2;
    while len > 0 {
        edits.extend(spans(rows, len).map(Edit::DropRows));
        edits.extend(spans(cols, len).map(Edit::DropCols));
        len /= 2;
    }
    let has_values = |row: &usize| grid[*row].iter().any(|&room| room != 0);
    if (0..rows).any(|row| has_values(&row)) {
        edits.extend([100, 10, 2].map(Edit::DivideAll));
        edits.extend((0..rows).filter(has_values).map(Edit::ClearRow));
    }
    for (row, rooms) in grid.iter().enumerate() {
        for (col, &room) in rooms.iter().enumerate() {
            edits.extend(nearer_zero(room, is_exhaustive).map(|value| Edit::Set {
                row,
                col,
                value,
            }));
        }
    }
    edits
}

/// A side cut into parts of `len`, unless one part would be all of it.
fn spans(side: usize, len: usize) -> impl Iterator<Item = Range<usize>> {
    let end = if len < side { side } else { 0 };
    (0..end)
        .step_by(len)
        .map(move |start| start..side.min(start + len))
}

/// From 0 toward `room`: every value, or only those that halve the distance.
fn nearer_zero(room: i32, is_exhaustive: bool) -> impl Iterator<Item = i32> {
    let shorter = move |&distance: &i32| {
        Some(if is_exhaustive {
            distance - distance.signum()
        } else {
            distance / 2
        })
    };
    successors(Some(room), shorter)
        .take_while(|&distance| distance != 0)
        .map(move |distance| room - distance)
}

pub struct Shrunk {
    pub grid: Rooms,
    /// Whether shrinking finished before the time ran out.
    pub is_complete: bool,
}

/// Simplifies `grid` while it still fails. `first_failure` is given at most `max_batch` grids at a
/// time.
pub fn shrink<E>(
    mut grid: Rooms,
    max_batch: usize,
    is_late: impl Fn() -> bool,
    mut first_failure: impl FnMut(&[Rooms]) -> Result<Option<usize>, E>,
) -> Result<Shrunk, E> {
    let mut is_exhaustive = false;
    let mut resume_at = 0;
    loop {
        let edits = edits(&grid, is_exhaustive);
        // Edits that have just been tried without success go last.
        resume_at = resume_at.min(edits.len());
        let order: Vec<usize> = (resume_at..edits.len()).chain(0..resume_at).collect();
        let batch_len = (BATCH_ROOMS / rooms::count(&grid)).clamp(1, max_batch);
        let mut still_failing = None;
        for batch in order.chunks(batch_len) {
            let grids: Vec<Rooms> = batch.iter().map(|&at| edits[at].apply(&grid)).collect();
            still_failing = first_failure(&grids)?.map(|index| batch[index]);
            if still_failing.is_some() || is_late() {
                break;
            }
        }

        let is_late = is_late();
        if let Some(at) = still_failing {
            grid = edits[at].apply(&grid);
            if is_late {
                return Ok(Shrunk {
                    grid,
                    is_complete: false,
                });
            }
            // Any other kind of edit changes the whole list of edits, so it is tried from the top.
            let changes_one_room = matches!(edits[at], Edit::Set { .. });
            resume_at = if changes_one_room { at } else { 0 };
        } else if is_late || is_exhaustive || magnitude(&grid) > MAX_EXHAUSTIVE {
            let is_complete = is_exhaustive || !is_late;
            return Ok(Shrunk { grid, is_complete });
        } else {
            is_exhaustive = true;
        }
    }
}

fn magnitude(grid: &Rooms) -> u64 {
    grid.iter()
        .flatten()
        .map(|room| u64::from(room.unsigned_abs()))
        .sum()
}
