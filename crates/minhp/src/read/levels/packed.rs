//! Small grids of numbers as one run of bytes, in about the room that their text took, or less.

use std::collections::HashMap;
use std::sync::Arc;

use crate::level::{Builder, Origin, Tile, Tiles};
use crate::{Error, Grid, Level, Rules, memory};

/// Beside more rooms than this, the rest of a level weighs little.
const MAX_ROOMS: usize = 256;
/// The bit of a byte that says that its number goes on in the next.
const GOES_ON: u8 = 0x80;

/// Each level is a run of numbers: its rows, its columns, the length of its palette, its values,
/// and if it has a palette, that and each room's index into it. A flag before the values says
/// whether they all fit in two bytes each, as they mostly do. Then they are copied in bulk.
#[derive(Clone, Debug, Default)]
pub struct Packed {
    bytes: Vec<u8>,
    rules: Rules,
    /// The tiles of all palettes, each once.
    tiles: Vec<Tile>,
    index_of: HashMap<Tile, u32>,
}

impl Packed {
    /// False if the level is not one to pack.
    pub fn add(&mut self, level: &Level<'_>) -> Result<bool, Error> {
        let palette_len = level.tiles().map_or(0, |tiles| tiles.palette.len());
        let values = match level.grid().as_i32() {
            Some(values) if values.len() <= MAX_ROOMS && level.origin() == Origin::Numbers => {
                values
            }
            _ => return Ok(false),
        };
        self.write_grid(values, level.cols(), palette_len, level.rules())?;
        if let Some(tiles) = level.tiles() {
            for tile in &tiles.palette {
                let index = self.share(tile)?;
                self.write(index)?;
            }
            for &index in tiles.of_room.iter() {
                self.write(index)?;
            }
        }
        Ok(true)
    }

    /// The same for a level that has no tiles.
    pub fn add_numbers(
        &mut self,
        values: &[i32],
        cols: usize,
        rules: &Rules,
    ) -> Result<bool, Error> {
        let is_small = values.len() <= MAX_ROOMS;
        if is_small {
            self.write_grid(values, cols, 0, rules)?;
        }
        Ok(is_small)
    }

    /// The level that starts at byte `at`, which then moves on to the next.
    pub fn level(&self, at: &mut usize) -> Level<'static> {
        let rows = self.read(at) as usize;
        let cols = self.read(at) as usize;
        let palette_len = self.read(at);
        let values = self.read_values(rows * cols, at);
        let mut next = || self.read(at);
        let tiles = (palette_len > 0).then(|| Tiles {
            palette: (0..palette_len)
                .map(|_| self.tiles[next() as usize].clone())
                .collect(),
            of_room: Arc::new((0..rows * cols).map(|_| next()).collect()),
        });
        let grid = Grid::new(rows, cols, values).expect("it was a grid when it was packed");
        let builder = Builder::new(grid, Origin::Numbers).tiles(tiles);
        builder.build_resolved(self.rules.clone())
    }

    fn write_grid(
        &mut self,
        values: &[i32],
        cols: usize,
        palette_len: usize,
        rules: &Rules,
    ) -> Result<(), Error> {
        if self.bytes.is_empty() {
            self.rules = rules.clone();
        }
        debug_assert_eq!(&self.rules, rules);

        let is_short = |value| i16::try_from(value).is_ok();
        let are_short = values
            .iter()
            .fold(true, |all, &value| all & is_short(value));
        for number in [values.len() / cols, cols, palette_len, are_short.into()] {
            self.write(number as u32)?;
        }
        if !are_short {
            return values
                .iter()
                .try_for_each(|&value| self.write(zigzag(value)));
        }
        memory::reserve(&mut self.bytes, 2 * values.len())?;
        let bytes = values
            .iter()
            .flat_map(|&value| (value as i16).to_le_bytes());
        self.bytes.extend(bytes);
        Ok(())
    }

    fn read_values(&self, count: usize, at: &mut usize) -> Vec<i32> {
        let are_short = self.read(at) == 1;
        if !are_short {
            return (0..count).map(|_| unzigzag(self.read(at))).collect();
        }
        let pairs = &self.bytes[*at..].as_chunks().0[..count];
        *at += 2 * count;
        pairs
            .iter()
            .map(|&pair| i16::from_le_bytes(pair).into())
            .collect()
    }

    fn share(&mut self, tile: &Tile) -> Result<u32, Error> {
        if let Some(&index) = self.index_of.get(tile) {
            return Ok(index);
        }
        let index = self.tiles.len() as u32;
        memory::push(&mut self.tiles, tile.clone())?;
        self.index_of.try_reserve(1)?;
        self.index_of.insert(tile.clone(), index);
        Ok(index)
    }

    /// Writes seven bits a byte, the lowest first, as LEB128 does.
    fn write(&mut self, mut number: u32) -> Result<(), Error> {
        while number >= u32::from(GOES_ON) {
            memory::push(&mut self.bytes, number as u8 | GOES_ON)?;
            number >>= 7;
        }
        memory::push(&mut self.bytes, number as u8)
    }

    fn read(&self, at: &mut usize) -> u32 {
        let mut number = 0;
        let mut shift = 0;
        loop {
            let byte = self.bytes[*at];
            *at += 1;
            number |= u32::from(byte & !GOES_ON) << shift;
            if byte & GOES_ON == 0 {
                return number;
            }
            shift += 7;
        }
    }
}

/// Numbers 0, -1, 1, -2, 2 and so on in that order, so that small values of either sign are short.
fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)).cast_unsigned()
}

fn unzigzag(number: u32) -> i32 {
    (number >> 1).cast_signed() ^ -(number & 1).cast_signed()
}
