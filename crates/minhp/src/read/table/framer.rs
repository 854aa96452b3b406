//! Finds the grid within a sheet: under its titles and [header](super::header), and beside its
//! [labels](super::labels) and margins.

use super::cell::Cell;
use super::frame::{Filled, Frame};
use super::sheet::{Sheet, Style};
use crate::level::Legend;
use crate::read::fault::Fault;
use crate::read::reader::Reader;
use crate::read::remedy;
use crate::words::Message;

const TOTAL_NAMES: [&str; 7] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "合计",
    "总计",
    "总和",
];

pub struct Framer<'s, S> {
    pub sheet: &'s S,
    pub reader: &'s Reader,
    pub legend: &'s Legend<'s>,
}

impl<'s, S: Sheet> Framer<'s, S> {
    pub fn frame(&self) -> Result<Frame<'s>, Fault> {
        let mut body: Vec<Filled<'s>> = (0..self.sheet.rows())
            .filter_map(|row| Filled::of(self.sheet, row))
            .collect();
        let Some(model) = body.iter().rposition(|row| self.has_data(row)) else {
            return self.frame_without_data(body);
        };
        let top = self.top(&body, model)?;
        let header = top.header.map(|row| &body[row]);
        let rows = &body[top.len..];
        let left = rows
            .iter()
            .map(|row| row.cols.start)
            .min()
            .ok_or_else(|| Fault::no_rooms(None))?;

        let has_labels = match self.reader.labels {
            Some(given) => given,
            None => top.proves_labels || self.has_labels(header, rows, left)?,
        };
        if has_labels && header.is_none() {
            self.check_labelled_first_row(rows)?;
        }
        let last_heading = header.and_then(|row| self.cells(row).last());
        let last_label = rows.last().map(|row| row.first).filter(|_| has_labels);
        self.check_totals(last_heading.into_iter().chain(last_label))?;

        let mut skipped = Vec::from_iter(self.sheet.left_out());
        skipped.extend(top.describe(&body));
        if has_labels {
            skipped
                .push(Message::new("reading.skipped-labels").with("text", rows[0].first.shown()));
        }
        let heads_columns = |title| self.stands_over_all_but_first(title, &rows[0]);
        let may_have_index = !has_labels && body[..top.len].iter().any(heads_columns);
        body.drain(..top.len);
        Ok(Frame {
            body,
            left: left + usize::from(has_labels),
            has_header: top.header.is_some(),
            has_labels,
            may_have_index,
            skipped,
        })
    }

    /// Delimited rows are kept whole, so that the error will list their symbols.
    fn frame_without_data(&self, body: Vec<Filled<'s>>) -> Result<Frame<'s>, Fault> {
        match body.first() {
            Some(_) if self.sheet.style() == Style::Delimited && body.len() > 1 => Ok(Frame {
                body,
                left: 0,
                has_header: false,
                has_labels: false,
                may_have_index: false,
                skipped: Vec::new(),
            }),
            Some(row) => Err(Fault::at(row.first.at, Message::new("reading.no-numbers"))),
            None => Err(Fault::no_rooms(None)),
        }
    }

    /// The cells of a row, without its empty margins.
    pub(super) fn cells(&self, row: &Filled<'_>) -> impl Iterator<Item = Cell<'s>> + use<'s, S> {
        let cells = self.sheet.cells(row.row);
        cells.take(row.cols.end).skip(row.cols.start)
    }

    pub(super) fn has_data(&self, row: &Filled<'_>) -> bool {
        self.cells(row).any(|cell| cell.is_data(self.legend))
    }

    fn check_totals(&self, mut names: impl Iterator<Item = Cell<'s>>) -> Result<(), Fault> {
        let is_total = |cell: &Cell<'_>| {
            TOTAL_NAMES
                .iter()
                .any(|name| name.eq_ignore_ascii_case(cell.text.trim_end_matches(':')))
        };
        match names
            .find(is_total)
            .filter(|_| self.reader.format.is_none())
        {
            Some(cell) => {
                let message = Message::new("reading.totals").with("remedy", remedy::format());
                Err(Fault::at(cell.at, message))
            }
            None => Ok(()),
        }
    }
}
