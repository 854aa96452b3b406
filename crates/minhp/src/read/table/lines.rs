//! The lines of a text that may be rows, and how they are cut into cells.

use super::cell::Cell;
use crate::level::Legend;
use crate::read::text::Span;

/// A text without its comments, rules and code fences, and without the prose around a Markdown
/// table.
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

/// The length of the row that `text` starts with. A line break within a quoted cell does not end
/// it.
pub fn row_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_boundary = |byte: Option<&u8>| byte.is_none_or(|byte| b",;\t \n".contains(byte));
    let mut from = 0;
    while let Some(found) = memchr::memchr2(b'\n', b'"', &bytes[from..]) {
        let at = from + found;
        if bytes[at] == b'\n' {
            return at;
        }
        // Only quotes around a whole cell count: a stray one must not swallow the rows below.
        let is_comment = bytes[0] == b'#';
        let opens_cell = !is_comment && is_boundary(bytes[..at].last());
        let end = opens_cell.then(|| at + quoted_len(&text[at..]));
        from = end
            .filter(|&end| end > at && is_boundary(bytes.get(end)))
            .unwrap_or(at + 1);
    }
    text.len()
}

/// A `delimiter` that is a space stands for any run of white space.
pub fn cells(row: Span<'_>, delimiter: u8) -> impl Iterator<Item = Cell<'_>> + Clone {
    let is_aligned = delimiter == b' ';
    let ends_cell = move |byte: u8| byte == delimiter || (is_aligned && byte.is_ascii_whitespace());
    let is_padding =
        move |byte: &u8| byte.is_ascii_whitespace() && (is_aligned || *byte != delimiter);
    let mut unread = match delimiter {
        b'|' => Some(without_outer_bars(row.text)),
        _ => Some(row.text),
    }
    .filter(|text| !text.trim_ascii().is_empty() || text.contains(char::from(delimiter)));
    std::iter::from_fn(move || {
        loop {
            let padded = unread?;
            let rest = &padded[padded.bytes().take_while(is_padding).count()..];
            let quoted_len = quoted_len(rest);
            let end = rest.bytes().skip(quoted_len).position(ends_cell);
            let len = end.map_or(rest.len(), |end| quoted_len + end);
            unread = rest.get(len + 1..);

            let whole = rest[..len].trim_ascii_end();
            if is_aligned && matches!(whole, "" | "(K)" | "(P)") {
                continue;
            }
            let is_quoted = quoted_len > 0 && quoted_len == whole.len();
            let Span { text, at } = row.narrowed(if is_quoted {
                whole[1..quoted_len - 1].trim_ascii()
            } else {
                whole
            });
            return Some(Cell {
                text,
                at,
                is_quoted,
            });
        }
    })
}

fn without_outer_bars(row: &str) -> &str {
    let row = row.trim_ascii().trim_start_matches(['>', ' ']);
    let row = row.strip_prefix('|').unwrap_or(row);
    row.strip_suffix('|').unwrap_or(row)
}

/// The length of the quoted string that `text` starts with, or 0. A doubled quote does not end it.
#[inline]
fn quoted_len(text: &str) -> usize {
    let mut end = 0;
    while let Some(len) = text[end..]
        .strip_prefix('"')
        .and_then(|inside| inside.find('"'))
    {
        end += len + 2;
    }
    end
}

/// The delimiter of one row, if it has any.
///
/// A label may hold another delimiter, as `vault; last` and R's `[3,]` do. So the first that is
/// followed by a room is preferred to one that merely occurs.
pub fn delimiter_of(row: &str, legend: &Legend<'_>) -> Option<u8> {
    let row = row.trim_ascii();
    let holds = |delimiter: &str| {
        let mut unquoted = row.split('"').step_by(2);
        unquoted.any(|part| part.contains(delimiter)) && !legend.names(delimiter)
    };
    let is_padding = |delimiter: &str| delimiter == "\t" && (holds(",\t") || holds(";\t"));
    let sets_off_room = |delimiter: &&str| {
        row.split(delimiter).skip(1).any(|piece| {
            let cell = Cell::unplaced(piece.trim_ascii().trim_matches('"'));
            cell.text.is_empty() || cell.is_numeric() || legend.explains(cell.text)
        })
    };
    let held = || {
        ["|", "\t", ";", ",", " "]
            .into_iter()
            .filter(|delimiter| holds(delimiter) && !is_padding(delimiter))
    };
    let found = held().find(sets_off_room).or_else(|| held().next());
    found.map(|delimiter| delimiter.as_bytes()[0])
}
