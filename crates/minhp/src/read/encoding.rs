//! The one place where bytes become text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{GB18030, UTF_8, WINDOWS_1252};

use crate::{Error, Expected};

/// An encoding of text, parsed from one of its [labels](https://encoding.spec.whatwg.org/#names-and-labels).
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
    /// `None` for Unicode, which has a byte-order mark or is valid UTF-8. Other bytes are GB18030
    /// if they can be, and else Latin-1. Users' files rely on this order.
    pub(super) fn fallback_for(bytes: &[u8]) -> Option<Self> {
        if encoding_rs::Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
            return None;
        }
        let as_chinese = GB18030.decode_without_bom_handling_and_without_replacement(bytes);
        Some(Self(if as_chinese.is_some() {
            GB18030
        } else {
            WINDOWS_1252
        }))
    }

    /// Whether a text of ASCII characters is those very bytes.
    pub(super) fn is_ascii_compatible(self) -> bool {
        self.0.is_ascii_compatible()
    }
}

/// The text in `bytes`, and if they are not valid, the encoding that they break. A byte-order mark
/// wins over the encoding that is `given`. Not part of the stable API.
#[doc(hidden)]
pub fn decode(bytes: &[u8], given: Option<Encoding>) -> (Cow<'_, str>, Option<Encoding>) {
    let encoding = given.or_else(|| Encoding::fallback_for(bytes));
    let (text, used, is_invalid) = encoding.map_or(UTF_8, |encoding| encoding.0).decode(bytes);
    (text, is_invalid.then_some(Encoding(used)))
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
