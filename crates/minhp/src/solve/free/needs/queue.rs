//! The priority queue of the sweep: a bucket queue under a heap.
//!
//! Rooms have few distinct values, so thousands in the queue share a few dozen keys. The rooms of
//! one key wait in a *bucket*, and the heap orders only the buckets. A radix heap would save as
//! much, but needs keys that never fall, and healing makes them fall.
//!
//! A key's bucket is found by a hash. On a collision, the room goes into the heap by itself.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::Error;

/// The most rooms popped at once. All that they touch should fit in the cache.
const MAX_BATCH: usize = 512;
const MAX_BUCKETS: usize = 1 << 12;
const ROOMS_PER_BUCKET: usize = 8;
/// 2^64 over the golden ratio, for Fibonacci hashing.
const HASH_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
/// Stands in the heap, in place of a room, for all the rooms in the key's bucket.
const WHOLE_BUCKET: u32 = u32::MAX;

/// Rooms by their keys, the least first.
pub struct Queue {
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    buckets: Vec<Bucket>,
    /// The buffers of emptied buckets, reused because they are still in the cache.
    spare: Vec<VecDeque<u32>>,
}

/// The rooms with one key. A bucket has an entry in the heap exactly when it is not empty.
#[derive(Clone, Default)]
struct Bucket {
    key: i64,
    rooms: VecDeque<u32>,
}

impl Queue {
    /// A queue for a graph of this size.
    pub fn new(rooms: usize) -> Self {
        let buckets = (rooms / ROOMS_PER_BUCKET).clamp(1, MAX_BUCKETS);
        Self {
            heap: BinaryHeap::new(),
            buckets: vec![Bucket::default(); buckets],
            spare: Vec::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, key: i64, room: usize) -> Result<(), Error> {
        let index = self.bucket_of(key);
        let bucket = &mut self.buckets[index];
        let rooms = &mut bucket.rooms;
        if bucket.key == key && !rooms.is_empty() && rooms.len() < rooms.capacity() {
            rooms.push_back(room as u32);
            Ok(())
        } else {
            self.push_slowly(key, room as u32)
        }
    }

    #[inline(never)]
    fn push_slowly(&mut self, key: i64, room: u32) -> Result<(), Error> {
        self.heap.try_reserve(1)?;
        let index = self.bucket_of(key);
        let bucket = &mut self.buckets[index];
        if bucket.rooms.is_empty() {
            bucket.key = key;
            bucket.rooms = self.spare.pop().unwrap_or_default();
            self.heap.push(Reverse((key, WHOLE_BUCKET)));
        }
        if bucket.key == key {
            bucket.rooms.try_reserve(1)?;
            bucket.rooms.push_back(room);
        } else {
            self.heap.push(Reverse((key, room)));
        }
        Ok(())
    }

    /// Replaces `batch` with some of the rooms that have the least key, and returns that key.
    #[inline]
    pub fn pop_batch(&mut self, batch: &mut Vec<u32>) -> Option<i64> {
        batch.clear();
        let &Reverse((key, room)) = self.heap.peek()?;
        if room != WHOLE_BUCKET {
            self.heap.pop();
            batch.push(room);
            return Some(key);
        }
        let index = self.bucket_of(key);
        let rooms = &mut self.buckets[index].rooms;
        let (oldest, _) = rooms.as_slices();
        batch.extend(&oldest[..oldest.len().min(MAX_BATCH)]);
        rooms.drain(..batch.len());
        if rooms.is_empty() {
            self.spare.push(std::mem::take(rooms));
            self.heap.pop();
        }
        Some(key)
    }

    #[inline]
    fn bucket_of(&self, key: i64) -> usize {
        let fraction = (key as u64).wrapping_mul(HASH_FACTOR) >> 32;
        ((fraction * self.buckets.len() as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::Queue;

    #[test]
    fn every_room_comes_out_once_when_its_key_is_the_least() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (size, spread) in [(1, 3), (100, 5), (100, 500), (100_000, i64::MAX)] {
            let mut queue = Queue::new(size);
            let mut waiting = BTreeSet::new();
            let mut batch = Vec::new();
            for room in 0..5000 {
                if room < 2500 && rng.u8(..30) > 0 {
                    let key = rng.i64(-spread..spread);
                    queue.push(key, room).unwrap();
                    waiting.insert((key, room));
                } else {
                    let least = waiting.first().map(|&(key, _)| key);
                    assert_eq!(queue.pop_batch(&mut batch), least);
                    assert_eq!(batch.is_empty(), least.is_none());
                    for &room in &batch {
                        assert!(waiting.remove(&(least.unwrap(), room as usize)));
                    }
                }
            }
        }
    }
}
