//! Collects the rooms of one level, numbers and symbols alike.

use std::collections::HashMap;
use std::sync::Arc;

use super::fault::Fault;
use super::unknown::UnknownSymbols;
use crate::level::{Builder, Legend, Origin, PLAIN, Tile, Tiles};
use crate::{Clauses, Error, Grid, Level, Meaning, memory};

pub struct Rooms<'a> {
    legend: &'a Legend<'a>,
    origin: Origin,
    values: Vec<i32>,
    /// As long as the rooms up to the last symbol.
    tiles: Vec<u32>,
    palette: Vec<Tile>,
    /// Each symbol's index in the palette.
    known: HashMap<String, u32>,
    unknown: UnknownSymbols,
    /// Once false, rooms are dropped, and [`finish`](Self::finish) says why.
    has_memory: bool,
}

impl<'a> Rooms<'a> {
    pub fn new(legend: &'a Legend<'a>, origin: Origin) -> Self {
        Self {
            legend,
            origin,
            values: Vec::new(),
            tiles: Vec::new(),
            palette: Vec::new(),
            known: HashMap::new(),
            unknown: UnknownSymbols::default(),
            has_memory: true,
        }
    }

    /// Asks at once for the memory of `count` rooms that are symbols.
    pub fn reserve_tiles(&mut self, count: usize) -> Result<(), Error> {
        memory::reserve(&mut self.values, count)?;
        memory::reserve(&mut self.tiles, count)
    }

    #[inline]
    pub fn push_number(&mut self, value: i32) {
        self.has_memory = self.has_memory && memory::push(&mut self.values, value).is_ok();
    }

    pub fn push_numbers(&mut self, values: &[i32]) {
        self.has_memory =
            self.has_memory && memory::reserve(&mut self.values, values.len()).is_ok();
        if self.has_memory {
            self.values.extend_from_slice(values);
        }
    }

    pub fn push_symbol(&mut self, symbol: &str, at: usize) {
        if let Some(&tile) = self.known.get(symbol) {
            self.push_tile(tile);
        } else if let Some(resolved) = self.legend.resolve(symbol) {
            self.push_new_tile(symbol, Tile::for_symbol(symbol, resolved));
        } else {
            self.unknown.add(symbol, at);
            self.push_number(0);
        }
    }

    /// A room that the text leaves empty. All such rooms of a level have one meaning.
    pub fn push_blank(&mut self, meaning: &Clauses) {
        match (meaning.only(), self.known.get("")) {
            (Some(&Meaning::Value(value)), _) if !self.legend.rules.has_symbols() => {
                self.push_number(value);
            }
            (Some(Meaning::Floor), _)
                if !self.legend.rules.has_symbols() && self.origin == Origin::Numbers =>
            {
                self.push_number(0);
            }
            (_, Some(&tile)) => self.push_tile(tile),
            (_, None) => self.push_new_tile("", Tile::unnamed(meaning.clone())),
        }
    }

    fn push_new_tile(&mut self, symbol: &str, tile: Tile) {
        if self.palette.is_empty() {
            self.palette.push(Tile::default());
        }
        let tile = Tiles::add(&mut self.palette, tile);
        self.known.insert(symbol.to_owned(), tile);
        self.push_tile(tile);
    }

    fn push_tile(&mut self, tile: u32) {
        self.has_memory = self.has_memory
            && memory::resize(&mut self.tiles, self.values.len(), PLAIN).is_ok()
            && memory::push(&mut self.tiles, tile).is_ok();
        self.push_number(0);
    }

    /// `fault`, unless a symbol with no meaning came before it.
    pub fn first_of(&self, fault: Fault) -> Fault {
        self.unknown
            .check(self.origin)
            .err()
            .filter(|earlier| earlier.at < fault.at)
            .unwrap_or(fault)
    }

    pub fn finish(mut self, cols: usize) -> Result<Level<'static>, Fault> {
        self.unknown.check(self.origin)?;
        if !self.has_memory {
            return Err(Error::OutOfMemory.into());
        }
        let mut tiles = None;
        if !self.tiles.is_empty() {
            memory::resize(&mut self.tiles, self.values.len(), PLAIN)?;
            tiles = Some(Tiles {
                of_room: Arc::new(self.tiles),
                palette: self.palette,
            });
        }
        let grid = Grid::new(self.values.len() / cols.max(1), cols, self.values)?;
        let builder = Builder::new(grid, self.origin).tiles(tiles);
        Ok(builder.build(self.legend.rules.clone())?)
    }
}
