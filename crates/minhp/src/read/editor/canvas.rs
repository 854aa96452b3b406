//! The rooms of a map, as its tiles and objects pile up in them.
//!
//! Each room holds the number of a *pile* of pieces, and rooms with the same history share one.
//! Terrain is only added to a pile's sum, and every other piece links to the pile below it. So
//! adding a piece takes constant time, and only the piles still in use at the end become tiles.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::raster::Run;
use crate::level::{Contents, PLAIN, Piece, Tile, Tiles};
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::remedy;
use crate::words::Message;
use crate::{Clauses, Error, Meaning, memory};

/// The most piles, and the most pieces in all the level's tiles.
const MAX_PILED: usize = 1 << 22;
/// Roughly the memory of a piece, with its name and its meaning.
const PIECE_BYTES: usize = 256;
const EMPTY: u32 = 0;
/// The pile of a room whose contents a `covers` has hidden.
const COVERED: u32 = 1;

/// A piece, and how it is added to a room.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Paint {
    pub piece: Piece,
    /// Whether it counts as a tile, so that the room is not blank.
    pub is_tile: bool,
    /// Whether it is merged into the room's terrain, and not kept as a separate piece.
    pub is_terrain: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Pile {
    has_tile: bool,
    terrain: Contents,
    /// The paint that gives the terrain its name.
    named_after: Option<u32>,
    /// The highest paint that is not terrain, and the pile that it went on.
    top: Option<(u32, u32)>,
    /// How many paints are not terrain.
    height: u32,
}

pub struct Canvas {
    rooms: Vec<u32>,
    paints: Vec<Paint>,
    paint_numbers: FxHashMap<Paint, u32>,
    piles: Vec<Pile>,
    pile_numbers: FxHashMap<Pile, u32>,
    /// A cache: for each paint, the last pile that it was added to, and the resulting pile.
    last_steps: Vec<Option<(u32, u32)>>,
    /// The first paint found inside a wall, where it can have no effect, and its room.
    buried: Option<(u32, usize)>,
}

pub fn too_much_overlap() -> Fault {
    Fault::general(Message::new("reading.too-much-overlap"))
}

pub fn inside_wall(room: usize, symbol: &str) -> Fault {
    let message = Message::new("reading.inside-wall").with("name", shortened(symbol));
    Fault::at(
        room,
        message.with("remedy", remedy::legend_as(symbol, Meaning::Floor)),
    )
}

fn overflow(room: usize) -> Fault {
    Fault::at(room, Message::new("reading.room-overflow"))
}

impl Canvas {
    pub fn new(rooms: usize) -> Result<Self, Error> {
        let covered = Pile {
            has_tile: true,
            ..Pile::default()
        };
        Ok(Self {
            rooms: memory::filled(rooms, EMPTY)?,
            paints: Vec::new(),
            paint_numbers: FxHashMap::default(),
            piles: vec![Pile::default(), covered],
            pile_numbers: FxHashMap::default(),
            last_steps: Vec::new(),
            buried: None,
        })
    }

    /// Registers a paint, and returns the number with which to [`add`](Self::add) it.
    pub fn mix(&mut self, paint: Paint) -> Result<u32, Fault> {
        let new = self.paints.len() as u32;
        if paint.is_terrain {
            self.paint_numbers.try_reserve(1).map_err(Error::from)?;
            let known = *self.paint_numbers.entry(paint.clone()).or_insert(new);
            if known != new {
                return Ok(known);
            }
        }
        if self.paints.len() == MAX_PILED {
            return Err(too_much_overlap());
        }
        memory::push(&mut self.paints, paint)?;
        memory::push(&mut self.last_steps, None)?;
        Ok(new)
    }

    pub fn cover(&mut self, run: Run) {
        self.rooms[run].fill(COVERED);
    }

    #[inline]
    pub fn add(&mut self, run: Run, paint: u32) -> Result<(), Fault> {
        let mut last_step = self.last_steps[paint as usize];
        for room in run {
            let below = self.rooms[room];
            let above = match last_step {
                Some((from, to)) if from == below => to,
                _ => self.pile_on(below, paint, room)?,
            };
            last_step = Some((below, above));
            self.rooms[room] = above;
        }
        self.last_steps[paint as usize] = last_step;
        Ok(())
    }

    fn pile_on(&mut self, below: u32, number: u32, room: usize) -> Result<u32, Fault> {
        let paint = &self.paints[number as usize];
        let mut pile = self.piles[below as usize];
        pile.has_tile |= paint.is_tile;
        if paint.is_terrain {
            let sum = Contents::sum([pile.terrain, paint.piece.contents()].into_iter());
            let sum = sum.ok_or_else(|| overflow(room))?;
            if sum != pile.terrain || sum == Contents::default() {
                pile.named_after = Some(number);
            }
            pile.terrain = sum;
        } else {
            // Ground that continues under a wall is normal, but a monster's tile on top of one is a
            // mistake.
            if pile.terrain.wall && paint.piece.object.is_none() && can_be_buried(&paint.piece) {
                self.buried.get_or_insert((number, room));
            }
            pile.top = Some((number, below));
            pile.height += 1;
        }

        let new = self.piles.len() as u32;
        self.pile_numbers.try_reserve(1).map_err(Error::from)?;
        let known = *self.pile_numbers.entry(pile).or_insert(new);
        if known == new {
            if self.piles.len() == MAX_PILED {
                return Err(too_much_overlap());
            }
            memory::push(&mut self.piles, pile)?;
        }
        Ok(known)
    }

    /// The tiles of a level in which a room with no tile is `blank`.
    pub fn finish(mut self, blank: &Clauses) -> Result<Tiles, Fault> {
        let used = self.renumber_rooms()?;
        let heights = used.iter().map(|(pile, _)| pile.height as usize);
        let height: usize = heights.sum();
        if height > MAX_PILED {
            return Err(too_much_overlap());
        }
        memory::ensure((height + used.len()) * PIECE_BYTES)?;

        let is_blank_wall = Contents::of(blank).wall;
        let is_wall = |pile: &Pile| pile.terrain.wall || is_blank_wall && !pile.has_tile;
        let open_piles = used.iter().filter(|(pile, _)| !is_wall(pile));
        let in_the_open: FxHashSet<u32> =
            open_piles.flat_map(|(pile, _)| self.listed(pile)).collect();

        let mut palette = memory::with_capacity(used.len() + 1)?;
        palette.push(Tile::default());
        for (pile, room) in used {
            let mut pieces =
                Vec::from_iter((!pile.has_tile).then(|| Piece::new("", blank.clone())));
            pieces.extend(self.terrain(&pile));
            let listed: Vec<u32> = self.listed(&pile).collect();
            for &number in listed.iter().rev() {
                let piece = &self.paints[number as usize].piece;
                if is_wall(&pile) && piece.meaning.reach().is_none() {
                    // Ground may continue under a wall, but a tile with an item must not be lost
                    // there.
                    let is_lost = piece.object.is_none() && piece.meaning.has_side_effects();
                    if in_the_open.contains(&number) && !is_lost {
                        // An object counts only where it can be entered, so an exit may overlap a
                        // wall.
                        if piece.object.is_some() {
                            continue;
                        }
                    } else if can_be_buried(piece) {
                        self.buried.get_or_insert((number, room));
                    }
                }
                pieces.push(piece.clone());
            }
            palette.push(Tile::stacked(pieces).ok_or_else(|| overflow(room))?);
        }

        if let Some((number, room)) = self.buried {
            return Err(inside_wall(
                room,
                &self.paints[number as usize].piece.symbol,
            ));
        }
        let of_room = Arc::new(self.rooms);
        Ok(Tiles { of_room, palette })
    }

    /// Renumbers from 1 the piles that are still in use, and lists each with its first room.
    fn renumber_rooms(&mut self) -> Result<Vec<(Pile, usize)>, Error> {
        let mut used = Vec::new();
        let mut tile_of = memory::filled(self.piles.len(), PLAIN)?;
        for (room, number) in self.rooms.iter_mut().enumerate() {
            let pile = *number as usize;
            if tile_of[pile] == PLAIN {
                memory::push(&mut used, (self.piles[pile], room))?;
                tile_of[pile] = used.len() as u32;
            }
            *number = tile_of[pile];
        }
        Ok(used)
    }

    /// The paints that are not terrain, from the highest down.
    fn listed(&self, pile: &Pile) -> impl Iterator<Item = u32> {
        let links = std::iter::successors(pile.top, |&(_, below)| self.piles[below as usize].top);
        links.map(|(paint, _)| paint)
    }

    /// Pieces whose sum is the pile's terrain.
    fn terrain(&self, pile: &Pile) -> Vec<Piece> {
        let Some(paint) = pile.named_after else {
            return Vec::new();
        };
        let sum = pile.terrain;
        let parts = [
            (sum == Contents::default(), Meaning::Floor),
            (sum.repeat != 0, Meaning::Repeat(sum.repeat)),
            (sum.start, Meaning::Start),
            (sum.exit, Meaning::Exit),
            (sum.wall, Meaning::Wall),
        ];
        let symbol = &self.paints[paint as usize].piece.symbol;
        let present = parts.into_iter().filter(|&(is_present, _)| is_present);
        present.map(|(_, part)| Piece::new(symbol, part)).collect()
    }
}

/// Whether being inside a wall would cancel its effect. A piece with a reach still acts from there.
fn can_be_buried(piece: &Piece) -> bool {
    (piece.is_wired || acts(&piece.meaning)) && piece.meaning.reach().is_none()
}

/// Whether a meaning affects the level. A start or an exit is left out: in a wall it has its own
/// error.
pub fn acts(meaning: &Clauses) -> bool {
    let contents = Contents::of(meaning);
    let has_effect = contents != Contents::default() || meaning.has_side_effects();
    has_effect && !contents.start && !contents.exit
}
