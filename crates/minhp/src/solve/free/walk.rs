//! A way through a level, in which stepping to and fro for health is written once.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use crate::level::{Arrival, StepRule};
use crate::{Error, memory};

/// A step, with its share of the lists that check a walk and tidy it.
const BYTES_PER_STEP: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub room: usize,
    /// A neighbour to step into and back from, as often as the rest of the walk needs. It does the
    /// same on every such entry, and the two moves together gain health.
    pub bounce: Option<usize>,
}

impl From<usize> for Step {
    fn from(room: usize) -> Self {
        Self { room, bounce: None }
    }
}

/// Steps from the start to an exit, which some health up to the cap survives.
#[derive(Clone, Debug)]
pub struct Walk {
    steps: Vec<Step>,
}

impl<S: Into<Step>> FromIterator<S> for Walk {
    fn from_iter<I: IntoIterator<Item = S>>(steps: I) -> Self {
        Self {
            steps: steps.into_iter().map(Into::into).collect(),
        }
    }
}

impl Walk {
    /// Checks that there is memory to make a walk of this many steps, and to work on it.
    pub fn ensure_memory(steps: usize) -> Result<(), Error> {
        memory::ensure(steps.saturating_mul(BYTES_PER_STEP))
    }

    pub fn has_bounce(&self) -> bool {
        self.steps.iter().any(|step| step.bounce.is_some())
    }

    /// The least health on which this walk survives.
    pub fn least_health(&self, graph: &Graph) -> i64 {
        self.needs(graph, &self.changes(graph))[0]
    }

    /// Every room entered when starting with `health`, which must survive; `None` if over `limit`.
    pub fn rooms(
        &self,
        graph: &Graph,
        mut health: i64,
        limit: usize,
    ) -> Result<Option<Vec<usize>>, Error> {
        let rule = graph.rule();
        let changes = self.changes(graph);
        let needs = self.needs(graph, &changes);
        debug_assert!(health >= needs[0]);
        let mut rooms = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            memory::push(&mut rooms, step.room)?;
            health = rule.health_after(health, changes[index]);
            while let Some(other) = step.bounce
                && health < needs[index + 1]
                && rooms.len() <= limit
            {
                for room in [other, step.room] {
                    memory::push(&mut rooms, room)?;
                    health = rule.health_after(health, graph.again(room));
                }
            }
        }
        Ok((rooms.len() <= limit).then_some(rooms))
    }

    /// What each step adds to health.
    fn changes(&self, graph: &Graph) -> Vec<i64> {
        let mut used = FxHashSet::default();
        let change = |(index, step): (usize, &Step)| {
            let is_used = graph.is_once(step.room) && !used.insert(step.room);
            graph.change(step.room, is_used, Arrival::at_index(index))
        };
        self.steps.iter().enumerate().map(change).collect()
    }

    /// The health needed before each step, and after the last.
    fn needs(&self, graph: &Graph, changes: &[i64]) -> Vec<i64> {
        let mut needs = vec![1; self.steps.len() + 1];
        for (index, step) in self.steps.iter().enumerate().rev() {
            let mut after = needs[index + 1];
            if let Some(other) = step.bounce {
                after = after.min(StepRule::least_before(1, graph.again(other)));
            }
            needs[index] = StepRule::least_before(after, changes[index]);
            debug_assert!(needs[index] <= graph.cap(), "no health survives the walk");
        }
        needs
    }
}
