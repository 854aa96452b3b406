//! A meaning that may have several parts, and its spelling.

use std::fmt;
use std::str::FromStr;

use super::words::{Effect, Meaning};
use crate::Error;

const COMMAS: [char; 2] = [',', '，'];

const ANY_CLAUSE: &str = "wall, floor, start, exit, a whole 32-bit NUMBER, NUMBER:once, NUMBER:repeat, +ITEM, -ITEM, needs ITEM, to SYMBOL or covers, with commas between them";
const WALL_ALONE: &str = "wall by itself";
const ONE_JUMP: &str = "one jump at most";
const ONE_VALUE_OF_A_KIND: &str =
    "at most one value that acts once and one that repeats, with no comma inside a number";
const VALUES_THAT_FIT: &str = "values whose sum has 32 bits";

/// All that a symbol stands for: a [`Meaning`], or several clauses with commas between them.
///
/// | clause | what the room does |
/// |---|---|
/// | any [`Meaning`] | The same as by itself. `wall` takes no other clause. |
/// | `+ITEM`, `+N ITEM` | It gives 1 or N of the item, on the first entry. |
/// | `-ITEM`, `-N ITEM` | It is a lock. The first entry takes that many, and is impossible without them. |
/// | `needs ITEM`, `needs N ITEM`, `needs all ITEM` | It is a lock that checks, and takes nothing. |
/// | `to SYMBOL` | It is a jump: whoever steps in goes on at once to another room with that symbol. |
/// | `covers` | In an editor's map, it hides whatever lower layers put in the room. |
///
/// ```
/// use minhp::{Clauses, Grid, Level, Meaning, Rules, Solver};
///
/// let rules = Rules::new()
///     .legend("1", "-10, +key".parse::<Clauses>()?)
///     .legend("2", Meaning::Start)
///     .legend("3", "exit, needs key".parse::<Clauses>()?);
/// let level = Level::new(Grid::from_rows(&[[1, 2, 3]])?, &rules)?;
/// // The guard has the key.
/// assert_eq!(Solver::new().solve(&level)?.min_health(), Some(11));
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Clauses(Vec<Clause>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) enum Clause {
    Plain(Meaning),
    Gives { item: String, count: u32 },
    Takes { item: String, count: u32 },
    Needs { item: String, count: u32 },
    NeedsAll { item: String },
    Jumps(Target),
    Covers,
}

/// Where a jump lands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "unstable-serde",
    derive(serde::Serialize, serde::Deserialize)
)]
pub(crate) enum Target {
    Symbol(String),
    /// The editor's object to which this field refers.
    Field(String),
}

impl Clauses {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Clause> + Clone {
        self.0.iter()
    }

    /// The one meaning, if there is nothing else.
    pub(crate) fn as_plain(&self) -> Option<Meaning> {
        match self.0[..] {
            [Clause::Plain(meaning)] => Some(meaning),
            _ => None,
        }
    }

    pub(crate) fn jump(&self) -> Option<&Target> {
        self.iter().find_map(|clause| match clause {
            Clause::Jumps(target) => Some(target),
            _ => None,
        })
    }

    /// Its jump, and nothing else.
    #[cfg(feature = "read")]
    pub(crate) fn only_jump(&self) -> Self {
        Self(Vec::from_iter(self.jump().cloned().map(Clause::Jumps)))
    }

    /// Whether it gives an item or has a lock.
    #[cfg(feature = "read")]
    pub(crate) fn has_items(&self) -> bool {
        self.iter()
            .any(|clause| matches!(clause, Clause::Gives { .. }) || clause.locked_by().is_some())
    }

    #[cfg(feature = "read")]
    pub(crate) fn covers(&self) -> bool {
        self.0.contains(&Clause::Covers)
    }

    /// The items that it gives.
    pub(crate) fn gifts(&self) -> impl Iterator<Item = &str> {
        self.iter().filter_map(|clause| match clause {
            Clause::Gives { item, .. } => Some(item.as_str()),
            _ => None,
        })
    }

    /// Checks that the values differ in kind, now that it is known how a bare number acts.
    pub(crate) fn check(&self, rooms: Effect) -> Result<(), Error> {
        let effects = self.values().map(|(_, effect)| effect.unwrap_or(rooms));
        if has_twins(effects) {
            return Err(Error::word(&self.to_string(), ONE_VALUE_OF_A_KIND));
        }
        Ok(())
    }

    /// Each value, with its effect if it states one.
    fn values(&self) -> impl Iterator<Item = (i32, Option<Effect>)> + Clone {
        self.iter().filter_map(|clause| match *clause {
            Clause::Plain(Meaning::Value(value)) => Some((value, None)),
            Clause::Plain(Meaning::Once(value)) => Some((value, Some(Effect::Once))),
            Clause::Plain(Meaning::Repeat(value)) => Some((value, Some(Effect::Repeat))),
            _ => None,
        })
    }

    /// What to write instead, if the clauses cannot stand together under any rules.
    fn conflict(&self) -> Option<&'static str> {
        let is_jump = |clause: &&Clause| matches!(clause, Clause::Jumps(_));
        let sum: i64 = self.values().map(|(value, _)| i64::from(value)).sum();
        if self.0.len() > 1 && self.0.contains(&Clause::Plain(Meaning::Wall)) {
            Some(WALL_ALONE)
        } else if self.iter().filter(is_jump).count() > 1 {
            Some(ONE_JUMP)
        } else if self.values().count() > 2 || has_twins(self.values().map(|(_, effect)| effect)) {
            Some(ONE_VALUE_OF_A_KIND)
        } else {
            i32::try_from(sum).is_err().then_some(VALUES_THAT_FIT)
        }
    }
}

/// Whether the first two items are alike.
fn has_twins<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items
        .next()
        .is_some_and(|first| items.next() == Some(first))
}

impl<T: Into<Meaning>> From<T> for Clauses {
    fn from(meaning: T) -> Self {
        Self(vec![Clause::Plain(meaning.into())])
    }
}

impl FromStr for Clauses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = split(text);
        let parse = |part: &&str| {
            Clause::parse(part.trim()).ok_or_else(|| Error::word(part.trim(), ANY_CLAUSE))
        };
        let clauses = Self(parts.iter().map(parse).collect::<Result<_, _>>()?);
        if parts.windows(2).any(|pair| is_thousands(pair[0], pair[1])) {
            return Err(Error::word(text, ONE_VALUE_OF_A_KIND));
        }
        match clauses.conflict() {
            Some(instead) => Err(Error::word(text, instead)),
            None => Ok(clauses),
        }
    }
}

impl fmt::Display for Clauses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clauses: Vec<String> = self.iter().map(Clause::to_string).collect();
        f.write_str(&clauses.join(", "))
    }
}

impl Clause {
    /// The item that this clause asks for, if it is a lock.
    pub fn locked_by(&self) -> Option<&str> {
        match self {
            Self::Takes { item, .. } | Self::Needs { item, .. } | Self::NeedsAll { item } => {
                Some(item)
            }
            _ => None,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        if let Ok(meaning) = text.parse() {
            Some(Self::Plain(meaning))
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
        } else {
            text.eq_ignore_ascii_case("covers").then_some(Self::Covers)
        }
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |item: &str, count: u32| match count {
            1 if !item.eq_ignore_ascii_case("all") => item.to_owned(),
            _ => format!("{count} {item}"),
        };
        match self {
            Self::Plain(meaning) => meaning.fmt(f),
            Self::Gives { item, count } => write!(f, "+{}", counted(item, *count)),
            Self::Takes { item, count } => write!(f, "-{}", counted(item, *count)),
            Self::Needs { item, count } => write!(f, "needs {}", counted(item, *count)),
            Self::NeedsAll { item } => write!(f, "needs all {item}"),
            Self::Jumps(target) => write!(f, "to {target}"),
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

/// The text of each clause.
fn split(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    loop {
        let from = end_of_jump_symbol(text);
        let Some((before, after)) = text[from..].split_once(COMMAS) else {
            parts.push(text);
            return parts;
        };
        parts.push(&text[..from + before.len()]);
        text = after;
    }
}

/// If `text` starts with a jump, the byte up to which a comma is part of its symbol: the symbol may
/// be a comma, or have one in brackets.
fn end_of_jump_symbol(text: &str) -> usize {
    let Some(symbol) = after_word("to", text.trim_start()) else {
        return 0;
    };
    let first_len = symbol.chars().next().map_or(0, char::len_utf8);
    let before_comma = symbol.split(COMMAS).next().unwrap_or_default();
    let closing = before_comma.find('[').and_then(|_| symbol.find(']'));
    text.len() - symbol.len() + closing.unwrap_or(first_len)
}

/// Whether a comma between these is likelier to be inside one number, as in `-1,000:repeat`.
fn is_thousands(before: &str, after: &str) -> bool {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    digits == 3 && before.trim_start().parse::<i32>().is_ok()
}

/// The rest of `text`, if its first word is `word`.
fn after_word<'a>(word: &str, text: &'a str) -> Option<&'a str> {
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
