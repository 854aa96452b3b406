//! Makes a failing grid as small and as plain as it can be while it still fails.

use std::ops::Range;
use std::time::Instant;

use crate::outcome::Outcome;
use crate::rooms::{self, Rooms};

/// The most that one batch holds, so that little is wasted after its first failure.
const BATCH_ROOMS: usize = 50_000;
/// Up to this sum of sizes, every value nearer 0 is tried, and not only some.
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

/// The boldest first.
fn edits(grid: &Rooms, is_exhaustive: bool) -> Vec<Edit> {
    let (rows, cols, mut edits) = (grid.len(), grid[0].len(), Vec::new());
    for len in std::iter::successors(Some(rows.max(cols) / 2), |len| Some(len / 2))
        .take_while(|&len| len > 0)
    {
        let spans = |side: usize| {
            (0..side)
                .step_by(len)
                .filter(move |_| len < side)
                .map(move |start| start..side.min(start + len))
        };
        edits.extend(
            spans(rows)
                .map(Edit::DropRows)
                .chain(spans(cols).map(Edit::DropCols)),
        );
    }
    let is_plain = |values: &[i32]| values.iter().all(|&value| value == 0);
    if !grid.iter().all(|row| is_plain(row)) {
        edits.extend([100, 10, 2].map(Edit::DivideAll));
        edits.extend(
            (0..rows)
                .filter(|&row| !is_plain(&grid[row]))
                .map(Edit::ClearRow),
        );
    }
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let room = i64::from(grid[row][col]);
        let steps = std::iter::successors(Some(room), |&step| {
            Some(if is_exhaustive {
                step - step.signum()
            } else {
                step / 2
            })
        });
        edits.extend(steps.take_while(|&step| step != 0).map(|step| Edit::Set {
            row,
            col,
            value: (room - step) as i32,
        }));
    }
    edits
}

/// `first_failure` is given at most `batch` grids. Also returns whether shrinking came to its end.
pub fn shrink(
    mut grid: Rooms,
    batch: usize,
    deadline: Instant,
    mut first_failure: impl FnMut(&[Rooms]) -> Outcome<Option<usize>>,
) -> Outcome<(Rooms, bool)> {
    let (mut is_exhaustive, mut from) = (false, 0);
    loop {
        // Edits that were just tried in vain go last.
        let mut edits: Vec<(usize, Edit)> = edits(&grid, is_exhaustive)
            .into_iter()
            .enumerate()
            .collect();
        from = from.min(edits.len());
        edits.rotate_left(from);
        let mut smaller = None;
        for chunk in edits.chunks((BATCH_ROOMS / rooms::count(&grid)).clamp(1, batch)) {
            let mut grids: Vec<Rooms> = chunk.iter().map(|(_, edit)| edit.apply(&grid)).collect();
            smaller = first_failure(&grids)?.map(|index| (&chunk[index], grids.swap_remove(index)));
            if smaller.is_some() || Instant::now() > deadline {
                break;
            }
        }
        let size: u64 = grid
            .iter()
            .flatten()
            .map(|room| u64::from(room.unsigned_abs()))
            .sum();
        let is_late = Instant::now() > deadline;
        match smaller {
            Some((_, smaller)) if is_late => return Ok((smaller, false)),
            Some(((index, Edit::Set { .. }), smaller)) => (grid, from) = (smaller, *index),
            Some((_, smaller)) => (grid, from) = (smaller, 0),
            None if is_late || is_exhaustive || size > MAX_EXHAUSTIVE => {
                return Ok((grid, is_exhaustive || !is_late));
            }
            None => is_exhaustive = true,
        }
    }
}
