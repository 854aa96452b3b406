//! Work on several threads, with the results in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

/// Many small items go in batches, short enough that one slow item does not hold up the rest. Each
/// batch wakes the emitting thread, which costs as much as solving a few small grids.
const BATCHES_PER_THREAD: usize = 32;

/// Gives `emit` the result of `work` for each item, in order, until it fails.
///
/// An item is made, worked on and dropped by one thread, while it is still in that thread's cache.
pub fn in_order<I, T: Send, E>(
    items: impl ExactSizeIterator<Item = I> + Send,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
    mut emit: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let batch_len = (items.len() / threads / BATCHES_PER_THREAD).max(1);
    let workers = match threads.min(items.len()) {
        1 => 0,
        several => several,
    };
    let queue = Mutex::new((0.., items));
    let take_batch = || {
        let (indices, items) = &mut *queue.lock().ok()?;
        let batch: Vec<I> = items.take(batch_len).collect();
        indices.next().zip((!batch.is_empty()).then_some(batch))
    };
    let do_next_batch = || {
        let (index, batch) = take_batch()?;
        let results: Vec<T> = batch.into_iter().map(&work).collect();
        Some((index, results))
    };
    thread::scope(|scope| {
        let (sender, receiver) = channel();
        for sender in std::iter::repeat_n(sender, workers) {
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while do_next_batch().is_some_and(|batch| sender.send(batch).is_ok()) {}
            });
        }
        let mut waiting = BTreeMap::new();
        let mut due = 0_usize;
        // With no workers, or none that would start, this thread does the work.
        for (index, results) in receiver
            .into_iter()
            .chain(std::iter::from_fn(do_next_batch))
        {
            waiting.insert(index, results);
            while let Some(results) = waiting.remove(&due) {
                results.into_iter().try_for_each(&mut emit)?;
                due += 1;
            }
        }
        Ok(())
    })
}
