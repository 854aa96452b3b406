use std::fmt;
use std::str::FromStr;

use crate::{Error, Expected};

/// A way of writing grids.
///
/// ```
/// use minhp::read::Format;
///
/// assert_eq!("sized".parse(), Ok(Format::Sized));
/// assert_eq!(Format::Npy.to_string(), "npy");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Nested brackets, as in JSON or source code.
    Literal,
    /// One row a line: CSV, TSV, spaces or Markdown.
    Table,
    /// `ROWS COLS`, then the values.
    Sized,
    /// A count, then that many sized grids.
    Cases,
    /// A NumPy array.
    Npy,
    /// A workbook.
    Xlsx,
    /// One character a room.
    Map,
    /// A map of the Tiled editor, as TMX or JSON.
    Tiled,
    /// A project of the LDtk editor.
    Ldtk,
}

const NAMES: [(Format, &str); 9] = [
    (Format::Literal, "literal"),
    (Format::Table, "table"),
    (Format::Sized, "sized"),
    (Format::Cases, "cases"),
    (Format::Npy, "npy"),
    (Format::Xlsx, "xlsx"),
    (Format::Map, "map"),
    (Format::Tiled, "tiled"),
    (Format::Ldtk, "ldtk"),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = NAMES
            .iter()
            .find(|(_, name)| *name == text)
            .map(|(format, _)| *format);
        known.ok_or_else(|| Error::word(text, Expected::Format))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            NAMES
                .iter()
                .find(|(format, _)| format == self)
                .map_or("", |(_, name)| name),
        )
    }
}
