//! Collects the rooms of one level, numbers and symbols alike.

use std::collections::HashMap;
use std::sync::Arc;

use super::error::{Fault, Stranger, quoted};
use crate::level::{Builder, Legend, Origin, PLAIN, Tile, Tiles};
use crate::{Grid, Level, Meaning};

/// The most symbols with no meaning that an error lists.
const MAX_STRANGERS: usize = 20;

/// The symbols that have no meaning, in the order met.
#[derive(Default)]
pub struct Strangers {
    listed: Vec<Stranger>,
    has_more: bool,
}

impl Strangers {
    pub fn add(&mut self, symbol: &str, at: usize) {
        if let Some(known) = self.listed.iter_mut().find(|known| known.symbol == symbol) {
            known.count += 1;
        } else if self.listed.len() < MAX_STRANGERS {
            self.listed.push(Stranger {
                symbol: symbol.to_owned(),
                count: 1,
                at,
            });
        } else {
            self.has_more = true;
        }
    }

    pub fn check(&self, origin: Origin) -> Result<(), Fault> {
        let Some(first) = self.listed.first() else {
            return Ok(());
        };
        let symbol = quoted(&first.symbol);
        let mut message = match origin {
            Origin::Numbers => {
                format!("{symbol} is not a number, and has no meaning; correct it, or give it one")
            }
            _ => format!("{symbol} has no meaning; give it one"),
        };
        if self.has_more {
            message += &format!(" (the first {MAX_STRANGERS} such symbols are listed)");
        }
        Err(Fault {
            strangers: self.listed.clone(),
            ..Fault::at(first.at, message)
        })
    }
}

pub struct Rooms<'a> {
    legend: &'a Legend<'a>,
    origin: Origin,
    values: Vec<i32>,
    /// As long as the rooms up to the last symbol.
    tiles: Vec<u32>,
    palette: Vec<Tile>,
    known: HashMap<String, u32>,
    strangers: Strangers,
}

impl<'a> Rooms<'a> {
    pub fn new(legend: &'a Legend<'a>, origin: Origin) -> Self {
        let (values, tiles, palette, known, strangers) = Default::default();
        Self {
            legend,
            origin,
            values,
            tiles,
            palette,
            known,
            strangers,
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
            self.strangers.add(symbol, at);
            self.values.push(0);
        }
    }

    /// A room that the text leaves empty. All such rooms of a level have one meaning.
    pub fn push_blank(&mut self, meaning: Meaning) {
        match (meaning, self.known.get("")) {
            (Meaning::Value(value), _) if !self.legend.rules.has_symbols() => {
                self.push_number(value)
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
        self.strangers
            .check(self.origin)
            .err()
            .filter(|earlier| earlier.at < fault.at)
            .unwrap_or(fault)
    }

    pub fn finish(mut self, cols: usize) -> Result<Level<'static>, Fault> {
        self.strangers.check(self.origin)?;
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
