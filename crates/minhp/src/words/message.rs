//! Messages as data, independent of language.

use std::io::{self, ErrorKind};

use crate::Place;

/// An error or a note, as data. `Display` words it in English.
///
/// ```
/// use minhp::words::{Language, Value};
/// use minhp::{Grid, Level, Place, Rules, Solver};
///
/// let rules = Rules::new().legend("9", minhp::Meaning::Wall);
/// let level = Level::new(Grid::from_rows(&[[9, 0]])?, &rules);
/// let error = level.and_then(|level| Solver::new().solve(&level)).unwrap_err();
///
/// let message = error.message();
/// assert_eq!(message.kind(), "on-wall");
/// assert_eq!(message.place(), Some(&Value::Place(Place::new(0, 0))));
/// assert_eq!(message.remedies()[0].name(), "start");
/// assert_eq!(message.text(Language::English), error.to_string());
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub(super) topic: &'static str,
    /// A kind, or `kind.variant`.
    pub(super) name: &'static str,
    values: Vec<(&'static str, Value)>,
}

impl Message {
    /// The catalogue's line at `key`, which is `topic.kind` or `topic.kind.variant`.
    ///
    /// The catalogue holds what minhp's own front ends say, and its lines and their placeholders
    /// may change in any release. Wording a message that has no line, or lacks a value, gives its
    /// name or leaves a blank; in a debug build it panics.
    pub fn new(key: &'static str) -> Self {
        let (topic, name) = key.split_once('.').unwrap_or(("", key));
        Self::in_topic(topic, name)
    }

    /// As [`new`](Self::new), with the key in two parts.
    pub fn in_topic(topic: &'static str, name: &'static str) -> Self {
        Self {
            topic,
            name,
            values: Vec::new(),
        }
    }

    /// Adds the value for the placeholder `{name}`.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    /// Replaces the value for the placeholder `{name}`, or adds it.
    #[must_use]
    pub fn replacing(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.values.retain(|(other, _)| *other != name);
        self.with(name, value)
    }

    /// A stable name for what happened, such as `ragged`.
    pub fn kind(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    /// Where it happened: a room, or a message that names a part of an input, such as a line.
    pub fn place(&self) -> Option<&Value> {
        self.value("place")
    }

    /// The value of this name.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values()
            .find_map(|(other, value)| (other == name).then_some(value))
    }

    /// Every value, with its name.
    pub fn values(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().map(|(name, value)| (*name, value))
    }

    /// The settings that the message, or any message inside it, offers as a remedy.
    pub fn remedies(&self) -> Vec<&Setting> {
        self.values()
            .flat_map(|(_, value)| value.settings())
            .collect()
    }

    /// An I/O error as a message. Common kinds are translated, and the rest quote the system's
    /// text.
    pub fn from_io(error: &io::Error) -> Self {
        Self::new(match error.kind() {
            ErrorKind::AlreadyExists => "system.exists",
            ErrorKind::FileTooLarge => "system.too-large",
            ErrorKind::InvalidFilename => "system.bad-name",
            ErrorKind::IsADirectory => "reading.folder",
            ErrorKind::NotADirectory => "system.not-a-folder",
            ErrorKind::NotFound => "reading.no-such-file",
            ErrorKind::OutOfMemory => "errors.out-of-memory",
            ErrorKind::PermissionDenied => "system.denied",
            ErrorKind::QuotaExceeded | ErrorKind::StorageFull => "system.full",
            ErrorKind::ReadOnlyFilesystem => "system.read-only",
            _ => return Self::new("system.other").with("text", error.to_string()),
        })
    }
}

/// A setting that would fix an error. Each front end spells it in its own way: as a flag, say, or
/// as a keyword. [`Message`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting(pub(super) Message);

impl Setting {
    /// The catalogue's line at `key`, in the topic `settings`. See [`Message::new`].
    pub fn new(key: &'static str) -> Self {
        Self(Message::new(key))
    }

    /// Proposes a value, which [`value`](Self::value) then gives.
    #[must_use]
    pub fn to(self, value: impl Into<Value>) -> Self {
        self.with("value", value)
    }

    /// Adds the value for the placeholder `{name}`.
    #[must_use]
    pub fn with(self, name: &'static str, value: impl Into<Value>) -> Self {
        Self(self.0.with(name, value))
    }

    /// The symbol, if this is an entry of the legend.
    pub fn symbol(&self) -> Option<&str> {
        match self.0.value("symbol") {
            Some(Value::Text(symbol)) => Some(symbol),
            _ => None,
        }
    }

    /// Its name, which is that of the method of [`Rules`](crate::Rules), or of the reader, that
    /// sets it.
    pub fn name(&self) -> &str {
        self.0.kind()
    }

    /// What to set it to, if the message proposes anything.
    pub fn value(&self) -> Option<&Value> {
        self.0.value("value")
    }

    /// Giving `symbol` a meaning of the user's choice.
    pub(crate) fn legend(symbol: &str) -> Self {
        Self::new("settings.legend.any")
            .with("symbol", symbol)
            .with("looks_like_flag", symbol.starts_with('-'))
    }
}

/// A part of a [`Message`]. No value holds minhp's own words, so each can be shown in any language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(i128),
    /// Yes or no.
    Bool(bool),
    /// Text from a user or from the system. It is made safe to print when the message is worded.
    Text(String),
    /// A room.
    Place(Place),
    /// Several values.
    List(Vec<Value>),
    /// A message inside a message.
    Message(Message),
    /// A remedy.
    Setting(Setting),
}

impl Value {
    fn settings(&self) -> Vec<&Setting> {
        match self {
            Self::Setting(setting) => vec![setting],
            Self::Message(message) => message.remedies(),
            Self::List(items) => items.iter().flat_map(Self::settings).collect(),
            _ => Vec::new(),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),* $(,)?) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from! {
    i32 => Number,
    i64 => Number,
    i128 => Number,
    u32 => Number,
    u64 => Number,
    bool => Bool,
    char => Text,
    &str => Text,
    &String => Text,
    String => Text,
    Place => Place,
    Message => Message,
    Setting => Setting,
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Number(number as i128)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}
