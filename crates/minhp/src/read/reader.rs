//! The settings that every format's reader consults.

use super::encoding::Encoding;
use super::format::Format;
use crate::{Clauses, Meaning, Rules};

/// How to read. One reader serves any number of inputs.
///
/// ```
/// use minhp::Meaning;
/// use minhp::read::{Format, Input, Reader};
///
/// let reader = Reader::new().format(Format::Table).header(true).labels(false).blank(Meaning::Floor);
/// let reading = reader.read(&Input::from_bytes("a.csv", "0,1\n5,\n6,7"))?;
/// assert_eq!(reading.levels()[0].rows(), 2);
/// assert_eq!(reading.notes(), [r#"skipped the header that starts with "0""#]);
/// assert!(reading.unused_symbols().is_empty());
/// # Ok::<(), minhp::read::ReadError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Reader {
    pub(super) rules: Rules,
    pub(super) format: Option<Format>,
    pub(super) encoding: Option<Encoding>,
    pub(super) header: Option<bool>,
    pub(super) labels: Option<bool>,
    blank: Option<Clauses>,
    pub(super) sheet: Option<String>,
    pub(super) level: Option<String>,
    pub(super) world: bool,
    pub(super) threads: usize,
    pub(super) check_places: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            format: None,
            encoding: None,
            header: None,
            labels: None,
            blank: None,
            sheet: None,
            level: None,
            world: false,
            threads: 0,
            check_places: true,
        }
    }
}

impl Reader {
    /// A reader that tells the format from the content, under the classic rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rules of the levels read. Their legend explains the symbols.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Forces the format. This also allows numbers with leading zeros.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// The encoding of a text that has no byte-order mark. By default it is UTF-8, or failing that,
    /// GB18030 or Latin-1.
    pub fn encoding(mut self, encoding: impl Into<Option<Encoding>>) -> Self {
        self.encoding = encoding.into();
        self
    }

    /// Says whether a table's first row is a header.
    pub fn header(mut self, has_header: impl Into<Option<bool>>) -> Self {
        self.header = has_header.into();
        self
    }

    /// Says whether a table's first column is row labels.
    pub fn labels(mut self, has_labels: impl Into<Option<bool>>) -> Self {
        self.labels = has_labels.into();
        self
    }

    /// As [`Rules::blank`], over which it wins. By default a table's empty cells are an error.
    pub fn blank(mut self, meaning: impl Into<Option<Meaning>>) -> Self {
        self.blank = meaning.into().map(Clauses::from);
        self
    }

    /// Picks a workbook's sheet by name.
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// Picks a level of an LDtk project by its name, or as `WORLD/LEVEL`. Under
    /// [`world`](Self::world), it picks the grid that this level is part of.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Whether to join the levels of an LDtk project by their places. Each depth of each world is
    /// then one grid. By default each level is a grid of its own.
    pub fn world(mut self, is_joined: bool) -> Self {
        self.world = is_joined;
        self
    }

    /// The most threads for a large input; 0, the default, is one for each core, up to four.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Whether to check each level's start and exits at once, as by default. Turn this off if
    /// [later rules](crate::Level::with_rules) will give them. Doubts about them then wait too.
    pub fn check_places(mut self, now: bool) -> Self {
        self.check_places = now;
        self
    }

    pub(super) fn blank_meaning(&self) -> Option<&Clauses> {
        self.blank.as_ref().or(self.rules.blank.as_ref())
    }

    /// Whether bytes can be taken for ASCII before they are decoded.
    pub(super) fn is_ascii_compatible(&self) -> bool {
        self.encoding.is_none_or(Encoding::is_ascii_compatible)
    }
}
