//! From bytes to levels, in every [`Format`]. Needs the feature `read`.
//!
//! The content decides the format. An input that can be read in two ways is refused, or is read
//! with a [doubt](Reading::doubts) that names the other way. Errors and notes are data too: see
//! [`ReadError::message`] and [`Reading::note_messages`].
//!
//! ```
//! use minhp::read::{Input, Reader};
//! use minhp::{Rules, Solver};
//!
//! let reader = Reader::new().rules(Rules::new().legend("M", -10).legend("P", 10));
//! let levels = reader.read(&Input::from_bytes("crypt", "SPMME"))?.into_levels();
//! assert_eq!(Solver::new().solve(&levels[0])?.min_health(), Some(11));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `magic` tells the binary formats by their first bytes. Text goes to the fast reader, `plain`, and
// if that gives up, to `tolerant`; both ask `detect` for the format. Each format's module collects
// `rooms` and gives what it `found`, or a `fault` at a position, which becomes an `error`.
// `encoding` turns bytes into text, and `guess` doubts a guessed encoding where it matters.

mod blocks;
mod detect;
mod draft;
mod editor;
mod encoding;
mod error;
mod fault;
mod foreign;
mod format;
mod found;
mod guess;
mod input;
mod ldtk;
mod levels;
mod literal;
mod magic;
mod map;
mod notes;
mod npy;
mod number;
mod plain;
mod reader;
mod reading;
mod remedy;
mod rooms;
mod rules_file;
mod sized;
mod table;
mod text;
mod tiled;
mod tolerant;
mod unknown;
mod xlsx;

// For this project's command alone. It may change or go in any release.
#[doc(hidden)]
pub use draft::RulesDraft;
pub use encoding::{Encoding, decode};
pub use error::ReadError;
pub use format::Format;
pub use input::Input;
#[cfg(fuzzing)]
pub use plain::agreement::check as check_fast_path;
pub use reader::Reader;
pub use reading::Reading;
pub use rules_file::read_rules;

use crate::level::Course;
use crate::words::Message;
use crate::{Grid, Level, memory};
use fault::Fault;
use found::Found;
use levels::Levels;
use npy::Array;
use plain::Plain;

impl Reader {
    /// Reads every grid of an input.
    ///
    /// # Errors
    /// At the first fault in the input, if the rules are out of range, or if they are
    /// [strict](crate::Rules::strict) and there is a doubt.
    pub fn read(&self, input: &Input) -> Result<Reading, ReadError> {
        self.rules
            .check(None)
            .map_err(|error| Fault::from(error).unplaced(&input.name))?;
        let found = match self.format_of(input)? {
            Some(Format::Npy) => {
                let levels = Array::open(input, self)?.read()?;
                Found::new(Format::Npy, levels, None)
            }
            Some(Format::Xlsx) => xlsx::read(input, self)?,
            _ => match self.read_plain(input)? {
                Some(found) => found,
                None => guess::read(&text::load(input, self.encoding)?, input, self)?,
            },
        };
        if self.check_places {
            check_places(&found.levels, input, self)?;
        }
        let mut notes = found.notes;
        notes.extend(notes::four_moves(&found.levels, &self.rules));
        let level_doubts = notes::doubts(&found.levels, self.check_places);
        let unused_symbols = found
            .unused_symbols
            .unwrap_or_else(|| notes::unused_symbols(&found.levels, &self.rules));
        let reading = Reading::new(found.levels, notes, level_doubts, unused_symbols);
        self.unless_doubtful(reading, input)
    }

    /// Gives `sink` one classic grid in blocks of rows from the bottom up, as a
    /// [`Feed`](crate::Feed) takes them, in memory that does not grow with its height.
    ///
    /// This works for large plain tables, sized grids and literals, and for row-major NumPy files.
    /// The result then has notes but no levels. For any other input it is `None`: forget what `sink`
    /// was given, and use [`read`](Self::read).
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    ///
    /// ```
    /// use minhp::read::{Input, Reader};
    ///
    /// let input = Input::from_bytes("tall.csv", "-1,-1\n".repeat(50_000));
    /// let mut feed = minhp::Solver::new().feed();
    /// // A feed remembers an error, and gives it again at the end.
    /// assert!(Reader::new().stream(&input, |block| drop(feed.push_above(block)))?.is_some());
    /// assert_eq!(feed.finish()?.min_health(), Some(50_002));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stream(
        &self,
        input: &Input,
        mut sink: impl FnMut(&Grid<'_>),
    ) -> Result<Option<Reading>, ReadError> {
        let notes = match self.format_of(input)? {
            _ if !self.rules.is_classic() => None,
            Some(Format::Npy) => Array::open(input, self)?.stream(&mut sink)?.then(Vec::new),
            Some(Format::Xlsx) => None,
            _ => match Plain::open(input, self)? {
                Some(plain) => plain.stream(input, self, &mut sink)?,
                None => None,
            },
        };
        let Some(notes) = notes else {
            return Ok(None);
        };
        let reading = Reading::new(Levels::default(), notes, Vec::new(), Vec::new());
        self.unless_doubtful(reading, input).map(Some)
    }

    /// Strict rules refuse a reading that has a doubt.
    fn unless_doubtful(&self, reading: Reading, input: &Input) -> Result<Reading, ReadError> {
        let refused = reading.doubts().filter(|_| self.rules.is_strict());
        match ReadError::doubtful(&input.name, refused.cloned().collect()) {
            Some(error) => Err(error),
            None => Ok(reading),
        }
    }

    fn format_of(&self, input: &Input) -> Result<Option<Format>, ReadError> {
        let head = input.part(0, magic::HEAD_BYTES as u64)?;
        let found = magic::format_of(&head, !self.is_ascii_compatible())
            .map_err(|fault| fault.unplaced(&input.name))?;
        if let (Some(found), Some(forced)) = (found, self.format)
            && found != forced
        {
            let message = Message::new("reading.wrong-format")
                .with("found", found.to_string())
                .with("forced", forced.to_string())
                .with("remedy", remedy::format());
            return Err(Fault::general(message).unplaced(&input.name));
        }
        Ok(self.format.or(found))
    }

    fn read_plain(&self, input: &Input) -> Result<Option<Found>, ReadError> {
        if let Some(levels) = plain::literals::read(input, self)? {
            return Ok(Some(Found::new(Format::Literal, levels, None)));
        }
        let Some(plain) = Plain::open(input, self)? else {
            return Ok(None);
        };
        // Blocks come from the bottom up, so each goes in backward, and the whole is turned at the end.
        let mut values = Vec::new();
        let mut reserved = Ok(());
        let mut keep = |block: &Grid<'_>| {
            let block = block.as_i32().unwrap_or_default();
            if reserved.is_ok() {
                reserved = memory::reserve(&mut values, block.len())
                    .map(|()| values.extend(block.iter().rev()));
            }
        };
        let Some(notes) = plain.stream(input, self, &mut keep)? else {
            return Ok(None);
        };
        reserved.map_err(|error| input.blame(error))?;
        values.reverse();
        let level = Grid::new::<i32>(values.len() / plain.cols(), plain.cols(), values)
            .and_then(|grid| Level::new(grid, &self.rules));
        let level = level.map_err(|error| input.blame(error))?;
        Ok(Some(Found {
            notes,
            ..Found::new(Format::Table, vec![level], None)
        }))
    }
}

/// Fails at the first level whose start or exits are not in order.
fn check_places(levels: &Levels, input: &Input, reader: &Reader) -> Result<(), ReadError> {
    let is_one_of_several = levels.len() > 1;
    for (index, level) in levels.samples().enumerate() {
        let Err(error) = Course::of(&level) else {
            continue;
        };
        let place = match level.name() {
            Some(name) => Some(fault::level_place(name)),
            None => is_one_of_several.then(|| Message::new("reading.grid").with("grid", index)),
        };
        let advice = (is_one_of_several && level.name().is_some()).then(|| ldtk::advice(reader));
        let details = Vec::from_iter(advice);
        return Err(ReadError::new(&input.name, place, error.message(), details));
    }
    Ok(())
}
