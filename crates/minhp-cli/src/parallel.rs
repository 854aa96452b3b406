//! Work on several threads, with the results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

/// Many small items go in batches, short enough that one slow item does not hold up the rest.
const BATCHES_PER_THREAD: usize = 256;

/// Gives `emit` the result of `work` for each item, in order, until it fails.
pub fn in_order<I: Sync, T: Send, E>(
    items: &[I],
    threads: usize,
    work: impl Fn(&I) -> T + Sync,
    mut emit: impl FnMut(&I, T) -> Result<(), E>,
) -> Result<(), E> {
    let batch_len = (items.len() / threads / BATCHES_PER_THREAD).max(1);
    let batches: Vec<&[I]> = items.chunks(batch_len).collect();
    let next = AtomicUsize::new(0);
    let do_next_batch = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let results: Vec<T> = batches.get(index)?.iter().map(&work).collect();
        Some((index, results))
    };
    let workers = match threads.min(batches.len()) {
        1 => 0,
        several => several,
    };
    thread::scope(|scope| {
        let (sender, receiver) = channel();
        for sender in std::iter::repeat_n(sender, workers) {
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while do_next_batch().is_some_and(|batch| sender.send(batch).is_ok()) {}
            });
        }
        let mut waiting = BTreeMap::new();
        let mut due = 0;
        // With no workers, or none that would start, this thread does the work.
        for (index, results) in receiver
            .into_iter()
            .chain(std::iter::from_fn(do_next_batch))
        {
            waiting.insert(index, results);
            while let Some(results) = waiting.remove(&due) {
                for (item, result) in batches[due].iter().zip(results) {
                    emit(item, result)?;
                }
                due += 1;
            }
        }
        Ok(())
    })
}
