//! The doubts of a table: its first row or column may only number the rooms, or give their size,
//! and empty rows may part it into several grids.
//!
//! They depend on every row, so they watch the rooms go by. That way the fast reader, which never
//! holds a whole grid, raises the same ones as the tolerant reader.

use std::ops::Range;

use super::frame::Frame;
use super::sheet::Sheet;
use crate::Grid;
use crate::read::fault::Positions;
use crate::read::format::Format;
use crate::read::reader::Reader;
use crate::read::remedy::Choice;
use crate::words::Message;

/// Fewer numbers count up by chance too often.
const MIN_COUNT: usize = 3;
/// Besides 0 and 1, this is where labels that count up begin.
const YEARS: Range<i64> = 1900..2100;

#[derive(Clone, Default)]
pub struct Doubts {
    // What to say of each thing, unless a setting has settled it.
    counting_row: Option<Message>,
    counting_column: Option<Message>,
    short_header: Option<Message>,
    size_line: Option<Message>,
    joined_blocks: Option<Message>,
    /// Whether white space parts the cells, as in a judge's input.
    is_spaced: bool,

    rows: usize,
    cols: usize,
    /// The first two rooms of the highest row so far.
    corner: [i64; 2],
    /// Whether each room of that row is one more than the last.
    top_row_rises: bool,
    /// From each room to the next in its row.
    across: Step,
    /// From each room of the first column to the next.
    down: Step,
}

impl Doubts {
    /// `place` is that of the grid's first room.
    pub fn new(sheet: &impl Sheet, frame: &Frame<'_>, place: &Message, reader: &Reader) -> Self {
        let doubt = |key, choices: [Choice; 2]| {
            let [one, other] = choices.map(Choice::setting);
            let message = Message::new(key).with("place", place.clone());
            message.with("one", one).with("other", other)
        };
        let header_or_not = [true, false].map(Choice::Header);
        let labels_or_not = [true, false].map(Choice::Labels);
        let row_key = match frame.has_header {
            true => "doubts.counting-row.second",
            false => "doubts.counting-row",
        };
        let column_key = match frame.has_labels {
            true => "doubts.counting-column.second",
            false => "doubts.counting-column",
        };
        let is_spaced = matches!(sheet.delimiter(), Some(b' ' | b'\t'));
        let size_or_not = match is_spaced {
            true => [Format::Sized, Format::Table].map(Choice::Format),
            false => header_or_not,
        };
        let is_surely_table = reader.format.is_some()
            || reader.header.is_some()
            || reader.labels.is_some()
            || frame.has_header
            || frame.has_labels;
        Self {
            counting_row: reader
                .header
                .is_none()
                .then(|| doubt(row_key, header_or_not)),
            counting_column: reader
                .labels
                .is_none()
                .then(|| doubt(column_key, labels_or_not)),
            short_header: (frame.may_have_index && reader.labels.is_none())
                .then(|| doubt("doubts.short-header", labels_or_not)),
            size_line: (!is_surely_table).then(|| doubt("doubts.size-line", size_or_not)),
            is_spaced,
            ..Self::default()
        }
    }

    /// Adds the doubt of blocks of rows with empty ones between. Single rows are only double-spaced.
    pub fn with_gaps(
        mut self,
        sheet: &impl Sheet,
        frame: &Frame<'_>,
        positions: &dyn Positions,
        reader: &Reader,
    ) -> Self {
        let blocks = || {
            frame
                .body
                .chunk_by(|above, below| above.row + 1 == below.row)
        };
        let is_settled = reader.format.is_some() || reader.blank_meaning().is_some();
        if let Some([second, ..]) = blocks().nth(1)
            && !is_settled
            && blocks().all(|rows| rows.len() > 1)
        {
            let format = sheet.delimiter().map_or(Format::Xlsx, |_| Format::Table);
            let doubt = Message::new("doubts.joined-blocks")
                .with("place", positions.place(second.first.at))
                .with("blocks", blocks().count())
                .with("remedy", Choice::Format(format).setting());
            self.joined_blocks = Some(doubt);
        }
        self
    }

    /// Takes the rows above those that it has seen. In most grids it looks at a few rooms only.
    pub fn watch(&mut self, block: &Grid<'_>) {
        let Some(rooms) = block.as_i32() else {
            return;
        };
        let rows = || rooms.chunks(block.cols());
        let below = (self.rows > 0).then_some(self.corner[0]);
        let first_column = || rows().map(|row| i64::from(row[0])).chain(below);
        let pairs = first_column().zip(first_column().skip(1));
        self.down.watch(pairs.map(|(upper, lower)| lower - upper));
        self.across.watch(rows().flat_map(steps));

        let top_row = &rooms[..block.cols()];
        self.top_row_rises = steps(top_row).all(|step| step == 1);
        self.corner = [0, 1].map(|col| top_row.get(col).map_or(0, |&room| room.into()));
        self.rows += block.rows();
        self.cols = block.cols();
    }

    /// The doubts of the grid whose rows it has seen.
    pub fn raised(self) -> impl Iterator<Item = Message> {
        let [first, second] = self.corner;
        let has_rest = self.rows > 1 && self.cols > 1;
        let may_count = has_rest && (matches!(first, 0 | 1) || YEARS.contains(&first));
        let is_always = |step, size: usize| step == Step::Always(size as i64);
        let all_counts = (is_always(self.across, 1) && is_always(self.down, self.cols))
            || (is_always(self.down, 1) && is_always(self.across, self.rows));
        let row_counts = self.cols >= MIN_COUNT && self.top_row_rises;
        let column_counts = self.rows >= MIN_COUNT && is_always(self.down, 1);
        let height = self.rows as i64 - 1;
        // A judge's file may hold further grids, so there the height need not fit.
        let opens_grids = self.is_spaced && first > 0 && second == 2;
        let is_size = self.corner == [height, 2] || self.corner == [2, height];
        let may_be_size = has_rest && self.cols == 2 && (opens_grids || is_size);
        [
            self.counting_row
                .filter(|_| may_count && row_counts && !all_counts),
            self.counting_column
                .filter(|_| may_count && column_counts && !all_counts),
            self.short_header,
            self.size_line.filter(|_| may_be_size && !all_counts),
            self.joined_blocks,
        ]
        .into_iter()
        .flatten()
    }
}

fn steps(row: &[i32]) -> impl Iterator<Item = i64> {
    row.array_windows()
        .map(|&[left, right]| i64::from(right) - i64::from(left))
}

/// The difference between neighbouring rooms.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Step {
    #[default]
    Unseen,
    Always(i64),
    Varies,
}

impl Step {
    fn watch(&mut self, steps: impl Iterator<Item = i64>) {
        for step in steps.map(Self::Always) {
            if *self == Self::Unseen {
                *self = step;
            } else if *self != step {
                *self = Self::Varies;
                return;
            }
        }
    }
}
