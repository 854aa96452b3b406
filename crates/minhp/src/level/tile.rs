//! One kind of room, and the pieces that it is made of.

use std::borrow::Cow;

use super::contents::Contents;
use super::legend::Resolved;
use crate::{Clauses, Meaning};

/// A symbol of a map, or all that an editor's layers put in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Tile {
    /// The sum of the pieces.
    pub contents: Contents,
    /// From the lowest layer up.
    pieces: Vec<Piece>,
    /// Whether it has its meaning only from the rule `others`.
    is_other: bool,
}

/// A symbol, a tile of one layer, or an editor's object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) struct Piece {
    /// What the user calls it. Empty if it was not written as a symbol.
    pub symbol: String,
    /// The other names by which a jump can ask for it.
    pub aliases: Vec<String>,
    pub meaning: Clauses,
    /// Its number, if it is an object. An object is one thing, however many rooms it lies in.
    pub object: Option<u32>,
    /// The object's id in its editor.
    pub id: Option<Box<str>>,
    /// The object to which the field of its `to [FIELD]` refers.
    pub refers_to: Option<u32>,
    /// Whether the object lies elsewhere, and only its reach covers this room.
    pub is_reach: bool,
    /// The objects that it opens.
    pub opens: Vec<u32>,
    /// Whether it is shut until an object that opens it has been entered.
    pub is_wired: bool,
}

impl Piece {
    pub fn new(symbol: impl Into<String>, meaning: impl Into<Clauses>) -> Self {
        Self {
            symbol: symbol.into(),
            aliases: Vec::new(),
            meaning: meaning.into(),
            object: None,
            id: None,
            refers_to: None,
            is_reach: false,
            opens: Vec::new(),
            is_wired: false,
        }
    }

    pub fn contents(&self) -> Contents {
        let mut contents = Contents::of(&self.meaning);
        contents.lock |= self.is_wired;
        contents
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.symbol)
            .chain(&self.aliases)
            .map(String::as_str)
    }

    /// Whether it gives an item or opens another thing.
    pub fn grants(&self) -> bool {
        self.meaning.gifts().next().is_some() || !self.opens.is_empty()
    }

    /// Its symbol, or else its meaning.
    pub fn name(&self) -> Cow<'_, str> {
        match self.symbol.as_str() {
            "" => self.meaning.to_string().into(),
            symbol => symbol.into(),
        }
    }
}

impl From<Piece> for Tile {
    fn from(piece: Piece) -> Self {
        Self {
            contents: piece.contents(),
            pieces: vec![piece],
            is_other: false,
        }
    }
}

impl Tile {
    pub fn unnamed(meaning: impl Into<Clauses>) -> Self {
        Piece::new("", meaning).into()
    }

    /// The tile for a symbol that has no meaning yet.
    #[cfg(feature = "read")]
    pub fn unexplained(symbol: &str) -> Self {
        Piece::new(symbol, Clauses::NONE).into()
    }

    #[cfg(feature = "read")]
    pub fn is_unexplained(&self) -> bool {
        matches!(&self.pieces[..], [piece] if piece.meaning == Clauses::NONE)
    }

    /// The tile for a symbol that the input writes as `written`.
    pub fn for_symbol(written: &(impl ToString + ?Sized), resolved: Resolved<'_>) -> Self {
        match resolved {
            Resolved::Named(entry) => {
                Piece::new(entry.symbol, entry.meaning.clone().into_owned()).into()
            }
            Resolved::Other(meaning) => Self {
                is_other: true,
                ..Piece::new(written.to_string(), meaning.clone()).into()
            },
        }
    }

    /// Pieces in one room, from the lowest up; `None` if their values overflow.
    pub fn stacked(pieces: Vec<Piece>) -> Option<Self> {
        Some(Self {
            contents: Contents::sum(pieces.iter().map(Piece::contents))?,
            pieces,
            is_other: false,
        })
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The caller must not change the sum of the pieces.
    pub(super) fn pieces_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        self.pieces.iter_mut()
    }

    /// The symbol of the highest piece that is more than floor. Empty if it was not written as a
    /// symbol.
    pub fn symbol(&self) -> &str {
        highest(self.pieces.iter()).map_or("", |piece| &piece.symbol)
    }

    /// A copy in which this object's pieces are floor; with `None`, the pieces that are not
    /// objects. Their names are kept, so a landing stays a landing.
    pub fn without(&self, object: Option<u32>) -> Self {
        let mut pieces = self.pieces.clone();
        for piece in pieces.iter_mut().filter(|piece| piece.object == object) {
            piece.meaning = Meaning::Floor.into();
            piece.opens.clear();
            piece.is_wired = false;
        }
        Self::stacked(pieces).expect("any choice of a tile's values fits")
    }

    pub fn is_other(&self) -> bool {
        self.is_other
    }
}

/// The highest piece that is more than floor, or else the highest of all.
pub fn highest<'a>(
    mut pieces: impl DoubleEndedIterator<Item = &'a Piece> + Clone,
) -> Option<&'a Piece> {
    let is_more_than_floor =
        |piece: &&Piece| !piece.is_reach && (piece.is_wired || !piece.meaning.is(Meaning::Floor));
    pieces
        .clone()
        .rfind(is_more_than_floor)
        .or_else(|| pieces.clone().rfind(|piece| !piece.is_reach))
        .or_else(|| pieces.next_back())
}
