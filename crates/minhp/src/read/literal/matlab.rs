//! `[1 2; 3 4]`, as MATLAB and Julia write a grid. A line end ends a row too.

use super::flaw::Flaw;
use super::group::Group;
use super::lone;

/// The most characters that NumPy puts on a line, without the closing bracket.
const NUMPY_WIDTH: usize = 74;

/// The length of the first row. If another row is not as long, that spoils the group.
pub fn measure(text: &str, group: &mut Group, end: usize) -> usize {
    group.add_break(end);
    let expected = group.breaks.first().map_or(0, |first| first.cells_before);
    let mut rows = group
        .breaks
        .windows(2)
        .map(|pair| (pair[0].at + 1, pair[1].cells_before - pair[0].cells_before));
    if let Some((start, found)) = rows.find(|&(_, len)| len != expected) {
        let at = text.len() - text[start..].trim_ascii_start().len();
        group.spoil(at, Flaw::Ragged { found, expected });
    }
    expected
}

/// Whether it is one row as NumPy prints it: in columns of one width, as many a line as fit.
pub fn is_wrapped_row(text: &str, group: &Group, end: usize) -> bool {
    let Some(first) = group.breaks.first() else {
        return false;
    };
    let width = first.at - group.open;
    let cells = first.cells_before;
    group.first_semicolon.is_none()
        && group.has_commas == Some(false)
        && width.is_multiple_of(cells)
        && NUMPY_WIDTH / (width / cells) == cells
        && lone::is_alone(text, group.open..end)
}

/// Whether its last line is as full as its first.
pub fn has_even_lines(group: &Group) -> bool {
    let first = group.breaks.first();
    first.is_some_and(|first| group.cells.is_multiple_of(first.cells_before))
}
