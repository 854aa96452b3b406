//! Further questions to a solution that has failed.

use std::time::Duration;

use crate::grids::Judge;
use crate::reply::Reply;
use crate::rooms::Rooms;
use crate::runner::Runner;

pub struct Probe<'a, E> {
    pub runner: &'a dyn Runner<Error = E>,
    /// An answer to a grid that this judge could not give proves nothing.
    pub judge: Judge,
    pub limit: Duration,
}

impl<E> Probe<'_, E> {
    /// The reply to each grid. `None` if the judge could not give one of them, or the solution
    /// crashes or is too slow.
    pub fn ask(&self, grids: &[Rooms]) -> Result<Option<Vec<Reply>>, E> {
        if !grids.iter().all(|grid| self.judge.could_give(grid)) {
            return Ok(None);
        }
        let mut replies = Vec::new();
        if !grids.is_empty() {
            let grids = Vec::from_iter(grids);
            self.runner.run(&grids, self.limit, &mut |_, reply| {
                replies.push(reply);
                true
            })?;
        }
        Ok((!replies.iter().any(Reply::has_failed)).then_some(replies))
    }
}
