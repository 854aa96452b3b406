//! The order in which the sweep takes rooms.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::Error;

/// Rooms by their keys, the least first.
pub struct Queue {
    heap: BinaryHeap<Reverse<(i64, u32)>>,
    /// The key that was popped last.
    current: i64,
    /// Rooms that have the current key. Plain floor thus never touches the heap.
    ties: VecDeque<u32>,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            current: i64::MIN,
            ties: VecDeque::new(),
        }
    }

    #[inline]
    pub fn push(&mut self, key: i64, room: usize) -> Result<(), Error> {
        if key == self.current {
            self.ties.try_reserve(1)?;
            self.ties.push_back(room as u32);
        } else {
            self.heap.try_reserve(1)?;
            self.heap.push(Reverse((key, room as u32)));
        }
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(i64, usize)> {
        if let Some(room) = self.ties.pop_front() {
            return Some((self.current, room as usize));
        }
        let Reverse((key, room)) = self.heap.pop()?;
        self.current = key;
        Some((key, room as usize))
    }
}
