//! Forms that minhp knows and does not read. They are looked for only in a text that gave no grid
//! of numbers, so that the error can name the cause.

use super::fault::Fault;
use super::text::{Span, lines};
use crate::words::Message;

/// The fault of HTML or LaTeX.
pub fn markup(text: &str) -> Option<Fault> {
    let openings = ["<table", "<TABLE", "<tr>", "<td>", r"\begin{"];
    let at = openings.iter().find_map(|opening| text.find(opening))?;
    Some(Fault::at(at, Message::new("reading.markup")))
}

/// As [`markup`], and by signs that count only among numbers, since a map might show them too.
pub fn table(text: &str) -> Option<Fault> {
    let latex_rows = || {
        let at = text.find(" & ").filter(|_| text.contains(r"\\"))?;
        Some(Fault::at(at, Message::new("reading.markup")))
    };
    markup(text)
        .or_else(latex_rows)
        .or_else(|| wrapped(text))
        .or_else(|| test_cases(text))
}

/// The fault of a print-out that starts again at its first row, under more names of columns.
fn wrapped(text: &str) -> Option<Fault> {
    let heads = |above: Span<'_>, row: Span<'_>| {
        let has_names = above.text.contains(char::is_alphabetic) || above.text.contains("[,");
        above.text.starts_with(' ') && has_names && above.words().count() + 1 == row.words().count()
    };
    let mut first_labels = lines(text)
        .zip(lines(text).skip(1))
        .filter(|&(above, row)| heads(above, row))
        .filter_map(|(_, row)| row.words().next());
    let first = first_labels.next().map(|label| label.text);
    let restart = first_labels.find(|label| Some(label.text) == first);
    // pandas ends the header in a backslash.
    let at = restart
        .map(|label| label.at)
        .or_else(|| text.find("  \\\n"))?;
    Some(Fault::at(at, Message::new("reading.wrapped")))
}

/// The fault of a table whose header names a column of results.
fn test_cases(text: &str) -> Option<Fault> {
    let is_results = |heading: &str| {
        let heading = heading.trim_matches([' ', '"']).to_lowercase();
        ["output", "expected", "expected output"].contains(&heading.as_str())
    };
    let header = text.lines().next()?;
    let has_results = header.split([',', ';', '|', '\t']).skip(1).any(is_results);
    has_results.then(|| Fault::at(0, Message::new("reading.test-cases")))
}
