//! Which method a level's properties call for. This is the one place that chooses.

use super::graph::Graph;
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Each room can be given its first value on every entry, so the way there does not matter and
    /// [`needs`](super::needs) is exact.
    ///
    /// That holds if no room changes. It also holds if nothing heals: a walk that returns to a room
    /// has then gained nothing, so the best walk enters none twice.
    Outright,
    /// Rooms are used up and some heal, so their order matters.
    Search(Search),
}

/// The two exact searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Walking is free, so where the knight stands does not matter.
    Regions,
    /// Walking costs or heals.
    Stops,
}

impl Method {
    pub fn of(graph: &Graph) -> Result<Self, Error> {
        Ok(if !(graph.has_healing() && graph.has_once_rooms()) {
            Self::Outright
        } else if is_walking_free(graph)? {
            Self::Search(Search::Regions)
        } else {
            Self::Search(Search::Stops)
        })
    }
}

/// Whether every room that has been entered can be entered again at no loss or gain.
fn is_walking_free(graph: &Graph) -> Result<bool, Error> {
    let is_free = |&room: &usize| graph.is_exit(room) || graph.again(room) == 0;
    Ok(!graph.rule().has_step_cost() && graph.reachable()?.iter().all(is_free))
}
