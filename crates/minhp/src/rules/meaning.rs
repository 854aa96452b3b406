//! One thing that a room does, and its spelling.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Expected, Fight};

/// One thing that a room does. A symbol stands for one of these, or for several as
/// [`Clauses`](crate::Clauses). Those with an item or a target are made by parsing.
///
/// ```
/// use minhp::Meaning;
///
/// assert_eq!("-2:repeat".parse(), Ok(Meaning::Repeat(-2)));
/// assert_eq!(Meaning::from(10).to_string(), "10");
/// assert!(matches!("+3 gem".parse(), Ok(Meaning::Gives { count: 3, .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Meaning {
    /// `wall`: cannot be entered. It takes no other clause.
    Wall,
    /// `floor`: a room worth 0.
    Floor,
    /// `start`: floor on which the walk starts.
    Start,
    /// `exit`: floor on which the walk ends.
    Exit,
    /// `NUMBER`: acts as often as [`Rules::rooms`](crate::Rules::rooms) says.
    Value(i32),
    /// `NUMBER:once`: acts on the first entry.
    Once(i32),
    /// `NUMBER:repeat`: acts on every entry.
    Repeat(i32),
    /// `+ITEM` or `+N ITEM`: gives the item, on the first entry.
    #[non_exhaustive]
    Gives {
        /// Which item.
        item: String,
        /// How many.
        count: u32,
    },
    /// `-ITEM` or `-N ITEM`: a lock. The first entry takes the item, and is impossible without it.
    #[non_exhaustive]
    Takes {
        /// Which item.
        item: String,
        /// How many.
        count: u32,
    },
    /// `needs ITEM` or `needs N ITEM`: a lock that checks, and takes nothing.
    #[non_exhaustive]
    Needs {
        /// Which item.
        item: String,
        /// How many.
        count: u32,
    },
    /// `needs all ITEM`: the same, for as many as the level gives.
    #[non_exhaustive]
    NeedsAll {
        /// Which item.
        item: String,
    },
    /// `to SYMBOL` or `to [FIELD]`: whoever steps in goes on at once to another room.
    #[non_exhaustive]
    Jumps(Target),
    /// `fight H/A/D`: a monster that is fought on the first entry.
    Fights(Fight),
    /// `within N`: the thing also lies in every room that is at most so many four-way steps away.
    /// That neither includes nor passes a wall or a lock.
    Within(u32),
    /// `opens [FIELD]`: the editor's objects to which the field refers are locks, until one of
    /// their openers has been entered.
    #[non_exhaustive]
    Opens {
        /// Which field.
        field: String,
    },
    /// Another clause with `[FIELD]` in place of a number, which is taken from that property of an
    /// editor's object.
    #[non_exhaustive]
    FromFields(Template),
    /// `covers`: in an editor's map, hides whatever lower layers put in the room.
    Covers,
}

/// Where a [jump](Meaning::Jumps) lands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Target {
    /// Any other room that has this symbol.
    Symbol(String),
    /// The editor's object to which this field refers.
    Field(String),
}

impl Meaning {
    /// What `name` means, if it is one of the four words that mean themselves.
    pub(crate) fn named(name: &str) -> Option<Self> {
        [
            ("wall", Self::Wall),
            ("floor", Self::Floor),
            ("start", Self::Start),
            ("exit", Self::Exit),
        ]
        .into_iter()
        .find_map(|(word, meaning)| word.eq_ignore_ascii_case(name).then_some(meaning))
    }

    /// The item that it gives or asks for.
    pub(crate) fn item(&self) -> Option<&str> {
        match self {
            Self::Gives { item, .. } => Some(item),
            _ => self.locked_by(),
        }
    }

    /// The item that it asks for, if it is a lock.
    pub(crate) fn locked_by(&self) -> Option<&str> {
        match self {
            Self::Takes { item, .. } | Self::Needs { item, .. } | Self::NeedsAll { item } => {
                Some(item)
            }
            _ => None,
        }
    }

    /// The first field that it names, not counting a jump's.
    pub(crate) fn field(&self) -> Option<&str> {
        match self {
            Self::Opens { field } => Some(field),
            Self::FromFields(template) => template.fields().next(),
            _ => None,
        }
    }

    /// Parses a meaning that has no `[FIELD]` in place of a number.
    pub(super) fn parse_plain(text: &str) -> Option<Self> {
        if let Some(meaning) = Self::named(text).or_else(|| Self::valued(text)) {
            Some(meaning)
        } else if let Some(amount) = text.strip_prefix('+') {
            counted(amount).map(|(item, count)| Self::Gives { item, count })
        } else if let Some(amount) = text.strip_prefix('-') {
            counted(amount).map(|(item, count)| Self::Takes { item, count })
        } else if let Some(amount) = after_word("needs", text) {
            match after_word("all", amount) {
                Some(item) => as_item(item).map(|item| Self::NeedsAll { item }),
                None => counted(amount).map(|(item, count)| Self::Needs { item, count }),
            }
        } else if let Some(target) = after_word("to", text) {
            Target::parse(target).map(Self::Jumps)
        } else if let Some(monster) = after_word("fight", text) {
            Fight::parse(monster).map(Self::Fights)
        } else if let Some(steps) = after_word("within", text) {
            steps.parse().ok().map(Self::Within)
        } else if let Some(target) = after_word("opens", text) {
            match Target::parse(target)? {
                Target::Field(field) => Some(Self::Opens { field }),
                Target::Symbol(_) => None,
            }
        } else {
            text.eq_ignore_ascii_case("covers").then_some(Self::Covers)
        }
    }

    fn valued(text: &str) -> Option<Self> {
        match text.split_once(':') {
            None => text.parse().ok().map(Self::Value),
            Some((number, "once")) => number.parse().ok().map(Self::Once),
            Some((number, "repeat")) => number.parse().ok().map(Self::Repeat),
            Some(_) => None,
        }
    }

    /// Its change of health, however often that acts.
    pub(crate) fn number(&self) -> Option<i32> {
        match *self {
            Self::Value(number) | Self::Once(number) | Self::Repeat(number) => Some(number),
            _ => None,
        }
    }
}

impl From<i32> for Meaning {
    fn from(value: i32) -> Self {
        Self::Value(value)
    }
}

impl FromStr for Meaning {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_plain(text)
            .or_else(|| Template::parse(text).map(Self::FromFields))
            .ok_or_else(|| Error::word(text, Expected::Meaning))
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |item: &str, count: u32| match count {
            1 if !item.eq_ignore_ascii_case("all") => item.to_owned(),
            _ => format!("{count} {item}"),
        };
        match self {
            Self::Wall => write!(f, "wall"),
            Self::Floor => write!(f, "floor"),
            Self::Start => write!(f, "start"),
            Self::Exit => write!(f, "exit"),
            Self::Value(value) => write!(f, "{value}"),
            Self::Once(value) => write!(f, "{value}:once"),
            Self::Repeat(value) => write!(f, "{value}:repeat"),
            Self::Gives { item, count } => write!(f, "+{}", counted(item, *count)),
            Self::Takes { item, count } => write!(f, "-{}", counted(item, *count)),
            Self::Needs { item, count } => write!(f, "needs {}", counted(item, *count)),
            Self::NeedsAll { item } => write!(f, "needs all {item}"),
            Self::Jumps(target) => write!(f, "to {target}"),
            Self::Fights(fight) => fight.fmt(f),
            Self::Within(steps) => write!(f, "within {steps}"),
            Self::Opens { field } => write!(f, "opens [{field}]"),
            Self::FromFields(template) => template.fmt(f),
            Self::Covers => write!(f, "covers"),
        }
    }
}

impl Target {
    fn parse(text: &str) -> Option<Self> {
        // With a value, as in `[colour=red]`, brackets select objects, and so are a symbol.
        let bracketed = text
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        match bracketed.filter(|field| !field.is_empty() && !field.contains('=')) {
            Some(field) => Some(Self::Field(field.to_owned())),
            None => (!text.is_empty()).then(|| Self::Symbol(text.to_owned())),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(symbol) => f.write_str(symbol),
            Self::Field(field) => write!(f, "[{field}]"),
        }
    }
}

/// The rest of `text`, if its first word is `word`.
pub(super) fn after_word<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// `ITEM` or `N ITEM`.
fn counted(text: &str) -> Option<(String, u32)> {
    let Some((count, item)) = text.split_once(char::is_whitespace) else {
        return Some((as_item(text)?, 1));
    };
    let is_digits = count.bytes().all(|byte| byte.is_ascii_digit());
    let count = count.parse().ok().filter(|&count| is_digits && count > 0)?;
    Some((as_item(item.trim_start())?, count))
}

/// One word that starts with a letter. Punctuation is refused, so that `+key;+gem` is not one item.
fn as_item(text: &str) -> Option<String> {
    // Accents, vowel signs and joiners, which many scripts need inside a word.
    let is_mark = |sign| {
        matches!(
            sign,
            '\u{300}'..='\u{1fff}' | '\u{200c}' | '\u{200d}' | '\u{3099}' | '\u{309a}'
        )
    };
    let is_part = |sign: char| sign.is_alphanumeric() || matches!(sign, '_' | '-') || is_mark(sign);
    let is_word = text.starts_with(char::is_alphabetic) && text.chars().all(is_part);
    is_word.then(|| text.to_owned())
}

/// The text of a clause with a `[FIELD]` for some of its numbers. An editor's reader fills those
/// in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Template(String);

impl Template {
    /// `None` unless `text` has fields, and each stands for one whole number.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let template = Self(text.to_owned());
        let brackets = String::from_iter(text.matches(['[', ']']));
        if brackets.is_empty() || brackets != "[]".repeat(brackets.len() / 2) {
            return None;
        }
        let is_apart = |rest: &str| !rest.starts_with(|it: char| it == '[' || it.is_ascii_digit());
        let are_numbers = text
            .match_indices('[')
            .all(|(at, _)| !text[..at].ends_with(|it: char| it.is_ascii_digit()))
            && text.split(']').skip(1).all(is_apart);
        let with = |number| Meaning::parse_plain(&template.text_with(|_| number));
        // A field inside the name of an item is not a number.
        let is_sound = are_numbers && with("1")?.item() == with("2")?.item();
        (is_sound && template.fields().all(|field| !field.is_empty())).then_some(template)
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> {
        self.0.split(['[', ']']).skip(1).step_by(2)
    }

    /// The clause with 1 for every field, to show what kind it is.
    pub(super) fn sample(&self) -> Option<Meaning> {
        Meaning::parse_plain(&self.text_with(|_| "1"))
    }

    pub(crate) fn text_with<'v>(&self, value_of: impl Fn(&str) -> &'v str) -> String {
        let mut text = String::new();
        for (index, part) in self.0.split(['[', ']']).enumerate() {
            text += if index % 2 == 0 { part } else { value_of(part) };
        }
        text
    }

    /// The meaning with its fields filled in; `None` if a value is not allowed, such as a negative
    /// count.
    #[cfg(feature = "read")]
    pub(crate) fn filled<'v>(&self, value_of: impl Fn(&str) -> &'v str) -> Option<Meaning> {
        let whole = |field: &str| {
            let value = value_of(field);
            let value = value.strip_suffix(".0").unwrap_or(value);
            if value.parse::<i64>().is_ok() {
                value
            } else {
                "?"
            }
        };
        let text = self.text_with(whole);
        match self.sample()? {
            Meaning::Value(_) | Meaning::Once(_) | Meaning::Repeat(_) => {
                Meaning::parse_plain(&text.replace("--", "").replace("+-", "-"))
            }
            // A chest with no coins gives nothing, and a door that takes no keys is open.
            sample if sample.item().is_some() && self.fields().all(|field| whole(field) == "0") => {
                Some(Meaning::Floor)
            }
            _ => Meaning::parse_plain(&text),
        }
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
