//! From bytes to levels, in every [`Format`]. Needs the feature `read`.
//!
//! The content decides the format. An input has one sensible reading, or it is refused, and the
//! [error](ReadError::message) names the setting or the edit that settles it.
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

// `format` recognises the binary formats by their first bytes. Large text goes to the fast reader,
// `plain`. Any other text is decoded, and `detect` chooses its format once. Each format's module
// collects `rooms` into a `reading`, or returns a `fault` at a position, which becomes an `error`.

mod blocks;
mod detect;
mod draft;
mod editor;
mod enclosure;
mod encoding;
mod error;
mod fault;
mod format;
mod input;
mod ldtk;
mod levels;
mod literal;
mod map;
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
mod workbook;

pub use draft::RulesDraft;
pub use encoding::{Encoding, decode_lossy};
pub use error::{ReadError, UnknownSymbol};
pub use format::Format;
pub use input::Files;
pub use input::Input;
#[cfg(fuzzing)]
pub use plain::agreement::check as check_fast_path;
pub use reader::Reader;
pub use reading::Reading;
pub use rules_file::read_rules;

use crate::Grid;
use crate::level::Setup;
use crate::words::Message;
use fault::Fault;
use levels::Levels;
use npy::Array;
use plain::Plain;

impl Reader {
    /// Reads every grid of an input.
    ///
    /// # Errors
    /// If the input is malformed, or the rules do not fit it.
    pub fn read(&self, input: &Input) -> Result<Reading, ReadError> {
        self.rules.check(None).map_err(|error| input.blame(error))?;
        let reading = match self.format_of(input)? {
            Some(Format::Npy) => Reading::new(Array::open(input, self)?.read()?, None),
            Some(Format::Xlsx) => workbook::read(input, self)?,
            _ => match plain::read(input, self)? {
                Some(reading) => reading,
                None => detect::read(&text::load(input, self.encoding)?, input, self)?,
            },
        };
        if self.check_places {
            self.check_levels(&reading.levels, input)?;
        }
        if self.rules.is_strict() {
            let is_complete = reading.legend_use().check();
            is_complete.map_err(|error| input.blame(error))?;
        }
        Ok(reading)
    }

    /// Gives `sink` one classic grid in blocks of rows from the bottom up, as a
    /// [`Feed`](crate::Feed) takes them, in memory that does not grow with its height.
    ///
    /// This works for large plain tables, sized grids and literals, and for row-major NumPy files.
    /// The result then has notes but no levels. For any other input it is `None`: forget what
    /// `sink` was given, and use [`read`](Self::read).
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
        let bare = |note| Reading::new(Levels::default(), note);
        Ok(match self.format_of(input)? {
            _ if !self.rules.is_classic() => None,
            Some(Format::Npy) => (Array::open(input, self)?.stream(&mut sink)?).then(|| bare(None)),
            Some(Format::Xlsx) => None,
            _ => match Plain::open(input, self)? {
                Some(plain) => (plain.stream(input, self, &mut sink)?).then(|| bare(plain.note)),
                None => None,
            },
        })
    }

    /// The format that is given, or else the binary one that the first bytes show.
    fn format_of(&self, input: &Input) -> Result<Option<Format>, ReadError> {
        let head = input.part(0, format::HEAD_BYTES as u64)?;
        let found = Format::of_head(&head, !self.is_ascii_compatible())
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

    /// Fails at the first level that its rules do not fit.
    fn check_levels(&self, levels: &Levels, input: &Input) -> Result<(), ReadError> {
        let is_one_of_several = levels.len() > 1;
        for (index, level) in levels.samples().enumerate() {
            let Err(error) = level.check_legend().and_then(|()| Setup::of(&level)) else {
                continue;
            };
            let place = match level.name() {
                Some(name) => Some(fault::level_place(name)),
                None => is_one_of_several.then(|| Message::new("reading.grid").with("grid", index)),
            };
            let advice = (is_one_of_several && level.name().is_some()).then(|| ldtk::advice(self));
            let details = Vec::from_iter(advice);
            return Err(ReadError::new(&input.name, place, error.message(), details));
        }
        Ok(())
    }
}
