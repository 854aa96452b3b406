//! What a block of code defines and uses, by heuristics that are the same for every language.

use std::collections::BTreeSet;

/// Words that start a statement which defines nothing.
pub(super) const STATEMENTS: [&str; 11] = [
    "assert", "await", "del", "elif", "else", "for", "if", "print", "return", "while", "with",
];
/// Every working solution has at least one of these words.
const SIGNS_OF_WORK: [&str; 6] = ["for", "if", "max", "min", "return", "while"];
/// Stands for the names that `import *` defines.
pub const ANY_NAME: &str = "*";

pub fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|character| !is_in_word(character))
        .filter(|word| !word.is_empty())
}

/// Each word with its offset.
pub fn word_indices(code: &str) -> impl Iterator<Item = (usize, &str)> {
    words(code).map(|word| (word.as_ptr().addr() - code.as_ptr().addr(), word))
}

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn does_work(code: &str) -> bool {
    words(code).any(|word| SIGNS_OF_WORK.contains(&word))
}

/// The names that lines without indentation define.
pub fn defined_names(code: &str) -> BTreeSet<&str> {
    code.lines()
        .filter(|line| !line.starts_with(char::is_whitespace))
        .flat_map(names_defined_in)
        .collect()
}

fn names_defined_in(line: &str) -> Vec<&str> {
    let head = line
        .split(['(', '[', '{', '=', ':', ';'])
        .next()
        .unwrap_or_default();
    let is_assignment = line[head.len()..].starts_with(['=', ':']);
    match Vec::from_iter(words(head))[..] {
        ["from", ..] if head.contains(ANY_NAME) => vec![ANY_NAME],
        ["define" | "class", name, ..] => vec![name],
        [first, ..] if STATEMENTS.contains(&first) => Vec::new(),
        // A call, or an element of an array.
        _ if !is_assignment && !head.trim_end().contains(' ') => Vec::new(),
        _ => head
            .split(',')
            .filter_map(|part| words(part).next_back())
            .collect(),
    }
}
