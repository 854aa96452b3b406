//! Whether the first column holds labels or rooms.

use std::collections::HashSet;

use super::cell::Cell;
use super::frame::Filled;
use super::framer::Framer;
use super::names::{Tagged, counts_up, has_word, is_damaged};
use super::sheet::Sheet;
use crate::read::fault::Fault;
use crate::read::remedy::Choice;
use crate::words::Message;

const LABELS_OR_NOT: [Choice; 2] = [Choice::Labels(true), Choice::Labels(false)];
const INDEX_NAMES: [&str; 9] = ["id", "index", "idx", "row", "#", "no", "no.", "序号", "行"];

impl<S: Sheet> Framer<'_, S> {
    /// `left` is the first column that is not empty.
    pub(super) fn has_labels(
        &self,
        header: Option<&Filled<'_>>,
        rows: &[Filled<'_>],
        left: usize,
    ) -> Result<bool, Fault> {
        let ambiguous = |message| Err(Fault::ambiguous(rows[0].first.at, message, LABELS_OR_NOT));
        if header.is_some_and(|header| self.has_corner(header, &rows[0])) {
            return Ok(true);
        } else if rows.iter().any(|row| row.cols.start != left)
            || rows.iter().all(|row| row.cols.len() < 2)
        {
            return Ok(false);
        }
        if self.are_distinct_names(rows) {
            if ends_in_rooms(rows) {
                let message = Message::new("reading.labels-or-rooms.tagged")
                    .with("remedy", Choice::Labels(true).setting());
                return Err(Fault::at(rows[0].first.at, message));
            } else if header.is_none() && rows.len() > 1 && self.reader.rules.has_symbols() {
                return ambiguous(Message::new("reading.labels-or-symbols"));
            }
            return Ok(rows.len() > 1 || header.is_some());
        }
        let Some(header) = header.filter(|header| !header.first.is_numeric()) else {
            return Ok(false);
        };
        let is_index = INDEX_NAMES
            .iter()
            .any(|name| name.eq_ignore_ascii_case(header.first.text));
        if is_index || (rows.len() > 1 && first_column_counts(rows)) {
            return ambiguous(Message::new("reading.labels-or-rooms"));
        }
        Ok(false)
    }

    /// Whether the first column counts up, or has no room in it.
    pub(super) fn could_be_labels(&self, rows: &[Filled<'_>]) -> bool {
        first_column_counts(rows) || !rows.iter().any(|row| row.first.is_data(self.legend))
    }

    /// Whether the first column is text, counts up, or is quoted where the rooms are not.
    pub(super) fn is_plainly_index(&self, rows: &[Filled<'_>]) -> bool {
        // A comma is reason enough for quotes.
        let is_quoted = |row: &Filled<'_>| row.first.is_quoted && !row.first.text.contains(',');
        let has_bare_rooms = || self.cells(&rows[0]).any(|cell| !cell.is_quoted);
        is_numbered(rows)
            || (rows.iter().all(is_quoted) && has_bare_rooms())
            || (self.are_distinct_names(rows) && !ends_in_rooms(rows))
    }

    fn are_distinct_names(&self, rows: &[Filled<'_>]) -> bool {
        let mut seen = HashSet::new();
        rows.iter().map(|row| row.first).all(|cell| {
            !cell.is_data(self.legend) && !is_damaged(cell.text) && seen.insert(cell.text)
        })
    }
}

fn first_column_counts(rows: &[Filled<'_>]) -> bool {
    counts_up(rows.iter().map(|row| row.first.text))
}

/// Whether several rows are numbered from 0 or 1, in any notation: pandas may write `1.0`.
pub fn is_numbered(rows: &[Filled<'_>]) -> bool {
    let counts_from = |first: i32| {
        let values = rows.iter().map(|row| row.first.parse(false, false));
        values.zip(first..).all(|(value, due)| value == Ok(due))
    };
    rows.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Whether several rows are labelled with two or more runs of digits, as by dates and times.
pub fn is_dated(rows: &[Filled<'_>]) -> bool {
    let is_date = |cell: Cell<'_>| {
        let runs = cell.text.split(|gap: char| !gap.is_ascii_digit());
        let may_be_room =
            cell.is_numeric() || is_damaged(cell.text) || Tagged::of(cell.text).is_some();
        runs.filter(|run| !run.is_empty()).count() > 1 && !may_be_room
    };
    rows.len() > 1 && rows.iter().all(|row| is_date(row.first))
}

/// Whether the first column is text with a room at its end, as `Row 1: -6` and `# -9` are.
///
/// Where one tag comes before all the numbers, they may be what tells the rows apart: they are
/// if the tag is a plain word, as in `Floor: -1`, or if they count up.
fn ends_in_rooms(rows: &[Filled<'_>]) -> bool {
    let tagged = || rows.iter().filter_map(|row| Tagged::of(row.first.text));
    let Some(Tagged { tag, .. }) = tagged().next() else {
        return false;
    };
    let is_one_tag = tagged().all(|other| other.tag == tag);
    let is_plain_word = has_word(tag) && !tag.contains(char::is_numeric);
    !(is_one_tag && (is_plain_word || counts_up(tagged().map(|label| label.number))))
}
