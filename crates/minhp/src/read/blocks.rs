//! Decodes a file's blocks on a few threads, and hands them on in order from the last.

use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::thread;

use super::error::ReadError;
use crate::Grid;

/// Tiny under test, so that short inputs cross many block boundaries.
pub const BLOCK_BYTES: usize = if cfg!(any(test, fuzzing)) {
    24
} else {
    1 << 20
};
/// More would only wait for memory, and each holds some blocks.
const MAX_WORKERS: usize = 4;
/// Fewer are not worth a thread.
const MIN_SHARED_BLOCKS: u64 = 4;

/// The channels to a thread that decodes its share of the blocks.
struct Worker {
    decoded: Receiver<(Result<bool, ReadError>, Vec<i32>)>,
    /// Takes buffers back, to be filled again.
    recycle: Sender<Vec<i32>>,
}

impl Worker {
    /// Swaps `values` for those of its next block. `None` if the thread has ended.
    fn next_block(&self, values: &mut Vec<i32>) -> Option<Result<bool, ReadError>> {
        let (result, filled) = self.decoded.recv().ok()?;
        let _ = self.recycle.send(std::mem::replace(values, filled));
        Some(result)
    }
}

/// `decode` is given a block's number, a buffer for its own use, and one to replace with whole rows.
/// Once it returns false, so does this.
pub fn bottom_up(
    count: u64,
    cols: usize,
    threads: usize,
    decode: impl Fn(u64, &mut Vec<u8>, &mut Vec<i32>) -> Result<bool, ReadError> + Sync,
    sink: &mut dyn FnMut(&Grid<'_>),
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
                for block in (0..count).rev().filter(|&block| owner_of(block) == worker) {
                    let mut values = emptied.try_recv().unwrap_or_default();
                    let result = decode(block, &mut bytes, &mut values);
                    if send.send((result, values)).is_err() {
                        break;
                    }
                }
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.ok().map(|_| Worker { decoded, recycle })
        };
        let workers: Vec<Option<Worker>> = (0..worker_count).map(start).collect();

        let mut bytes = Vec::new();
        let mut values = Vec::new();
        for block in (0..count).rev() {
            let worker = workers.get(owner_of(block)).and_then(Option::as_ref);
            // Where no thread could be started, this one does the work.
            let is_sound = match worker.and_then(|worker| worker.next_block(&mut values)) {
                Some(result) => result?,
                None => decode(block, &mut bytes, &mut values)?,
            };
            if !is_sound {
                return Ok(false);
            }
            // A block in which no row starts is empty.
            if let Ok(grid) = Grid::view(values.len() / cols, cols, &values) {
                sink(&grid);
            }
        }
        Ok(true)
    })
}
