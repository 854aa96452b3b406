//! How a solution is given grids.

use std::time::Duration;

use crate::reply::Reply;
use crate::rooms::Rooms;

/// Runs the solution under test.
pub trait Runner {
    /// Why the solution could not be run. A failure of the solution itself is a [`Reply`].
    type Error;

    /// Starts the solution afresh, and gives `take` each grid's index and reply in turn, until it
    /// returns false or the solution fails. Each grid may take `limit`.
    fn run(
        &self,
        grids: &[&Rooms],
        limit: Duration,
        take: &mut dyn FnMut(usize, Reply) -> bool,
    ) -> Result<(), Self::Error>;

    /// Whether one process answers many grids, which is quick but lets state leak between them.
    /// If not, the solution gets a shorter suite.
    fn takes_many_grids(&self) -> bool {
        true
    }

    /// Whether the solution is known to leave its input unread. Then its answers show no mistake.
    fn ignores_input(&self) -> bool {
        false
    }

    /// The reply to one grid, from a fresh start.
    fn run_alone(&self, grid: &Rooms, limit: Duration) -> Result<Reply, Self::Error> {
        let mut reply = Reply::Other(String::new());
        self.run(&[grid], limit, &mut |_, only| {
            reply = only;
            false
        })?;
        Ok(reply)
    }

    /// Whether it answers all of `grids` rightly.
    fn is_right_on(&self, grids: &[&Rooms], limit: Duration) -> Result<bool, Self::Error> {
        let mut is_right = true;
        self.run(grids, limit, &mut |index, reply| {
            is_right = reply.is_right_for(grids[index]);
            is_right
        })?;
        Ok(is_right)
    }
}
