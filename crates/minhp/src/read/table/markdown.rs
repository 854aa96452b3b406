//! A Markdown table within a document. The rule under its header proves it a table.

use super::cell::Cell;
use super::decoration::is_rule;
use super::names::{has_word, words};
use crate::level::Legend;
use crate::read::number;
use crate::read::text::Span;

/// If `lines` hold a Markdown table, takes it out of its block quote, and removes the prose before
/// and after it. Returns whether there was any.
///
/// Prose between two tables stays, so that they are not joined into one grid.
pub fn cut_out_table(lines: &mut Vec<Span<'_>>, legend: &Legend<'_>) -> bool {
    let opens_table = |pair: &[Span<'_>; 2]| {
        pair.iter().all(|line| line.text.contains('|'))
            && is_rule(unquoted(pair[1].text), true, legend)
    };
    let Some(header) = lines.array_windows().position(opens_table) else {
        return false;
    };
    if lines[header + 1].text.trim_ascii_start().starts_with('>') {
        for line in lines.iter_mut() {
            *line = line.narrowed(unquoted(line.text));
        }
    }

    let barred = lines[header..]
        .iter()
        .take_while(|line| line.text.contains('|'));
    let table = header..header + barred.count();
    let is_kept = |&index: &usize| table.contains(&index) || may_be_row(lines[index].text, legend);
    let first = (0..lines.len()).find(is_kept).unwrap_or(0);
    let last = (0..lines.len()).rfind(is_kept).unwrap_or(0);
    // A row that is cut short may have lost its bars.
    let is_remnant = |line: &&Span<'_>| !is_idle(line) && !has_word(line.text);
    let end = last + 1 + lines[last + 1..].iter().take_while(is_remnant).count();
    let has_prose = !lines[..first].iter().chain(&lines[end..]).all(is_idle);
    lines.truncate(end);
    lines.drain(..first);
    has_prose
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t'])
}

fn is_idle(line: &Span<'_>) -> bool {
    let text = line.text.trim_ascii();
    text.is_empty() || text.starts_with("```")
}

/// A bar alone does not make a row of prose such as `where |x| < 9`.
fn may_be_row(line: &str, legend: &Legend<'_>) -> bool {
    let is_boxed = line.trim_ascii_start().starts_with('|') && line.trim_ascii_end().ends_with('|');
    let is_room = |text: &str| Cell::unplaced(text.trim_ascii()).is_data(legend);
    let is_barred = is_boxed || line.contains('|') && line.split('|').any(is_room);
    let numbers = words(line).filter(|word| number::is_numeric(word)).count();
    is_barred || (numbers > 1 && 2 * numbers > words(line).count())
}
