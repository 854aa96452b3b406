//! A Markdown table within a document. The rule under its header proves it a table.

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
    let opens_table = |pair: &&[Span<'_>; 2]| {
        pair.iter().all(|line| line.text.contains('|'))
            && is_rule(unquoted(pair[1].text), true, legend)
    };
    let Some([_, rule]) = lines.array_windows().find(opens_table) else {
        return false;
    };
    if rule.text.trim_ascii_start().starts_with('>') {
        for line in lines.iter_mut() {
            *line = line.narrowed(unquoted(line.text));
        }
    }

    let first = lines.iter().position(may_be_row).unwrap_or(0);
    let last = lines.iter().rposition(may_be_row).unwrap_or(0);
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

fn may_be_row(line: &Span<'_>) -> bool {
    let numbers = || words(line.text).filter(|word| number::is_numeric(word));
    let has_several = || numbers().nth(1).is_some();
    line.text.contains('|') || (has_several() && 2 * numbers().count() > words(line.text).count())
}
