//! A rules file to start from: the symbols of some inputs that lack a meaning, as lines to fill in.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::editor::{Map, MissingEntry, SymbolCount, SymbolKind, missing_entries, survey};
use super::error::ReadError;
use super::input::Input;
use super::reader::Reader;
use super::{Format, Reading, detect, text};
use crate::level::{Origin, Tile};
use crate::plain_text::is_unprintable;
use crate::words::{Language, Message};
use crate::{Error, Level, Meaning, Rules, memory};

/// An input with more distinct numbers than this holds amounts of health, not tile ids.
const MAX_NUMBERS: usize = 1000;
/// Roughly the memory of an entry in the tree, plus its line in the file.
const BYTES_PER_ENTRY: usize = 512;

/// The column up to which an entry is padded, so that the counts of short ones line up.
const ENTRY_WIDTH: usize = 24;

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
    sections: BTreeMap<Section, BTreeMap<String, DraftEntry>>,
    language: Language,
    lists_all: bool,
}

/// The parts of the file, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Symbols,
    Numbers,
    Editor(SymbolKind),
}

#[derive(Debug)]
struct DraftEntry {
    count: usize,
    source: MeaningSource,
    /// Its meaning or, if it has none, a suggestion.
    meaning: Option<String>,
}

/// Where a symbol's meaning comes from. The file lists them in this order, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum MeaningSource {
    Nowhere,
    Others,
    /// The legend could name it instead of other entries, but entry not.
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
        if let Some(maps) = editor_maps(input, reader)? {
            let missing = missing_entries(&maps, &reader.rules)
                .map_err(|fault| fault.unplaced(&input.name))?;
            for found in survey(&maps)
                .iter()
                .filter(|it| !missing.contains_key(&it.symbol))
            {
                self.add_symbol(found, &reader.rules).map_err(blame)?;
            }
            for (symbol, entry) in missing {
                self.add_missing(&symbol, entry).map_err(blame)?;
            }
        } else {
            for level in read_leniently(input, reader)?.into_each_level() {
                self.add_level(&level, &reader.rules).map_err(blame)?;
            }
        }
        Ok(())
    }

    fn add_entry(
        &mut self,
        section: Section,
        symbol: &str,
        entry: DraftEntry,
    ) -> Result<(), Error> {
        let entries = self.sections.entry(section).or_default();
        if let Some(known) = entries.get_mut(symbol) {
            let count = known.count + entry.count;
            // A symbol may have a meaning in one kind of input and lack it in another.
            if entry.source < known.source {
                *known = entry;
            } else if entry.source == MeaningSource::Nowhere && entry.meaning != known.meaning {
                known.meaning = None;
            }
            known.count = count;
        } else if section != Section::Numbers || entries.len() <= MAX_NUMBERS {
            if entries.len().is_power_of_two() {
                memory::ensure(2 * entries.len() * BYTES_PER_ENTRY)?;
            }
            entries.insert(symbol.to_owned(), entry);
        }
        Ok(())
    }

    fn add_symbol(&mut self, found: &SymbolCount, given: &Rules) -> Result<(), Error> {
        let meaning = given.legend.get(&found.symbol).cloned();
        let source = match meaning {
            Some(_) => MeaningSource::Legend,
            None if found.has_meaning => MeaningSource::Default,
            None => MeaningSource::Optional,
        };
        let entry = DraftEntry {
            count: found.count,
            source,
            meaning: meaning.as_ref().map(ToString::to_string),
        };
        self.add_entry(Section::Editor(found.kind), &found.symbol, entry)
    }

    fn add_missing(&mut self, symbol: &str, missing: MissingEntry) -> Result<(), Error> {
        let entry = DraftEntry {
            count: missing.count,
            source: MeaningSource::Nowhere,
            meaning: missing.offer,
        };
        self.add_entry(Section::Editor(missing.kind), symbol, entry)
    }

    /// Counts the rooms of a level that [`read_leniently`] gave for the `given` rules.
    fn add_level(&mut self, level: &Level<'_>, given: &Rules) -> Result<(), Error> {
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
            let entry = DraftEntry {
                count,
                source: MeaningSource::Default,
                meaning: Some(number.to_string()),
            };
            self.add_entry(Section::Numbers, &number.to_string(), entry)?;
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
            MeaningSource::Legend
        } else if tile.is_unexplained() {
            MeaningSource::Nowhere
        } else if tile.is_other() {
            MeaningSource::Others
        } else {
            MeaningSource::Default
        };
        let is_number = level.origin() == Origin::Numbers && symbol.parse::<i128>().is_ok();
        let section = if is_number && source == MeaningSource::Others {
            Section::Numbers
        } else {
            Section::Symbols
        };
        let piece = tile
            .pieces()
            .first()
            .filter(|_| source != MeaningSource::Nowhere);
        let entry = DraftEntry {
            count,
            source,
            meaning: piece.map(|piece| piece.meaning.to_string()),
        };
        self.add_entry(section, symbol, entry)
    }
}

/// The input's maps, with no legend applied; `None` if it is not from an editor.
fn editor_maps(input: &Input, reader: &Reader) -> Result<Option<Vec<Map>>, ReadError> {
    if matches!(reader.format_of(input)?, Some(Format::Npy | Format::Xlsx)) {
        return Ok(None);
    }
    let bytes = text::load(input, reader.encoding)?;
    let text = text::decode(&bytes, reader.encoding).map_err(|error| input.blame(error))?;
    detect::editor_maps(&text, input, reader)
}

/// Reads the input leniently: a symbol with no meaning still makes a room.
fn read_leniently(input: &Input, given: &Reader) -> Result<Reading, ReadError> {
    let mut reader = given.clone().check_places(false);
    reader.keeps_unknown = true;
    reader.rules.strict = None;
    // Until the walls are known, we cannot tell whether the player could reach a blank room.
    reader.rules.blank.get_or_insert(Meaning::Wall.into());
    reader.read(input)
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

/// Writes TOML. Prose has two `#` and an entry has one, so that any lines may be uncommented at
/// once.
impl fmt::Display for RulesDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let language = self.language;
        // A number counts as health by default, but it may be a tile id, so it is listed.
        let is_needed = |section: Section, entry: &DraftEntry| {
            entry.source == MeaningSource::Nowhere
                || (section == Section::Numbers && entry.source == MeaningSource::Default)
        };
        let mut sections = self.sections.iter();
        if !sections
            .any(|(&section, entries)| entries.values().any(|entry| is_needed(section, entry)))
        {
            write_prose(f, &Message::new("draft.complete").text(language))?;
            if !self.lists_all {
                return Ok(());
            }
        }
        write_prose(f, &Message::new("draft.opening").text(language))?;
        writeln!(f, "\n[legend]")?;
        // TOML allows a key only once.
        let mut written = BTreeSet::new();
        for (&section, entries) in &self.sections {
            if section == Section::Numbers && entries.len() > MAX_NUMBERS {
                let note = Message::new("draft.group.many-numbers").with("limit", MAX_NUMBERS);
                writeln!(f)?;
                write_prose(f, &note.text(language))?;
                continue;
            }
            let mut entries = Vec::from_iter(entries);
            entries.retain(|&(symbol, entry)| {
                (self.lists_all || is_needed(section, entry)) && written.insert(symbol)
            });
            entries.sort_by_key(|(symbol, entry)| (entry.source, symbol.parse::<i64>().ok()));
            if !entries.is_empty() {
                writeln!(f)?;
                write_prose(f, &heading(section).text(language))?;
            }
            for (symbol, entry) in entries {
                write_entry(f, symbol, entry, language)?;
            }
        }
        if !self.lists_all {
            writeln!(f)?;
            write_prose(f, &Message::new("draft.closing").text(language))?;
        }
        Ok(())
    }
}

fn heading(section: Section) -> Message {
    Message::new(match section {
        Section::Symbols => "draft.group.symbols",
        Section::Numbers => "draft.group.numbers",
        Section::Editor(SymbolKind::Layer) => "draft.group.layers",
        Section::Editor(SymbolKind::Class) => "draft.group.classes",
        Section::Editor(SymbolKind::Name) => "draft.group.names",
        Section::Editor(SymbolKind::Id) => "draft.group.ids",
        Section::Editor(SymbolKind::Selector) => "draft.group.selectors",
    })
}

fn write_prose(f: &mut fmt::Formatter<'_>, prose: &str) -> fmt::Result {
    for line in prose.lines() {
        writeln!(f, "## {line}")?;
    }
    Ok(())
}

fn write_entry(
    f: &mut fmt::Formatter<'_>,
    symbol: &str,
    entry: &DraftEntry,
    language: Language,
) -> fmt::Result {
    let line = format!(
        "{} = {}",
        quoted(symbol),
        quoted(entry.meaning.as_deref().unwrap_or_default())
    );
    let remark = Message::new(match entry.source {
        MeaningSource::Nowhere => "draft.count",
        MeaningSource::Others => "draft.count.other",
        MeaningSource::Optional => "draft.count.optional",
        MeaningSource::Default => "draft.count.default",
        MeaningSource::Legend => "draft.count.given",
    });
    writeln!(
        f,
        "# {line:ENTRY_WIDTH$} # {}",
        remark.with("count", entry.count).text(language)
    )
}

/// A one-line TOML string, with control characters escaped.
fn quoted(text: &str) -> String {
    let escaped = |character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if is_unprintable(character) => format!("\\u{:04X}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
