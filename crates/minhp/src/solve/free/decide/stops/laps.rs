//! Endless healing, taken in one step.
//!
//! A loop that gains health could be walked a billion times, each time making a new state. So a
//! knight who enters a fountain *bounces* if he can: he steps into a neighbour and back until he is
//! at the cap. No other state at that stop, with those things used, could be better. A bounce counts as
//! meeting the cap even if he is there already, since a weaker knight would have caught up with him.
//!
//! Bounces stand in for the legs from a stop back to itself, which the graph lacks. Such a leg can
//! gain only at a fountain. Its first room is then a neighbour that does less harm than the fountain
//! heals, so whoever survives the leg can bounce.
//!
//! That leaves no loop of ordinary moves to repeat. Round a loop of used rooms, the sums of neighbouring pairs add up
//! to twice its gain. So a loop that gains has a pair that gains, and one of the pair is a fountain.
//! Walk such a loop twice, and at some time the knight leaves that fountain alive, into a used room.
//! He would then survive a step into its best neighbour too, and so he has bounced.
//!
//! A loop through a jump may have no bounce. Jumps and landings are stops, so the search walks such
//! a loop once. A knight who lands where he landed before, with nothing more used and more health,
//! can go round until he gains no more. That leaves what one lap leaves of a full health.

use super::graph::Stops;
use super::state::{Lap, State, States};
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::Graph;

/// Looking at an earlier state, its set of things aside.
const WORK_PER_STATE: usize = 2;

pub struct Laps<'a> {
    pub graph: &'a Graph,
    pub stops: &'a Stops,
    pub states: &'a States,
}

impl Laps<'_> {
    /// A lap that the knight can repeat from here, and the health that it brings him to.
    pub fn open_to(
        &self,
        state: &State,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<(Lap, i64)>, Exhausted> {
        let room = self.stops.room(state.stop);
        if self.graph.is_landing(room) {
            return self.lap_just_made(state, used, budget);
        }
        let other = self.bounce_from(room, state.health, used);
        Ok(other.map(|other| (Lap::Bounce(other as u32), self.graph.cap())))
    }

    /// The neighbour with which to bounce up to the cap, if `room` is a fountain and has one.
    #[inline]
    fn bounce_from(&self, room: usize, health: i64, used: &[u64]) -> Option<usize> {
        let graph = self.graph;
        if graph.again(room) <= 0 {
            return None;
        }
        let has_later_value = |&other: &usize| {
            let is_used = |stop| self.stops.things().unused_at(stop, used).next().is_none();
            !graph.has_things(other) || self.stops.stop_at(other).is_some_and(is_used)
        };
        let others = graph.two_way(room).filter(has_later_value);
        let best = others.max_by_key(|&other| graph.again(other))?;
        let survives_step_out = health + graph.again(best) > 0;
        let gains = graph.again(best) + graph.again(room) > 0;
        (survives_step_out && gains).then_some(best)
    }

    /// Looks back for the last time that the knight stood here. It does not look past another lap,
    /// since the health after that one is the same every time round.
    fn lap_just_made(
        &self,
        state: &State,
        used: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<(Lap, i64)>, Exhausted> {
        let mut backward = vec![state.stop];
        let mut parent = state.parent;
        while let Some(index) = parent.filter(|&index| self.states.used_by(index as usize) == used)
        {
            budget.spend(WORK_PER_STATE + used.len())?;
            let earlier = self.states.get(index as usize);
            backward.push(earlier.stop);
            if earlier.stop == state.stop {
                let gains = earlier.health < state.health;
                return Ok(gains.then(|| (Lap::Since(index), self.left_of_full_health(&backward))));
            }
            parent = earlier.parent.filter(|_| earlier.lap.is_none());
        }
        Ok(None)
    }

    /// The health at the end of these used stops, which are listed from the last.
    fn left_of_full_health(&self, backward: &[usize]) -> i64 {
        backward
            .windows(2)
            .rev()
            .fold(self.graph.cap(), |health, pair| {
                let legs = self.stops.successors(pair[1]);
                let cost = legs
                    .iter()
                    .find(|leg| leg.stop == pair[0])
                    .map_or(0, |leg| leg.cost);
                let change = self.graph.again(self.stops.room(pair[0]));
                self.graph.rule().health_after(health - cost, change)
            })
    }
}
