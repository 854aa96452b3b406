//! The lines of a text that may be rows, and how they are cut into cells.

use super::cell::Cell;
use super::split::{cells, delimiter_of, row_len};
use crate::level::Legend;
use crate::read::text::Span;

/// A text without its comments, rules and code fences, and without the prose around a Markdown table.
pub struct Lines<'a> {
    text: Span<'a>,
    /// A space stands for any run of white space.
    pub delimiter: u8,
    pub had_prose: bool,
    /// Whether a line that starts with `#` may be a comment: it cannot if `#` is in the legend.
    has_comments: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, legend: &Legend<'_>) -> Self {
        let mut text = Span { text, at: 0 };
        let (first, rest) = text.text.split_once('\n').unwrap_or_default();
        // Excel's `sep=;`.
        let declared = first.trim_matches('"').strip_prefix("sep=");
        let declared = declared.and_then(|rest| rest.bytes().next().filter(u8::is_ascii));
        if declared.is_some() {
            text = text.narrowed(rest);
        }
        let table = markdown_table(text);
        let mut lines = Self {
            text: table.unwrap_or(text),
            delimiter: b' ',
            had_prose: table.is_some_and(|table| table.text.trim() != text.text.trim()),
            has_comments: !legend.names("#"),
        };
        // Titles come first, so the last row shows the delimiter best.
        let mut rows = lines.text.text.rsplit('\n');
        let last = rows.find(|line| !line.trim_ascii().is_empty() && !lines.is_decoration(line));
        let shown = || delimiter_of(last?, legend);
        lines.delimiter = declared.or_else(shown).unwrap_or(b' ');
        lines
    }

    pub fn all(&self) -> impl Iterator<Item = Span<'a>> {
        let mut unread = Some(self.text.text);
        let lines = std::iter::from_fn(move || {
            let rest = unread?;
            let len = row_len(rest);
            unread = rest.get(len + 1..);
            Some(self.text.narrowed(&rest[..len]))
        });
        lines.filter(|line| !self.is_decoration(line.text))
    }

    pub fn filled(&self) -> impl Iterator<Item = Span<'a>> {
        self.all().filter(|line| !line.text.trim_ascii().is_empty())
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Cell<'a>> + Clone + use<'a>> {
        self.all().map(|line| cells(line, self.delimiter))
    }

    fn is_decoration(&self, line: &str) -> bool {
        let line = line.trim_ascii();
        match line.as_bytes() {
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => false,
            [b'#' | b'%', ..] | [b'/', b'/', ..] => self.has_comments && is_comment(line),
            // pandas ends a print-out with its size.
            [b'[', ..] => line.contains(" rows x ") && line.ends_with(" columns]"),
            _ => line.starts_with("```") || is_rule(line),
        }
    }
}

/// Whether a line is a comment: a space follows its mark, as in `# seed 4`, and none of its cells
/// is a number.
fn is_comment(line: &str) -> bool {
    let words = line.trim_start_matches(['#', '%', '/']);
    let mut cells = words.split([',', ';', '\t']).map(str::trim_ascii);
    words.starts_with(' ')
        && words.contains(|next: char| next.is_alphabetic() || next == '\u{fffd}')
        && !is_abridgement(line)
        && !cells.any(|cell| Cell::unplaced(cell).is_numeric())
}

/// Whether it is the line with which R's tibble says that it has left rows or columns out.
fn is_abridgement(line: &str) -> bool {
    line.contains(" more row") || line.contains(" more variable")
}

/// Whether it is a horizontal rule. One dash in each cell may be a row of empty rooms, except in
/// Markdown.
fn is_rule(line: &str) -> bool {
    let is_drawn = line.bytes().all(|byte| b"-=+|:> \t".contains(&byte));
    is_drawn
        && ["---", "===", "-|", "-:"]
            .iter()
            .any(|part| line.contains(part))
}

/// The Markdown table of a document, unless something outside it could be a row too.
fn markdown_table(text: Span<'_>) -> Option<Span<'_>> {
    memchr::memchr(b'|', text.text.as_bytes())?;
    let is_barred = |line: &Span<'_>| line.text.contains('|');
    let lines = || text.text.split('\n').map(|line| text.narrowed(line));
    let rule = lines().position(|line| is_barred(&line) && is_rule(line.text))?;
    let table = lines().skip(rule.checked_sub(1)?).take_while(is_barred);
    let (first, last) = table.fold(None, |ends, line| match ends {
        Some((first, _)) => Some((first, line)),
        None => Some((line, line)),
    })?;
    let (before, rest) = text.text.split_at(first.at - text.at);
    let (table, after) = rest.split_at(last.at + last.text.len() - first.at);
    let may_be_row = |line: &str| {
        let is_number = |word: &str| Cell::unplaced(word).is_numeric();
        let words = line
            .split([' ', '\t', ',', '|'])
            .filter(|word| !word.is_empty());
        line.trim_ascii().starts_with('|')
            || words.clone().count() > 1 && words.clone().all(is_number)
    };
    // A row that is cut short may have lost its bars.
    let next = after.split('\n').nth(1).unwrap_or_default();
    let is_prose = !before.lines().chain(after.lines()).any(may_be_row)
        && !Cell::unplaced(next.trim_ascii()).is_numeric();
    is_prose.then(|| text.narrowed(table))
}
