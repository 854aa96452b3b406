//! What a block of code defines and uses, judged roughly and alike in every language.

use std::collections::BTreeSet;

/// The functions that judges call, in lower case and without underscores.
const ENTRIES: [&str; 2] = ["calculateminimumhp", "minpoints"];
/// Words that start a statement which defines nothing.
const STATEMENTS: [&str; 11] = [
    "assert", "await", "del", "elif", "else", "for", "if", "print", "return", "while", "with",
];
/// A working solution does not do without all of these.
const SIGNS_OF_WORK: [&str; 6] = ["for", "if", "max", "min", "return", "while"];
const PLACEHOLDERS: [&str; 3] = ["pass", "todo", "unimplemented"];
/// Stands for the names that `import *` defines.
pub const ANY_NAME: &str = "*";

pub fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|character| !is_in_word(character))
        .filter(|word| !word.is_empty())
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The first name in the code that a judge would call.
pub fn entry(code: &str) -> Option<&str> {
    words(code).find(|word| ENTRIES.contains(&&*word.replace('_', "").to_lowercase()))
}

/// Whether the code defines the judge's function, and is more than its empty template.
pub fn defines_entry(code: &str) -> bool {
    let mut lines = code
        .lines()
        .skip_while(|line| entry_defined_in(line).is_none());
    let Some(head) = lines.next() else {
        return false;
    };
    // The template for Python has lines such as `:rtype: int`.
    let mut body = lines
        .filter(|line| !line.trim_start().starts_with(':'))
        .flat_map(words);
    does_work(head) || body.any(|word| !PLACEHOLDERS.contains(&word))
}

/// The code, with the judge's function defined under another name.
pub fn without_entry(code: &str) -> String {
    let renamed = |line: &str| match entry_defined_in(line) {
        Some(entry) => line.replacen(entry, "earlier_solution", 1),
        None => line.to_owned(),
    };
    code.split_inclusive('\n').map(renamed).collect()
}

fn entry_defined_in(line: &str) -> Option<&str> {
    let entry = entry(line)?;
    let (before, after) = line.split_once(entry)?;
    is_definition(before.trim(), after.trim()).then_some(entry)
}

pub fn does_work(code: &str) -> bool {
    words(code).any(|word| SIGNS_OF_WORK.contains(&word))
}

/// Whether a name that stands between these on its line is being defined, and not called.
fn is_definition(before: &str, after: &str) -> bool {
    let before = match before.strip_suffix("::") {
        Some(class) => class.trim_end_matches(is_in_word).trim_end(),
        None => before,
    };
    let is_assigned = after.starts_with(['=', ':']) && !after.starts_with("==");
    let is_method = before.is_empty() && after.ends_with('{');
    let follows_keyword_or_type = before.ends_with(is_in_word)
        && !words(before)
            .next_back()
            .is_some_and(|word| STATEMENTS.contains(&word));
    is_assigned || is_method || (follows_keyword_or_type && after.starts_with(['(', '<']))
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
