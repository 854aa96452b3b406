//! One pass over the text, which tells [`Nest`] of each bracket, separator and cell.

use super::flaw::Flaw;
use super::names;
use super::nest::Nest;
use crate::read::fault::Fault;
use crate::read::text::Span;

/// The longest quoted cell, in bytes. A longer string may hold a grid of its own.
const MAX_QUOTED: usize = 64;

/// What may start a line, with what then starts the lines that continue it.
const MARGINS: [(&str, &str); 10] = [
    ("///", "///"),
    ("//!", "//!"),
    ("//", "//"),
    ("/*", "*"),
    ("*", "*"),
    ("#", "#"),
    ("%", "%"),
    ("--", "--"),
    (">>>", "..."),
    (">", ">"),
];

pub fn scan<'a>(text: &'a str, nest: &mut Nest<'a>) -> Result<(), Fault> {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut margin = margin_of(text);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let in_list = nest.top().is_some_and(|group| group.is_pure_list());
        let type_name = move || names::bracket_after(bytes, at).map(|open| open - at);
        at += match byte {
            b'\n' => {
                let line = text[at + 1..].trim_start_matches([' ', '\t']);
                let repeated = nest.top().map_or("", |group| {
                    group.add_break(at);
                    if line.starts_with(group.margin) {
                        group.margin
                    } else {
                        ""
                    }
                });
                margin = if repeated.is_empty() {
                    margin_of(line)
                } else {
                    repeated
                };
                rest.len() - line.len() + repeated.len()
            }
            b'[' | b'{' | b'(' => match type_name().filter(|_| in_list) {
                Some(len) => len,
                None => nest.open(at, margin).map(|()| 1)?,
            },
            b']' | b'}' | b')' => nest.close(at).map(|()| 1)?,
            _ if nest.top().is_none() => 1,
            b',' | b';' => {
                nest.top()
                    .into_iter()
                    .for_each(|group| group.add_separator(byte, at));
                1
            }
            // A line break inside a quoted string, or Markdown's escape before a bracket.
            b'\\' if matches!(rest, [_, b'n' | b'r' | b't', ..]) => 2,
            b'\\'
                if matches!(
                    rest,
                    [_, b'\n' | b'[' | b']' | b'{' | b'}' | b'-' | b'"', ..]
                ) =>
            {
                1
            }
            // MATLAB's mark for a line that goes on.
            b'.' if rest.starts_with(b"...\n")
                && nest.top().is_some_and(|group| group.gap == Some(b';')) =>
            {
                3
            }
            _ if byte.is_ascii_whitespace() => 1,
            b'-' | b'0'..=b'9' if !rest.starts_with(b"-- ") => cell(text, at, nest),
            _ if in_list && rest.starts_with(b".to_vec()") => ".to_vec()".len(),
            _ if in_list => comment(&text[at..], nest)
                .or_else(type_name)
                .unwrap_or_else(|| cell(text, at, nest)),
            _ => cell(text, at, nest),
        };
    }
    nest.end()
}

fn margin_of(line: &str) -> &'static str {
    let line = line.trim_start_matches([' ', '\t']);
    MARGINS
        .iter()
        .find(|(mark, _)| line.starts_with(mark))
        .map_or("", |margin| margin.1)
}

/// The length of the comment at the start of `rest`.
fn comment(rest: &str, nest: &mut Nest<'_>) -> Option<usize> {
    let is_symbol = |mark| rest.starts_with(mark) && nest.legend.names(mark);
    let len = if let Some(inside) = rest.strip_prefix("/*") {
        inside.find("*/").map_or(rest.len(), |end| end + 4)
    } else if ["//", "#", "%", "-- "]
        .into_iter()
        .any(|mark| rest.starts_with(mark) && !is_symbol(mark))
    {
        rest.find('\n').unwrap_or(rest.len())
    } else {
        return None;
    };
    // The comment that opens a block of code may be where the grid is.
    let opens_block = nest
        .top()
        .is_some_and(|group| group.items == 0 && group.closer == b'}');
    (!(opens_block && (rest[..len].contains("[[") || rest[..len].contains("{{")))).then_some(len)
}

/// Takes the word or the short quoted string at `at`, and returns its length.
#[inline]
fn cell<'a>(text: &'a str, at: usize, nest: &mut Nest<'a>) -> usize {
    let rest = &text.as_bytes()[at..];
    if let [quote @ (b'"' | b'\''), inside @ ..] = rest {
        let end = inside
            .iter()
            .take(MAX_QUOTED)
            .position(|byte| byte == quote || b"[{\n".contains(byte));
        if let Some(len) = end.filter(|&end| inside[end] == *quote) {
            nest.add_cell(
                Span {
                    text: &text[at + 1..][..len],
                    at: at + 1,
                },
                true,
            );
            return len + 2;
        }
    }
    let ends_word = |&index: &usize| match rest[index] {
        b',' | b';' | b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'\\' => true,
        b'/' => matches!(rest.get(index + 1), Some(b'/' | b'*')),
        byte => byte.is_ascii_whitespace(),
    };
    let len = (1..rest.len()).find(ends_word).unwrap_or(rest.len());
    let word = &text[at..at + len];
    nest.add_cell(Span { text: word, at }, false);
    if matches!(word, "..." | "…" | "……" | "⋯" | "⋮") {
        nest.top()
            .into_iter()
            .for_each(|group| group.spoil(at, Flaw::Ellipsis));
    }
    len
}
