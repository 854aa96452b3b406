//! Decodes a file's blocks on a few threads, and delivers them in order.

use std::mem::{replace, take};
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread;

use super::error::ReadError;
use crate::{Grid, memory};

/// Tiny under test, so that short inputs cross many block boundaries.
pub const BLOCK_BYTES: usize = if cfg!(any(test, fuzzing)) {
    24
} else {
    1 << 20
};
/// The kernel is fastest on a multiple of this many rows.
pub const STRIP_ROWS: usize = if cfg!(any(test, fuzzing)) { 2 } else { 16 };
/// More threads would only wait for memory, and each holds a few blocks.
const MAX_WORKERS: usize = 4;
/// Fewer blocks than this are not worth starting a thread for.
const MIN_SHARED_BLOCKS: u64 = 4;

/// The channels to a thread that decodes its share of the blocks.
struct Worker<T> {
    decoded: Receiver<(Result<bool, ReadError>, T)>,
    /// Returns emptied buffers to the thread, for reuse.
    recycle: Sender<T>,
}

impl<T> Worker<T> {
    /// Swaps `buffer` for its next block. `None` if the thread has ended.
    fn next_block(&self, buffer: &mut T) -> Option<Result<bool, ReadError>> {
        let (result, filled) = self.decoded.recv().ok()?;
        let _ = self.recycle.send(replace(buffer, filled));
        Some(result)
    }
}

/// Gives `sink` the rows of a grid, from its last block to its first. `decode` is as for
/// [`in_order`], and must produce whole rows.
pub fn bottom_up(
    count: u64,
    cols: usize,
    threads: usize,
    decode: impl Fn(u64, &mut Vec<u8>, &mut Vec<i32>) -> Result<bool, ReadError> + Sync,
    sink: &mut dyn FnMut(&Grid<'_>),
) -> Result<bool, ReadError> {
    let from_last = |turn, bytes: &mut _, values: &mut _| decode(count - 1 - turn, bytes, values);
    let mut give = |values: &[i32]| {
        // A block in which no row starts is empty.
        if let Ok(grid) = Grid::view(values.len() / cols, cols, values) {
            sink(&grid);
        }
    };
    // The rows above a block's last whole strip wait for the next block, and go under it.
    let mut waiting = Vec::new();
    let is_sound = in_order(count, threads, from_last, |values| {
        if memory::reserve(values, waiting.len()).is_ok() {
            values.append(&mut waiting);
        } else {
            give(&take(&mut waiting));
        }
        let rows = values.len() / cols;
        let odd_rows = if rows > STRIP_ROWS {
            rows % STRIP_ROWS
        } else {
            0
        };
        let (odd, strips) = values.split_at(odd_rows * cols);
        give(strips);
        waiting.extend_from_slice(odd);
        Ok(())
    })?;
    give(&waiting);
    Ok(is_sound)
}

/// Decodes `count` blocks and passes each to `sink` in order. `decode` gets a block's number, a
/// scratch buffer and the output to overwrite. If it returns false, this stops and returns false.
pub fn in_order<T: Default + Send>(
    count: u64,
    threads: usize,
    decode: impl Fn(u64, &mut Vec<u8>, &mut T) -> Result<bool, ReadError> + Sync,
    mut sink: impl FnMut(&mut T) -> Result<(), ReadError>,
) -> Result<bool, ReadError> {
    let worker_count = match threads {
        _ if count < MIN_SHARED_BLOCKS || threads == 1 => 0,
        0 => thread::available_parallelism().map_or(0, |cores| cores.get().min(MAX_WORKERS)),
        _ => threads.min(MAX_WORKERS),
    };
    let owner_of = move |block: u64| (block % worker_count.max(1) as u64) as usize;
    let decode = &decode;
    thread::scope(|scope| {
        let start = |worker: usize| {
            let (send, decoded) = sync_channel(1);
            let (recycle, emptied) = channel();
            let work = move || {
                let mut bytes = Vec::new();
                for block in (0..count).filter(|&block| owner_of(block) == worker) {
                    let mut buffer = emptied.try_recv().unwrap_or_default();
                    let result = decode(block, &mut bytes, &mut buffer);
                    if send.send((result, buffer)).is_err() {
                        break;
                    }
                }
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.ok().map(|_| Worker { decoded, recycle })
        };
        let workers: Vec<Option<Worker<T>>> = (0..worker_count).map(start).collect();

        let mut bytes = Vec::new();
        let mut buffer = T::default();
        for block in 0..count {
            let worker = workers.get(owner_of(block)).and_then(Option::as_ref);
            // If a thread could not be started, the calling thread decodes its blocks.
            let is_sound = match worker.and_then(|worker| worker.next_block(&mut buffer)) {
                Some(result) => result?,
                None => decode(block, &mut bytes, &mut buffer)?,
            };
            if !is_sound {
                return Ok(false);
            }
            sink(&mut buffer)?;
        }
        Ok(true)
    })
}
