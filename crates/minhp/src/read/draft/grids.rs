//! The symbols of character maps and of grids of numbers.

use std::collections::HashMap;

use super::{Entry, Group, MAX_NUMBERS, RulesDraft, Source};
use crate::level::{Origin, Tile};
use crate::read::{Input, ReadError, Reader, Reading};
use crate::{Error, Level, Meaning, Rules, memory};

/// Reads the input leniently: a symbol with no meaning still makes a room.
pub(super) fn read(input: &Input, given: &Reader) -> Result<Reading, ReadError> {
    let mut reader = given.clone().check_places(false);
    reader.keeps_unknown = true;
    reader.rules.strict = None;
    // Until the walls are known, we cannot tell whether the player could reach a blank room.
    reader.rules.blank.get_or_insert(Meaning::Wall.into());
    reader.read(input)
}

impl RulesDraft {
    /// Counts the rooms of a level that [`read`] gave for the `given` rules.
    pub(super) fn add_level(&mut self, level: &Level<'_>, given: &Rules) -> Result<(), Error> {
        if let Some(tiles) = level.tiles() {
            let mut counts = memory::filled(tiles.palette.len(), 0)?;
            for &tile in tiles.of_room.iter() {
                counts[tile as usize] += 1;
            }
            for (tile, count) in tiles.palette.iter().zip(counts) {
                self.add_tile(tile, count, level, given)?;
            }
        }
        for (number, count) in count_numbers(level) {
            let entry = Entry {
                count,
                source: Source::Default,
                meaning: Some(number.to_string()),
            };
            self.add_entry(Group::Numbers, &number.to_string(), entry)?;
        }
        Ok(())
    }

    fn add_tile(
        &mut self,
        tile: &Tile,
        count: usize,
        level: &Level<'_>,
        given: &Rules,
    ) -> Result<(), Error> {
        let symbol = tile.symbol();
        if symbol.is_empty() {
            return Ok(());
        }
        let source = if given.legend.contains_key(symbol) {
            Source::Legend
        } else if tile.is_unexplained() {
            Source::Nowhere
        } else if tile.is_other() {
            Source::Others
        } else {
            Source::Default
        };
        let is_number = level.origin() == Origin::Numbers && symbol.parse::<i128>().is_ok();
        let group = if is_number && source == Source::Others {
            Group::Numbers
        } else {
            Group::Symbols
        };
        let piece = tile.pieces().first().filter(|_| source != Source::Nowhere);
        let entry = Entry {
            count,
            source,
            meaning: piece.map(|piece| piece.meaning.to_string()),
        };
        self.add_entry(group, symbol, entry)
    }
}

/// How often each number occurs that is not a symbol. It stops once there are too many to list.
fn count_numbers(level: &Level<'_>) -> HashMap<i32, usize> {
    let mut counts = HashMap::new();
    for number in level.plain_numbers() {
        *counts.entry(number).or_default() += 1;
        if counts.len() > MAX_NUMBERS {
            break;
        }
    }
    counts
}
