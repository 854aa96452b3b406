//! The language in which the command speaks. The lines are in the library's catalogue.

use minhp::words::Language;

/// The language that the user's system is set to.
pub fn of_locale() -> Language {
    // The order is POSIX's. Windows and macOS have a setting of their own.
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
    match set.or_else(sys_locale::get_locale) {
        Some(locale) if locale.starts_with("zh") => Language::Chinese,
        _ => Language::English,
    }
}
