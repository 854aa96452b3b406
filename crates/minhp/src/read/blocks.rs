//! Decodes a file's blocks on a few threads, and hands them on in order from the last.

use std::sync::mpsc::{channel, sync_channel};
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

/// `decode` is given a block's number, a buffer for its own use, and one to replace with whole rows.
/// Once it returns false, so does this.
pub fn bottom_up(
    count: u64,
    cols: usize,
    threads: usize,
    decode: impl Fn(u64, &mut Vec<u8>, &mut Vec<i32>) -> Result<bool, ReadError> + Sync,
    sink: &mut dyn FnMut(&Grid<'_>),
) -> Result<bool, ReadError> {
    let workers = match threads {
        _ if count < 4 || threads == 1 => 0,
        0 => thread::available_parallelism().map_or(0, |cores| cores.get().min(MAX_WORKERS)),
        _ => threads.min(MAX_WORKERS),
    };
    let decode = &decode;
    thread::scope(|scope| {
        // Worker `k` takes every block whose number leaves `k`. Buffers go back to be filled again.
        let start = |worker: usize| {
            let ((send, decoded), (recycle, emptied)) = (sync_channel(1), channel());
            let work = move || {
                let mut bytes = Vec::new();
                for block in (0..count)
                    .rev()
                    .filter(|block| block % workers as u64 == worker as u64)
                {
                    let mut values = emptied.try_recv().unwrap_or_default();
                    let result = decode(block, &mut bytes, &mut values);
                    if send.send((result, values)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .ok()
                .map(|_| (decoded, recycle))
        };
        let lines: Vec<_> = (0..workers).map(start).collect();

        let (mut bytes, mut values) = (Vec::new(), Vec::new());
        for block in (0..count).rev() {
            let line = lines
                .get((block % workers.max(1) as u64) as usize)
                .and_then(Option::as_ref);
            let is_sound =
                match line.and_then(|(decoded, recycle)| Some((decoded.recv().ok()?, recycle))) {
                    Some(((result, filled), recycle)) => {
                        let _ = recycle.send(std::mem::replace(&mut values, filled));
                        result?
                    }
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
