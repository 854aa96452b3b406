//! A sparse LU factorisation of the simplex basis, whose columns are replaced one at a time.
//!
//! Gaussian elimination gives a lower and an upper triangle. Each replaced column adds one more
//! factor (the product form), until the caller refactors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const NEGLIGIBLE: f64 = 1e-11;
/// A pivot is at least this fraction of the largest number in its column.
const STABILITY: f64 = 0.1;

/// A sparse vector: its non-zero entries, with their indices.
pub type Sparse = Vec<(u32, f64)>;

/// One step of an elimination. Its numbers are a range of [`Basis::numbers`].
struct Factor {
    row: usize,
    column: usize,
    pivot: f64,
    numbers: std::ops::Range<usize>,
}

#[derive(Default)]
pub struct Basis {
    lower: Vec<Factor>,
    upper: Vec<Factor>,
    replacements: Vec<Factor>,
    numbers: Sparse,
}

impl Basis {
    /// Factors the matrix with these rows, which it overwrites; `None` if it is singular. It pivots
    /// on the shortest column, and in that on the shortest row, which keeps the factors sparse.
    /// Adds to `work`.
    pub fn new(rows: &mut [Sparse], work: &mut usize) -> Option<Self> {
        let mut basis = Self::default();
        let mut rows_of = vec![Vec::new(); rows.len()];
        for (row, numbers) in rows.iter().enumerate() {
            (numbers.iter()).for_each(|&(column, _)| rows_of[column as usize].push(row));
        }
        let lengths = rows_of.iter().enumerate();
        let mut queue: BinaryHeap<_> = lengths
            .map(|(column, rows)| Reverse((rows.len(), column)))
            .collect();
        let mut places = vec![usize::MAX; rows.len()];
        let mut is_done = vec![false; rows.len()];
        while let Some(Reverse((length, column))) = queue.pop() {
            *work += 16;
            if is_done[column] || length != rows_of[column].len() {
                continue;
            }
            is_done[column] = true;
            let take_number = |row: usize| {
                let place = rows[row]
                    .iter()
                    .position(|&(other, _)| other as usize == column)?;
                Some((row as u32, rows[row].swap_remove(place).1))
            };
            let mut below: Sparse = rows_of[column].drain(..).filter_map(take_number).collect();
            let largest = below
                .iter()
                .fold(1e-8, |largest, (_, number)| number.abs().max(largest));
            let stable =
                (0..below.len()).filter(|&index| below[index].1.abs() >= STABILITY * largest);
            let (row, pivot) =
                below.swap_remove(stable.min_by_key(|&index| rows[below[index].0 as usize].len())?);
            let across = std::mem::take(&mut rows[row as usize]);

            for (other, number) in &mut below {
                *number /= pivot;
                let numbers = &mut rows[*other as usize];
                *work += 2 * (numbers.len() + across.len());
                for (place, &(column, _)) in numbers.iter().enumerate() {
                    places[column as usize] = place;
                }
                for &(column, factor) in &across {
                    match numbers.get_mut(places[column as usize]) {
                        Some((found, sum)) if *found == column => *sum -= *number * factor,
                        _ => {
                            numbers.push((column, -*number * factor));
                            rows_of[column as usize].push(*other as usize);
                        }
                    }
                }
            }
            for column in across.iter().map(|&(column, _)| column as usize) {
                *work += rows_of[column].len() / 2;
                rows_of[column].retain(|&other| other != row as usize);
                queue.push(Reverse((rows_of[column].len(), column)));
            }
            let (upper, lower) = (basis.keep(across), basis.keep(below));
            let factor = |numbers| Factor {
                row: row as usize,
                column,
                pivot,
                numbers,
            };
            basis.upper.push(factor(upper));
            basis
                .lower
                .extend((!lower.is_empty()).then(|| factor(lower)));
        }
        Some(basis)
    }

    /// Replaces a column with the one whose [solution](Self::solve) is given.
    pub fn replace(&mut self, column: usize, solution: &[f64]) {
        let others = (0..).zip(solution.iter().copied());
        let numbers = self.keep(others.filter(|&(index, _)| index as usize != column));
        self.replacements.push(Factor {
            row: column,
            column,
            pivot: solution[column],
            numbers,
        });
    }

    pub fn replacements(&self) -> usize {
        self.replacements.len()
    }

    /// Roughly the work of one [`solve`](Self::solve).
    pub fn size(&self) -> usize {
        self.numbers.len() + 4 * self.upper.len()
    }

    /// Solves `B x = sums`, where `B` is the matrix.
    pub fn solve(&self, mut sums: Vec<f64>) -> Vec<f64> {
        for factor in &self.lower {
            let times = sums[factor.row];
            self.subtract(&mut sums, factor, times);
        }
        let mut solution = vec![0.0; sums.len()];
        for factor in self.upper.iter().rev() {
            solution[factor.column] =
                (sums[factor.row] - self.product(factor, &solution)) / factor.pivot;
        }
        for factor in &self.replacements {
            let times = solution[factor.column] / factor.pivot;
            solution[factor.column] = times;
            self.subtract(&mut solution, factor, times);
        }
        solution
    }

    /// Solves `x B = sums`.
    pub fn solve_transposed(&self, mut sums: Vec<f64>) -> Vec<f64> {
        for factor in self.replacements.iter().rev() {
            sums[factor.column] =
                (sums[factor.column] - self.product(factor, &sums)) / factor.pivot;
        }
        let mut solution = vec![0.0; sums.len()];
        for factor in &self.upper {
            solution[factor.row] = sums[factor.column] / factor.pivot;
            self.subtract(&mut sums, factor, solution[factor.row]);
        }
        for factor in self.lower.iter().rev() {
            solution[factor.row] -= self.product(factor, &solution);
        }
        solution
    }

    fn keep(&mut self, numbers: impl IntoIterator<Item = (u32, f64)>) -> std::ops::Range<usize> {
        let start = self.numbers.len();
        (self.numbers).extend(
            numbers
                .into_iter()
                .filter(|(_, number)| number.abs() > NEGLIGIBLE),
        );
        start..self.numbers.len()
    }

    #[inline]
    fn subtract(&self, sums: &mut [f64], factor: &Factor, times: f64) {
        if times.abs() > NEGLIGIBLE {
            for &(index, number) in &self.numbers[factor.numbers.clone()] {
                sums[index as usize] -= times * number;
            }
        }
    }

    #[inline]
    fn product(&self, factor: &Factor, others: &[f64]) -> f64 {
        let numbers = self.numbers[factor.numbers.clone()].iter();
        numbers
            .map(|&(index, number)| number * others[index as usize])
            .sum()
    }
}
