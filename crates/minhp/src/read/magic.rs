//! Tells binary formats from text by their first bytes.

use super::fault::Fault;
use super::format::Format;
use crate::words::{Message, Setting};

/// What every NumPy file starts with.
pub const NUMPY: &[u8] = b"\x93NUMPY";
/// The bytes that [`format_of`] looks at.
pub const HEAD_BYTES: usize = 1024;

/// The binary format that `head` begins; `None` for text.
///
/// Text has no zero bytes, unless it `may_be_wide`, as UTF-16 is.
pub fn format_of(head: &[u8], may_be_wide: bool) -> Result<Option<Format>, Fault> {
    let head = &head[..head.len().min(HEAD_BYTES)];
    let cause = match head {
        _ if head.starts_with(NUMPY) => return Ok(Some(Format::Npy)),
        [b'P', b'K', 3, 4, ..] => return Ok(Some(Format::Xlsx)),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Message::new("reading.old-workbook"),
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0xfd, b'7', b'z', b'X', ..] => {
            Message::new("reading.compressed")
        }
        [0xff, 0xfe, 0, 0, ..] => Message::new("reading.utf-32"),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Ok(None),
        _ if head.contains(&0) && !may_be_wide => Message::new("reading.binary").with(
            "remedy",
            Setting::new("settings.encoding.to").to("utf-16le"),
        ),
        _ => return Ok(None),
    };
    Err(Fault::general(cause))
}
