//! What stands between the symbols of a row: nothing, spaces, or a delimiter.

use std::ops::Range;

use super::drawing::Row;
use super::symbols::{characters, is_blank};
use crate::read::format::Format;
use crate::read::reader::Reader;
use crate::read::text::Span;

pub const SEPARATORS: [&str; 4] = ["\t", ",", ";", " "];

pub enum Spacing {
    /// Every character is a room.
    Joined,
    /// The rooms are every `pitch`-th character of `columns`, so a space can still be one.
    Aligned { columns: Range<usize>, pitch: usize },
    /// Any run of spaces parts two rooms, as where symbols of two widths are lined up by eye.
    Loose,
    /// The rooms are the cells in `columns`, as in a table.
    Delimited {
        delimiter: &'static str,
        columns: Range<usize>,
    },
}

impl Spacing {
    pub fn of(rows: &[Row<'_>], reader: &Reader) -> Self {
        let spacing_by = |separator: &'static str| {
            if !separates(separator, rows, reader) {
                None
            } else if separator == " " {
                aligned(rows).or_else(|| loose(rows))
            } else {
                delimited(separator, rows, reader)
            }
        };
        SEPARATORS
            .into_iter()
            .find_map(spacing_by)
            .unwrap_or(Self::Joined)
    }

    /// The rooms of a row. An empty one is an empty cell.
    pub fn symbols<'a>(&self, row: Span<'a>) -> Box<dyn Iterator<Item = Span<'a>> + 'a> {
        match self {
            Self::Joined => Box::new(characters(row)),
            Self::Aligned { columns, pitch } => {
                let within = characters(row).take(columns.end).skip(columns.start);
                Box::new(within.step_by(*pitch))
            }
            Self::Loose => Box::new(characters(row).filter(|symbol| symbol.text != " ")),
            Self::Delimited { delimiter, columns } => {
                Box::new(cells(row, delimiter).take(columns.end).skip(columns.start))
            }
        }
    }

    /// Whether a line is no row. Separated rows have no empty margin, and a table skips empty lines.
    pub fn is_gap(&self, row: Span<'_>, is_at_edge: bool) -> bool {
        let is_unwritten = row.text.trim_matches(' ').is_empty();
        match self {
            Self::Joined => false,
            Self::Aligned { .. } | Self::Loose => is_at_edge && is_unwritten,
            Self::Delimited { .. } => {
                is_unwritten || (is_at_edge && self.symbols(row).all(|cell| cell.text.is_empty()))
            }
        }
    }
}

/// How many symbols a row has, if `separator` stands between all of them.
pub fn separated_count(row: Span<'_>, separator: &'static str) -> Option<usize> {
    let mut count = 0;
    for cell in cells(row, separator).filter(|cell| !is_blank(cell.text)) {
        if characters(cell).nth(1).is_some() {
            return None;
        }
        count += 1;
    }
    Some(count)
}

/// Whether `separator` stands between all the symbols of every row, and not by chance.
fn separates(separator: &'static str, rows: &[Row<'_>], reader: &Reader) -> bool {
    if reader.rules.legend.contains_key(separator) {
        return false;
    }
    let mut separated_rows = 0;
    for row in rows {
        match separated_count(row.span(), separator) {
            Some(count) => separated_rows += usize::from(count > 1),
            None => return false,
        }
    }
    // One row proves nothing if the separator could be a room too.
    let is_said_to_be_map = reader.format == Some(Format::Map);
    let could_be_room = separator == " "
        || (reader.rules.others.is_some() && (is_said_to_be_map || rows.len() > 1));
    separated_rows > usize::from(could_be_room)
}

/// A cell loses its padding and its quotes. One of nothing but spaces keeps one, which is floor.
fn cells<'a>(row: Span<'a>, delimiter: &'static str) -> impl Iterator<Item = Span<'a>> {
    row.text.split(delimiter).map(move |cell| {
        let bare = cell.trim_matches(' ');
        let unquoted = || bare.strip_prefix('"')?.strip_suffix('"');
        row.narrowed(if delimiter == " " {
            cell
        } else if bare.is_empty() {
            cell.get(..1).unwrap_or(cell)
        } else {
            unquoted().unwrap_or(bare)
        })
    })
}

fn aligned(rows: &[Row<'_>]) -> Option<Spacing> {
    let filled = || {
        let columns = rows
            .iter()
            .flat_map(|row| characters(row.span()).enumerate());
        columns.filter_map(|(column, symbol)| (symbol.text != " ").then_some(column))
    };
    let columns = extent(filled())?;
    let pitch = filled().fold(0, |pitch, column| gcd(pitch, column - columns.start));
    (pitch > 1).then_some(Spacing::Aligned { columns, pitch })
}

/// With nothing to line the rooms up, only rows that are equally long are safe to split.
fn loose(rows: &[Row<'_>]) -> Option<Spacing> {
    let mut widths = rows
        .iter()
        .filter_map(|row| separated_count(row.span(), " "))
        .filter(|&width| width > 0);
    let first = widths.next()?;
    widths.all(|width| width == first).then_some(Spacing::Loose)
}

fn delimited(delimiter: &'static str, rows: &[Row<'_>], reader: &Reader) -> Option<Spacing> {
    let numbered = rows
        .iter()
        .flat_map(|row| cells(row.span(), delimiter).enumerate());
    let filled = numbered.filter_map(|(column, cell)| (!is_blank(cell.text)).then_some(column));
    let columns = extent(filled)?;
    let width = columns.len();
    let spacing = Spacing::Delimited { delimiter, columns };
    let is_full = |row| {
        spacing
            .symbols(row)
            .filter(|cell| !cell.text.is_empty())
            .count()
            == width
    };
    // Among the others, a run of commas is likelier to be terrain than cells that were left empty.
    let may_be_terrain = reader.rules.others.is_some() && reader.blank_meaning().is_none();
    let has_empty_cell = || {
        let rows = rows.iter().map(Row::span).enumerate();
        let last = rows.len() - 1;
        rows.filter(|&(index, row)| !spacing.is_gap(row, index == 0 || index == last))
            .any(|(_, row)| !is_full(row))
    };
    let is_terrain = may_be_terrain && has_empty_cell();
    (!is_terrain).then_some(spacing)
}

/// The shortest range that holds all of `columns`.
fn extent(columns: impl Iterator<Item = usize>) -> Option<Range<usize>> {
    columns
        .map(|column| column..column + 1)
        .reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
