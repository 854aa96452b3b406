//! Endless healing, taken in one step.
//!
//! A loop that gains health could be walked a billion times, each time making a new state. So a
//! knight who enters a fountain *bounces* if he can: he steps into a neighbour and back until he is
//! at the cap. No other state at that stop, with those things used, could be better.
//!
//! Bounces stand in for the legs from a stop back to itself, which the graph lacks. Such a leg can
//! gain only at a fountain. Its first room is then a neighbour that does less harm than the
//! fountain heals, so whoever survives the leg can bounce.
//!
//! That leaves no loop of ordinary moves to repeat. Round a loop of used rooms, the sums of
//! neighbouring pairs add up to twice its gain. So a loop that gains has a pair that gains, and one
//! of the pair is a fountain. Walk such a loop twice, and at some time the knight leaves that
//! fountain alive, into a used room. He would then survive a step into its best neighbour too, and
//! so he has bounced.
//!
//! A loop through a jump may have no bounce. Jumps and landings are stops, so the search walks such
//! a loop once. A knight who lands where he landed before, with nothing more used and more health,
//! can go round until he gains no more. He ends with the health that one lap from the cap would
//! leave.

use super::graph::Stops;
use crate::solve::free::budget::{Budget, Exhausted};
use crate::solve::free::graph::State;
use crate::solve::free::search::best_first::{Edge, States};

/// Examining an earlier state, not counting its set of things.
const WORK_PER_STATE: usize = 2;

/// How the knight heals as far as he can on arriving.
#[derive(Clone, Copy)]
pub enum Lap {
    /// He steps into this room and back.
    Bounce(u32),
    /// He repeats the path that he has taken since the state with this number.
    Since(u32),
}

pub struct Laps<'a> {
    pub stops: &'a Stops<'a>,
    pub states: &'a States<u32>,
    /// The lap of each of the states.
    pub laps: &'a [Option<Lap>],
}

impl Laps<'_> {
    /// A lap that the knight can repeat in the state that `edge` led to, and the health that it
    /// brings.
    pub fn open_to(
        &self,
        state: &State<'_>,
        edge: Option<Edge<u32>>,
        budget: &mut Budget,
    ) -> Result<Option<(Lap, i64)>, Exhausted> {
        let graph = self.stops.graph;
        if graph.is_landing(state.room) {
            return self.lap_just_made(state, edge, budget);
        } else if !graph.is_fountain(state.room) {
            return Ok(None);
        }
        let others = graph
            .two_way(state.room)
            .filter(|&other| state.inventory.is_spent(other));
        let best = others.max_by_key(|&other| graph.again(other));
        // He must survive the step out, and gain by the two.
        let most_harm = state.health.min(graph.again(state.room));
        let best = best.filter(|&other| most_harm + graph.again(other) > 0);
        Ok(best.map(|other| (Lap::Bounce(other as u32), graph.cap())))
    }

    /// Looks back for the last time that the knight stood here. It does not look past another lap,
    /// since the health after that one is the same every time round.
    fn lap_just_made(
        &self,
        state: &State<'_>,
        mut edge: Option<Edge<u32>>,
        budget: &mut Budget,
    ) -> Result<Option<(Lap, i64)>, Exhausted> {
        let Self { stops, states, .. } = *self;
        let used = state.inventory.used();
        let mut legs = Vec::new();
        while let Some(Edge { from, by }) =
            edge.filter(|edge| states.used_by(edge.from as usize) == used)
        {
            budget.spend(WORK_PER_STATE + used.len())?;
            let earlier = states.get(from as usize);
            legs.push(stops.successors(stops.stop_at(earlier.room))[by as usize]);
            if earlier.room == state.room {
                let left_of_full_health =
                    legs.iter().rev().fold(stops.graph.cap(), |health, leg| {
                        let change = stops.graph.again(stops.room(leg.stop));
                        stops.graph.rule().health_after(health - leg.cost, change)
                    });
                let gains = earlier.health < state.health;
                return Ok(gains.then_some((Lap::Since(from), left_of_full_health)));
            }
            edge = earlier.edge.filter(|_| self.laps[from as usize].is_none());
        }
        Ok(None)
    }
}
