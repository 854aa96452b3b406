//! Opening and parsing an editor's files, for both Tiled and LDtk.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::memory;
use crate::plain_text::printable_up_to;
use crate::read::encoding::{self, Encoding};
use crate::read::error::ReadError;
use crate::read::fault::{Fault, Positions, complaint};
use crate::read::input::{Input, MAX_WHOLE};
use crate::read::reader::Reader;
use crate::read::text::{self, TextPositions};
use crate::words::Message;

/// The most characters of a path that a message repeats.
const MAX_PATH: usize = 260;

/// Fails unless there is enough memory to parse the text, by a rough estimate. The JSON and XML
/// parsers abort if an allocation fails.
pub fn ensure_memory(text: &str) -> Result<(), Fault> {
    const PER_ELEMENT: usize = 256;
    const PER_TILE: usize = 2 * size_of::<u32>();
    let elements = memchr::memchr2_iter(b'<', b'{', text.as_bytes()).count();
    let tiles = memchr::memchr_iter(b',', text.as_bytes()).count();
    memory::ensure(text.len() + elements * PER_ELEMENT + tiles * PER_TILE)?;
    Ok(())
}

/// Parses JSON. On failure the fault is `refusal`, with the parser's complaint as its `cause`.
pub fn parse_json<T: DeserializeOwned>(text: &str, refusal: Message) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let at = text::start_of_line(text, error.line()) + error.column().saturating_sub(1);
        let with_place = error.to_string();
        let cause = with_place.split(" at line ").next().unwrap_or_default();
        Fault::at(at, refusal.with("cause", complaint(cause)))
    })
}

/// Opens the files that a map refers to.
pub struct Companions<'a> {
    pub map: &'a Input,
    encoding: Option<Encoding>,
    /// A limit on the total read, since a small map could name one large file any number of times.
    bytes_left: u64,
}

impl<'a> Companions<'a> {
    pub fn new(map: &'a Input, reader: &Reader) -> Self {
        Self {
            map,
            encoding: reader.encoding,
            bytes_left: MAX_WHOLE,
        }
    }

    /// Reads and parses a file. If it does not exist, the fault is `missing`, with its `path`.
    pub fn load<T>(
        &mut self,
        path: &Path,
        missing: Message,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let within = |error: ReadError| {
            let report = error.report().clone();
            Fault::general(Message::new("reading.bad-companion").with("error", report))
        };
        let Some(input) = self.map.files.open(path).transpose().map_err(within)? else {
            let path = printable_up_to(&path.display().to_string(), MAX_PATH);
            return Err(Fault::general(missing.with("path", path)));
        };
        let Some(bytes_left) = self.bytes_left.checked_sub(input.size()) else {
            let message = Message::new("reading.companions-too-large").with("path", &input.name);
            return Err(Fault::general(message));
        };
        self.bytes_left = bytes_left;
        let bytes = input.whole().map_err(within)?;
        let text = text::decode_companion(&bytes, self.encoding)?;
        // A map can name any file on the disk, so an error gives the position but does not quote
        // the text.
        let place = |at| TextPositions::of(&text).place(at);
        let parsed = encoding::check_all(&text).and_then(|()| parse(&text));
        parsed.map_err(|fault| within(fault.placed(&input.name, &place)))
    }
}
