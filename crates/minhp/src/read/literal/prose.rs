//! Tells code from the prose, Markdown and quotes that a literal may stand in.

/// From here on are the scripts of East Asia, which put no spaces between words.
const FIRST_CJK: char = '\u{2e80}';

/// Whether the start of a line is code, in which a dash can only be a minus.
pub fn is_statement(line: &str) -> bool {
    line.contains('=') && line.contains(char::is_alphabetic)
        || line.contains("<-")
        || line.ends_with(['(', '['])
        || line.trim_start().starts_with("return")
}

pub fn ends_operand(last: char) -> bool {
    last.is_alphanumeric() || ")]}_".contains(last)
}

/// As `f(10` does, and `Example 1` does not.
pub fn ends_with_lone_number(line: &str) -> bool {
    let rest = line.trim_end_matches(|last: char| last.is_ascii_digit());
    rest.len() < line.len()
        && !rest
            .trim_end()
            .ends_with(|last: char| last.is_alphabetic() || last == '#')
}

/// Whether `text` starts with a label, Chinese or the like, or two words in a row.
pub fn starts_sentence(text: &str) -> bool {
    let mut words = text.split('\n').next().unwrap_or_default().split(' ');
    let first = words.next().unwrap_or_default();
    let is_word =
        |word: &str| word.starts_with(char::is_alphanumeric) && !matches!(word, "for" | "if");
    let has_two_words =
        first.chars().all(char::is_alphanumeric) && words.next().is_some_and(is_word);
    first.ends_with(':') || first.starts_with(|first| first >= FIRST_CJK) || has_two_words
}

/// Whether a single quote is open at the end of `text`. One after an operand opens nothing.
pub fn ends_in_string(text: &str) -> bool {
    text.match_indices('\'').fold(false, |is_open, (at, _)| {
        // Python's `r'…'` and its like.
        let before = text[..at]
            .strip_suffix(['r', 'b', 'f', 'u'])
            .unwrap_or(&text[..at]);
        !is_open && !before.ends_with(ends_operand)
    })
}

/// Whether `right` starts with stars that pair up with others on their line, as in Markdown.
pub fn is_emphasis(left: &str, right: &str) -> bool {
    let left = left.rsplit('\n').next().unwrap_or_default();
    let right = right
        .split('\n')
        .next()
        .unwrap_or_default()
        .trim_start_matches('.');
    let Some(right) = right
        .strip_prefix('*')
        .map(|right| right.trim_start_matches('*'))
    else {
        return false;
    };
    let opened = left
        .rsplit_once('*')
        .is_some_and(|(outer, inner)| opens(outer.trim_end_matches('*'), inner));
    let closed = right
        .split_once('*')
        .is_some_and(|(inner, outer)| closes(inner, outer.trim_start_matches('*')));
    opened && closes(left, right) || closed && opens(left, right)
}

/// Whether stars between `left` and `right` can open emphasis.
fn opens(left: &str, right: &str) -> bool {
    !left.ends_with(|last: char| last.is_ascii() && ends_operand(last)) && !right.starts_with(' ')
}

fn closes(left: &str, right: &str) -> bool {
    !left.ends_with(' ') && !right.starts_with(|first: char| first.is_ascii_alphanumeric())
}

/// Past white space, block comments, and comments that run from one of `marks` to the line's end.
pub fn past_comments<'a>(mut text: &'a str, marks: &[&str]) -> &'a str {
    loop {
        text = text.trim_start();
        let end = if text.starts_with("/*") {
            "*/"
        } else if marks.iter().any(|mark| text.starts_with(mark)) {
            "\n"
        } else {
            return text;
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// Without the Python comment that ends its last line, if one does.
pub fn before_comment(text: &str) -> &str {
    let line = text.rfind('\n').map_or(0, |end| end + 1);
    let mark = text[line..].find('#');
    mark.map_or(text, |mark| text[..line + mark].trim_end())
}
