//! Whether the last row or column of a grid that goes by in blocks may hold the sums of the others.

/// It may say so wrongly, and then the grid is read whole. It never misses totals.
#[derive(Default)]
pub struct Totals {
    /// Once some row has shown that the last column is no sum, no more are added up.
    has_odd_row: bool,
    has_last_column: bool,
    /// Once the last row is seen: a column in which it is not 0, and what is left of that value
    /// after those above it.
    probe: Option<Option<(usize, i64)>>,
}

impl Totals {
    /// The blocks come from the bottom up.
    pub fn watch(&mut self, block: &[i32], cols: usize) {
        let is_summed = |row: &[i32]| {
            let sum: i64 = row[..cols - 1].iter().copied().map(i64::from).sum();
            self.has_last_column |= sum != 0;
            cols > 2 && sum == i64::from(row[cols - 1])
        };
        self.has_odd_row = self.has_odd_row || !block.chunks(cols).all(is_summed);

        let probe = self.probe.get_or_insert_with(|| {
            let last = &block[block.len() - cols..];
            let col = last.iter().position(|&value| value != 0)?;
            // The last row itself is taken off again below.
            Some((col, 2 * i64::from(last[col])))
        });
        if let Some((col, left)) = probe {
            *left -= block[*col..]
                .iter()
                .step_by(cols)
                .copied()
                .map(i64::from)
                .sum::<i64>();
        }
    }

    pub fn are_possible(&self) -> bool {
        !self.has_odd_row && self.has_last_column || matches!(self.probe, Some(Some((_, 0))))
    }
}
