//! How many threads to start.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

/// The threads for work that has `shares` worth one each, given at most `limit` (0 for any number).
///
/// There are never more than cores, since the others would only take turns and wait for each other.
pub fn count(shares: usize, limit: usize) -> usize {
    let wanted = if limit == 0 {
        shares
    } else {
        shares.min(limit)
    };
    if wanted < 2 {
        // Asking for the cores takes longer than solving a small grid.
        return 1;
    }
    wanted.min(available_parallelism().map_or(1, NonZeroUsize::get))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_work_the_limit_and_the_cores_each_bound_the_threads() {
        let cores = available_parallelism().unwrap().get();
        assert_eq!(count(0, 0), 1);
        assert_eq!(count(1, 16), 1);
        assert_eq!(count(usize::MAX, 1), 1);
        assert_eq!(count(usize::MAX, 0), cores);
        assert_eq!(count(usize::MAX, cores + 14), cores);
    }
}
