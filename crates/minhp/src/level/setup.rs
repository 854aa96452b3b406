//! A level's rules with every default filled in, and checked against its rooms.

use super::step::StepRule;
use super::{Level, Origin};
use crate::{Error, Moves, Place, Role};

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub moves: Moves,
    pub start: Place,
    /// In order, with none twice.
    pub exits: Vec<Place>,
    pub cap: Option<i64>,
    pub step_cost: i64,
}

impl Setup {
    pub fn of(level: &Level<'_>) -> Result<Self, Error> {
        let rules = level.rules();
        let starts = match rules.start {
            Some(start) => vec![start],
            None => level.marked(|contents| contents.start)?,
        };
        let mut exits = if rules.exits.is_empty() {
            level.marked(|contents| contents.exit)?
        } else {
            rules.exits.clone()
        };

        let is_map = level.origin() != Origin::Numbers;
        let is_game = !starts.is_empty() || !exits.is_empty() || level.any_tile(|room| room.wall);
        let moves = match rules.moves {
            Some(moves) => moves,
            None if !is_game && !is_map => Moves::RightDown,
            // Its numbers suggest the classic moves, but its start, exit or walls suggest a game's.
            None if !is_map && level.plain_numbers().any(|number| number != 0) => {
                return Err(Error::MovesUnsaid);
            }
            None => Moves::Four,
        };

        let start = match *starts.as_slice() {
            [] if is_map => return Err(Error::NoStart),
            [] => Place::default(),
            [start] if exits.is_empty() && (is_map || rules.start.is_none()) => {
                return Err(Error::NoExit { start });
            }
            [start] => start,
            [first, second, ..] => return Err(Error::SeveralStarts { first, second }),
        };
        if exits.is_empty() {
            exits.push(bottom_right(level));
        }
        exits.sort_unstable();
        exits.dedup();
        check_place(level, Role::Start, start)?;
        for &exit in &exits {
            check_place(level, Role::Exit, exit)?;
        }
        let setup = Self {
            moves,
            start,
            exits,
            cap: rules.cap,
            step_cost: rules.step_cost.unwrap_or(0),
        };
        setup.check_things(level)?;
        Ok(setup)
    }

    fn check_things(&self, level: &Level<'_>) -> Result<(), Error> {
        if level.tiles().is_none() {
            return Ok(());
        }
        if level.contents(self.start).lock {
            return Err(Error::LockOnStart { place: self.start });
        }
        if level.contents(self.start).fight {
            return Err(Error::FightOnStart { place: self.start });
        }
        if let Some(&place) = self.exits.iter().find(|&&exit| level.contents(exit).jump) {
            return Err(Error::JumpOnExit { place });
        }
        if self.moves == Moves::RightDown
            && let Some(&place) = level
                .marked(|room| (room.lock || room.jump || room.fight) && !room.wall)?
                .first()
        {
            return Err(Error::NotRightDown { place });
        }
        Ok(())
    }

    /// Whether the tuned kernel applies.
    pub fn is_classic(&self, level: &Level<'_>) -> bool {
        self.moves == Moves::RightDown
            && self.start == Place::default()
            && self.exits == [bottom_right(level)]
            && self.cap.is_none()
            && self.step_cost == 0
            && level.tiles().is_none()
    }

    pub fn is_exit(&self, place: Place) -> bool {
        self.exits.binary_search(&place).is_ok()
    }

    pub fn step_rule(&self) -> StepRule {
        StepRule::new(self.cap, self.step_cost)
    }
}

fn bottom_right(level: &Level<'_>) -> Place {
    Place::new(level.rows() - 1, level.cols() - 1)
}

pub(super) fn check_on_grid(level: &Level<'_>, role: Role, place: Place) -> Result<(), Error> {
    if level.contains(place) {
        return Ok(());
    }
    Err(Error::OffGrid {
        role,
        place,
        rows: level.rows(),
        cols: level.cols(),
    })
}

fn check_place(level: &Level<'_>, role: Role, place: Place) -> Result<(), Error> {
    check_on_grid(level, role, place)?;
    if level.impact(place).wall {
        Err(Error::OnWall { role, place })
    } else {
        Ok(())
    }
}
