//! A path through a level, in which a loop that is repeated for health is stored once.

use super::budget::{Budget, Halt};
use super::graph::{Graph, Inventory};
use crate::level::StepRule;
use crate::{Error, Place, memory};

/// The size of a step, including its share of the lists that check and shorten a walk.
const BYTES_PER_STEP: usize = 256;

#[derive(Clone, Debug)]
pub enum Step {
    Enter(usize),
    /// Goes round a *lap* as often as the rest of the walk needs. A lap is a list of rooms that
    /// ends where it began, uses no thing, and gains health. A *bounce* is a lap of two rooms.
    Repeat(Box<[usize]>),
}

impl From<usize> for Step {
    fn from(room: usize) -> Self {
        Self::Enter(room)
    }
}

/// Steps from the start to an exit.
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

/// The least health with which to go round a lap once, and so any number of times.
pub fn least_for_lap(lap: &[usize], change: impl Fn(usize) -> i64) -> i64 {
    let before = |need, &room| StepRule::least_before(need, change(room));
    lap.iter().rev().fold(1, before)
}

impl Walk {
    pub fn new(steps: impl IntoIterator<Item = Step>, budget: &mut Budget) -> Result<Self, Halt> {
        let steps = budget.collect(steps)?;
        Self::ensure_memory(steps.len())?;
        Ok(Self { steps })
    }

    /// Checks that there is memory to make a walk of this many steps, and to work on it.
    pub fn ensure_memory(steps: usize) -> Result<(), Error> {
        memory::ensure(steps.saturating_mul(BYTES_PER_STEP))
    }

    /// The walk through these places, up to the first exit; `None` if the graph has no such walk.
    pub fn through(graph: &Graph, places: &[Place]) -> Option<Self> {
        let mut rooms = vec![graph.start()];
        let mut places = places.iter().skip(1);
        while let Some(&room) = rooms.last().filter(|&&room| !graph.is_exit(room)) {
            let place = *places.next()?;
            rooms.push(
                graph
                    .successors(room)
                    .find(|&next| graph.place(next) == place)?,
            );
        }
        Some(rooms.into_iter().collect())
    }

    pub fn has_lap(&self) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step, Step::Repeat(_)))
    }

    /// The least health on which this walk survives; `None` if a lock or the cap forbids it.
    pub fn least_health(&self, graph: &Graph) -> Option<i64> {
        Some(self.needs(graph, &self.changes(graph)?, 1)?[0])
    }

    /// The health with which this walk ends, if it survives on `health` and takes every lap in
    /// full.
    pub fn finish(&self, graph: &Graph, health: i64) -> Option<i64> {
        let rule = graph.own_rule();
        let enter = |health, &room| rule.health_after(health, graph.again(room));
        let mut steps = self.steps.iter().zip(self.changes(graph)?);
        steps.try_fold(health, |health, (step, change)| match step {
            Step::Enter(_) => Some(rule.health_after(health, change)).filter(|&health| health > 0),
            Step::Repeat(lap) if health >= least_for_lap(lap, |room| graph.again(room)) => {
                Some(lap.iter().fold(graph.cap(), enter).max(health))
            }
            Step::Repeat(_) => Some(health),
        })
    }

    /// Every room entered when starting with `health`, which must be enough to end with `finish`;
    /// `None` if there are over `limit`.
    pub fn rooms(
        &self,
        graph: &Graph,
        mut health: i64,
        finish: i64,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Halt> {
        budget.charge(self.steps.len())?;
        let rule = graph.own_rule();
        let changes = self.changes(graph).expect("the walk survives");
        let needs = self
            .needs(graph, &changes, finish)
            .expect("the walk survives");
        debug_assert!(health >= needs[0]);
        let mut rooms = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            budget.charge(1)?;
            match step {
                Step::Enter(room) => {
                    memory::push(&mut rooms, *room)?;
                    health = rule.health_after(health, changes[index]);
                }
                Step::Repeat(lap) => {
                    while health < needs[index + 1] && rooms.len() <= limit {
                        budget.charge(lap.len())?;
                        for &room in lap {
                            memory::push(&mut rooms, room)?;
                            health = rule.health_after(health, graph.again(room));
                        }
                    }
                }
            }
        }
        Ok((rooms.len() <= limit).then_some(rooms))
    }

    /// What each step adds to health, laps aside; `None` if a lock is in the way.
    fn changes(&self, graph: &Graph) -> Option<Vec<i64>> {
        let mut inventory = Inventory::new(graph);
        let changes = self.steps[1..].iter().map(|step| match step {
            Step::Enter(room) => inventory.enter(*room),
            Step::Repeat(_) => Some(0),
        });
        std::iter::once(Some(graph.starting(graph.start())))
            .chain(changes)
            .collect()
    }

    /// The health needed before each step, and after the last; `None` if any is above the cap.
    fn needs(&self, graph: &Graph, changes: &[i64], finish: i64) -> Option<Vec<i64>> {
        let mut needs = vec![finish; self.steps.len() + 1];
        for (index, step) in self.steps.iter().enumerate().rev() {
            let after = needs[index + 1];
            needs[index] = match step {
                Step::Enter(_) => graph.own_rule().need_before(after, changes[index])?,
                Step::Repeat(lap) => after.min(least_for_lap(lap, |room| graph.again(room))),
            };
        }
        Some(needs)
    }
}
