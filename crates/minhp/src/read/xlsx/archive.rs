//! The zip archive that a workbook is. Each part is measured here before it is loaded, because
//! the library that reads cells sets no limits, and an archive's own word on its sizes proves nothing.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::read::fault::{Fault, complaint};
use crate::words::Message;

/// The most bytes in all the parts that are read.
const MAX_INFLATED: u64 = 1 << 30;
/// The most bytes in one cell, or in any other element that is as deep.
const MAX_ELEMENT: u64 = 1 << 26;
/// `<c>` is within `<row>`, `<sheetData>` and `<worksheet>`.
const CELL_DEPTH: usize = 4;
/// The most memory for the parts that are loaded whole, which are all but the sheets.
const MAX_LOADED: u64 = 1 << 29;
/// About how much memory a loaded element takes beyond its text, and how much a cell's style does.
const ELEMENT_COST: u64 = 64;
const STYLE_COST: u64 = 1024;

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::general(Message::new("reading.damaged-workbook").with("cause", complaint(cause)))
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

    /// Shows `visit` each opening tag of a part, if there is such a part.
    pub fn scan(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&BytesStart<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let Some(&index) = self.parts.get(&normalized(path)) else {
            return Ok(());
        };
        let too_large = || Fault::general(Message::new("reading.workbook-too-large"));
        let part = self.zip.by_index(index).map_err(damaged)?;
        let left = MAX_INFLATED - self.inflated;
        if part.size() > left {
            return Err(too_large());
        }
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(part.take(MAX_ELEMENT)));
        xml.config_mut().check_end_names = false;
        xml.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        let mut depth = 0_usize;
        loop {
            buffer.clear();
            let event = xml.read_event_into(&mut buffer);
            if xml.buffer_position() > left {
                return Err(too_large());
            } else if xml.get_ref().get_ref().limit() == 0 {
                return Err(Fault::general(Message::new(
                    "reading.workbook-too-large.cell",
                )));
            }
            match event.map_err(damaged)? {
                Event::Start(tag) => {
                    depth += 1;
                    if depth <= CELL_DEPTH {
                        xml.get_mut().get_mut().set_limit(MAX_ELEMENT);
                    }
                    visit(&tag)?;
                }
                Event::End(_) => depth = depth.saturating_sub(1),
                Event::Eof => break,
                _ => {}
            }
        }
        self.inflated += xml.buffer_position();
        Ok(())
    }

    /// As [`scan`](Self::scan), for a part that will be loaded whole.
    pub fn scan_loaded(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&BytesStart<'_>),
    ) -> Result<(), Fault> {
        let check = |loaded| match loaded {
            ..=MAX_LOADED => Ok(()),
            _ => Err(Fault::general(Message::new(
                "reading.workbook-too-large.strings",
            ))),
        };
        let inflated_before = self.inflated;
        let mut loaded = self.loaded;
        // Each style gets its own copy of the name of a font and of a number format.
        let mut longest_name = 0;
        self.scan(path, |tag| {
            match tag.local_name().as_ref() {
                "name" | "numFmt" => longest_name = longest_name.max(tag.len() as u64),
                "xf" => loaded += STYLE_COST + 2 * longest_name,
                _ => {}
            }
            loaded += ELEMENT_COST;
            visit(tag);
            check(loaded)
        })?;
        self.loaded = loaded + (self.inflated - inflated_before);
        check(self.loaded)
    }
}

/// The value of the attribute that has this name in any namespace.
pub fn attribute<'t>(tag: &'t BytesStart<'_>, name: &str) -> Option<Cow<'t, str>> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Implicit1_0).ok()
}

pub fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

/// Programs differ in the case of a part's path, and in its slashes.
fn normalized(path: &str) -> String {
    path.to_ascii_lowercase().replace('\\', "/")
}
