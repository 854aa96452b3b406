//! For each room, a walk to an exit that survives on the room's need.
//!
//! The walks are linked lists that share their tails. Links are immutable, so a walk stays valid
//! when its rooms later find better ones.

use crate::solve::free::budget::{Budget, Halt};
use crate::solve::free::walk::{Step, Walk};
use crate::{Error, memory};

/// A null index.
const NONE: u32 = u32::MAX;

pub struct Ways {
    links: Vec<Link>,
    /// The first link of the walk on from each room.
    best: Vec<Tail>,
    /// The rooms of all laps, one lap after another.
    laps: Vec<u32>,
}

/// The index of a link: the rest of a walk.
#[derive(Clone, Copy)]
pub struct Tail(u32);

struct Link {
    /// The room that is entered or, for a lap, the room in which it ends.
    room: u32,
    /// Where that lap starts in `laps`.
    lap: u32,
    next: Tail,
}

impl Ways {
    pub fn new(rooms: usize, budget: &mut Budget) -> Result<Self, Halt> {
        Ok(Self {
            links: Vec::new(),
            best: budget.filled(rooms, Tail(NONE))?,
            laps: Vec::new(),
        })
    }

    /// A walk that enters `room` and continues with that room's best walk.
    pub fn through(&mut self, room: usize) -> Result<Tail, Error> {
        self.link(room, NONE)
    }

    pub fn set(&mut self, room: usize, way: Tail) {
        self.best[room] = way;
    }

    /// Makes the walk from `room` begin by repeating a lap.
    pub fn begin_with(&mut self, room: usize, lap: &[usize]) -> Result<(), Error> {
        self.best[room] = self.link(room, self.laps.len() as u32)?;
        lap.iter()
            .try_for_each(|&room| memory::push(&mut self.laps, room as u32))
    }

    fn link(&mut self, room: usize, lap: u32) -> Result<Tail, Error> {
        let link = Link {
            room: room as u32,
            lap,
            next: self.best[room],
        };
        memory::push(&mut self.links, link)?;
        Ok(Tail(self.links.len() as u32 - 1))
    }

    pub fn walk_from(&self, room: usize, budget: &mut Budget) -> Result<Walk, Halt> {
        let link_at = |Tail(index)| self.links.get(index as usize);
        let links = std::iter::successors(link_at(self.best[room]), |link| link_at(link.next));
        let steps = links.map(|link| self.step(link));
        Walk::new(std::iter::once(Step::Enter(room)).chain(steps), budget)
    }

    fn step(&self, link: &Link) -> Step {
        if link.lap == NONE {
            return Step::Enter(link.room as usize);
        }
        let before_the_end = self.laps[link.lap as usize..]
            .iter()
            .take_while(|&&room| room != link.room);
        Step::Repeat(
            before_the_end
                .chain([&link.room])
                .map(|&room| room as usize)
                .collect(),
        )
    }
}
