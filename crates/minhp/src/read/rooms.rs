//! Collects the rooms of one level, numbers and symbols alike.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fault::{Fault, UnknownSymbols};
use super::levels::Levels;
use super::number::NumberError;
use super::reader::Reader;
use super::text::Span;
use crate::level::{Legend, LevelBuilder, Origin, PLAIN, Tile, Tiles};
use crate::words::Message;
use crate::{Clauses, Error, Grid, Level, Meaning, memory};

/// A grid may be padded with blanks up to this many rooms,
const MAX_FILLED: usize = 1 << 22;
/// plus this many for each room that is written.
const FILLED_PER_WRITTEN: usize = 10;

pub struct Rooms<'a> {
    reader: &'a Reader,
    legend: &'a Legend<'a>,
    origin: Origin,
    values: Vec<i32>,
    /// The tile of each room, up to the last room that has a symbol.
    tiles: Vec<u32>,
    palette: Vec<Tile>,
    /// Each symbol's index in the palette.
    known: FxHashMap<String, u32>,
    unknown: UnknownSymbols,
}

impl<'a> Rooms<'a> {
    pub fn new(reader: &'a Reader, legend: &'a Legend<'a>, origin: Origin) -> Self {
        Self {
            reader,
            legend,
            origin,
            values: Vec::new(),
            tiles: Vec::new(),
            palette: Vec::new(),
            known: FxHashMap::default(),
            unknown: UnknownSymbols::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Reserves memory for `count` rooms. Fails if that is out of proportion to the number
    /// `written`.
    pub fn reserve(&mut self, count: usize, written: usize) -> Result<(), Fault> {
        let limit = MAX_FILLED + FILLED_PER_WRITTEN * written;
        if count > limit {
            let message = Message::new("reading.too-many-blanks").with("rooms", count);
            return Err(Fault::general(message.with("limit", limit)));
        }
        Ok(memory::reserve(&mut self.values, count)?)
    }

    /// Adds a room that is written as `cell`, given the result of parsing that as a number.
    #[inline]
    pub fn push(&mut self, cell: Span<'_>, parsed: Result<i32, NumberError>) -> Result<(), Fault> {
        match parsed {
            Ok(value) => Ok(self.push_number(value)?),
            Err(problem) if problem == NumberError::NotANumber || self.legend.names(cell.text) => {
                Ok(self.push_symbol(cell)?)
            }
            Err(problem) => Err(problem.fault(cell.text, cell.at)),
        }
    }

    #[inline]
    pub fn push_number(&mut self, value: i32) -> Result<(), Error> {
        memory::push(&mut self.values, value)
    }

    pub fn push_symbol(&mut self, Span { text, at }: Span<'_>) -> Result<(), Error> {
        if let Some(&tile) = self.known.get(text) {
            return self.push_tile(tile);
        }
        let is_decoded = !text.contains(char::REPLACEMENT_CHARACTER);
        match self.legend.resolve(text).filter(|_| is_decoded) {
            Some(resolved) => self.push_new_tile(text, Tile::for_symbol(text, resolved)),
            None if self.reader.keeps_unknown && is_decoded => {
                self.push_new_tile(text, Tile::unexplained(text))
            }
            None => {
                self.unknown.add(text, at);
                self.push_number(0)
            }
        }
    }

    /// A room that the text leaves empty. All such rooms of a level have one meaning.
    pub fn push_blank(&mut self, meaning: &Clauses) -> Result<(), Error> {
        let is_plain = !self.legend.rules.has_symbols() && self.origin == Origin::Numbers;
        match (meaning.only(), self.known.get("")) {
            (Some(&Meaning::Value(value)), _) if is_plain => self.push_number(value),
            (Some(Meaning::Floor), _) if is_plain => self.push_number(0),
            (_, Some(&tile)) => self.push_tile(tile),
            (_, None) => self.push_new_tile("", Tile::unnamed(meaning.clone())),
        }
    }

    fn push_new_tile(&mut self, symbol: &str, tile: Tile) -> Result<(), Error> {
        if self.palette.is_empty() {
            self.palette.push(Tile::default());
        }
        memory::reserve(&mut self.palette, 1)?;
        let tile = Tiles::add(&mut self.palette, tile);
        self.known.insert(symbol.to_owned(), tile);
        self.push_tile(tile)
    }

    fn push_tile(&mut self, tile: u32) -> Result<(), Error> {
        memory::resize(&mut self.tiles, self.values.len(), PLAIN)?;
        memory::push(&mut self.tiles, tile)?;
        self.push_number(0)
    }

    /// The earlier of `fault` and the first unknown symbol.
    pub fn first_of(&self, fault: Fault) -> Fault {
        let unknown = self.unknown.check(self.origin).err();
        unknown
            .filter(|earlier| earlier.at < fault.at)
            .unwrap_or(fault)
    }

    pub fn finish(mut self, cols: usize) -> Result<Level<'static>, Fault> {
        self.unknown.check(self.origin)?;
        let mut tiles = None;
        if !self.tiles.is_empty() {
            memory::resize(&mut self.tiles, self.values.len(), PLAIN)?;
            tiles = Some(Tiles {
                of_room: Arc::new(self.tiles),
                palette: self.palette,
            });
        }
        let grid = Grid::new(self.values.len() / cols.max(1), cols, self.values)?;
        let builder = LevelBuilder::new(grid, self.origin).tiles(tiles);
        Ok(builder.build(self.legend.rules.clone())?)
    }

    /// Finishes the level and adds it to `levels`, packed if possible.
    pub fn finish_into(self, levels: &mut Levels, cols: usize) -> Result<(), Fault> {
        self.unknown.check(self.origin)?;
        if self.tiles.is_empty() && levels.pack(&self.values, cols)? {
            return Ok(());
        }
        Ok(levels.push(self.finish(cols)?)?)
    }
}
