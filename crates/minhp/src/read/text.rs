//! Decodes text and unifies its line ends, and turns byte offsets back into lines and columns.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::encoding::{self, Encoding};
use super::error::ReadError;
use super::fault::{Positions, line_place};
use super::input::Input;
use crate::plain_text::printable;
use crate::words::Message;
use crate::{Error, memory};

/// The characters shown on each side of an error.
const EXCERPT_REACH: usize = 36;

/// The text in `bytes`, with every line ended by `\n`.
pub fn decode(bytes: &[u8], given: Option<Encoding>) -> Result<Cow<'_, str>, Error> {
    let text = encoding::decode_lossy(bytes, given);
    const OTHER_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
    if memchr::memchr(b'\r', text.as_bytes()).is_some()
        || (!text.is_ascii() && text.contains(OTHER_ENDS))
    {
        let mut bytes = memory::collect(text.bytes())?;
        unify_line_ends(&mut bytes);
        let text = String::from_utf8(bytes).expect("only whole characters were replaced");
        return Ok(text.into());
    }
    Ok(text)
}

/// Loads a whole input, and checks that there is also memory to [decode] it.
pub fn load(input: &Input, given: Option<Encoding>) -> Result<Cow<'_, [u8]>, ReadError> {
    // About what decoding and folding take, for each byte.
    const DECODED_SIZE: usize = 3;
    let mut bytes = input.whole()?;
    if !bytes.is_ascii() || given.is_some() {
        memory::ensure(DECODED_SIZE * bytes.len()).map_err(|error| input.blame(error))?;
    } else if let Cow::Owned(bytes) = &mut bytes
        && bytes.contains(&b'\r')
    {
        // Doing this in place saves a second copy of a large file from Windows.
        unify_line_ends(bytes);
    }
    Ok(bytes)
}

/// Ends each line of a UTF-8 text with `\n`, in place.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let mut from = 0;
    let mut to = 0;
    while from < bytes.len() {
        let (byte, len) = match bytes[from..] {
            // Text mode adds a carriage return each time that it writes a line out.
            [b'\r', b'\r', b'\r', b'\n', ..] => (b'\n', 4),
            [b'\r', b'\r', b'\n', ..] => (b'\n', 3),
            [b'\r', b'\n', ..] => (b'\n', 2),
            [b'\r', ..] => (b'\n', 1),
            // U+0085, U+2028 and U+2029.
            [0xc2, 0x85, ..] => (b'\n', 2),
            [0xe2, 0x80, 0xa8 | 0xa9, ..] => (b'\n', 3),
            _ => (bytes[from], 1),
        };
        bytes[to] = byte;
        from += len;
        to += 1;
    }
    bytes.truncate(to);
}

/// Decodes a file that accompanies an input, such as its rules. Most such files are UTF-8 whatever
/// the input is, so the `given` encoding applies only to those that are not valid UTF-8.
pub fn decode_companion(bytes: &[u8], given: Option<Encoding>) -> Result<Cow<'_, str>, Error> {
    decode(bytes, given.filter(|_| str::from_utf8(bytes).is_err()))
}

/// A piece of the text, and where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Span<'a> {
    /// `part` must be a slice of this span.
    #[inline]
    pub fn narrowed(self, part: &'a str) -> Self {
        Self {
            text: part,
            at: self.at + (part.as_ptr().addr() - self.text.as_ptr().addr()),
        }
    }

    /// The pieces between white space and this `delimiter`.
    #[inline]
    pub fn split(self, delimiter: u8) -> impl Iterator<Item = Self> {
        let is_gap = move |byte: &u8| byte.is_ascii_whitespace() || *byte == delimiter;
        let bytes = self.text.as_bytes();
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end + bytes[end..].iter().position(|byte| !is_gap(byte))?;
            end = bytes[start..]
                .iter()
                .position(is_gap)
                .map_or(bytes.len(), |len| start + len);
            Some(self.narrowed(&self.text[start..end]))
        })
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Span<'_>> {
    text.split('\n')
        .map(move |line| Span { text, at: 0 }.narrowed(line))
}

/// The byte at which a line starts. Lines count from 1.
pub fn start_of_line(text: &str, line: usize) -> usize {
    text.split_inclusive('\n')
        .take(line.saturating_sub(1))
        .map(str::len)
        .sum()
}

/// Translates byte offsets in `read`, which is the text that is `shown` or its folded form.
pub struct TextPositions<'a> {
    pub read: &'a str,
    pub shown: &'a str,
}

impl<'a> TextPositions<'a> {
    /// For a text that was read as it stands.
    pub fn of(text: &'a str) -> Self {
        Self {
            read: text,
            shown: text,
        }
    }

    /// Both from 0.
    fn line_and_column(&self, at: usize) -> (usize, usize) {
        let before = &self.read[..self.read.floor_char_boundary(at)];
        let line = memchr::memchr_iter(b'\n', before.as_bytes()).count();
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (line, before[line_start..].chars().count())
    }
}

impl Positions for TextPositions<'_> {
    fn place(&self, at: usize) -> Message {
        let (line, column) = self.line_and_column(at);
        line_place(line as u64 + 1, column as u64 + 1)
    }

    fn excerpt(&self, at: usize) -> Option<Message> {
        let (line, column) = self.line_and_column(at);
        let skipped = column.saturating_sub(EXCERPT_REACH);
        let mut rest = self
            .shown
            .split('\n')
            .nth(line)
            .unwrap_or_default()
            .chars()
            .skip(skipped);
        let mut take = |count| printable(&rest.by_ref().take(count).collect::<String>());
        let before = if skipped > 0 { "…" } else { "" }.to_owned() + &take(column - skipped);
        let after = take(EXCERPT_REACH) + if take(1).is_empty() { "" } else { "…" };
        let indent = " ".repeat(before.width());
        Some(
            Message::new("reading.excerpt")
                .with("text", before + &after)
                .with("indent", indent),
        )
    }
}
