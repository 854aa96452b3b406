//! Turns a series of stops into a walk through rooms.

use super::laps::Lap;
use super::legs::LegFinder;
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;
use crate::solve::free::walk::{Step, Walk};

pub struct StopWalker<'a> {
    finder: LegFinder<'a>,
    steps: Vec<Step>,
    /// The rooms entered, laps aside.
    rooms: Vec<usize>,
    /// The number of each state so far, and how many rooms had been entered by then.
    lengths: Vec<(u32, usize)>,
}

impl<'a> StopWalker<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            finder: LegFinder::new(graph, budget)?,
            steps: Vec::new(),
            rooms: Vec::new(),
            lengths: Vec::new(),
        })
    }

    /// Follows the leg into a stop's room. The first must be the start.
    pub fn go_to(&mut self, room: usize, budget: &mut Budget) -> Result<(), Halt> {
        let leg = match self.rooms.last() {
            Some(&from) => self.finder.rooms_to(from, room, budget)?,
            None => vec![room],
        };
        self.steps.extend(leg.iter().copied().map(Step::Enter));
        self.rooms.extend(leg);
        Ok(())
    }

    /// Records that the walk has reached a stored state, and adds that state's lap.
    pub fn pause(&mut self, state: u32, lap: Option<Lap>) {
        self.lengths.push((state, self.rooms.len()));
        self.steps.extend(lap.map(|lap| match lap {
            Lap::Bounce(other) => {
                Step::Repeat([other as usize, self.rooms[self.rooms.len() - 1]].into())
            }
            Lap::Since(earlier) => {
                let position = self.lengths.partition_point(|&(state, _)| state < earlier);
                Step::Repeat(self.rooms[self.lengths[position].1..].into())
            }
        }));
    }

    pub fn into_walk(self) -> Walk {
        self.steps.into_iter().collect()
    }
}
