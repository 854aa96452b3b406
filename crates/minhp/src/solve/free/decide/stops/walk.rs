//! Turns a state that gets out into a walk through rooms.

use super::graph::Stops;
use super::legs::LegFinder;
use super::state::{Lap, States};
use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::graph::Graph;
use crate::solve::free::walk::{Step, Walk};

/// The walk that leads to the state `last`, and from there to an exit. A walk that has been
/// found is worth finishing, whatever is left of the budget.
pub fn to(
    graph: &Graph,
    stops: &Stops,
    states: &States,
    last: usize,
    budget: &mut Budget,
) -> Result<Walk, Halt> {
    let parent = |&index: &usize| Some(states.get(index).parent? as usize);
    let mut chain: Vec<usize> = std::iter::successors(Some(last), parent).collect();
    chain.reverse();

    let mut finder = LegFinder::new(graph, budget)?;
    let mut steps = Vec::new();
    // The rooms entered, laps aside, and how many there were at each state of the chain.
    let mut rooms = Vec::new();
    let mut lengths = Vec::new();
    for &index in &chain {
        let state = states.get(index);
        let room = stops.room(state.stop);
        let leg = match rooms.last() {
            Some(&from) => finder.rooms_to(from, budget, |end| end == room)?,
            None => vec![room],
        };
        steps.extend(leg.iter().copied().map(Step::Enter));
        rooms.extend(leg);
        lengths.push(rooms.len());
        steps.extend(state.lap.map(|lap| match lap {
            Lap::Bounce(other) => Step::Repeat([other as usize, room].into()),
            Lap::Since(earlier) => {
                let position = chain.partition_point(|&index| index < earlier as usize);
                Step::Repeat(rooms[lengths[position]..].into())
            }
        }));
    }
    let from = stops.room(states.get(last).stop);
    if !graph.is_exit(from) {
        let is_plain_exit = |end| graph.is_exit(end) && !graph.has_things(end);
        steps.extend(
            finder
                .rooms_to(from, budget, is_plain_exit)?
                .into_iter()
                .map(Step::Enter),
        );
    }
    Ok(steps.into_iter().collect())
}
