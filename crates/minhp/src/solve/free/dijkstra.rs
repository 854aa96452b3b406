//! Dijkstra's algorithm, for any graph whose nodes are numbered and whose costs are not negative.
//!
//! Of two ways that cost the same it keeps the one with fewer steps, so that free floor is crossed
//! in a straight line. [`needs`](super::needs) has a loop of its own, since healing breaks the rule
//! that a settled node stays settled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The cost of a node to which there is no way.
pub const UNREACHABLE: i64 = i64::MAX;

/// The best way known to a node.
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

/// The working memory, which one search leaves to the next. Each takes time only for the nodes that
/// it reaches.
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

    /// Settles nodes, the cheapest first, until `success` holds for one, which is returned.
    /// `sources` and `successors` give nodes with costs.
    pub fn search<Successors: Iterator<Item = (usize, i64)>>(
        &mut self,
        sources: impl IntoIterator<Item = (usize, i64)>,
        mut successors: impl FnMut(usize) -> Successors,
        mut success: impl FnMut(usize, i64) -> bool,
    ) -> Option<usize> {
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
            if success(node, label.cost) {
                return Some(node);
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
        None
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

/// The cost, the steps and the node, as one number, which the heap compares without a branch.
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
