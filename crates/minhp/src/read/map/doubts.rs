//! Characters that were read as rooms, but may not be meant as any.

use rustc_hash::FxHashSet;

use super::drawing::{Drawing, Frame, Row};
use super::spacing::{SEPARATORS, Spacing, separated_count};
use super::symbols::is_blank;
use crate::Meaning;
use crate::level::Contents;
use crate::read::remedy;
use crate::read::text::Span;
use crate::words::{Message, Setting};

const DOTS: [&str; 4] = [".", "·", "・", "．"];
const PUNCTUATION: [&str; 11] = ["\"", "'", "`", "“", "”", ",", ";", "[", "]", "{", "}"];

pub fn about(drawing: &Drawing<'_>) -> Vec<Message> {
    // An entry for the symbol settles the doubt about it.
    let doubt = |message: Message, symbol: Span<'_>| {
        let message = message
            .with("symbol", symbol.text)
            .with("remedy", remedy::legend(symbol.text));
        drawing.placed(message, symbol.at)
    };
    let has_dots = draws_floor_with_dots(drawing);
    let mut doubts = Vec::new();
    match drawing.spacing {
        Spacing::Joined => {
            if let Some(separator) = likely_separator(drawing, has_dots) {
                doubts.push(doubt(Message::new("doubts.spaced-row"), separator));
            }
            if let Some(space) = margin_space(drawing).filter(|_| has_dots) {
                doubts.push(doubt(Message::new("doubts.margin-spaces"), space));
            } else if let Some(space) = blank_edge_row(drawing) {
                doubts.push(doubt(Message::new("doubts.margin-spaces.row"), space));
            }
        }
        Spacing::Aligned { .. } if has_dots => doubts.extend(about_gap(drawing)),
        _ => {}
    }
    if drawing.legend.others().is_some() {
        if let Some(quote) = punctuated_edge(drawing) {
            doubts.push(doubt(Message::new("doubts.only-others.edge"), quote));
        }
        if let Some(stranger) = stray_line(drawing) {
            doubts.push(doubt(Message::new("doubts.only-others.line"), stranger));
        }
    }
    doubts
}

/// Among spaced symbols, a space in a room's place is like a table's empty cell.
fn about_gap(drawing: &Drawing<'_>) -> Option<Message> {
    let mut symbols = drawing.rows().flat_map(|row| drawing.symbols(row));
    let gap = symbols.find(|symbol| symbol.text == " ");
    let gap = gap.filter(|_| drawing.reader.blank_meaning().is_none())?;
    let doubt = Message::new("doubts.gap").with("remedy", Setting::new("settings.blank.any"));
    Some(drawing.placed(doubt, gap.at))
}

/// Whether the user's own legend names the symbol, which settles any doubt about it.
fn is_given(drawing: &Drawing<'_>, symbol: &str) -> bool {
    drawing.reader.rules.legend.contains_key(symbol)
}

/// Where dots are walls or goals, as in Sokoban, it is spaces that draw the floor.
fn draws_floor_with_dots(drawing: &Drawing<'_>) -> bool {
    let is_ground = |dot: &&str| {
        let entry = drawing.legend.entry(*dot);
        let meaning = entry
            .map(|entry| &*entry.meaning)
            .or(drawing.legend.others());
        let contents = meaning.map(Contents::of).unwrap_or_default();
        !(contents.wall || contents.start || contents.exit)
    };
    let is_drawn = |dot| drawing.rows().any(|row| row.text.contains(dot));
    DOTS.into_iter().filter(is_ground).any(is_drawn)
}

/// A character that stands between all the symbols of most rows, and was still read as a room.
fn likely_separator<'d>(drawing: &'d Drawing<'_>, has_dots: bool) -> Option<Span<'d>> {
    let first_use = |separator: &'static str| {
        let count = |row| separated_count(row, separator);
        let separated = || drawing.rows().filter(|&row| count(row) > Some(1));
        // A maze whose floor is spaces has many such rows, but it has solid walls too.
        let is_maze =
            separator == " " && !has_dots && drawing.rows().any(|row| count(row).is_none());
        if is_maze || 2 * separated().count() <= drawing.rows.len() {
            return None;
        }
        let row = separated().next()?;
        Some(row.narrowed(row.text.trim().matches(separator).next()?))
    };
    let mut separators = SEPARATORS
        .into_iter()
        .filter(|separator| !is_given(drawing, separator));
    separators.find_map(first_use)
}

/// White space that can be walked on, though the user never said so.
fn is_open_space(drawing: &Drawing<'_>, symbol: &str) -> bool {
    let is_wall = !drawing.names(symbol) && drawing.legend.others() == Some(&Meaning::Wall.into());
    !symbol.is_empty() && is_blank(symbol) && !is_given(drawing, symbol) && !is_wall
}

/// The first space that begins or ends a row.
fn margin_space<'d>(drawing: &'d Drawing<'_>) -> Option<Span<'d>> {
    let padded = drawing
        .rows()
        .filter(|row| row.text.trim().len() < row.text.len());
    padded
        .flat_map(|row| [drawing.symbols(row).next(), drawing.symbols(row).last()])
        .flatten()
        .find(|symbol| is_open_space(drawing, symbol.text))
}

/// A space of the first or the last row, if that row holds nothing else.
fn blank_edge_row<'d>(drawing: &'d Drawing<'_>) -> Option<Span<'d>> {
    let edges = [drawing.rows.first()?.span(), drawing.rows.last()?.span()];
    let blank = edges.into_iter().filter(|row| is_blank(row.text));
    blank
        .filter_map(|row| drawing.symbols(row).next())
        .find(|symbol| is_open_space(drawing, symbol.text))
}

/// Punctuation with no entry, if most rows begin, or most end, with some, as in source code.
pub fn punctuated_edge<'d>(drawing: &'d Drawing<'_>) -> Option<Span<'d>> {
    if !drawing.is_joined() {
        return None;
    }
    let column = |stands_at_edge: fn(&'d str, &str) -> Option<&'d str>| {
        let mut marks = drawing.rows().filter_map(|row| {
            let unnamed = PUNCTUATION.into_iter().filter(|mark| !drawing.names(mark));
            let mut found = unnamed.filter_map(|mark| stands_at_edge(row.text.trim(), mark));
            found.next().map(|mark| row.narrowed(mark))
        });
        let first = marks.next()?;
        // The last item of a list needs no comma, so half of the rows are enough.
        (2 * (1 + marks.count()) >= drawing.rows.len()).then_some(first)
    };
    let at_start = |row: &'d str, mark: &str| row.starts_with(mark).then(|| &row[..mark.len()]);
    let at_end = |row: &'d str, mark: &str| row.strip_suffix(mark).map(|rest| &row[rest.len()..]);
    column(at_start).or_else(|| column(at_end))
}

/// The first strange symbol of a line that does not look like a row, nor use the rows' symbols.
fn stray_line<'d>(drawing: &'d Drawing<'_>) -> Option<Span<'d>> {
    // A header or JSON's brackets show which lines are rows, and an only line is no title.
    if drawing.frame != Frame::Bare || drawing.rows.len() == 1 {
        return None;
    }
    let others = |row| {
        drawing
            .symbols(row)
            .filter(|symbol| !is_blank(symbol.text) && !drawing.names(symbol.text))
    };
    let mut suspects = drawing
        .rows()
        .filter(|&row| is_suspect(drawing, row))
        .peekable();
    suspects.peek()?;
    let mut used_in_rows = FxHashSet::default();
    for row in drawing.rows().filter(|&row| !is_suspect(drawing, row)) {
        used_in_rows.extend(others(row).map(|symbol| symbol.text));
    }
    suspects.find_map(|line| {
        let strangers = || others(line).filter(|symbol| !used_in_rows.contains(symbol.text));
        let is_stray = 2 * strangers().count() >= others(line).count();
        strangers().next().filter(|_| is_stray)
    })
}

/// Whether a line is mostly text, or opens a way with no symbol of the legend at all.
fn is_suspect(drawing: &Drawing<'_>, row: Span<'_>) -> bool {
    let mut named = 0;
    let mut others = 0;
    let mut has_word = false;
    let mut previous_letter = None;
    for Span { text, .. } in drawing.symbols(row) {
        let is_other = !is_blank(text) && !drawing.names(text);
        others += usize::from(is_other);
        named += usize::from(!is_other && !is_blank(text));
        // A run of one letter is a wall or a lake. Two different ones begin a word.
        let letter = (is_other && text.starts_with(char::is_alphabetic)).then_some(text);
        has_word |= letter
            .zip(previous_letter)
            .is_some_and(|(this, last)| this != last);
        previous_letter = letter;
    }
    let is_border = drawing.legend.others() == Some(&Meaning::Wall.into());
    others > named && (has_word || (named == 0 && !is_border)) && !is_walled_in(drawing, row)
}

/// Whether a line has a wall at each end, and other lines above and below.
fn is_walled_in(drawing: &Drawing<'_>, row: Span<'_>) -> bool {
    let is_wall = |symbol: Option<Span<'_>>| {
        let entry = symbol.and_then(|symbol| drawing.legend.entry(symbol.text));
        entry.is_some_and(|entry| *entry.meaning == Meaning::Wall.into())
    };
    let is_other_line = |line: Option<&Row<'_>>| line.is_some_and(|line| line.at != row.at);
    is_other_line(drawing.rows.first())
        && is_other_line(drawing.rows.last())
        && is_wall(drawing.symbols(row).next())
        && is_wall(drawing.symbols(row).last())
}
