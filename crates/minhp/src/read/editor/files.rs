//! What editors' formats share in opening and parsing their files.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::memory;
use crate::plain_text::shortened;
use crate::read::encoding::Encoding;
use crate::read::error::ReadError;
use crate::read::fault::{Fault, Positions, complaint};
use crate::read::input::{Input, MAX_WHOLE};
use crate::read::reader::Reader;
use crate::read::text::{self, TextPositions};
use crate::words::{Message, Setting};

/// Fails unless there is about as much memory as a parser takes for the text. Parsers cannot be
/// refused memory as they go.
pub fn ensure_memory(text: &str) -> Result<(), Fault> {
    const PER_ELEMENT: usize = 256;
    const PER_TILE: usize = 2 * size_of::<u32>();
    let elements = memchr::memchr2_iter(b'<', b'{', text.as_bytes()).count();
    let tiles = memchr::memchr_iter(b',', text.as_bytes()).count();
    memory::ensure(text.len() + elements * PER_ELEMENT + tiles * PER_TILE)?;
    Ok(())
}

/// If the text does not fit the type, the fault is `refusal` with a `cause`.
pub fn parse_json<T: DeserializeOwned>(text: &str, refusal: Message) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let at = text::start_of_line(text, error.line()) + error.column().saturating_sub(1);
        let with_place = error.to_string();
        let cause = with_place.split(" at line ").next().unwrap_or_default();
        Fault::at(at, refusal.with("cause", complaint(cause)))
    })
}

/// Opens the files that a map refers to.
pub struct Companions {
    encoding: Option<Encoding>,
    /// A small map could otherwise name one large file without end.
    bytes_left: u64,
    /// About the first file whose encoding was guessed.
    pub doubt: Option<Message>,
}

impl Companions {
    pub fn new(encoding: Option<Encoding>) -> Self {
        Self {
            encoding,
            bytes_left: MAX_WHOLE,
            doubt: None,
        }
    }

    /// If there is no such file, the fault is `missing` with its `path`.
    pub fn load<T>(
        &mut self,
        path: &Path,
        missing: Message,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        // Opening a pipe or a device could wait for ever.
        if !path.is_file() {
            let path = shortened(&path.display().to_string());
            return Err(Fault::general(missing.with("path", path)));
        }
        let within = |error: ReadError| {
            let report = error.report().clone();
            Fault::general(Message::new("reading.bad-tiled-file").with("error", report))
        };
        let input = Input::open(path).map_err(within)?;
        let Some(bytes_left) = self.bytes_left.checked_sub(input.size()) else {
            let message = Message::new("reading.companions-too-large").with("path", &input.name);
            return Err(Fault::general(message));
        };
        self.bytes_left = bytes_left;
        let bytes = input.whole().map_err(within)?;
        let (text, is_guess) = text::decode_companion(&bytes, self.encoding)
            .map_err(|fault| within(fault.unplaced(&input.name)))?;
        if is_guess && self.doubt.is_none() {
            let doubt = Message::new("doubts.encoding.companion")
                .with("path", &input.name)
                .with("remedy", Setting::new("settings.encoding.any"));
            self.doubt = Some(doubt);
        }
        // A map can name any file, so the place is given but not the text there.
        let place = |at| TextPositions::of(&text).place(at);
        parse(&text).map_err(|fault| within(fault.placed(&input.name, &place, &Reader::new())))
    }
}
