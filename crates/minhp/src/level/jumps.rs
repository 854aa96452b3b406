//! Where each jump of a level can land.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Level;
use super::legend::Spelling;
use super::tile::Piece;
use crate::limits::MAX_JUMPS;
use crate::rules::Target;
use crate::{Error, Place, memory};

/// A room with a jump, and one room in which that can land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Jump {
    pub from: Place,
    pub to: Place,
}

/// A name that a jump can target.
#[derive(PartialEq, Eq, Hash)]
enum Name<'a> {
    /// A symbol, normalised as the level's reader does.
    Symbol(Cow<'a, str>),
    /// A number in the grid that the legend does not name.
    Number(i32),
    Object(u32),
}

/// A room that has a name, with the object that gives it that name.
#[derive(Clone, Copy)]
struct Landing {
    place: Place,
    object: Option<u32>,
}

/// Every jump with each of its landings, in order.
pub(crate) fn jumps_of(level: &Level<'_>) -> Result<Vec<Jump>, Error> {
    let jump_rooms = level.marked(|room| room.jump && !room.wall)?;
    if jump_rooms.is_empty() {
        return Ok(Vec::new());
    }
    let spell = level.origin().spelling();
    let pieces_at = |place| level.tile(place).into_iter().flat_map(|tile| tile.pieces());
    let wanted = jump_rooms
        .iter()
        .flat_map(|&place| pieces_at(place))
        .flat_map(|piece| names_wanted(piece, spell));
    let landings = find_landings(level, wanted)?;

    let mut jumps = Vec::new();
    for from in jump_rooms {
        for piece in pieces_at(from) {
            let Some(target) = piece.meaning.jump() else {
                continue;
            };
            let is_elsewhere = |landing: &&Landing| {
                landing.place != from && (piece.object.is_none() || landing.object != piece.object)
            };
            let count_before = jumps.len();
            for landing in names_wanted(piece, spell)
                .flat_map(|name| &landings[&name])
                .filter(is_elsewhere)
            {
                let to = landing.place;
                if level.contents(to).lock {
                    return Err(Error::LockOnLanding { place: to, from });
                } else if level.contents(to).fight {
                    return Err(Error::FightOnLanding { place: to, from });
                } else if jumps.len() == MAX_JUMPS {
                    return Err(Error::TooManyJumps);
                }
                memory::push(&mut jumps, Jump { from, to })?;
            }
            if jumps.len() == count_before {
                let target = target.to_string();
                return Err(Error::NoLanding {
                    place: from,
                    target,
                });
            }
        }
    }
    jumps.sort_unstable();
    jumps.dedup();
    Ok(jumps)
}

/// The names of the rooms in which the piece's jump may land, if it has one.
fn names_wanted(piece: &Piece, spell: Spelling) -> impl Iterator<Item = Name<'_>> {
    let names = match piece.meaning.jump() {
        Some(Target::Symbol(symbol)) => {
            let symbol = spell(symbol);
            let number = symbol.parse().ok().map(Name::Number);
            [Some(Name::Symbol(symbol)), number]
        }
        Some(Target::Field(_)) => [piece.refers_to.map(Name::Object), None],
        None => [None, None],
    };
    names.into_iter().flatten()
}

/// The rooms that have each of the names, except walls.
fn find_landings<'a>(
    level: &'a Level<'_>,
    names: impl Iterator<Item = Name<'a>>,
) -> Result<FxHashMap<Name<'a>, Vec<Landing>>, Error> {
    let spell = level.origin().spelling();
    let mut landings: FxHashMap<_, _> = names.map(|name| (name, Vec::new())).collect();
    let mut offer = |name, place, object| match landings.get_mut(&name) {
        Some(rooms) => memory::push(rooms, Landing { place, object }),
        None => Ok(()),
    };
    for place in (0..level.rows() * level.cols()).map(|room| level.place_of(room)) {
        match (level.tile(place), level.grid().get(place)) {
            (Some(tile), _) if !tile.contents.wall => {
                for piece in tile.pieces().iter().filter(|piece| !piece.is_reach) {
                    let symbols = piece.names().map(spell).map(Name::Symbol);
                    for name in symbols.chain(piece.object.map(Name::Object)) {
                        offer(name, place, piece.object)?;
                    }
                }
            }
            (None, Some(number)) => offer(Name::Number(number), place, None)?,
            _ => {}
        }
    }
    Ok(landings)
}
