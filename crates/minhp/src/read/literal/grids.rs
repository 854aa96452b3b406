//! Levels from lists: rows of rooms, stacks of those, or the strings of a map.

use std::borrow::Cow;

use super::statements::FoundLists;
use super::value::Expr;
use crate::level::{Legend, Origin, fold};
use crate::read::fault::Fault;
use crate::read::levels::Levels;
use crate::read::reader::Reader;
use crate::read::reading::Reading;
use crate::read::rooms::Rooms;
use crate::read::table::{Cell, Dialect};
use crate::read::text::Span;
use crate::read::{map, number};
use crate::words::Message;

pub fn read(lists: FoundLists<'_>, reader: &Reader) -> Result<Reading, Fault> {
    let mut grids = LevelCollector {
        reader,
        legend: &Legend::new(&reader.rules, fold),
        levels: Levels::new(&reader.rules),
    };
    let is_row = |(list, is_alone): &(Expr<'_>, bool)| *is_alone && depth(list) == 1;
    if lists.is_empty() {
        return Err(super::no_literal());
    } else if lists.iter().all(is_row) && (lists.len() > 1 || !is_map(&lists[0].0)) {
        let rows = Vec::from_iter(lists.into_iter().map(|(row, _)| row));
        check_spacing(&rows)?;
        grids.add_grid(rows[0].span(), &rows)?;
    } else {
        lists.iter().try_for_each(|(list, _)| grids.add(list))?;
    }
    Ok(Reading::new(grids.levels, None))
}

fn depth(value: &Expr<'_>) -> usize {
    value.first_room().0
}

/// Whether it holds strings, and none of them is a number.
fn is_map(value: &Expr<'_>) -> bool {
    match value {
        Expr::List(_, items) => !items.is_empty() && items.iter().all(is_map),
        Expr::Quoted(span) => !number::is_numeric(&span.text[1..span.text.len() - 1]),
        _ => false,
    }
}

/// Rows with no outer brackets form one grid only if they are evenly spaced, since a wider gap may
/// start another.
fn check_spacing(rows: &[Expr<'_>]) -> Result<(), Fault> {
    let gap = |[above, below]: &[Expr<'_>; 2]| {
        below.span().at - above.span().at - above.span().text.len()
    };
    let least = rows.array_windows().map(gap).min();
    match rows.array_windows().find(|pair| Some(gap(pair)) != least) {
        Some([_, below]) => Err(Fault::at(
            below.span().at,
            Message::new("reading.spaced-rows"),
        )),
        None => Ok(()),
    }
}

struct LevelCollector<'a> {
    reader: &'a Reader,
    legend: &'a Legend<'a>,
    levels: Levels,
}

impl LevelCollector<'_> {
    fn add(&mut self, value: &Expr<'_>) -> Result<(), Fault> {
        let refuse = |key| Err(Fault::at(value.span().at, Message::new(key)));
        match (value, depth(value)) {
            (Expr::List(_, rows), 1 | 2) if is_map(value) => self.add_map(rows),
            (Expr::List(span, items), 1) if items.is_empty() => self.add_grid(*span, items),
            (Expr::List(span, rows), 2) => self.add_grid(*span, rows),
            (Expr::List(_, grids), 3) => grids.iter().try_for_each(|grid| match depth(grid) {
                2 => self.add(grid),
                _ => Err(stray(grid)),
            }),
            (Expr::List(_, items), 1) => match items.iter().find(|item| depth(item) > 0) {
                Some(_) => Err(stray(&items[0])),
                None => refuse("reading.flat-list"),
            },
            (_, 0) => refuse("reading.flat-list"),
            _ => refuse("reading.stack-of-stacks"),
        }
    }

    fn add_grid(&mut self, whole: Span<'_>, rows: &[Expr<'_>]) -> Result<(), Fault> {
        let mut rooms = Rooms::new(self.reader, self.legend, Origin::Numbers);
        let mut cols = None;
        for row in rows {
            let before = rooms.len();
            self.add_row(row, &mut rooms)
                .map_err(|fault| rooms.first_of(fault))?;
            let found = rooms.len() - before;
            let expected = *cols.get_or_insert(found);
            if found != expected {
                return Err(rooms.first_of(Fault::ragged(row.span().at, found, expected)));
            }
        }
        match cols {
            Some(cols @ 1..) => rooms.finish_into(&mut self.levels, cols),
            _ => Err(Fault::no_rooms(Some(whole.at))),
        }
    }

    fn add_row(&self, row: &Expr<'_>, rooms: &mut Rooms<'_>) -> Result<(), Fault> {
        let Expr::List(_, items) = row else {
            return Err(stray(row));
        };
        let leading_zeros = self.reader.format.is_some();
        let mut push = |it: Span<'_>| rooms.push(it, number::parse_code(it.text, leading_zeros));
        for item in items {
            match *item {
                Expr::Numbers(run) => run.split(b',').try_for_each(&mut push)?,
                Expr::Symbol(symbol) => push(symbol)?,
                Expr::Quoted(span) => push(span.narrowed(&span.text[1..span.text.len() - 1]))?,
                // The list is nested more deeply than the grid's first row.
                Expr::List(..) => return Err(stray(item)),
            }
        }
        Ok(())
    }

    /// Each row is a string, or a list with a string for each room.
    fn add_map<'v>(&mut self, rows: &'v [Expr<'_>]) -> Result<(), Fault> {
        let strings = |row: &'v Expr<'_>| match row {
            Expr::List(_, items) if depth(&rows[0]) == 1 => items.iter().map(unquoted).collect(),
            row if depth(&rows[0]) == 0 => unquoted(row).map(|string| vec![string]),
            row => Err(stray(row)),
        };
        let strings: Vec<Vec<_>> = rows.iter().map(strings).collect::<Result<_, _>>()?;
        let spans = strings
            .iter()
            .map(|row| row.iter().map(|(at, text)| Span { text, at: *at }));
        let level = if depth(&rows[0]) == 0 {
            let line = |row: Span<'_>| row.text.trim_end_matches(['\r', '\n']).len();
            let lines = spans
                .flatten()
                .map(|row| row.narrowed(&row.text[..line(row)]));
            map::of_lines(lines.collect(), self.reader)?
        } else {
            map::of_cells(
                spans.map(|row| row.map(Cell::from)),
                Dialect::Delimited,
                self.reader,
            )?
        };
        Ok(self.levels.push(level)?)
    }
}

/// Where a string's text starts, and that text without its escapes.
fn unquoted<'a>(value: &Expr<'a>) -> Result<(usize, Cow<'a, str>), Fault> {
    let Expr::Quoted(Span { text, at }) = *value else {
        return Err(stray(value));
    };
    let inside = &text[1..text.len() - 1];
    if !inside.contains('\\') {
        return Ok((at + 1, inside.into()));
    }
    let json = match text.starts_with('"') {
        true => text.to_owned(),
        false => format!("\"{}\"", inside.replace("\\'", "'").replace('"', "\\\"")),
    };
    match serde_json::from_str::<String>(&json) {
        Ok(text) => Ok((at + 1, text.into())),
        Err(_) => Err(Fault::at(at, Message::new("reading.bad-escape"))),
    }
}

fn stray(value: &Expr<'_>) -> Fault {
    Fault::at(value.span().at, Message::new("reading.stray-item"))
}
