//! A level's rules with every default filled in, and checked against its rooms.

use super::{Level, Origin};
use crate::{Error, MAX_HEALTH, Moves, Place};

/// The most rooms in a level that is not classic. Twice the damage of any path then fits in 63 bits.
pub(crate) const MAX_LEVEL_ROOMS: usize = 1 << 29;

#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub moves: Moves,
    pub start: Place,
    /// In order, with none twice.
    pub exits: Vec<Place>,
    pub cap: Option<i64>,
    pub step_cost: i64,
}

impl Course {
    pub fn of(level: &Level<'_>) -> Result<Self, Error> {
        let rules = &level.rules;
        let starts = level.marked(|contents| contents.start);
        let marked_exits = level.marked(|contents| contents.exit);
        let mut exits = if rules.exits.is_empty() {
            marked_exits
        } else {
            rules.exits.clone()
        };

        let placed = rules.start.is_some() || !starts.is_empty() || !exits.is_empty();
        let free =
            placed || level.origin != Origin::Numbers || level.any_tile(|contents| contents.wall);
        let moves = rules
            .moves
            .unwrap_or(if free { Moves::Four } else { Moves::RightDown });

        let start = match (rules.start, starts.as_slice()) {
            (Some(start), _) => start,
            (None, []) => Place::default(),
            (None, &[start]) if exits.is_empty() => return Err(Error::NoExit { start }),
            (None, &[start]) => start,
            (None, &[first, second, ..]) => return Err(Error::SeveralStarts { first, second }),
        };
        if exits.is_empty() {
            exits.push(Place::new(level.rows() - 1, level.cols() - 1));
        }
        exits.sort_unstable();
        exits.dedup();
        check_place(level, "start", start)?;
        exits
            .iter()
            .try_for_each(|&exit| check_place(level, "exit", exit))?;
        Ok(Self {
            moves,
            start,
            exits,
            cap: rules.cap,
            step_cost: rules.step_cost.unwrap_or(0),
        })
    }

    /// Whether the tuned kernel applies.
    pub fn is_classic(&self, level: &Level<'_>) -> bool {
        (self.moves, self.start, self.cap, self.step_cost)
            == (Moves::RightDown, Place::default(), None, 0)
            && self.exits == [Place::new(level.rows() - 1, level.cols() - 1)]
            && level.tiles.is_none()
    }

    pub fn is_exit(&self, place: Place) -> bool {
        self.exits.binary_search(&place).is_ok()
    }

    /// The cap, or else a health that is enough for any path.
    pub fn ceiling(&self) -> i64 {
        self.cap.unwrap_or(MAX_HEALTH)
    }
}

fn check_place(level: &Level<'_>, role: &'static str, place: Place) -> Result<(), Error> {
    let (rows, cols) = (level.rows(), level.cols());
    if place.row >= rows || place.col >= cols {
        Err(Error::OffGrid {
            role,
            place,
            rows,
            cols,
        })
    } else if level.cell(place).wall {
        Err(Error::OnWall { role, place })
    } else {
        Ok(())
    }
}
