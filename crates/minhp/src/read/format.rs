use std::fmt;
use std::str::FromStr;

use super::fault::Fault;
use crate::words::{Message, Setting};
use crate::{Error, Expected};

/// What every NumPy file starts with.
pub const NUMPY: &[u8] = b"\x93NUMPY";
/// What an `.xls` workbook starts with.
pub const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";
/// The bytes that [`Format::of_head`] looks at.
pub const HEAD_BYTES: usize = 1024;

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
    /// A workbook: `.xlsx`, `.xls` or `.ods`.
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

impl Format {
    /// The binary format that `head` is the start of; `None` for text.
    ///
    /// Text has no zero bytes, unless it `may_be_wide`, as UTF-16 is.
    pub(super) fn of_head(head: &[u8], may_be_wide: bool) -> Result<Option<Self>, Fault> {
        let head = &head[..head.len().min(HEAD_BYTES)];
        let cause = match head {
            _ if head.starts_with(NUMPY) => return Ok(Some(Self::Npy)),
            _ if head.starts_with(COMPOUND) => return Ok(Some(Self::Xlsx)),
            [b'P', b'K', 3, 4, ..] => return Ok(Some(Self::Xlsx)),
            [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', ..] => {
                Message::new("reading.compressed")
            }
            [0xff, 0xfe, 0, 0, ..] => Message::new("reading.utf-32"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Ok(None),
            _ if head.contains(&0) && !may_be_wide => {
                let remedy = Setting::new("settings.encoding.to").to("utf-16le");
                Message::new("reading.binary").with("remedy", remedy)
            }
            _ => return Ok(None),
        };
        Err(Fault::general(cause))
    }
}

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
