//! A solution's answers, against which explanations are tried.

use crate::mistakes::recurrence::INFINITY;
use crate::reply::Reply;
use crate::rooms::{self, Rooms};

/// The least number that is accepted as a solution's "infinity".
const MIN_INFINITY: i64 = 9999;
/// From this size on, a floating-point number may be too coarse to show a room's value.
const BLURRED: f64 = 1e15;
/// The most rooms in a grid that costs next to nothing to try.
pub const MAX_SMALL_ROOMS: usize = 36;

pub struct Case {
    pub rooms: Rooms,
    pub got: i64,
    pub expected: i64,
}

impl Case {
    /// `None` if the reply is not a number.
    pub fn new(rooms: &Rooms, reply: &Reply) -> Option<Self> {
        let rough: f64 = match reply {
            Reply::Number(number) => *number as f64,
            Reply::Other(text) => text.parse().ok()?,
            Reply::TooSlow | Reply::Crashed(_) => return None,
        };
        let got = if rough.abs() >= BLURRED {
            INFINITY * rough.signum() as i64
        } else {
            reply.number()?
        };
        Some(Self {
            rooms: rooms.clone(),
            got,
            expected: rooms::answer(rooms),
        })
    }

    pub fn is_wrong(&self) -> bool {
        self.got != self.expected
    }
}

pub struct Evidence(Vec<Case>);

impl Evidence {
    pub fn new(mut cases: Vec<Case>) -> Self {
        // Small grids rule out an explanation at the least cost.
        cases.sort_by_key(|case| rooms::count(&case.rooms));
        Self(cases)
    }

    pub fn cases(&self) -> &[Case] {
        &self.0
    }

    pub fn add(&mut self, cases: impl IntoIterator<Item = Case>) {
        self.0.extend(cases);
    }

    /// Whether `solution` reproduces every answer, with a single value standing for [`INFINITY`]
    /// throughout.
    pub fn fits(&mut self, solution: impl Fn(&Rooms) -> i64) -> bool {
        let mut infinity = None;
        let refutes = |case: &Case| {
            let answer = solution(&case.rooms);
            if answer.abs() < INFINITY / 2 {
                return answer != case.got;
            }
            let implied = match case.got * answer.signum() {
                INFINITY => INFINITY,
                got => got - (answer.abs() - INFINITY),
            };
            implied < MIN_INFINITY || *infinity.get_or_insert(implied) != implied
        };
        let Some(index) = self.0.iter().position(refutes) else {
            return true;
        };
        // Move the grid to the front: one that refutes this explanation usually refutes the next
        // too.
        if rooms::count(&self.0[index].rooms) <= MAX_SMALL_ROOMS {
            self.0[..=index].rotate_right(1);
        }
        false
    }
}
