//! Looks up what a symbol means: its entry in the legend, else the format's default, else the rule
//! `others`.

use std::borrow::{Borrow, Cow};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Origin;
use crate::{Clauses, Meaning, Rules};

/// The default symbols of a character map. Of two with one meaning, the usual one is first.
pub(crate) const MAP_SYMBOLS: [(&str, Meaning); 7] = [
    ("#", Meaning::Wall),
    (".", Meaning::Floor),
    (" ", Meaning::Floor),
    ("S", Meaning::Start),
    ("@", Meaning::Start),
    ("E", Meaning::Exit),
    (">", Meaning::Exit),
];

/// The rules' legend, keyed by symbols as one kind of input spells them.
pub(crate) struct Legend<'a, Key = Cow<'a, str>> {
    pub rules: &'a Rules,
    entries: FxHashMap<Key, LegendEntry<'a>>,
}

/// One line of a legend.
pub(crate) struct LegendEntry<'a> {
    /// As the user wrote it.
    pub symbol: &'a str,
    pub meaning: Cow<'a, Clauses>,
}

/// Where a symbol's meaning comes from.
pub(crate) enum Resolved<'a> {
    Named(&'a LegendEntry<'a>),
    Other(&'a Clauses),
}

impl<'a> Legend<'a> {
    /// A legend whose symbols are compared exactly as written.
    #[cfg(feature = "read")]
    pub fn verbatim(rules: &'a Rules) -> Self {
        Self::new(rules, |symbol| symbol.into())
    }

    /// A legend whose symbols are normalised by `spell`.
    pub fn new(rules: &'a Rules, spell: Spelling) -> Self {
        Self::keyed_by(rules, |symbol| Some(spell(symbol)))
    }

    /// Adds a format's default symbols. The user's entries override them.
    #[cfg(feature = "read")]
    pub fn with_defaults(mut self, defaults: &[(&'a str, impl Clone + Into<Clauses>)]) -> Self {
        self.entries.reserve(defaults.len());
        for (symbol, meaning) in defaults.iter().cloned() {
            let meaning = Cow::Owned(meaning.into());
            let default = LegendEntry { symbol, meaning };
            self.entries.entry(symbol.into()).or_insert(default);
        }
        self
    }

    /// Whether the symbol has an entry.
    #[inline]
    pub fn names(&self, symbol: &str) -> bool {
        self.entry(symbol).is_some()
    }

    /// Whether the symbol has a meaning, from its own entry or from `others`.
    #[cfg(feature = "read")]
    pub fn explains(&self, symbol: &str) -> bool {
        self.resolve(symbol).is_some()
    }
}

impl<'a> Legend<'a, i128> {
    /// The entries whose symbols are whole numbers, by their values.
    pub fn of_numbers(rules: &'a Rules) -> Self {
        Self::keyed_by(rules, |symbol| symbol.parse().ok())
    }

    pub fn meanings(&self) -> impl Iterator<Item = &Clauses> {
        self.entries.values().map(|entry| &*entry.meaning)
    }

    /// Whether no number has a meaning other than itself.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.others().is_none()
    }
}

impl<'a, Key: Eq + Hash> Legend<'a, Key> {
    fn keyed_by(rules: &'a Rules, key_of: impl Fn(&'a str) -> Option<Key>) -> Self {
        let keyed = |(symbol, meaning): (&'a String, _)| {
            let meaning = Cow::Borrowed(meaning);
            Some((key_of(symbol)?, LegendEntry { symbol, meaning }))
        };
        Self {
            rules,
            entries: rules.legend.iter().filter_map(keyed).collect(),
        }
    }

    #[inline]
    pub fn entry<Symbol>(&self, symbol: &Symbol) -> Option<&LegendEntry<'a>>
    where
        Key: Borrow<Symbol>,
        Symbol: Eq + Hash + ?Sized,
    {
        self.entries.get(symbol)
    }

    /// The meaning of every symbol that has no entry.
    pub fn others(&self) -> Option<&'a Clauses> {
        self.rules.others.as_ref()
    }

    #[inline]
    pub fn resolve<Symbol>(&self, symbol: &Symbol) -> Option<Resolved<'_>>
    where
        Key: Borrow<Symbol>,
        Symbol: Eq + Hash + ?Sized,
    {
        match self.entry(symbol) {
            Some(entry) => Some(Resolved::Named(entry)),
            None => self.others().map(Resolved::Other),
        }
    }
}

/// Normalises a symbol, so that its different spellings compare equal.
pub(crate) type Spelling = fn(&str) -> Cow<'_, str>;

impl Origin {
    pub fn spelling(self) -> Spelling {
        match self {
            Self::Numbers => fold,
            Self::Characters => |symbol| without_style(symbol).into(),
            _ => |symbol| symbol.into(),
        }
    }
}

/// Strips an emoji's variation selector, which is invisible and which keyboards add or omit.
pub(crate) fn without_style(symbol: &str) -> &str {
    symbol.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}

/// *Folds* look-alike characters to ASCII, one for one, so that column numbers do not change.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    let ascii = |character| match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{205f}' | '\u{3000}' | '\u{feff}' => {
            ' '
        }
        '\u{2212}' | '\u{2010}'..='\u{2015}' | '\u{fe58}' | '\u{fe63}' | '\u{2d7}' => '-',
        '【' | '〔' | '〖' => '[',
        '】' | '〕' | '〗' => ']',
        '、' | '﹐' => ',',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '│' | '┃' | '┆' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        other => other,
    };
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().map(ascii).collect()
    }
}
