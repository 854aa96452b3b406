//! A meaning that may have several parts, and its spelling.

use std::fmt;
use std::str::FromStr;

use super::Effect;
use super::meaning::{Meaning, Target, after_word};
use crate::{Error, Expected};

const COMMAS: [char; 2] = [',', '，'];

/// All that a symbol stands for: a [`Meaning`], or several with commas between them.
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
pub struct Clauses(Vec<Meaning>);

impl Clauses {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Meaning> + Clone {
        self.0.iter()
    }

    /// What a symbol has before it is given a meaning.
    #[cfg(feature = "read")]
    pub(crate) const NONE: Self = Self(Vec::new());

    /// The one meaning, if there is nothing else.
    pub(crate) fn only(&self) -> Option<&Meaning> {
        self.0.first().filter(|_| self.0.len() == 1)
    }

    /// Whether it is this meaning, and nothing else.
    pub(crate) fn is(&self, meaning: Meaning) -> bool {
        self.only() == Some(&meaning)
    }

    pub(crate) fn jump(&self) -> Option<&Target> {
        self.iter().find_map(|clause| match clause {
            Meaning::Jumps(target) => Some(target),
            _ => None,
        })
    }

    /// Its jump, and nothing else.
    #[cfg(feature = "read")]
    pub(crate) fn only_jump(&self) -> Self {
        Self(Vec::from_iter(self.jump().cloned().map(Meaning::Jumps)))
    }

    /// How many steps away it also lies.
    pub(crate) fn reach(&self) -> Option<u32> {
        self.iter().find_map(|clause| match *clause {
            Meaning::Within(steps) => Some(steps),
            _ => None,
        })
    }

    /// The fields that refer to what it opens.
    #[cfg(feature = "read")]
    pub(crate) fn wires(&self) -> impl Iterator<Item = &str> {
        self.iter().filter_map(|clause| match clause {
            Meaning::Opens { field } => Some(field.as_str()),
            _ => None,
        })
    }

    /// Whether it does more than change health: it gives or asks for an item, fights, or opens
    /// something.
    #[cfg(feature = "read")]
    pub(crate) fn has_side_effects(&self) -> bool {
        let is_side_effect = |it: &Meaning| {
            it.item().is_some() || matches!(it, Meaning::Fights(_) | Meaning::Opens { .. })
        };
        self.iter().any(is_side_effect)
    }

    /// Combines the meanings. Fails if they conflict.
    pub(crate) fn of(meanings: Vec<Meaning>) -> Result<Self, Error> {
        let clauses = Self(meanings);
        match clauses.conflict() {
            Some(instead) => Err(Error::word(&clauses.to_string(), instead)),
            None => Ok(clauses),
        }
    }

    /// These clauses, and that one too.
    #[cfg(feature = "read")]
    pub(crate) fn and(mut self, meaning: Meaning) -> Self {
        if !self.0.contains(&meaning) {
            self.0.push(meaning);
        }
        self
    }

    #[cfg(feature = "read")]
    pub(crate) fn covers(&self) -> bool {
        self.0.contains(&Meaning::Covers)
    }

    /// Its changes of health, however often they act.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = i32> {
        self.iter().filter_map(Meaning::number)
    }

    pub(crate) fn map(&self, change: impl Fn(&Meaning) -> Meaning) -> Self {
        Self(self.iter().map(change).collect())
    }

    /// The items that it gives.
    pub(crate) fn gifts(&self) -> impl Iterator<Item = &str> {
        self.iter().filter_map(|clause| match clause {
            Meaning::Gives { item, .. } => Some(item.as_str()),
            _ => None,
        })
    }

    /// Fails if two values would act equally often, given how a bare number acts.
    pub(crate) fn check(&self, rooms: Effect) -> Result<(), Error> {
        let effects = self.values().map(|(_, effect)| effect.unwrap_or(rooms));
        if has_twins(effects) {
            return Err(Error::word(&self.to_string(), Expected::OneValueOfAKind));
        }
        Ok(())
    }

    /// Each value, with its effect if it states one.
    fn values(&self) -> impl Iterator<Item = (i32, Option<Effect>)> + Clone {
        self.iter().filter_map(|clause| match *clause {
            Meaning::Value(value) => Some((value, None)),
            Meaning::Once(value) => Some((value, Some(Effect::Once))),
            Meaning::Repeat(value) => Some((value, Some(Effect::Repeat))),
            _ => None,
        })
    }

    /// What to write instead, if the clauses conflict under any rules.
    fn conflict(&self) -> Option<Expected> {
        let is_jump = |clause: &&Meaning| matches!(clause, Meaning::Jumps(_));
        let is_fight = |clause: &&Meaning| matches!(clause, Meaning::Fights(_));
        let kinds = self.iter().filter_map(|clause| match clause {
            Meaning::FromFields(template) => template.sample(),
            clause => Some(clause.clone()),
        });
        let reaches = kinds
            .clone()
            .filter(|it| matches!(it, Meaning::Within(_)))
            .count();
        let is_fixed = |it: Meaning| {
            it.locked_by().is_some()
                || matches!(it, Meaning::Jumps(_) | Meaning::Start | Meaning::Exit)
        };
        let sum: i64 = self.values().map(|(value, _)| i64::from(value)).sum();
        if self.0.len() > 1 && self.0.contains(&Meaning::Wall) {
            Some(Expected::WallAlone)
        } else if self.iter().filter(is_jump).count() > 1 {
            Some(Expected::OneJump)
        } else if self.iter().filter(is_fight).count() > 1 {
            Some(Expected::OneFight)
        } else if reaches > 1 || reaches == 1 && kinds.clone().any(is_fixed) {
            Some(Expected::OneReach)
        } else if self.values().count() > 2 || has_twins(self.values().map(|(_, effect)| effect)) {
            Some(Expected::OneValueOfAKind)
        } else {
            i32::try_from(sum)
                .is_err()
                .then_some(Expected::ValuesThatFit)
        }
    }
}

/// Whether the first two items are equal.
fn has_twins<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items
        .next()
        .is_some_and(|first| items.next() == Some(first))
}

impl<T: Into<Meaning>> From<T> for Clauses {
    fn from(meaning: T) -> Self {
        Self(vec![meaning.into()])
    }
}

impl FromStr for Clauses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = split(text);
        let meanings = parts.iter().map(|part| part.trim().parse());
        let meanings = meanings.collect::<Result<_, _>>()?;
        if parts.windows(2).any(|pair| is_thousands(pair[0], pair[1])) {
            return Err(Error::word(text, Expected::OneValueOfAKind));
        }
        Self::of(meanings)
    }
}

impl fmt::Display for Clauses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clauses: Vec<String> = self.iter().map(Meaning::to_string).collect();
        f.write_str(&clauses.join(", "))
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

/// Whether the comma between these is probably a thousands separator, as in `-1,000:repeat`.
fn is_thousands(before: &str, after: &str) -> bool {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    digits == 3 && before.trim_start().parse::<i32>().is_ok()
}
