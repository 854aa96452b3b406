//! A rules file to start from: the symbols of some inputs that lack a meaning, as lines to fill in.

mod editors;
mod grids;
mod text;

use std::collections::BTreeMap;

use super::editor::{SymbolKind, needs, survey};
use super::error::ReadError;
use super::input::Input;
use super::reader::Reader;
use crate::words::Language;
use crate::{Error, memory};

/// An input with more distinct numbers than this holds amounts of health, not tile ids.
const MAX_NUMBERS: usize = 1000;
/// Roughly the memory of an entry in the tree, plus its line in the file.
const BYTES_PER_ENTRY: usize = 512;

/// A rules file to fill in, as `minhp rules` writes it: a line for each symbol of some inputs.
/// `Display` gives its text.
///
/// ```
/// use minhp::read::{Input, Reader, RulesDraft};
///
/// let mut draft = RulesDraft::default();
/// draft.add(&Input::from_bytes("crypt", "S.Q.E"), &Reader::new())?;
/// assert!(draft.to_string().contains('Q'));
/// # Ok::<(), minhp::read::ReadError>(())
/// ```
#[derive(Debug, Default)]
pub struct RulesDraft {
    groups: BTreeMap<Group, BTreeMap<String, Entry>>,
    language: Language,
    lists_all: bool,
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
    /// Its meaning or, if it has none, a suggestion.
    meaning: Option<String>,
}

/// Where a symbol's meaning comes from. The file lists them in this order, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Nowhere,
    Others,
    /// The legend could name it instead of other entries, but need not.
    Optional,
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

    /// Whether to list every entry that could apply, and not only those that are needed.
    #[must_use]
    pub fn all(mut self, all: bool) -> Self {
        self.lists_all = all;
        self
    }

    /// Counts the symbols of one more input.
    ///
    /// # Errors
    /// If the input cannot be read, even once its symbols have meanings.
    pub fn add(&mut self, input: &Input, reader: &Reader) -> Result<(), ReadError> {
        let blame = |error: Error| input.blame(error);
        if let Some(maps) = editors::parse(input, reader)? {
            let needs = needs(&maps, &reader.rules).map_err(|fault| fault.unplaced(&input.name))?;
            for sighting in survey(&maps)
                .iter()
                .filter(|it| !needs.contains_key(&it.symbol))
            {
                self.add_sighting(sighting, &reader.rules).map_err(blame)?;
            }
            for (symbol, need) in needs {
                self.add_need(&symbol, need).map_err(blame)?;
            }
        } else {
            for level in grids::read(input, reader)?.into_each_level() {
                self.add_level(&level, &reader.rules).map_err(blame)?;
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, group: Group, symbol: &str, entry: Entry) -> Result<(), Error> {
        let entries = self.groups.entry(group).or_default();
        if let Some(known) = entries.get_mut(symbol) {
            let count = known.count + entry.count;
            // A symbol may have a meaning in one kind of input and lack it in another.
            if entry.source < known.source {
                *known = entry;
            } else if entry.source == Source::Nowhere && entry.meaning != known.meaning {
                known.meaning = None;
            }
            known.count = count;
        } else if group != Group::Numbers || entries.len() <= MAX_NUMBERS {
            if entries.len().is_power_of_two() {
                memory::ensure(2 * entries.len() * BYTES_PER_ENTRY)?;
            }
            entries.insert(symbol.to_owned(), entry);
        }
        Ok(())
    }
}
