//! Whether a text that may be numbers is a map instead.

use super::drawing::{Drawing, Frame};
use super::level_of;
use super::symbols::{characters, digits, has_mark};
use crate::level::Course;
use crate::read::fault::Fault;
use crate::read::format::Format;
use crate::read::found::Found;
use crate::read::reader::Reader;
use crate::read::remedy::Choice;
use crate::read::text::Span;
use crate::words::Message;
use crate::{Level, Place};

pub enum Verdict {
    /// What the readers of numbers made of it stands, be that a grid or a fault.
    Numbers,
    /// Their grid stands, with this doubt.
    Doubtful(Message),
    Map,
    /// It is as good a table as a map.
    Ambiguous,
}

/// `numbers` is what the readers of numbers made of `text`.
pub fn verdict(text: &str, numbers: Result<&Found, &Fault>, reader: &Reader) -> Verdict {
    // With no mark and no others, a grid that was read has lost nothing that a map would keep.
    let is_settled = numbers.is_ok() && !has_mark(text) && reader.rules.others.is_none();
    if is_settled || reader.format.is_some() {
        return Verdict::Numbers;
    }
    match (Drawing::of(text, reader), numbers) {
        (Ok(drawing), _) if drawing.frame == Frame::MovingAi && drawing.is_joined() => Verdict::Map,
        (Ok(drawing), Ok(found)) => against_grid(&drawing, found),
        (Ok(drawing), Err(fault)) if beats_fault(&drawing, fault) => Verdict::Map,
        (Err(_), Err(_)) if has_mark(text) => Verdict::Map,
        _ => Verdict::Numbers,
    }
}

/// Whether nothing but its symbols says that the text is a map.
fn is_plain(drawing: &Drawing<'_>) -> bool {
    drawing.frame == Frame::Bare && drawing.is_joined()
}

fn against_grid(drawing: &Drawing<'_>, found: &Found) -> Verdict {
    let Some([grid]) = found.levels.as_slice() else {
        return Verdict::Numbers;
    };
    let doubtful = |message: Message| {
        let message = message
            .with("one", Choice::Format(Format::Map).setting())
            .with("other", Choice::Format(found.format).setting());
        Verdict::Doubtful(drawing.placed(message, drawing.rows[0].at))
    };
    let is_swallowed = holds_rows_as_cells(grid, drawing);
    let is_literal = found.format == Format::Literal;

    if is_plain(drawing) {
        let may_be_either = found.format == Format::Table && drawing.legend.others().is_none();
        return if is_swallowed {
            doubtful(Message::new("doubts.only-others.cells"))
        } else if may_be_either && level_of(drawing).is_ok() {
            Verdict::Ambiguous
        } else {
            Verdict::Numbers
        };
    } else if (is_literal && drawing.frame != Frame::Json) || asks_for_table(drawing) {
        return Verdict::Numbers;
    }
    match level_of(drawing) {
        _ if is_swallowed => Verdict::Map,
        Ok(_) if is_literal && is_marked(drawing) => {
            doubtful(Message::new("doubts.map-or-grid.json"))
        }
        Ok(map) if is_literal || are_alike(grid, &map) => Verdict::Numbers,
        Ok(map) if has_default_start(&map) => Verdict::Map,
        Ok(_) => doubtful(Message::new("doubts.map-or-grid")),
        Err(_) => Verdict::Numbers,
    }
}

/// Whether the map, or else the map's own fault, is a better answer than `fault`.
fn beats_fault(drawing: &Drawing<'_>, fault: &Fault) -> bool {
    let has_others = drawing.legend.others().is_some();
    let is_readable = || level_of(drawing).is_ok();
    if is_plain(drawing) {
        if has_others || !is_marked(drawing) {
            return false;
        }
        return if is_readable() {
            fault.choices.is_none()
        } else {
            let drawn = drawing.rows().filter(|&row| looks_drawn(row, drawing));
            2 * drawn.count() > drawing.rows.len()
        };
    }
    // Among the others, a table's header would pass for rooms.
    let may_have_header = has_others && fault.choices.is_some() && drawing.frame == Frame::Bare;
    if may_have_header || asks_for_table(drawing) {
        false
    } else if drawing.rows().any(|row| has_number(row, drawing)) {
        is_marked(drawing) && (drawing.frame == Frame::Json || is_readable())
    } else {
        // Separated digits are a table's, even if the legend names them all.
        let mut symbols = drawing.rows().flat_map(|row| drawing.symbols(row));
        symbols.any(|symbol| is_pictorial(symbol.text)) || (drawing.is_joined() && is_readable())
    }
}

fn is_marked(drawing: &Drawing<'_>) -> bool {
    drawing.rows().any(|row| has_mark(row.text))
}

/// Whether a symbol is neither a digit nor blank.
fn is_pictorial(symbol: &str) -> bool {
    symbol.contains(|part: char| !part.is_ascii_digit() && !part.is_whitespace())
}

/// Whether a row has no number, and has two of the legend's symbols with at most spaces between.
fn looks_drawn(row: Span<'_>, drawing: &Drawing<'_>) -> bool {
    let are_named = || {
        characters(row)
            .filter(|symbol| symbol.text != " ")
            .map(|symbol| is_pictorial(symbol.text) && drawing.names(symbol.text))
    };
    let mut pairs = are_named().zip(are_named().skip(1));
    !has_number(row, drawing) && pairs.any(|(left, right)| left && right)
}

/// Whether the user speaks of a header or labels, which only a table would skip.
fn asks_for_table(drawing: &Drawing<'_>) -> bool {
    let skips_header = drawing.reader.header == Some(true) && drawing.frame == Frame::Bare;
    skips_header || drawing.reader.labels == Some(true)
}

/// Whether a row has a digit that the legend does not name.
fn has_number(row: Span<'_>, drawing: &Drawing<'_>) -> bool {
    digits(row.text).any(|digit| !drawing.names(digit))
}

/// Whether the grid's rooms are all among the others, and some look like whole rows of the map.
fn holds_rows_as_cells(grid: &Level<'_>, drawing: &Drawing<'_>) -> bool {
    let cells = || {
        let tiles = grid.tiles().into_iter().flat_map(|tiles| &tiles.palette);
        tiles.map(|tile| tile.symbol())
    };
    cells().all(|text| !grid.rules().legend.contains_key(text))
        && cells().any(|text| looks_drawn(Span { text, at: 0 }, drawing))
}

/// A table knows no default symbols, so it would lose this start.
fn has_default_start(map: &Level<'_>) -> bool {
    let mut tiles = map.tiles().into_iter().flat_map(|tiles| &tiles.palette);
    tiles.any(|tile| tile.contents.start && !map.rules().legend.contains_key(tile.symbol()))
}

fn are_alike(one: &Level<'_>, other: &Level<'_>) -> bool {
    let ends = |level| {
        Course::of(level)
            .ok()
            .map(|course| (course.start, course.exits))
    };
    let mut places =
        (0..one.rows()).flat_map(|row| (0..one.cols()).map(move |col| Place::new(row, col)));
    (one.rows(), one.cols()) == (other.rows(), other.cols())
        && ends(one) == ends(other)
        && places.all(|place| one.impact(place) == other.impact(place))
}
