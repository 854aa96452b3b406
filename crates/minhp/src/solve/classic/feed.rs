use super::{Engine, past_the_exit};
use crate::grid::with_stored_rows;
use crate::rows::{Order, check_size};
use crate::solution::Verdict;
use crate::{Error, Grid, Rules, Solution};

/// A classic grid that arrives in blocks of rows, from the bottom up. Memory is O(columns).
///
/// It gives the answer, and the verdict on a starting health, but no route or table.
///
/// ```
/// use minhp::{Grid, Solver};
///
/// let mut feed = Solver::new().feed();
/// feed.push_above(&Grid::from_rows(&[[-5, -10, 1], [10, 30, -5]])?)?;
/// feed.push_above(&Grid::from_rows(&[[-2, -3, 3]])?)?;
/// assert_eq!(feed.finish()?.min_health(), Some(7));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Feed {
    engine: Engine,
    health: Option<i64>,
    rows: usize,
    /// The losses of the top row so far, or what spoiled them.
    top: Result<Vec<i64>, Error>,
}

impl Feed {
    pub(in crate::solve) fn new(engine: Engine, health: Option<i64>) -> Self {
        Self {
            engine,
            health,
            rows: 0,
            top: Ok(Vec::new()),
        }
    }

    /// Puts `block`, whose own rows run from the top down, above all that was pushed before.
    ///
    /// # Errors
    /// If its width differs from the earlier blocks', or a value does not fit in an `i32`. Places
    /// count from the block's top. Every later call then gives the same error.
    pub fn push_above(&mut self, block: &Grid<'_>) -> Result<(), Error> {
        self.advance(block)
            .inspect_err(|error| self.top = Err(error.clone()))
    }

    fn advance(&mut self, block: &Grid<'_>) -> Result<(), Error> {
        if block.order() == Order::ColumnMajor {
            // The losses that are carried from block to block lie along a row.
            return self.advance(&block.to_row_major()?);
        }
        let top = self.top.as_mut().map_err(|error| error.clone())?;
        if top.is_empty() {
            *top = past_the_exit(block.cols())?;
        } else if top.len() != block.cols() {
            return Err(Error::Ragged {
                row: 0,
                found: block.cols(),
                expected: top.len(),
            });
        }
        self.rows = self.rows.saturating_add(block.rows());
        check_size(self.rows, block.cols())?;
        with_stored_rows!(block, |rooms| self.engine.plan(rooms).advance(rooms, top))
    }

    /// Solves the grid whose top block was pushed last.
    ///
    /// # Errors
    /// If nothing was pushed, a push failed, or the health asked about is out of range.
    pub fn finish(self) -> Result<Solution, Error> {
        Rules::new().check(self.health)?;
        let min_health = self.top?.first().ok_or(Error::Empty)? + 1;
        Ok(Solution::new(Verdict::Solved(min_health), self.health))
    }
}
