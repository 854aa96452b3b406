//! Further questions to a solution that has failed.

use super::reply::Reply;
use super::subject::Subject;
use crate::outcome::Outcome;
use crate::rooms::Rooms;

pub struct Witness<'a> {
    pub subject: &'a Subject,
    /// Whether a grid keeps the judge's promise. An answer to any other proves nothing.
    pub may_ask: &'a dyn Fn(&Rooms) -> bool,
}

impl Witness<'_> {
    /// The reply to each grid; `None` if one may not be asked, or the solution fails on it.
    pub fn ask(&self, grids: &[Rooms]) -> Outcome<Option<Vec<Reply>>> {
        if !grids.iter().all(self.may_ask) {
            return Ok(None);
        }
        let mut replies = Vec::new();
        if !grids.is_empty() {
            self.subject.run(&Vec::from_iter(grids), |_, reply| {
                replies.push(reply);
                true
            })?;
        }
        Ok((!replies.iter().any(Reply::has_failed)).then_some(replies))
    }
}
