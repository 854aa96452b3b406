//! Replaces the names of our copies of files with the user's names.

use std::cmp::Reverse;

/// Pairs of our name and the user's, with our longest name first.
#[derive(Default)]
pub struct Renames(Vec<(String, String)>);

impl Renames {
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_by_key(|(ours, _)| Reverse(ours.len()));
        Self(pairs)
    }

    /// Renames in one pass, since a user's name may contain one of ours.
    pub fn apply(&self, mut text: &str) -> String {
        let mut renamed = String::new();
        while let Some(first) = text.chars().next() {
            match self.0.iter().find(|(ours, _)| text.starts_with(ours)) {
                Some((ours, theirs)) => {
                    renamed += theirs;
                    text = &text[ours.len()..];
                }
                None => {
                    renamed.push(first);
                    text = &text[first.len_utf8()..];
                }
            }
        }
        renamed
    }
}
