//! Rows that no bracket holds. Those that stand alone on their lines make a grid together.

use std::ops::Range;

use super::computing;
use super::flaw::Flaw;
use super::group::{Group, Row};
use super::names::Role;
use crate::read::fault::Fault;
use crate::words::Message;

pub struct LoneRows {
    /// The rows that stand alone, as if they were in one pair of brackets.
    pub group: Group,
    /// Where the last of them ends.
    pub end: usize,
    /// Whether empty lines part them: all of them, or none.
    is_spaced: Option<bool>,
    /// The rows that do not stand alone.
    inline: Vec<Row>,
    /// The first line such as `[0] * 3`, which may be one more row.
    computed: Option<Fault>,
}

impl LoneRows {
    pub fn new() -> Self {
        Self {
            group: Group::new(0, b']', Role::List, 0, 0, ""),
            end: 0,
            is_spaced: None,
            inline: Vec::new(),
            computed: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.group.rows == 0
    }

    /// Takes note of `group`, which is `row` and ends at `end`. True if its cells are to be kept.
    pub fn add(&mut self, text: &str, group: &Group, row: Row, end: usize) -> bool {
        let is_aside =
            group.closer == b')' && group.has_commas != Some(true) && group.gap.is_none();
        if is_aside {
            return false;
        }
        let is_alone = || is_alone(text, group.open..end);
        if (row.known > 0 || !self.is_empty()) && is_alone() {
            self.check_gap(text, group.open);
            self.group.add_row(row);
            self.end = end;
            return true;
        }
        if self.computed.is_none() && row.known > 0 && starts_line(text, group.open) {
            self.computed = computing::check_operand(text, group, end, None).err();
        }
        if !group.has_code && (row.len > 0 || is_alone()) {
            self.inline.push(row);
        }
        false
    }

    /// Looks at the lines between the last row and the one that opens at `open`.
    fn check_gap(&mut self, text: &str, open: usize) {
        let between = text[self.end..open]
            .rsplit_once('\n')
            .map_or("", |(lines, _)| lines);
        let between = || between.split('\n').skip(1);
        let is_spaced = between().any(|line| line.trim_ascii().is_empty());
        if self.is_empty() {
            self.group.open = open;
        } else if !between().all(is_empty_or_comment) {
            self.group.spoil(open, Flaw::Stray);
        } else if *self.is_spaced.get_or_insert(is_spaced) != is_spaced {
            self.group.spoil(open, Flaw::EmptyLine);
        }
    }

    /// The width of the rows that stand alone, if any do. Fails if another row may belong with them.
    pub fn cols(&self) -> Result<Option<usize>, Fault> {
        let cols = self.group.first_row.map(|row| row.len);
        let may_belong = |row: &&Row| cols.map_or(row.len != 1, |cols| row.len == cols);
        match self.inline.iter().find(may_belong) {
            None if self.is_empty() => Ok(None),
            None => self.computed.clone().map_or(Ok(cols), Err),
            Some(row) if row.len == 0 => Err(Fault::no_rooms(Some(row.open))),
            Some(row) => Err(Fault::at(row.open, Message::new("reading.flat-list"))),
        }
    }
}

/// Whether nothing but a list's punctuation or a comment shares the lines of `span`.
pub fn is_alone(text: &str, span: Range<usize>) -> bool {
    let after = text[span.end..].trim_start_matches([' ', '\t', ',', ';']);
    let ends_line = after.is_empty() || ["\n", "//", "#"].iter().any(|end| after.starts_with(end));
    starts_line(text, span.start) && ends_line
}

fn starts_line(text: &str, at: usize) -> bool {
    // A dash and a space start an item of YAML or Markdown.
    let before = text[..at].strip_suffix("- ").unwrap_or(&text[..at]);
    let before = before.trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

fn is_empty_or_comment(line: &str) -> bool {
    let line = line.trim_ascii();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}
