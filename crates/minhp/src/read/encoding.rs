//! Character encodings, and errors for bytes that cannot be decoded.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::UTF_8;

use super::fault::Fault;
use crate::words::{Message, Setting};
use crate::{Error, Expected};

/// What stands for bytes that could not be decoded.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// An encoding of text, parsed from one of its
/// [labels](https://encoding.spec.whatwg.org/#names-and-labels).
///
/// ```
/// use minhp::read::{Encoding, Input, Reader};
///
/// let latin1: Encoding = "latin1".parse()?;
/// let reader = Reader::new().rules(minhp::Rules::new().legend("é", -3)).encoding(latin1);
/// assert_eq!(reader.read(&Input::from_bytes("map", *b"S\xe9E"))?.levels()[0].cols(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Whether ASCII characters are encoded as their ASCII bytes.
    pub(super) fn is_ascii_compatible(self) -> bool {
        self.0.is_ascii_compatible()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| Error::word(label, Expected::Encoding))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// The text in `bytes`: as their byte-order mark says, or else as `given`, or else as UTF-8. What
/// cannot be decoded becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8], given: Option<Encoding>) -> Cow<'_, str> {
    given.map_or(UTF_8, |given| given.0).decode(bytes).0
}

pub(super) fn undecoded(at: usize) -> Fault {
    let encoding = |label| Setting::new("settings.encoding.to").to(label);
    let message = Message::new("reading.bad-encoding")
        .with("chinese", encoding("gbk"))
        .with("western", encoding("latin1"));
    Fault::at(at, message)
}

/// Fails unless all of the text was decoded.
pub fn check_all(text: &str) -> Result<(), Fault> {
    text.find(UNDECODED).map_or(Ok(()), |at| Err(undecoded(at)))
}

/// Replaces `fault` with an encoding error if its line has undecoded bytes, which are the likely
/// cause.
pub(super) fn blame(fault: Fault, text: &str) -> Fault {
    let at = text.floor_char_boundary(fault.at.unwrap_or(0));
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].split('\n').next().unwrap_or_default();
    let in_symbol = fault
        .unknown
        .iter()
        .find(|it| it.symbol.contains(UNDECODED));
    let found = line.find(UNDECODED).map(|at| start + at);
    found
        .or(in_symbol.map(|it| it.first_at))
        .map_or(fault, undecoded)
}
