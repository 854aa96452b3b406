//! A list of numbers for each key, in one allocation (compressed sparse rows).

use super::budget::{Budget, Halt};

#[derive(Clone, Default)]
pub struct Lists {
    /// Where each key's list starts, and finally where the last one ends. Higher keys have empty
    /// lists.
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Lists {
    /// From pairs of a key and a value. Each list is in order, with nothing twice.
    pub fn new(
        pairs: impl IntoIterator<Item = (usize, usize)>,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let narrow = |(key, value)| (key as u32, value as u32);
        let pairs = budget.collect(pairs.into_iter().map(narrow))?;
        Self::of_pairs(&pairs, budget)
    }

    /// As [`new`](Self::new), from a slice.
    pub fn of_pairs(pairs: &[(u32, u32)], budget: &mut Budget) -> Result<Self, Halt> {
        let mut lists = Self::grouped(pairs, budget)?;
        lists.sort_and_dedup(budget)?;
        Ok(lists)
    }

    /// A counting sort by key.
    fn grouped(pairs: &[(u32, u32)], budget: &mut Budget) -> Result<Self, Halt> {
        let keys = pairs.iter().map(|&(key, _)| key as usize + 1).max();
        let mut starts = budget.filled(keys.unwrap_or(0) + 1, 0)?;
        for &(key, _) in pairs {
            budget.charge(1)?;
            starts[key as usize] += 1;
        }
        // Each list is filled backward, so its end offset becomes its start offset.
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut values = budget.filled(pairs.len(), 0)?;
        for &(key, value) in pairs.iter().rev() {
            budget.charge(1)?;
            starts[key as usize] -= 1;
            values[starts[key as usize] as usize] = value;
        }
        Ok(Self { starts, values })
    }

    fn sort_and_dedup(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        let keys = self.starts.len() - 1;
        let mut kept = 0;
        for key in 0..keys {
            let list = self.starts[key] as usize..self.starts[key + 1] as usize;
            budget.charge(1 + list.len())?;
            self.values[list.clone()].sort_unstable();
            self.starts[key] = kept as u32;
            let mut last = None;
            for index in list {
                let value = self.values[index];
                if last.replace(value) != Some(value) {
                    self.values[kept] = value;
                    kept += 1;
                }
            }
        }
        self.starts[keys] = kept as u32;
        self.values.truncate(kept);
        Ok(())
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    #[inline]
    pub fn get(&self, key: usize) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        self.list(key).iter().map(|&value| value as usize)
    }

    pub fn contains(&self, key: usize, value: usize) -> bool {
        self.list(key).binary_search(&(value as u32)).is_ok()
    }

    #[inline]
    fn list(&self, key: usize) -> &[u32] {
        match self.starts.get(key..key + 2) {
            Some(&[start, end]) => &self.values[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Every key with each of its values.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.starts.len()).flat_map(|key| self.get(key).map(move |value| (key, value)))
    }

    /// For each value, the keys that list it.
    pub fn reversed(&self, budget: &mut Budget) -> Result<Self, Halt> {
        Self::new(self.pairs().map(|(key, value)| (value, key)), budget)
    }
}
