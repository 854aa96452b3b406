//! Collects the rooms of one level, numbers and symbols alike.

use std::collections::HashMap;
use std::sync::Arc;

use super::fault::Fault;
use super::unknown::UnknownSymbols;
use crate::level::{Builder, Legend, Origin, PLAIN, Tile, Tiles};
use crate::{Grid, Level, Meaning};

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
        }
    }

    #[inline]
    pub fn push_number(&mut self, value: i32) {
        self.values.push(value);
    }

    pub fn push_numbers(&mut self, values: &[i32]) {
        self.values.extend_from_slice(values);
    }

    pub fn push_symbol(&mut self, symbol: &str, at: usize) {
        if let Some(&tile) = self.known.get(symbol) {
            self.push_tile(tile);
        } else if let Some(resolved) = self.legend.resolve(symbol) {
            self.push_new_tile(symbol, Tile::for_symbol(symbol, resolved));
        } else {
            self.unknown.add(symbol, at);
            self.values.push(0);
        }
    }

    /// A room that the text leaves empty. All such rooms of a level have one meaning.
    pub fn push_blank(&mut self, meaning: Meaning) {
        match (meaning, self.known.get("")) {
            (Meaning::Value(value), _) if !self.legend.rules.has_symbols() => {
                self.push_number(value);
            }
            (Meaning::Floor, _)
                if !self.legend.rules.has_symbols() && self.origin == Origin::Numbers =>
            {
                self.push_number(0);
            }
            (_, Some(&tile)) => self.push_tile(tile),
            (_, None) => self.push_new_tile("", Tile::unnamed(meaning)),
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
        self.tiles.resize(self.values.len(), PLAIN);
        self.tiles.push(tile);
        self.values.push(0);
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
        let tiles = (!self.tiles.is_empty()).then(|| {
            self.tiles.resize(self.values.len(), PLAIN);
            Tiles {
                of_room: Arc::new(self.tiles),
                palette: self.palette,
            }
        });
        let grid = Grid::new(self.values.len() / cols.max(1), cols, self.values)?;
        let builder = Builder::new(grid, self.origin).tiles(tiles);
        Ok(builder.build(self.legend.rules.clone()))
    }
}
