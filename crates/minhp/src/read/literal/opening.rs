//! Tells a bracket that opens a list from one in a title or a map.

use super::tree::{after_number, quoted_len};
use crate::read::number;

/// What a list seems to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Numbers,
    Strings,
}

/// What the first list of a text holds, if it has any.
pub fn first_list(text: &str) -> Option<Holds> {
    let openings = memchr::memchr3_iter(b'[', b'{', b'(', text.as_bytes());
    let found = openings.filter_map(|at| list_at(&text[at..])).next();
    found.or_else(|| {
        // Also accept JSON with no list, a single room, and a text that is cut short.
        let text = text.trim_start();
        let inside = text.get(1..)?.trim_start();
        let rest = after_number(inside).unwrap_or(inside);
        let is_json = text.starts_with(['[', '{']) && inside.starts_with(['"', '{']);
        let is_short = text.starts_with('[') && rest.split('\n').next()?.trim() == "]";
        (is_json || is_short || text.trim_end() == "[[").then_some(Holds::Numbers)
    })
}

/// What the bracket at the start of `text` holds, if it opens a list.
pub fn list_at(text: &str) -> Option<Holds> {
    let is_round = text.starts_with('(');
    let inside = text[1..].trim_start();
    let is_name = |next: char| next.is_ascii_alphanumeric() || "._:!&\\".contains(next);
    if let Some(rest) = after_number(inside) {
        let next = rest.trim_start_matches([',', ';', ' ', '\n']);
        let goes_on = after_number(next).is_some() || rest.starts_with(";]");
        let is_list = !is_round && goes_on && next.len() < rest.len();
        return is_list.then_some(Holds::Numbers);
    } else if let Some(len) = quoted_len(inside) {
        let next = inside[len..].trim_start();
        let is_list = next.starts_with(',') || !is_round && next.starts_with([']', '}']);
        let is_number = number::is_numeric(&inside[1..len - 1]);
        return is_list.then_some(if is_number {
            Holds::Numbers
        } else {
            Holds::Strings
        });
    }
    let row = inside.trim_start_matches(is_name);
    let first = row.strip_prefix(['[', '{', '('])?.trim_start();
    let after_symbol = first.trim_start_matches(|next| is_name(next) || !next.is_ascii());
    let is_square = text.starts_with('[') && inside.starts_with('[');
    let has_symbols =
        is_square && (after_symbol.starts_with(',') || after_symbol.starts_with("]]"));
    match after_number(first) {
        None if quoted_len(first).is_some() => list_at(row),
        number => (number.is_some() || has_symbols).then_some(Holds::Numbers),
    }
}
