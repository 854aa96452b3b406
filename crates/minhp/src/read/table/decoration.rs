//! The lines that are not rows at all: comments, rules and code fences.

use super::cell::Cell;
use super::names::{has_word, is_error, words};
use super::split;
use crate::level::Legend;
use crate::read::text::Span;

const COMMENT_MARKS: [&str; 3] = ["#", "//", "%"];

/// Removes the comments from `lines`, and returns them.
pub fn take_comments<'a>(lines: &mut Vec<Span<'a>>, legend: &Legend<'_>) -> Vec<Span<'a>> {
    let is_surely_row =
        |line: &&Span<'_>| !line.text.trim_ascii_start().starts_with(['#', '/', '%']);
    let mut widths = lines
        .iter()
        .rev()
        .filter(is_surely_row)
        .map(|line| words(line.text).count());
    let width = widths.find(|&width| width > 0).unwrap_or(0);
    lines
        .extract_if(.., |line| is_comment(line.text.trim_ascii(), width, legend))
        .collect()
}

fn is_comment(line: &str, width: usize, legend: &Legend<'_>) -> bool {
    let Some(rest) = COMMENT_MARKS
        .iter()
        .find_map(|mark| line.strip_prefix(mark))
    else {
        return false;
    };
    let first = words(line).next().unwrap_or_default();
    // In a script with no case, a short comment looks like an error, and only its width can tell.
    let is_cell = rest.starts_with([',', ';']) || (is_error(first) && first.is_ascii());
    // Where the mark is a room too, the line is a row if it holds another room, or is as wide as one.
    let is_row = legend.names(first)
        && (words(line).count() == width
            || words(line)
                .skip(1)
                .any(|cell| legend.names(cell) && has_word(cell)));
    has_word(rest) && !is_cell && !is_row
}

/// The first of `comments` that is as wide as the last row, and holds a room or nothing but
/// errors.
pub fn comment_like_row<'a>(
    comments: &[Span<'a>],
    [first_row, last_row]: [Span<'a>; 2],
    delimiter: u8,
    legend: &Legend<'_>,
) -> Option<Span<'a>> {
    let filled = |line| split::cells(line, delimiter).filter(|cell| !cell.text.is_empty());
    let widths = |line| [split::cells(line, delimiter).count(), filled(line).count()];
    let [all_cells, filled_cells] = comments.first().map(|_| widths(last_row))?;
    let is_room = |cell: Cell<'_>| cell.is_numeric() || legend.names(cell.text);
    // Not every language ends its errors in a mark: `#NV` is the German `#N/A`.
    let may_be_error = |cell: Cell<'_>| {
        let is_capitals = |code: &str| code.chars().all(char::is_uppercase);
        is_error(cell.text) || cell.text.strip_prefix('#').is_some_and(is_capitals)
    };
    comments.iter().copied().find(|&comment| {
        // A mark that stands apart, as in `# seed 4`, opens a sentence.
        let is_sentence = filled(comment).any(|cell| COMMENT_MARKS.contains(&cell.text));
        let [all, some] = widths(comment);
        let is_as_wide = all == all_cells || some == filled_cells;
        // Any one word may head one column.
        let may_be_header = some == 1 && comment.at < first_row.at;
        let is_errors = || !may_be_header && filled(comment).all(may_be_error);
        is_as_wide && !is_sentence && (filled(comment).any(is_room) || is_errors())
    })
}

/// The comment in which R's print-out of a tibble says that it has more rows or columns.
pub fn tibble_remainder<'a>(comments: &[Span<'a>]) -> Option<Span<'a>> {
    let (title, others) = comments.split_first()?;
    let remainder = others.iter().find(|line| line.text.contains(" more "));
    remainder
        .copied()
        .filter(|_| title.text.contains("A tibble"))
}

/// Removes rules, code fences, and the footer or the prompt under a print-out.
pub fn drop_rules(lines: &mut Vec<Span<'_>>, legend: &Legend<'_>) {
    let mut filled = 0;
    lines.retain(|line| {
        let text = line.text.trim_ascii();
        filled += usize::from(!text.is_empty());
        let is_footer =
            text.starts_with('[') && text.ends_with(" columns]") && text.contains(" rows x ");
        let is_prompt = matches!(text, ">" | ">>" | ">>>") && !legend.explains(">");
        !(is_rule(text, filled == 2, legend) || text.starts_with("```") || is_footer || is_prompt)
    });
}

/// A line of dashes. One dash a cell may be a row of empty rooms, except under a Markdown header.
pub fn is_rule(line: &str, is_under_header: bool, legend: &Legend<'_>) -> bool {
    line.bytes().all(|byte| b"-=+|: \t".contains(&byte))
        && (line.contains("---")
            || line.contains("===")
            || (is_under_header && line.contains('|') && line.contains('-')))
        && !line.split(['|', ' ', '\t']).any(|cell| legend.names(cell))
}
