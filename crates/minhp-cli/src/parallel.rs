//! Work on several threads, with the results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

/// Gives `emit` the result of `work` for each item, in order, until it fails.
pub fn in_order<I: Sync, T: Send, E>(
    items: &[I],
    threads: usize,
    work: impl Fn(&I) -> T + Sync,
    mut emit: impl FnMut(&I, T) -> Result<(), E>,
) -> Result<(), E> {
    // Many small items go in batches, few enough that one slow item does not hold up the rest.
    let batches: Vec<&[I]> = items.chunks((items.len() / threads / 256).max(1)).collect();
    let (next, (sender, results)) = (AtomicUsize::new(0), channel());
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((
            index,
            batches.get(index)?.iter().map(&work).collect::<Vec<T>>(),
        ))
    };
    thread::scope(|scope| {
        let workers = threads.min(batches.len());
        for sender in std::iter::repeat_n(sender, if workers > 1 { workers } else { 0 }) {
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                while take().is_some_and(|done| sender.send(done).is_ok()) {}
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        // With no workers, this thread does the work.
        for (index, done) in results.into_iter().chain(std::iter::from_fn(take)) {
            early.insert(index, done);
            while let Some(done) = early.remove(&due) {
                batches[due]
                    .iter()
                    .zip(done)
                    .try_for_each(|(item, result)| emit(item, result))?;
                due += 1;
            }
        }
        Ok(())
    })
}
