use crate::Place;

/// For every room, the least health with which to start there and finish alive.
///
/// ```
/// use minhp::{Grid, Solver};
///
/// let grid = Grid::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
/// let solution = Solver::new().table(true).solve(&grid.into())?;
/// let table = solution.table().unwrap();
/// assert_eq!(table.get((1, 1)), Some(11));
/// let top: Vec<i64> = table.rows().next().unwrap().flatten().collect();
/// assert_eq!(top, [7, 5, 2]);
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(crate) cols: usize,
    /// One row after another, with 0 where no health is enough.
    pub(crate) needs: Vec<i64>,
}

impl Table {
    /// A room's need; `None` off the grid, and where no health is enough.
    pub fn get(&self, place: impl Into<Place>) -> Option<i64> {
        let Place { row, col } = place.into();
        self.needs
            .chunks(self.cols)
            .nth(row)?
            .get(col)
            .and_then(known)
    }

    /// The rows from the top, each as its needs from the left.
    pub fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Option<i64>>> {
        self.needs
            .chunks(self.cols)
            .map(|row| row.iter().map(known))
    }
}

fn known(&need: &i64) -> Option<i64> {
    (need > 0).then_some(need)
}
