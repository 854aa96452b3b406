//! The solutions in a folder and in the folders within it.

use std::path::Path;

use minhp::words::Message;
use walkdir::{DirEntry, WalkDir};

use super::{Finder, Form, Found, failed, outline};
use crate::outcome::{about, as_note, say};
use crate::output::extension;

/// What tools leave in a folder, apart from hidden files.
const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "__init__.py",
    "__pycache__",
    "node_modules",
    "obj",
    "target",
    "venv",
];
const MAX_NAMED: usize = 10;

/// In the order of their names. Other files are named on standard error, since one of them may be
/// someone's work.
pub fn solutions(folder: &Path, finder: &Finder) -> Vec<Found> {
    let mut all = Vec::new();
    let mut passed_over = Vec::new();
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().filter_entry(|entry| !is_clutter(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => match in_file(entry.path(), finder) {
                found if found.is_empty() => passed_over.push(entry.path().display().to_string()),
                found => all.extend(found),
            },
            Err(error) => all.push(unreadable(error.path().unwrap_or(folder), &error)),
        }
    }
    let count = passed_over.len();
    if count > MAX_NAMED {
        passed_over.splice(MAX_NAMED.., ["…".to_owned()]);
    }
    if count > 0 {
        let note = Message::new("class.passed_over")
            .with("count", count)
            .with("files", passed_over);
        say(&as_note(note), finder.language);
    }
    all
}

fn unreadable(path: &Path, error: &walkdir::Error) -> Found {
    let cause = match error.io_error() {
        Some(error) => Message::of_system(error),
        None => Message::new("class.link_loop"),
    };
    failed(path, about(path.display().to_string(), cause).into())
}

fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0 && (name.starts_with('.') || CLUTTER.contains(&&*name))
}

/// Source files and notebooks are taken for someone's work. Notes may be a mere README, and a
/// header may only serve the file beside it.
fn in_file(path: &Path, finder: &Finder) -> Vec<Found> {
    match Form::of_file(path) {
        None => Vec::new(),
        Some(Form::Markdown) => finder
            .in_file(path)
            .unwrap_or_else(|failure| vec![failed(path, failure)]),
        Some(_) => {
            let is_header = matches!(extension(path).as_str(), "h" | "hpp");
            let mut found = finder.find(path);
            found.retain(|found| match &found.listing {
                Ok(listing) if is_header => outline::defines_entry(&listing.text),
                _ => true,
            });
            found
        }
    }
}
