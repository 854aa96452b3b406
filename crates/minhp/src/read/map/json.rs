//! Finds a map's rows in JSON: a list of strings that is the whole text, or the value of a key.
//!
//! The JSON library checks the syntax and undoes escapes. It cannot say where a string stands, so
//! the lists are found here.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::drawing::Row;
use super::symbols::{characters, without_style};
use crate::level::Legend;
use crate::memory;
use crate::read::fault::Fault;
use crate::read::text::Span;
use crate::words::Message;

/// The rows, if `json` is valid and holds a map.
///
/// Among several lists, the map is the one that is mostly symbols of the legend.
pub fn rows<'a>(json: Span<'a>, legend: &Legend<'_>) -> Result<Option<Vec<Row<'a>>>, Fault> {
    let may_hold_strings =
        json.text.trim_start().starts_with(['[', '{']) && json.text.contains('"');
    if !may_hold_strings || serde_json::from_str::<IgnoredAny>(json.text).is_err() {
        return Ok(None);
    }
    let mut lists = lists_of_strings(json)?;
    if lists.len() > 1 {
        lists.retain(|list| is_mostly_named(list, legend));
    }
    if let [_, second, ..] = &lists[..] {
        let message = Message::new("reading.several-maps");
        return Err(Fault::at(second[0].at, message));
    }
    Ok(lists.pop())
}

fn lists_of_strings(json: Span<'_>) -> Result<Vec<Vec<Row<'_>>>, Fault> {
    let mut lists = Vec::new();
    // The list that is being read, while it has held nothing but strings.
    let mut open: Option<Vec<Row<'_>>> = None;
    let mut previous = ":";
    for token in tokens(json) {
        match (token.text, &mut open) {
            ("[", _) if previous == ":" => open = Some(Vec::new()),
            (",", _) => {}
            ("]", Some(list)) if !list.is_empty() => {
                memory::push(&mut lists, std::mem::take(list))?;
                open = None;
            }
            (text, Some(list)) if text.starts_with('"') => match row_of(token) {
                Some(row) => memory::push(list, row)?,
                None => open = None,
            },
            _ => open = None,
        }
        previous = token.text;
    }
    Ok(lists)
}

/// Each string with its quotes, and each other character but white space. `json` must be valid.
fn tokens(json: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let mut rest = json.text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let len = if rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            strings.next()?.ok()?;
            strings.byte_offset()
        } else {
            1
        };
        let (token, after) = rest.split_at_checked(len)?;
        rest = after;
        Some(json.narrowed(token))
    })
}

fn row_of(string: Span<'_>) -> Option<Row<'_>> {
    let text = if string.text.contains('\\') {
        let unescaped: String = serde_json::from_str(string.text).ok()?;
        // Lines that were read from a file often keep their ends.
        Cow::Owned(unescaped.trim_end_matches(['\r', '\n']).to_owned())
    } else {
        Cow::Borrowed(&string.text[1..string.text.len() - 1])
    };
    Some(Row {
        text,
        at: string.at + 1,
    })
}

fn is_mostly_named(list: &[Row<'_>], legend: &Legend<'_>) -> bool {
    let symbols = || list.iter().flat_map(|row| characters(row.span()));
    let named = symbols().filter(|symbol| legend.names(without_style(symbol.text)));
    2 * named.count() > symbols().count()
}
