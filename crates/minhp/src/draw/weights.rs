//! Advice as a picture shows it: how much each thing matters, and what is in the way.

use std::collections::BTreeMap;

use super::colour::{Colour, FLOOR, FOG, HARM, HEALING, PAPER, WEAKEST, mix};
use super::heat::HeatMap;
use crate::advice::Change;
use crate::solution::Verdict;
use crate::words::Message;
use crate::{Advice, Place, Removal, ShutLock, Status};

/// The meaning of each colour, as a key in the catalogue.
pub const LEGEND: [(Change, &str); 4] = [
    (Change::Eases, "pictures.eases"),
    (Change::Hardens, "pictures.hardens"),
    (Change::Nothing, "pictures.idle"),
    (Change::Unknown, "pictures.unknown"),
];

/// How much one thing matters.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    pub change: Change,
    /// From 0 to 1, where 1 is the thing that matters most.
    pub strength: f64,
}

impl Weight {
    pub fn colour(self) -> Colour {
        let share = WEAKEST + (1.0 - WEAKEST) * self.strength.powf(0.7);
        match self.change {
            Change::Eases => mix(FLOOR, HARM, share),
            Change::Hardens => mix(FLOOR, HEALING, share),
            Change::Nothing => PAPER,
            Change::Unknown => FOG,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Weights {
    /// For each spot, the weight of its thing that matters most.
    pub of_spot: BTreeMap<Place, Weight>,
    /// For each thing that matters, its spot and what the level would need without it.
    pub outcomes: BTreeMap<Place, String>,
    /// The rooms of the walk into the trap, unless the level is walled off.
    pub trap: Vec<Place>,
    /// The rooms of the walls and locks that cut off the exits.
    pub obstacles: Vec<Place>,
    pub notes: Vec<Message>,
}

impl Weights {
    pub fn of(advice: &Advice, heat: &HeatMap) -> Self {
        let least = advice.solution.min_health();
        let difference = |removal: &Removal| Some(least?.abs_diff(removal.min_health()?) as f64);
        let differences = advice.all_removals().filter_map(difference);
        let largest = differences.fold(1.0, f64::max);
        let weigh = |removal| match advice.change(removal) {
            change @ (Change::Eases | Change::Hardens) => Weight {
                change,
                strength: difference(removal).map_or(1.0, |difference| difference / largest),
            },
            change => Weight {
                change,
                strength: 0.0,
            },
        };
        let mut weighed: Vec<_> = advice
            .all_removals()
            .map(|removal| (weigh(removal), removal))
            .collect();
        // Of the things in one spot the last is kept, so put the strongest last.
        weighed.sort_by(|(one, _), (other, _)| one.strength.total_cmp(&other.strength));

        let mut of_spot = BTreeMap::new();
        let mut outcomes = BTreeMap::new();
        for (weight, removal) in weighed {
            let spots = removal
                .thing
                .places()
                .iter()
                .map(|&room| heat.spot_of(room));
            of_spot.extend(spots.map(|spot| (spot, weight)));
            if weight.strength > 0.0 {
                outcomes.insert(heat.spot_of(removal.thing.place()), outcome(removal));
            }
        }
        Self {
            of_spot,
            outcomes,
            trap: trap_of(advice).to_vec(),
            obstacles: obstacles_of(advice).collect(),
            notes: advice
                .cap_line()
                .into_iter()
                .chain(advice.trap_line())
                .collect(),
        }
    }

    /// The rooms to frame: those in the way, or the one in which the trap closes.
    pub fn framed(&self) -> impl Iterator<Item = &Place> {
        self.obstacles.iter().chain(self.trap.last())
    }

    pub fn has(&self, change: Change) -> bool {
        self.of_spot.values().any(|weight| weight.change == change)
    }
}

/// The rooms that a picture of the advice marks.
pub fn marked_rooms(advice: &Advice) -> Vec<Place> {
    let things = advice.all_removals().flat_map(|one| one.thing.places());
    let rooms = things.chain(trap_of(advice)).copied();
    rooms.chain(obstacles_of(advice)).collect()
}

fn trap_of(advice: &Advice) -> &[Place] {
    let is_walled_off = advice.solution.status() == Status::WalledOff;
    let walk = advice.trap_route().filter(|_| !is_walled_off);
    walk.unwrap_or_default()
}

fn obstacles_of(advice: &Advice) -> impl Iterator<Item = Place> {
    let locks = advice.locks_in_the_way().iter().map(ShutLock::place);
    advice.walls_in_the_way().iter().copied().chain(locks)
}

fn outcome(removal: &Removal) -> String {
    match removal.verdict {
        Verdict::Solved(least) => least.to_string(),
        _ => "∞".to_owned(),
    }
}
