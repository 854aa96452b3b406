//! Which method a level's properties call for. This is the one place that chooses.

use super::budget::{Budget, Halt};
use super::graph::Graph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The graph has no things, so a room does the same on every entry. The way there does not
    /// matter, and [`needs`](super::needs) is exact.
    Outright,
    /// Things are used up, and their order matters.
    Search(Search),
}

/// The two exact searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// There are only potions and monsters, and walking is free, so where the knight stands does not
    /// matter.
    Regions,
    /// Walking costs or heals, or there are locks, jumps or large objects.
    Stops,
}

impl Method {
    pub fn of(graph: &Graph, budget: &mut Budget) -> Result<Self, Halt> {
        let things = graph.things();
        let is_simple = !(things.has_locks() || things.has_shared() || graph.has_jumps());
        Ok(if things.is_empty() {
            Self::Outright
        } else if is_simple && is_walking_free(graph, budget)? {
            Self::Search(Search::Regions)
        } else {
            Self::Search(Search::Stops)
        })
    }
}

/// Whether every room that has been entered can be entered again at no loss or gain.
fn is_walking_free(graph: &Graph, budget: &mut Budget) -> Result<bool, Halt> {
    if graph.rule().has_step_cost() {
        return Ok(false);
    }
    for room in graph.reachable(budget)? {
        budget.charge(1)?;
        if graph.again(room) != 0 && !graph.is_exit(room) {
            return Ok(false);
        }
    }
    Ok(true)
}
