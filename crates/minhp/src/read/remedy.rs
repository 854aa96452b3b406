//! The settings that the readers' messages offer. Each front end spells them in its own way.

use super::format::Format;
use super::reader::Reader;
use crate::plain_text::shortened;
use crate::words::Setting;

/// One of the two ways to read an ambiguous input.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Format(Format),
    Header(bool),
    Labels(bool),
}

impl Choice {
    pub fn setting(self) -> Setting {
        match self {
            Self::Format(format) => Setting::new("settings.format.to").to(format.to_string()),
            Self::Header(has_header) => Setting::new("settings.header.to").to(has_header),
            Self::Labels(has_labels) => Setting::new("settings.labels.to").to(has_labels),
        }
    }

    /// A reader that takes this way.
    pub fn applied_to(self, reader: Reader) -> Reader {
        match self {
            Self::Format(format) => reader.format(format),
            Self::Header(has_header) => reader.header(has_header),
            Self::Labels(has_labels) => reader.labels(has_labels),
        }
    }
}

/// Giving the format, whichever it is.
pub fn format() -> Setting {
    Setting::new("settings.format")
}

/// Giving `symbol` a meaning of the user's choice.
pub fn legend(symbol: &str) -> Setting {
    Setting::new("settings.legend.any")
        .with("symbol", shortened(symbol))
        .with("looks_like_flag", symbol.starts_with('-'))
}
