//! Threads: each takes a band of columns, and hands its left edge to the band beside it.
//!
//! A band that is ahead or behind sleeps on a channel and never spins. The threads are scoped: no
//! pool is left to hang a forked process.

use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use super::record::Record;
use super::rule::Classic;
use super::vector::Kernel;
use super::{Area, OUTSIDE, Plan, Unfit};
use crate::rows::Rows;

/// The rows swept between two handovers.
const HANDOVER_ROWS: usize = 128;
/// How many handovers a band may be ahead of its neighbour.
const MAX_LEAD: usize = 32;
/// Below these, a thread costs more to start and to wait for than it saves.
const MIN_BAND_COLS: usize = 512;
const MIN_BAND_ROOMS: usize = 1 << 20;

type Handover = [i64; HANDOVER_ROWS];

/// How many bands would pay on a grid of this shape.
pub fn worthwhile(rows: usize, cols: usize) -> usize {
    (cols / MIN_BAND_COLS)
        .min(rows * cols / MIN_BAND_ROOMS)
        .min(rows / (2 * HANDOVER_ROWS))
}

/// Sweeps all of `rooms`, with one record for each band, from the left.
pub fn sweep(
    plan: Plan,
    rooms: &impl Rows,
    below: &mut [i64],
    records: Vec<Record<'_>>,
) -> Result<(), Unfit> {
    let parts = below.chunks_mut(plan.band_width).zip(records).enumerate();
    let mut bands: Vec<Band<'_, '_>> = parts
        .map(|(index, (below, record))| {
            let first = index * plan.band_width;
            Band {
                cols: first..first + below.len(),
                below,
                record,
                kernel: Kernel::new(plan.backend),
            }
        })
        .collect();
    if bands.len() > 1
        && let Some(swept) = side_by_side(rooms, &mut bands)
    {
        return swept;
    }
    for rows in handovers(rooms) {
        let mut edge = [OUTSIDE; HANDOVER_ROWS];
        bands
            .iter_mut()
            .rev()
            .try_for_each(|band| band.advance(rooms, rows.clone(), &mut edge))?;
    }
    Ok(())
}

/// Gives each band a thread. `None`, with nothing swept, if the system will not start them.
fn side_by_side(rooms: &impl Rows, bands: &mut [Band<'_, '_>]) -> Option<Result<(), Unfit>> {
    let (rightmost, others) = bands.split_last_mut()?;
    thread::scope(|scope| {
        let mut to_left = None;
        let mut workers = Vec::new();
        for band in others {
            let (sender, from_right) = sync_channel(MAX_LEAD);
            let to_left = to_left.replace(sender);
            let work = move || band.run(rooms, Some(from_right), to_left);
            workers.push(thread::Builder::new().spawn_scoped(scope, work).ok()?);
        }
        let own = rightmost.run(rooms, None, to_left);
        let joined = workers.into_iter().map(|worker| {
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        Some(joined.fold(own, Result::and))
    })
}

/// The rows between handovers, from the bottom up.
fn handovers(rooms: &impl Rows) -> impl Iterator<Item = Range<usize>> {
    (1..=rooms.rows())
        .rev()
        .step_by(HANDOVER_ROWS)
        .map(|end| end.saturating_sub(HANDOVER_ROWS)..end)
}

struct Band<'a, 'r> {
    cols: Range<usize>,
    below: &'a mut [i64],
    record: Record<'r>,
    kernel: Kernel,
}

impl Band<'_, '_> {
    /// A closed channel means that a neighbour has stopped, and will report why.
    fn run(
        &mut self,
        rooms: &impl Rows,
        from_right: Option<Receiver<Handover>>,
        to_left: Option<SyncSender<Handover>>,
    ) -> Result<(), Unfit> {
        for rows in handovers(rooms) {
            let Ok(mut edge) = from_right
                .as_ref()
                .map_or(Ok([OUTSIDE; HANDOVER_ROWS]), Receiver::recv)
            else {
                break;
            };
            self.advance(rooms, rows, &mut edge)?;
            if to_left
                .as_ref()
                .is_some_and(|left| left.send(edge).is_err())
            {
                break;
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        rooms: &impl Rows,
        rows: Range<usize>,
        edge: &mut Handover,
    ) -> Result<(), Unfit> {
        let area = Area {
            right: &mut edge[..rows.len()],
            rows,
            cols: self.cols.clone(),
            below: self.below,
        };
        self.kernel.sweep(rooms, Classic, area, &mut self.record)
    }
}
