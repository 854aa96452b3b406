//! A rules file to start from: every symbol of some inputs, as lines to fill in.

mod editors;
mod grids;
mod text;

use std::collections::BTreeMap;

use super::editor::{SymbolKind, survey};
use super::error::ReadError;
use super::input::Input;
use super::reader::Reader;
use crate::Clauses;
use crate::words::Language;

/// More different numbers than this are amounts of health, and not tile ids.
const MAX_NUMBERS: usize = 1000;

/// The symbols found so far. `Display` writes the rules file.
#[derive(Debug, Default)]
pub struct RulesDraft {
    groups: BTreeMap<Group, BTreeMap<String, Entry>>,
    language: Language,
}

/// The parts of the file, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Symbols,
    Numbers,
    Editor(SymbolKind),
}

#[derive(Debug)]
struct Entry {
    count: usize,
    source: Source,
    meaning: Option<Clauses>,
}

/// Where a symbol's meaning comes from, if it has one. Those that want the most care come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Nowhere,
    Others,
    Default,
    Legend,
}

impl RulesDraft {
    /// An empty draft, whose comments will be in `language`.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            ..Self::default()
        }
    }

    /// Counts the symbols of one more input.
    ///
    /// # Errors
    /// If the input cannot be read, even once its symbols have meanings.
    pub fn add(&mut self, input: &Input, reader: &Reader) -> Result<(), ReadError> {
        if let Some(maps) = editors::parse(input, reader)? {
            for sighting in survey(&maps) {
                self.add_sighting(&sighting, &reader.rules);
            }
        } else {
            for level in grids::read(input, reader)?.into_each_level() {
                self.add_level(&level, &reader.rules);
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, group: Group, symbol: &str, entry: Entry) {
        let entries = self.groups.entry(group).or_default();
        if let Some(known) = entries.get_mut(symbol) {
            let count = known.count + entry.count;
            // What has a meaning in one kind of input may lack it in another.
            if entry.source < known.source {
                *known = entry;
            }
            known.count = count;
        } else if group != Group::Numbers || entries.len() <= MAX_NUMBERS {
            entries.insert(symbol.to_owned(), entry);
        }
    }
}
