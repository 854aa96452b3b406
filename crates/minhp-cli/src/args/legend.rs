//! `SYMBOL=MEANING`, where either side may hold `=` too.

use minhp::Clauses;

use super::BadValue;

/// The most words in a clause, as in `needs all key`.
const MAX_WORDS: usize = 3;

pub fn entry(text: &str) -> Result<(String, Clauses), BadValue> {
    let first = first_sign(text).ok_or_else(|| BadValue::new("flags.write.entry"))?;
    let last = text.rfind('=').unwrap_or(first);
    let split_at = |sign: usize| {
        let meaning = text[sign + 1..].parse::<Clauses>();
        meaning.map(|meaning| (text[..sign].to_owned(), meaning))
    };
    // The last sign counts if a meaning follows it, as in `>==wall` but not `a=to Pad[id=2]`.
    match split_at(last) {
        Ok(_) if first < last && starts_with_clause(&text[first + 1..last]) => {
            Err(BadValue::new("flags.write.entries-apart"))
        }
        Ok(entry) => Ok(entry),
        Err(_) => split_at(first).map_err(|error| BadValue(error.message())),
    }
}

/// The first `=` that follows a symbol, and is not that of a selector such as `Door[color=red]`.
fn first_sign(text: &str) -> Option<usize> {
    let (first, _) = text.match_indices('=').find(|&(at, _)| at > 0)?;
    let before = &text[..first];
    let is_in_selector = before.contains('[') && !before.ends_with(['[', ']']);
    match text.find("]=") {
        Some(closing) if is_in_selector => Some(closing + 1),
        _ => Some(first),
    }
}

/// As the text between the signs of `M=-10,P=10` does.
fn starts_with_clause(text: &str) -> bool {
    let mut ends = text.match_indices([',', ';', ' ']).take(MAX_WORDS);
    ends.any(|(end, _)| text[..end].parse::<Clauses>().is_ok())
}
