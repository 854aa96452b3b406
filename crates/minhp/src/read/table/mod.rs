//! `table`: one row a line. Workbooks share all but the splitting.
//!
//! Text is [`split`] into [`lines`], less its [`decoration`] and the prose around [`markdown`]. In
//! that or any other [`sheet`], the [`framer`] finds the grid, and its [`interior`] becomes rooms.

mod cell;
mod decoration;
mod doubts;
mod frame;
mod framer;
mod header;
mod interior;
mod labels;
mod lines;
mod markdown;
mod names;
mod sheet;
mod split;
mod thousands;

pub use cell::Cell;
pub use doubts::Doubts;
pub use framer::Framer;
pub use lines::Lines;
pub use names::{has_word, words};
pub use sheet::{Sheet, Style};
pub use split::delimiter_of;

use super::fault::{Fault, Positions};
use super::format::Format;
use super::found::Found;
use super::reader::Reader;
use super::text::TextPositions;
use crate::Level;
use crate::level::Legend;
use crate::words::Message;

use interior::Interior;

pub struct Table {
    pub level: Level<'static>,
    /// Says what was skipped, if anything but empty space was.
    pub note: Option<Message>,
    /// They have not seen any row yet.
    pub doubts: Doubts,
}

impl Table {
    /// `lines` are those of `text`.
    pub fn of_text(
        text: &str,
        lines: &Lines<'_>,
        reader: &Reader,
        legend: &Legend<'_>,
    ) -> Result<Self, Fault> {
        lines.check_comments(legend)?;
        Self::read(lines, &TextPositions::of(text), reader, legend)
    }

    pub fn read(
        sheet: &impl Sheet,
        positions: &dyn Positions,
        reader: &Reader,
        legend: &Legend<'_>,
    ) -> Result<Self, Fault> {
        let framer = Framer {
            sheet,
            reader,
            legend,
        };
        let frame = framer.frame()?;
        let level = Interior::new(sheet, &frame, reader, legend)?.read()?;
        // A symbol is stored as 0, but is not where a count starts.
        let first_room = sheet.cells(frame.body[0].row).nth(frame.left);
        let doubts = match first_room.filter(|cell| cell.is_numeric()) {
            Some(cell) => Doubts::new(sheet, &frame, &positions.place(cell.at), reader),
            None => Doubts::default(),
        };
        Ok(Self {
            level,
            note: frame.note(),
            doubts: doubts.with_gaps(sheet, &frame, positions, reader),
        })
    }

    pub fn into_found(mut self, format: Format) -> Found {
        self.doubts.watch(self.level.grid());
        let mut found = Found::new(format, vec![self.level], self.note);
        found.notes.extend(self.doubts.raised());
        found
    }
}
