//! Writes a draft as TOML. Prose has two `#` and an entry has one, so that any lines may be
//! uncommented at once.

use std::collections::BTreeSet;
use std::fmt;

use super::{Entry, Group, MAX_NUMBERS, RulesDraft, Source};
use crate::plain_text::is_unprintable;
use crate::read::editor::SymbolKind;
use crate::words::{Language, Message};

/// The column up to which an entry is padded, so that the counts of short ones line up.
const ENTRY_WIDTH: usize = 24;

impl fmt::Display for RulesDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let language = self.language;
        // A number counts as health by default, but it may be a tile id, so it is listed.
        let is_needed = |group: Group, entry: &Entry| {
            entry.source == Source::Nowhere
                || (group == Group::Numbers && entry.source == Source::Default)
        };
        let mut groups = self.groups.iter();
        if !groups.any(|(&group, entries)| entries.values().any(|entry| is_needed(group, entry))) {
            write_prose(f, &Message::new("draft.complete").text(language))?;
            if !self.lists_all {
                return Ok(());
            }
        }
        write_prose(f, &Message::new("draft.opening").text(language))?;
        writeln!(f, "\n[legend]")?;
        // TOML allows a key only once.
        let mut written = BTreeSet::new();
        for (&group, entries) in &self.groups {
            if group == Group::Numbers && entries.len() > MAX_NUMBERS {
                let note = Message::new("draft.group.many-numbers").with("limit", MAX_NUMBERS);
                writeln!(f)?;
                write_prose(f, &note.text(language))?;
                continue;
            }
            let mut entries = Vec::from_iter(entries);
            entries.retain(|&(symbol, entry)| {
                (self.lists_all || is_needed(group, entry)) && written.insert(symbol)
            });
            entries.sort_by_key(|(symbol, entry)| (entry.source, symbol.parse::<i64>().ok()));
            if !entries.is_empty() {
                writeln!(f)?;
                write_prose(f, &heading(group).text(language))?;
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

fn heading(group: Group) -> Message {
    Message::new(match group {
        Group::Symbols => "draft.group.symbols",
        Group::Numbers => "draft.group.numbers",
        Group::Editor(SymbolKind::Layer) => "draft.group.layers",
        Group::Editor(SymbolKind::Class) => "draft.group.classes",
        Group::Editor(SymbolKind::Name) => "draft.group.names",
        Group::Editor(SymbolKind::Id) => "draft.group.ids",
        Group::Editor(SymbolKind::Selector) => "draft.group.selectors",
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
    entry: &Entry,
    language: Language,
) -> fmt::Result {
    let line = format!(
        "{} = {}",
        quoted(symbol),
        quoted(entry.meaning.as_deref().unwrap_or_default())
    );
    let remark = Message::new(match entry.source {
        Source::Nowhere => "draft.count",
        Source::Others => "draft.count.other",
        Source::Optional => "draft.count.optional",
        Source::Default => "draft.count.default",
        Source::Legend => "draft.count.given",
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
