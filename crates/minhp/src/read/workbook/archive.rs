//! The zip archive of a workbook. Each part is measured here before it is loaded, because
//! `calamine` sets no limits, and the sizes that an archive declares cannot be trusted.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use crate::read::fault::{Fault, complaint};
use crate::words::Message;

/// The most bytes in all the parts that are read.
const MAX_INFLATED: u64 = 1 << 30;
/// The most bytes from one tag to the next.
const MAX_ELEMENT: usize = 1 << 26;
/// The most memory for the parts that are loaded whole.
const MAX_LOADED: u64 = 1 << 29;
/// About how much memory a loaded element takes beyond its text, and how much a cell's style does.
const ELEMENT_COST: u64 = 64;
const STYLE_COST: u64 = 1024;
const CHUNK: u64 = 1 << 16;

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::general(Message::new("reading.damaged-workbook").with("cause", complaint(cause)))
}

fn too_large() -> Fault {
    Fault::general(Message::new("reading.workbook-too-large"))
}

/// An opening tag.
pub struct Tag<'a> {
    /// Without its namespace.
    pub name: &'a [u8],
    /// The bytes from the end of the name to the next tag.
    rest: &'a [u8],
}

impl Tag<'_> {
    /// The value of the attribute that has this name in any namespace.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let tag = BytesStart::from_content(String::from_utf8_lossy(self.rest), 0);
        let mut attributes = tag.attributes();
        let mut sound = attributes.with_checks(false).map_while(Result::ok);
        let found = sound.find(|attribute| attribute.key.local_name().as_ref() == name)?;
        found
            .normalized_value(XmlVersion::Implicit1_0)
            .ok()
            .map(Cow::into_owned)
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.attribute(name)?
            .parse::<u32>()
            .ok()
            .map(|number| number as usize)
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.attribute(name).as_deref(), Some("1" | "true"))
    }
}

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Each part's index, by its [`normalized`] path.
    parts: HashMap<String, usize>,
    inflated: u64,
    loaded: u64,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let paths = zip.file_names_raw().map(String::from_utf8_lossy);
        let parts = paths.map(|path| normalized(&path)).zip(0..).collect();
        Ok(Self {
            zip,
            parts,
            inflated: 0,
            loaded: 0,
        })
    }

    pub fn has(&self, path: &str) -> bool {
        self.parts.contains_key(path)
    }

    /// Calls `visit` with each opening tag of a part, if that part exists.
    ///
    /// In XML a `<` always opens markup, so this need not parse, which makes it much faster.
    pub fn scan(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&Tag<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Some(&index) = self.parts.get(&normalized(path)) else {
            return Ok(());
        };
        let mut part = self.zip.by_index(index).map_err(damaged)?;
        if part.size() > MAX_INFLATED - self.inflated {
            return Err(too_large());
        }
        let mut buffer = Vec::new();
        loop {
            let kept = buffer.len();
            let more = part
                .by_ref()
                .take(CHUNK)
                .read_to_end(&mut buffer)
                .map_err(damaged)?;
            self.inflated += more as u64;
            if self.inflated > MAX_INFLATED || buffer.len() > MAX_ELEMENT {
                return Err(too_large());
            }
            // The last tag may go on in the next chunk.
            let last = memchr::memrchr(b'<', &buffer[kept..]).map_or(0, |at| kept + at);
            let whole = if more == 0 { buffer.len() } else { last };
            for markup in buffer[..whole].split(|&byte| byte == b'<') {
                let is_end = |byte: &u8| byte.is_ascii_whitespace() || b"/>".contains(byte);
                let (name, rest) = markup.split_at(markup.iter().position(is_end).unwrap_or(0));
                if let Some(name) = name
                    .rsplit(|&byte| byte == b':')
                    .next()
                    .filter(|it| !it.is_empty())
                {
                    visit(&Tag { name, rest })?;
                }
            }
            if more == 0 {
                return Ok(());
            }
            buffer.drain(..whole);
        }
    }

    /// As [`scan`](Self::scan), for a part that will be loaded whole.
    pub fn scan_loaded(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&Tag<'_>),
    ) -> Result<(), Fault> {
        let mut loaded = self.loaded;
        // Each style gets its own copy of the name of a font and of a number format.
        let mut longest_name = 0;
        self.scan(path, |tag| {
            let len = tag.rest.len() as u64;
            match tag.name {
                b"name" | b"numFmt" => longest_name = longest_name.max(len),
                b"xf" => loaded += STYLE_COST + 2 * longest_name,
                _ => {}
            }
            loaded += ELEMENT_COST + len;
            visit(tag);
            if loaded > MAX_LOADED {
                Err(too_large())
            } else {
                Ok(())
            }
        })?;
        self.loaded = loaded;
        Ok(())
    }
}

/// Programs differ in the case of a part's path, and in its slashes.
fn normalized(path: &str) -> String {
    path.to_ascii_lowercase().replace('\\', "/")
}
