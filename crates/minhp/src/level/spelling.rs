//! The spellings that count as one symbol.

use std::borrow::Cow;

use super::Origin;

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
