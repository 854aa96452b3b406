//! `literal`: grids in nested brackets, found inside whatever surrounds them.
//!
//! [`scan`] walks the text, and [`nest`] decides what each pair of brackets is. [`computing`] then
//! refuses a grid that code works on, by the signs beside it ([`operand`]) and the [`calls`] around it.

mod calls;
mod computing;
mod flaw;
mod grids;
mod group;
mod lone;
mod matlab;
mod names;
mod nest;
mod operand;
mod pending;
mod prose;
mod scan;

use super::fault::Fault;
use super::levels::Levels;
use super::number;
use super::table::words;
use super::text::{Span, lines};
use crate::Level;
use crate::level::Legend;
use crate::words::Message;
use nest::Nest;

/// What the brackets of a text hold.
#[derive(Default)]
pub struct Literals {
    pub levels: Levels,
    /// Why brackets that might have been a grid were not.
    pub soft_fault: Option<Fault>,
    pub doubt: Option<Message>,
    /// Where rows of other numbers begin, outside any grid.
    pub table_at: Option<usize>,
}

pub fn read(text: &str, legend: &Legend<'_>, leading_zeros: bool) -> Result<Literals, Fault> {
    if memchr::memchr3(b'[', b'{', b'(', text.as_bytes()).is_none() {
        return Ok(Literals::default());
    }
    let mut nest = Nest::new(text, legend, leading_zeros);
    scan::scan(text, &mut nest)?;

    let starts = std::iter::once(0).chain(nest.grids.spans.iter().map(|span| span.end));
    let ends = nest
        .grids
        .spans
        .iter()
        .map(|span| span.start)
        .chain([text.len()]);
    let mut gaps = starts.zip(ends).filter_map(|(at, end)| {
        Some(Span {
            text: text.get(at..end)?,
            at,
        })
    });
    let table_at = gaps.find_map(|gap| other_table(gap, nest.grids.levels.first()));
    Ok(Literals {
        levels: nest.grids.levels,
        soft_fault: nest.soft_fault,
        doubt: nest.doubt,
        table_at,
    })
}

/// Where two or more lines that are mostly numbers begin, unless they only show `level` again.
fn other_table(gap: Span<'_>, level: Option<&Level<'_>>) -> Option<usize> {
    let mut rows = lines(gap.text).filter_map(|line| {
        let cells = || words(line.text);
        let numbers: Vec<&str> = cells().filter(|cell| number::is_numeric(cell)).collect();
        let is_row = numbers.len() > 1
            && numbers.len() + 1 >= cells().count()
            && !line.text.contains([':', '=', '[', ']']);
        is_row.then_some((gap.at + line.at, numbers))
    });
    let first = rows.next()?;
    let second = rows.next()?;
    let (at, _) = first;
    let shows_row = |row: usize, numbers: Vec<&str>| {
        numbers.into_iter().enumerate().all(|(col, text)| {
            let room = level.and_then(|level| level.grid().get((row, col)));
            room.is_some() && number::parse(text, true).ok() == room
        })
    };
    let mut rows = [first, second].into_iter().chain(rows).enumerate();
    let shows_level = rows.all(|(row, (_, numbers))| shows_row(row, numbers));
    (!shows_level).then_some(at)
}
