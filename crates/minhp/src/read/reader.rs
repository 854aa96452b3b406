//! The settings that every format's reader consults.

use super::encoding::Encoding;
use super::format::Format;
use crate::Rules;

/// How to read. One reader serves any number of inputs.
///
/// ```
/// use minhp::read::{Format, Input, Reader};
///
/// let reader = Reader::new().format(Format::Table).header(true).labels(false);
/// let reading = reader.read(&Input::from_bytes("a.csv", "0,1\n5,4\n6,7"))?;
/// assert_eq!(reading.levels()[0].rows(), 2);
/// assert_eq!(reading.notes()[0].to_string(), r#"skipped the header that starts with "0""#);
/// assert!(reading.legend_use().unused().is_empty());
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
    pub(super) sheet: Option<String>,
    pub(super) level: Option<String>,
    pub(super) world: bool,
    pub(super) threads: usize,
    pub(super) check_places: bool,
    /// Whether a symbol with no meaning still makes a room, so that a draft can count it.
    pub(super) keeps_unknown: bool,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            format: None,
            encoding: None,
            header: None,
            labels: None,
            sheet: None,
            level: None,
            world: false,
            threads: 0,
            check_places: true,
            keeps_unknown: false,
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

    /// Forces the format. This also accepts as rooms what looks like totals, a size line or several
    /// blocks, and allows numbers with leading zeros.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// The encoding of a text that has no byte-order mark. By default it is UTF-8.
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

    /// Whether to check while reading that the rules fit each level, which is the default. Turn
    /// this off if [later rules](crate::Level::with_rules) will give its start, exits or moves.
    /// Solving checks anyway.
    pub fn check_places(mut self, now: bool) -> Self {
        self.check_places = now;
        self
    }

    /// Whether undecoded bytes can be treated as ASCII.
    pub(super) fn is_ascii_compatible(&self) -> bool {
        self.encoding.is_none_or(Encoding::is_ascii_compatible)
    }
}
