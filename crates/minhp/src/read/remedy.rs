//! The settings that the readers' messages offer. Each front end spells them in its own way.

use super::format::Format;
use crate::Meaning;
use crate::plain_text::shortened;
use crate::words::Setting;

/// Setting the format, with no value proposed.
pub fn format() -> Setting {
    Setting::new("settings.format")
}

pub fn format_as(format: Format) -> Setting {
    Setting::new("settings.format.to").to(format.to_string())
}

pub fn header(has_header: bool) -> Setting {
    Setting::new("settings.header.to").to(has_header)
}

pub fn labels(has_labels: bool) -> Setting {
    Setting::new("settings.labels.to").to(has_labels)
}

/// Giving `symbol` a meaning of the user's choice.
pub fn legend(symbol: &str) -> Setting {
    Setting::legend(&shortened(symbol))
}

pub fn legend_as(symbol: &str, meaning: Meaning) -> Setting {
    let entry = Setting::new("settings.legend.to").with("symbol", shortened(symbol));
    entry.to(meaning.to_string())
}
