//! Tells the language of code that has no file name.

use crate::check::code::without_comments;
use crate::check::languages::{LANGUAGES, ProgrammingLanguage};

/// Code block labels that are not file extensions, with the extension that each means.
const LABELS: [(&str, &str); 11] = [
    ("c#", "cs"),
    ("csharp", "cs"),
    ("golang", "go"),
    ("ipython", "py"),
    ("javascript", "js"),
    ("node", "js"),
    ("nodejs", "js"),
    ("pypy", "py"),
    ("python", "py"),
    ("rust", "rs"),
    ("typescript", "ts"),
];
/// Labels that say nothing of the language.
const PLAIN_LABELS: [&str; 6] = ["", "code", "plain", "plaintext", "text", "txt"];

/// Strings that identify each language that has braces. The first match wins, so a language comes
/// before those whose strings it shares.
const SIGNS: [(&str, &[&str]); 8] = [
    ("rs", &["fn calculate", "fn main", "Vec<"]),
    ("go", &["[][]int", "func main"]),
    (
        "cs",
        &["int CalculateMinimumHP", "using System", "Console."],
    ),
    (
        "java",
        &[
            "int[][]",
            "int [][]",
            "ArrayList<",
            "System.out",
            "import java",
        ],
    ),
    (
        "cpp",
        &["vector<", "vector <", "public:", "std::", "using namespace"],
    ),
    ("c", &["#include", "int**", "int **", "int* ", "scanf"]),
    ("ts", &[": number", ":number", "<number>"]),
    ("js", &["function", "=>", "let ", "console.log"]),
];
/// Code that looks like the second language may well be in the first.
const LOOKALIKES: [(&str, &str); 3] = [("cpp", "c"), ("cs", "java"), ("ts", "js")];

pub fn by_extension(extension: &str) -> Option<&'static ProgrammingLanguage> {
    LANGUAGES
        .iter()
        .find(|language| language.extensions.contains(&extension))
}

pub fn by_code(text: &str) -> Option<&'static ProgrammingLanguage> {
    likely_extension(text).and_then(by_extension)
}

/// The language that a block's label names, unless the code is plainly in another: people label
/// C++ as `c`, or everything as `java`. `None` for a language that cannot be checked.
pub fn by_label_and_code(label: &str, text: &str) -> Option<&'static ProgrammingLanguage> {
    if is_plain(label) {
        return by_code(text);
    }
    let labelled = by_label(label)?;
    let own = labelled.extensions[0];
    match likely_extension(text) {
        Some(other) if !LOOKALIKES.contains(&(own, other)) => by_extension(other),
        _ => Some(labelled),
    }
}

pub fn is_plain(label: &str) -> bool {
    PLAIN_LABELS.contains(&label)
}

fn by_label(label: &str) -> Option<&'static ProgrammingLanguage> {
    // As in `python3` and `c++17`.
    let label = label.trim_end_matches(|character: char| character.is_ascii_digit());
    let known = LABELS.iter().find(|(other, _)| *other == label);
    by_extension(known.map_or(label, |(_, extension)| extension))
}

fn likely_extension(text: &str) -> Option<&'static str> {
    let code = without_comments(text, "//");
    if looks_like_python(&code) {
        return Some("py");
    }
    let has = |signs: &[&str]| code.contains('{') && signs.iter().any(|sign| code.contains(sign));
    let fitting = SIGNS.iter().find(|(_, signs)| has(signs));
    fitting.map(|(extension, _)| *extension)
}

fn looks_like_python(code: &str) -> bool {
    code.lines().map(str::trim).any(|line| {
        let is_python_call = line.contains("input().") || line.contains("sys.stdin");
        line.starts_with("def ") || (is_python_call && !line.ends_with(';'))
    })
}
