//! Dijkstra's algorithm, for any graph whose nodes are numbered and whose costs are not negative.
//!
//! Of two paths that cost the same it keeps the one with fewer steps, so that free floor is crossed
//! in a straight line. [`needs`](super::needs) has its own loop, since healing is a negative cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::Infallible;

use super::budget::{Budget, Halt};

/// The cost of a node that cannot be reached.
pub const UNREACHABLE: i64 = i64::MAX;
/// Taking a node from the heap, and looking at its successors.
const WORK_PER_NODE: usize = 16;

/// The initial capacity of the lists, so that they need not grow on a small graph.
const FEW_NODES: usize = 64;

/// The best known path to a node.
#[derive(Clone, Copy)]
struct Label {
    cost: i64,
    steps: u32,
    parent: u32,
}

const NO_LABEL: Label = Label {
    cost: UNREACHABLE,
    steps: 0,
    parent: 0,
};

/// Buffers that are reused across searches. A search takes time only for the nodes that it reaches.
pub struct Dijkstra {
    labels: Vec<Label>,
    reached: Vec<u32>,
    queue: BinaryHeap<Reverse<Priority>>,
}

impl Dijkstra {
    pub fn new(nodes: usize) -> Self {
        Self {
            labels: vec![NO_LABEL; nodes],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// As [`new`](Self::new), but charged and fallible, for a graph that may be as large as the
    /// level.
    pub fn charged(nodes: usize, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            labels: budget.filled(nodes, NO_LABEL)?,
            reached: Vec::with_capacity(nodes.min(FEW_NODES)),
            queue: BinaryHeap::with_capacity(nodes.min(FEW_NODES)),
        })
    }

    /// Settles nodes, the cheapest first, until `success` holds for one, which is returned.
    /// `sources` and `successors` give nodes with costs.
    pub fn search<Successors: Iterator<Item = (usize, i64)>>(
        &mut self,
        sources: impl IntoIterator<Item = (usize, i64)>,
        successors: impl FnMut(usize) -> Successors,
        mut success: impl FnMut(usize, i64) -> bool,
    ) -> Option<usize> {
        let success = |node, cost| Ok::<_, Infallible>(success(node, cost));
        let Ok(found) = self.try_search(sources, successors, success);
        found
    }

    /// As [`search`](Self::search), but `success` may fail, for example when the budget runs out.
    pub fn try_search<Successors: Iterator<Item = (usize, i64)>, Failure>(
        &mut self,
        sources: impl IntoIterator<Item = (usize, i64)>,
        mut successors: impl FnMut(usize) -> Successors,
        mut success: impl FnMut(usize, i64) -> Result<bool, Failure>,
    ) -> Result<Option<usize>, Failure> {
        self.queue.clear();
        for node in self.reached.drain(..) {
            self.labels[node as usize] = NO_LABEL;
        }
        for (node, cost) in sources {
            self.offer(node, Label { cost, ..NO_LABEL });
        }
        while let Some(Reverse(priority)) = self.queue.pop() {
            let node = priority.node();
            let label = self.labels[node];
            let is_outdated = priority != Priority::new(label, node);
            if is_outdated {
                continue;
            }
            if success(node, label.cost)? {
                return Ok(Some(node));
            }
            for (next, cost) in successors(node) {
                debug_assert!(cost >= 0, "a negative cost would unsettle settled nodes");
                let onward = Label {
                    cost: label.cost + cost,
                    steps: label.steps + 1,
                    parent: node as u32,
                };
                self.offer(next, onward);
            }
        }
        Ok(None)
    }

    /// The least cost of every node, or [`UNREACHABLE`].
    pub fn all_costs<Successors: Iterator<Item = (usize, i64)>>(
        &mut self,
        sources: impl IntoIterator<Item = (usize, i64)>,
        successors: impl FnMut(usize) -> Successors,
    ) -> Vec<i64> {
        self.search(sources, successors, |_, _| false);
        self.labels.iter().map(|label| label.cost).collect()
    }

    /// As [`all_costs`](Self::all_costs), for one search of a graph that may be as large as the
    /// level.
    pub fn all_costs_charged<Successors: Iterator<Item = (usize, i64)>>(
        nodes: usize,
        sources: impl IntoIterator<Item = (usize, i64)>,
        successors: impl FnMut(usize) -> Successors,
        budget: &mut Budget,
    ) -> Result<Vec<i64>, Halt> {
        let mut dijkstra = Self::charged(nodes, budget)?;
        let pay = |_, _| budget.charge(WORK_PER_NODE).map(|()| false);
        dijkstra.try_search(sources, successors, pay)?;
        budget.collect(dijkstra.labels.iter().map(|label| label.cost))
    }

    /// The cheapest path from `source` (excluded) to a node that `is_wanted`, in a graph that may
    /// be as large as the level.
    pub fn path_charged<Successors: Iterator<Item = (usize, i64)>>(
        nodes: usize,
        source: usize,
        successors: impl FnMut(usize) -> Successors,
        is_wanted: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let mut dijkstra = Self::charged(nodes, budget)?;
        let success = |node, _| budget.charge(WORK_PER_NODE).map(|()| is_wanted(node));
        let end = dijkstra.try_search([(source, 0)], successors, success)?;
        Ok(end.map(|end| dijkstra.path_to(end)))
    }

    /// The nodes after the source on the way to `node`, which the last search has settled.
    pub fn path_to(&self, mut node: usize) -> Vec<usize> {
        let mut path = vec![0; self.labels[node].steps as usize];
        for slot in path.iter_mut().rev() {
            *slot = node;
            node = self.labels[node].parent as usize;
        }
        path
    }

    #[inline]
    fn offer(&mut self, node: usize, label: Label) {
        let known = self.labels[node];
        if (label.cost, label.steps) < (known.cost, known.steps) {
            if known.cost == UNREACHABLE {
                self.reached.push(node as u32);
            }
            self.labels[node] = label;
            self.queue.push(Reverse(Priority::new(label, node)));
        }
    }
}

/// The cost, the steps and the node packed into one number, which the heap compares without
/// branching.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority(u128);

impl Priority {
    #[inline]
    fn new(label: Label, node: usize) -> Self {
        Self((label.cost as u128) << 64 | u128::from(label.steps) << 32 | node as u128)
    }

    #[inline]
    fn node(self) -> usize {
        self.0 as u32 as usize
    }
}
