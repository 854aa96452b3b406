//! From bytes to levels, in every [`Format`]. Needs the feature `read`.
//!
//! The content decides the format. An input that can be read in two ways is never guessed at.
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

mod blocks;
mod detect;
mod error;
mod format;
mod found;
mod input;
mod literal;
mod magic;
mod map;
mod notes;
mod npy;
mod number;
mod plain;
mod reader;
mod rooms;
mod rules_file;
mod sized;
mod table;
mod text;
mod tiled;
mod tolerant;
mod xlsx;

pub use error::ReadError;
pub use format::Format;
pub use input::Input;
#[cfg(fuzzing)]
pub use plain::agreement::check as check_fast_path;
pub use reader::Reader;
pub use rules_file::read_rules;

use crate::level::Course;
use crate::{Grid, Level};
use error::Fault;
use found::Found;
use npy::Array;
use plain::Plain;

impl Reader {
    /// Reads every grid of an input.
    ///
    /// # Errors
    /// At the first fault in the input, or if the rules are out of range.
    pub fn read(&self, input: &Input) -> Result<Reading, ReadError> {
        self.rules
            .check(None)
            .map_err(|error| Fault::from(error).unplaced(&input.name))?;
        let Found {
            levels,
            mut notes,
            unused_symbols,
            ..
        } = match self.format_of(input)? {
            Some(Format::Npy) => Found::new(
                Format::Npy,
                Array::open(input, self)?.read(input, self)?,
                None,
            ),
            Some(Format::Xlsx) => xlsx::read(input, self)?,
            _ => match self.read_plain(input)? {
                Some(found) => found,
                None => tolerant::read(&input.whole()?, input, self)?,
            },
        };
        let mut faults = levels
            .iter()
            .enumerate()
            .filter_map(|(index, level)| Some((index, Course::of(level).err()?)));
        if let Some((index, error)) = self.check_places.then(|| faults.next()).flatten() {
            let grid = if levels.len() > 1 {
                format!("grid {index}: ")
            } else {
                String::new()
            };
            return Err(Fault::general(format!("{grid}{error}")).unplaced(&input.name));
        }
        notes.extend(notes::about(&levels, &self.rules));
        let unused_symbols =
            unused_symbols.unwrap_or_else(|| notes::unused_symbols(&levels, &self.rules));
        Ok(Reading {
            levels,
            notes,
            unused_symbols,
        })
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
            Some(Format::Npy) => Array::open(input, self)?
                .stream(input, self, &mut sink)?
                .then(Vec::new),
            Some(Format::Xlsx) => None,
            _ => match Plain::open(input, self)? {
                Some(plain) => plain.stream(input, self, &mut sink)?.then_some(plain.notes),
                None => None,
            },
        };
        Ok(notes.map(|notes| Reading {
            levels: Vec::new(),
            notes,
            unused_symbols: Vec::new(),
        }))
    }

    fn format_of(&self, input: &Input) -> Result<Option<Format>, ReadError> {
        let magic = magic::format_of(&input.part(0, magic::HEAD_BYTES as u64)?);
        match (
            magic.map_err(|fault| fault.unplaced(&input.name))?,
            self.format,
        ) {
            (Some(found), Some(forced)) if found != forced => Err(Fault::general(format!(
                "this is {found}, not {forced}; leave out --format"
            ))
            .unplaced(&input.name)),
            (found, forced) => Ok(forced.or(found)),
        }
    }

    fn read_plain(&self, input: &Input) -> Result<Option<Found>, ReadError> {
        let Some(plain) = Plain::open(input, self)? else {
            return Ok(None);
        };
        // Blocks come from the bottom up, so each goes in backward, and the whole is turned at the end.
        let mut values = Vec::new();
        let mut keep =
            |block: &Grid<'_>| values.extend(block.as_i32().unwrap_or_default().iter().rev());
        if !plain.stream(input, self, &mut keep)? {
            return Ok(None);
        }
        values.reverse();
        let level = Grid::new::<i32>(values.len() / plain.cols(), plain.cols(), values)
            .and_then(|grid| Level::new(grid, &self.rules));
        let level = level.map_err(|error| Fault::from(error).unplaced(&input.name))?;
        Ok(Some(Found {
            notes: plain.notes,
            ..Found::new(Format::Table, vec![level], None)
        }))
    }
}

/// The levels of one input, and what its user should know. See [`Reader`] for an example.
#[derive(Clone, Debug)]
pub struct Reading {
    levels: Vec<Level<'static>>,
    notes: Vec<String>,
    unused_symbols: Vec<String>,
}

impl Reading {
    /// The levels in the order written: from [`Reader::read`], at least one.
    pub fn levels(&self) -> &[Level<'static>] {
        &self.levels
    }

    /// The same levels, owned.
    pub fn into_levels(self) -> Vec<Level<'static>> {
        self.levels
    }

    /// One line each, for people: what was skipped, and defaults that may surprise.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The legend's symbols that match nothing in this input.
    pub fn unused_symbols(&self) -> &[String] {
        &self.unused_symbols
    }
}
