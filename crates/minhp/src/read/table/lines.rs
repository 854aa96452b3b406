//! Text as a [`Sheet`]: its delimiter, its quotes, and the lines that are not rows at all.

use super::cell::Cell;
use super::sheet::{Sheet, Style};
use crate::level::Legend;
use crate::read::text::{Span, lines};

pub const SPREADSHEET_ERRORS: [&str; 8] = [
    "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!",
];

pub struct Lines<'a> {
    pub lines: Vec<Span<'a>>,
    /// A space stands for any run of white space.
    pub delimiter: u8,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, legend: &Legend<'_>) -> Self {
        let mut lines: Vec<Span<'a>> = lines(text).collect();
        let declared = declared_delimiter(lines[0].text);
        if declared.is_some() {
            lines.remove(0);
        }
        drop_decoration(&mut lines, legend);
        let delimiter = declared.or_else(|| shown_delimiter(&lines, legend));
        Self {
            lines,
            delimiter: delimiter.unwrap_or(b' '),
        }
    }

    pub fn filled(&self) -> impl Iterator<Item = Span<'a>> {
        self.lines
            .iter()
            .copied()
            .filter(|line| !line.text.trim_ascii().is_empty())
    }
}

impl Sheet for Lines<'_> {
    fn rows(&self) -> usize {
        self.lines.len()
    }

    fn cells<'s>(&'s self, row: usize, cells: &mut Vec<Cell<'s>>) {
        let line = self.lines[row];
        let delimiter = self.delimiter;
        let ends_cell =
            |byte: u8| byte == delimiter || (delimiter == b' ' && byte.is_ascii_whitespace());
        let mut rest = line.text;
        if delimiter == b'|' {
            rest = rest.trim_ascii();
            rest = rest.strip_prefix('|').unwrap_or(rest);
            rest = rest.strip_suffix('|').unwrap_or(rest);
        }
        cells.clear();
        loop {
            let padding = rest.bytes().take_while(|&byte| {
                byte.is_ascii_whitespace() && (byte != delimiter || byte == b' ')
            });
            rest = &rest[padding.count()..];
            let quoted_len = quoted_len(rest);
            let len = rest
                .bytes()
                .skip(quoted_len)
                .position(ends_cell)
                .map_or(rest.len(), |end| quoted_len + end);
            let whole = rest[..len].trim_ascii_end();
            let is_quoted = quoted_len > 0 && quoted_len == whole.len();
            let Span { text, at } = line.narrowed(if is_quoted {
                whole[1..quoted_len - 1].trim_ascii()
            } else {
                whole
            });
            if delimiter != b' ' || !matches!(whole, "" | "(K)" | "(P)") {
                cells.push(Cell {
                    text,
                    at,
                    is_quoted,
                });
            }
            let Some(after) = rest.get(len + 1..) else {
                break;
            };
            rest = after;
        }
    }

    fn style(&self) -> Style {
        match self.delimiter {
            b' ' => Style::Aligned,
            b'|' => Style::Markdown,
            _ => Style::Delimited,
        }
    }

    fn has_decimal_commas(&self) -> bool {
        self.delimiter == b';'
    }

    fn is_indented(&self, row: usize) -> bool {
        self.lines[row].text.starts_with([' ', '\t'])
    }
}

/// Excel's `sep=;`.
fn declared_delimiter(first_line: &str) -> Option<u8> {
    let declared = first_line.trim_matches('"').strip_prefix("sep=")?;
    declared.bytes().next().filter(u8::is_ascii)
}

/// Removes comments, rules and code fences.
fn drop_decoration(lines: &mut Vec<Span<'_>>, legend: &Legend<'_>) {
    let is_surely_row =
        |line: &&Span<'_>| !line.text.trim_ascii_start().starts_with(['#', '/', '%']);
    let mut widths = lines
        .iter()
        .rev()
        .filter(is_surely_row)
        .map(|line| words(line.text).count());
    let width = widths.find(|&width| width > 0).unwrap_or(0);
    let mut filled = 0;
    lines.retain(|line| {
        let text = line.text.trim_ascii();
        filled += usize::from(!text.is_empty());
        !(is_comment(text, width, legend)
            || is_rule(text, filled == 2, legend)
            || is_fence_or_footer(text))
    });
}

/// The delimiter of the last row that has one. Titles come first, so the last lines say most.
fn shown_delimiter(lines: &[Span<'_>], legend: &Legend<'_>) -> Option<u8> {
    const MAX_ROWS_ASKED: usize = 64;
    let last = lines
        .iter()
        .rposition(|line| !line.text.trim_ascii().is_empty())
        .unwrap_or(0);
    let may_be_row =
        |&index: &usize| index == last || !lines[index].text.starts_with(char::is_alphabetic);
    (0..lines.len())
        .rev()
        .filter(may_be_row)
        .take(MAX_ROWS_ASKED)
        .find_map(|index| delimiter_of(lines[index].text, legend))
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

/// What parts the cells of one line, if anything does.
pub fn delimiter_of(line: &str, legend: &Legend<'_>) -> Option<u8> {
    let unquoted: String = line.trim_ascii().split('"').step_by(2).collect();
    let holds = |delimiter: &str| unquoted.contains(delimiter) && !legend.names(delimiter);
    let is_padding = |delimiter: &str| delimiter == "\t" && (holds(",\t") || holds(";\t"));
    let found = ["|", "\t", ";", ",", " "]
        .into_iter()
        .find(|&delimiter| holds(delimiter) && !is_padding(delimiter));
    found.map(|delimiter| delimiter.as_bytes()[0])
}

/// Two letters in a row, or one of a script that needs no more.
pub fn has_word(text: &str) -> bool {
    text.as_bytes()
        .windows(2)
        .any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        || text.contains(|letter: char| !letter.is_ascii() && letter.is_alphabetic())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '|', ' ', '\t'])
        .filter(|word| !word.is_empty())
}

/// Whether a line under the rows of a table is a comment, a rule or a code fence.
pub fn is_decoration(line: &str, legend: &Legend<'_>) -> bool {
    let line = line.trim_ascii();
    is_comment(line, 0, legend) || is_rule(line, false, legend) || is_fence_or_footer(line)
}

fn is_comment(line: &str, width: usize, legend: &Legend<'_>) -> bool {
    let Some(rest) = ["#", "//", "%"]
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
    else {
        return false;
    };
    let is_cell = rest.starts_with([',', ';'])
        || SPREADSHEET_ERRORS
            .iter()
            .any(|error| line.starts_with(error));
    // Where the mark is a room too, the line is a row if it holds another room, or is as wide as one.
    let is_row = words(line).next().is_some_and(|mark| legend.names(mark))
        && (words(line).count() == width
            || words(line)
                .skip(1)
                .any(|cell| legend.names(cell) && has_word(cell)));
    has_word(rest) && !is_cell && !is_row
}

/// A line of dashes. One dash a cell may be a row of empty rooms, except under a Markdown header.
fn is_rule(line: &str, is_second: bool, legend: &Legend<'_>) -> bool {
    line.bytes().all(|byte| b"-=+|: \t".contains(&byte))
        && (line.contains("---")
            || line.contains("===")
            || (is_second && line.contains('|') && line.contains('-')))
        && !line.split(['|', ' ', '\t']).any(|cell| legend.names(cell))
}

/// A code fence, or the line under a pandas print-out.
fn is_fence_or_footer(line: &str) -> bool {
    line.starts_with("```")
        || (line.starts_with('[') && line.ends_with(" columns]") && line.contains(" rows x "))
}
