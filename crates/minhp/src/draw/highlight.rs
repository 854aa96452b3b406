//! Chooses which of a room's pieces a picture shows, and with which role.

use rustc_hash::FxHashSet;

use crate::level::{Piece, Tile};
use crate::rules::Target;
use crate::{Error, Level, Meaning, Place, memory};

/// What a room does besides changing health. If it has several roles, the last in this order is
/// shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceRole {
    Landing,
    Gift,
    Opener,
    Fight,
    Jump,
    Lock,
}

impl PieceRole {
    pub const ALL: [Self; 6] = [
        Self::Gift,
        Self::Fight,
        Self::Lock,
        Self::Opener,
        Self::Jump,
        Self::Landing,
    ];
}

/// What a picture shows for one kind of room.
#[derive(Clone, Copy, Default)]
pub struct Highlight<'a> {
    /// `None` for a wall, and for plain floor.
    pub piece: Option<&'a Piece>,
    /// The highest role of any of the room's pieces, so that a lock is never hidden.
    pub role: Option<PieceRole>,
}

pub struct Highlights<'a> {
    /// The level as written, so that a thing with a reach is shown only where it stands.
    pub level: &'a Level<'a>,
    /// The names and the objects that some jump of_tile to.
    target_names: FxHashSet<&'a str>,
    target_objects: FxHashSet<u32>,
    /// One for each tile of the level's palette.
    of_tile: Vec<Highlight<'a>>,
}

impl<'a> Highlights<'a> {
    pub fn of(level: &'a Level<'a>) -> Result<Self, Error> {
        let palette = level.tiles().map_or(&[][..], |tiles| &tiles.palette);
        let pieces = || palette.iter().flat_map(Tile::pieces);
        let target_name = |piece: &'a Piece| match piece.meaning.jump()? {
            Target::Symbol(symbol) => Some(symbol.as_str()),
            Target::Field(_) => None,
        };
        let mut highlights = Self {
            level,
            target_names: pieces().filter_map(target_name).collect(),
            target_objects: pieces().filter_map(|piece| piece.refers_to).collect(),
            of_tile: Vec::new(),
        };
        highlights.of_tile =
            memory::collect(palette.iter().map(|tile| highlights.highlight_of(tile)))?;
        Ok(highlights)
    }

    pub fn at(&self, room: Place) -> Highlight<'a> {
        self.level.tiles().map_or_else(Highlight::default, |tiles| {
            self.of_tile[tiles.of_room[room.row * self.level.cols() + room.col] as usize]
        })
    }

    pub fn has_roles(&self) -> bool {
        self.of_tile
            .iter()
            .any(|highlight| highlight.role.is_some())
    }

    pub fn role_of(&self, piece: &Piece) -> Option<PieceRole> {
        let is_named = piece.names().any(|name| self.target_names.contains(name));
        let is_referred_to = piece
            .object
            .is_some_and(|object| self.target_objects.contains(&object));
        let roles = piece.meaning.iter().filter_map(|clause| match clause {
            Meaning::Gives { .. } => Some(PieceRole::Gift),
            Meaning::Fights(_) => Some(PieceRole::Fight),
            Meaning::Opens { .. } => Some(PieceRole::Opener),
            Meaning::Jumps(_) => Some(PieceRole::Jump),
            _ => clause.locked_by().map(|_| PieceRole::Lock),
        });
        let landing = (is_named || is_referred_to).then_some(PieceRole::Landing);
        roles
            .chain(piece.is_wired.then_some(PieceRole::Lock))
            .max()
            .or(landing)
    }

    fn highlight_of(&self, tile: &'a Tile) -> Highlight<'a> {
        if tile.contents.wall {
            return Highlight::default();
        }
        let is_floor = |clause: &Meaning| matches!(clause, Meaning::Floor | Meaning::Covers);
        let stands_out =
            |piece: &&Piece| self.role_of(piece).is_some() || !piece.meaning.iter().all(is_floor);
        // A thing takes precedence over the ground under it. Among equals, the highest layer wins.
        let prominence = |piece: &&Piece| {
            let contents = piece.contents();
            (
                piece.object.is_some(),
                self.role_of(piece),
                contents.start || contents.exit,
                contents.once_value(self.level.effect()) != 0,
            )
        };
        let pieces = || tile.pieces().iter();
        Highlight {
            piece: pieces().filter(stands_out).max_by_key(prominence),
            role: pieces().filter_map(|piece| self.role_of(piece)).max(),
        }
    }
}
