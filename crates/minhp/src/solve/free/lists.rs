//! A list of numbers for each of many keys, all in one block of memory.

use crate::{Error, memory};

#[derive(Clone, Default)]
pub struct Lists {
    /// Where each key's list starts, and last where they all end. Keys beyond have empty lists.
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Lists {
    /// From pairs of a key and a value. Each list is in order, with nothing twice.
    pub fn new(pairs: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let narrow = |(key, value)| (key as u32, value as u32);
        let mut pairs = memory::collect(pairs.into_iter().map(narrow))?;
        pairs.sort_unstable();
        pairs.dedup();
        let keys = pairs.last().map_or(0, |&(key, _)| key as usize + 1);
        let mut starts = memory::filled(keys + 1, 0)?;
        for &(key, _) in &pairs {
            starts[key as usize + 1] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let values = memory::collect(pairs.iter().map(|&(_, value)| value))?;
        Ok(Self { starts, values })
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    #[inline]
    pub fn get(&self, key: usize) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        let values = match self.starts.get(key..key + 2) {
            Some(&[start, end]) => &self.values[start as usize..end as usize],
            _ => &[],
        };
        values.iter().map(|&value| value as usize)
    }

    /// Every key with each of its values.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.starts.len()).flat_map(|key| self.get(key).map(move |value| (key, value)))
    }

    /// For each value, the keys that list it.
    pub fn reversed(&self) -> Result<Self, Error> {
        Self::new(self.pairs().map(|(key, value)| (value, key)))
    }
}
