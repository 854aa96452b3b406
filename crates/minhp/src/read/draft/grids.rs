//! The symbols of character maps and of grids of numbers.

use std::collections::HashMap;

use super::{Entry, Group, MAX_NUMBERS, RulesDraft, Source};
use crate::level::{Origin, Tile};
use crate::read::{Format, Input, ReadError, Reader, Reading};
use crate::words::Setting;
use crate::{Level, Meaning, Rules};

/// An input with more unknown symbols than this is no map.
const MAX_UNKNOWN: usize = 1000;
/// What an array of floats may hold beside numbers.
const FLOAT_SYMBOLS: [&str; 3] = ["nan", "inf", "-inf"];

/// Reads the input with each unknown symbol as floor.
///
/// They are added to the legend as errors name them, just as a user would. Making them all `others`
/// would be quicker, but could change the format, or turn a header into rooms.
pub(super) fn read(input: &Input, given: &Reader) -> Result<Reading, ReadError> {
    let mut reader = given.clone().check_places(false);
    reader.rules.strict = None;
    let mut unknown = Vec::new();
    if reader.format_of(input)? == Some(Format::Npy) && reader.rules.others.is_none() {
        unknown.extend(FLOAT_SYMBOLS.map(String::from));
    }
    let mut added = 0;
    loop {
        added += unknown.len();
        for symbol in unknown {
            let entry = reader.rules.legend.entry(symbol);
            entry.or_insert(Meaning::Floor.into());
        }
        let error = match reader.read(input) {
            Ok(reading) => return Ok(reading),
            Err(error) => error,
        };
        unknown = symbols_asked_for(&error);
        unknown.retain(|symbol| !reader.rules.legend.contains_key(symbol));
        if unknown.is_empty() || added >= MAX_UNKNOWN {
            return Err(error);
        }
    }
}

/// The symbols for which the error proposes an entry in the legend.
fn symbols_asked_for(error: &ReadError) -> Vec<String> {
    if !error.unknown_symbols.is_empty() {
        return error.unknown_symbols.clone();
    }
    // A table whose first row is all walls is refused as a possible header, for instance.
    let remedies = error.message().remedies();
    let symbols = remedies.into_iter().filter_map(Setting::symbol);
    symbols.map(str::to_owned).collect()
}

impl RulesDraft {
    /// Counts the rooms of a level that [`read`] gave for the `given` rules.
    pub(super) fn add_level(&mut self, level: &Level<'_>, given: &Rules) {
        if let Some(tiles) = level.tiles() {
            let mut counts = vec![0; tiles.palette.len()];
            for &tile in tiles.of_room.iter() {
                counts[tile as usize] += 1;
            }
            for (tile, count) in tiles.palette.iter().zip(counts) {
                self.add_tile(tile, count, level, given);
            }
        }
        for (number, count) in count_numbers(level) {
            let entry = Entry {
                count,
                source: Source::Default,
                meaning: Some(number.into()),
            };
            self.add_entry(Group::Numbers, &number.to_string(), entry);
        }
    }

    fn add_tile(&mut self, tile: &Tile, count: usize, level: &Level<'_>, given: &Rules) {
        let symbol = tile.symbol();
        if symbol.is_empty() {
            return;
        }
        let source = if given.legend.contains_key(symbol) {
            Source::Legend
        } else if level.rules().legend.contains_key(symbol) {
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
            meaning: piece.map(|piece| piece.meaning.clone()),
        };
        self.add_entry(group, symbol, entry);
    }
}

/// How often each number stands for itself. It stops once there are too many to list.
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
