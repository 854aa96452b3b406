//! Forms that minhp knows and does not read. They are looked for only in a text that gave no grid
//! of numbers, so that the error can name the cause.

use super::fault::Fault;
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
    // R starts again at the first row, and pandas ends the header in a backslash.
    let wrapped = || {
        let restart = text.match_indices("[1,]").nth(1).map(|(at, _)| at);
        let at = restart.or_else(|| text.find("  \\\n"))?;
        Some(Fault::at(at, Message::new("reading.wrapped")))
    };
    markup(text)
        .or_else(latex_rows)
        .or_else(wrapped)
        .or_else(|| test_cases(text))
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
