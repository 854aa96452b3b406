use std::str::FromStr;

use crate::{Error, Expected};

/// The language of a message, or of a picture's text.
///
/// ```
/// assert_eq!("zh".parse(), Ok(minhp::words::Language::Chinese));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `zh`: Simplified Chinese.
    Chinese,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "en" => Ok(Self::English),
            "zh" => Ok(Self::Chinese),
            _ => Err(Error::word(text, Expected::Language)),
        }
    }
}
