//! A source file, and the rough analysis of its text that works in any language.

mod function;
pub mod outline;
mod renames;

use std::path::{Path, PathBuf};

use minhp::words::printable;

pub use function::Function;
pub use renames::Renames;

const LONG_COMMENT_BYTES: usize = 80;
/// What editor plug-ins put around the part that they submit.
const MARKERS: [(&str, &str); 3] = [
    ("@lc code=start", "@lc code=end"),
    ("@lc code=begin", "@lc code=end"),
    ("submit region begin", "submit region end"),
];
const SIGNS_OF_INPUT: &str = "cin getchar scanf input stdin Stdin Scan Scanf Scanner BufferedReader readline ReadLine ReadToEnd readFileSync";

/// Where a file of a submission is.
#[derive(Clone)]
pub struct Location {
    /// Its name for messages, as the user would write it.
    pub name: String,
    /// Its path from the top of the submission. It has no `..`.
    pub path: PathBuf,
    /// Its absolute path on this machine.
    pub origin: PathBuf,
}

impl Location {
    /// A file within this folder.
    pub fn join(&self, within: &Path) -> Self {
        Self {
            name: Path::new(&self.name).join(within).display().to_string(),
            path: self.path.join(within),
            origin: self.origin.join(within),
        }
    }

    /// The folder of its `path`.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

#[derive(Clone)]
pub struct SourceFile {
    pub location: Location,
    /// UTF-8 with `\n` line ends. Every change to it keeps the line numbers.
    pub text: String,
    /// The text without its comments.
    pub code: String,
    comment: &'static str,
}

impl SourceFile {
    /// `comment` starts a comment to the end of the line.
    pub fn new(location: Location, text: String, comment: &'static str) -> Self {
        Self {
            location,
            code: without_comments(&text, comment),
            text,
            comment,
        }
    }

    /// For messages.
    pub fn name(&self) -> String {
        printable(&self.location.name)
    }

    /// Only what is between an editor plug-in's markers, which is all that the judge would get.
    pub fn marked_part(&self) -> Option<Self> {
        let find = |(start, end): &(&str, &str)| self.text.find(start).zip(self.text.rfind(end));
        let (start, end) = MARKERS.iter().find_map(find)?;
        let inside = self.text.get(start..end)?;
        let inside = inside.get(inside.find('\n')?..inside.rfind('\n')?)?;
        let lines_before = self.text[..start].matches('\n').count();
        let text = "\n".repeat(lines_before) + inside + "\n";
        Some(self.with_text(text))
    }

    pub fn with_text(&self, text: String) -> Self {
        Self::new(self.location.clone(), text, self.comment)
    }

    /// Without each block in braces whose first line starts with one of `heads`.
    pub fn without_blocks(&self, heads: &[&str]) -> Self {
        // How many braces are open, while within such a block.
        let mut depth = None;
        self.map_lines(|line| {
            let is_head = heads.iter().any(|head| line.trim_start().starts_with(head));
            let Some(before) = depth.or(is_head.then_some(0)) else {
                return line;
            };
            let opened = line.matches('{').count();
            let closed = line.matches('}').count();
            let after = (before + opened).saturating_sub(closed);
            let has_ended = after == 0 && closed > 0;
            depth = (!has_ended).then_some(after);
            ""
        })
    }

    /// The names and keywords of the code, in order.
    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        outline::words(&self.code)
    }

    /// Whether these words follow one another in the code.
    pub fn has(&self, phrase: &[&str]) -> bool {
        self.identifiers()
            .collect::<Vec<_>>()
            .windows(phrase.len())
            .any(|words| words == phrase)
    }

    /// The words that follow any of `keywords`.
    pub fn named_by(&self, keywords: &[&str]) -> Vec<&str> {
        let pairs = self.identifiers().zip(self.identifiers().skip(1));
        pairs
            .filter_map(|(keyword, name)| keywords.contains(&keyword).then_some(name))
            .collect()
    }

    /// What stands between double or single quotes within a line.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        let pieces = self.code.lines().map(|line| line.split(['"', '\'']));
        pieces.flat_map(|pieces| pieces.skip(1).step_by(2))
    }

    pub fn reads_input(&self) -> bool {
        self.has(&["open", "0"]) || SIGNS_OF_INPUT.split(' ').any(|sign| self.has(&[sign]))
    }

    pub fn map_lines(&self, mut change: impl FnMut(&str) -> &str) -> Self {
        self.with_text(
            self.text
                .lines()
                .flat_map(|line| [change(line), "\n"])
                .collect(),
        )
    }

    /// With each such line left empty.
    pub fn without_lines(&self, is_unwanted: impl Fn(&str) -> bool) -> Self {
        self.map_lines(|line| if is_unwanted(line) { "" } else { line })
    }

    /// The number of a line in which a comment seems to have swallowed code, as when line breaks
    /// are lost in a paste.
    pub fn swallowing_line(&self) -> Option<usize> {
        let swallows = |line: &str| {
            let Some((code, comment)) = line.split_once(self.comment) else {
                return false;
            };
            let is_open = code.matches('{').count() > code.matches('}').count();
            let hides_closing_brace = is_open && comment.contains('}');
            let hides_whole_body = (line.contains("calculate") || line.contains("Points"))
                && comment.len() > LONG_COMMENT_BYTES
                && comment.contains(['=', ';']);
            comment.contains("return ") && (hides_closing_brace || hides_whole_body)
        };
        self.text.lines().position(swallows).map(|index| index + 1)
    }
}

/// Strips comments. It is approximate, since the result is only searched for names.
pub fn without_comments(text: &str, comment: &str) -> String {
    let has_block_comments = comment == "//";
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = |mark: &str| rest.split_once(mark).map_or("", |(_, after)| after);
        if rest.starts_with(comment) {
            code.push('\n');
            rest = after("\n");
        } else if has_block_comments && rest.starts_with("/*") {
            code.push(' ');
            rest = after("*/");
        } else {
            // A string is kept whole, so that no comment starts in it.
            let len = match first {
                '"' => rest[1..].find(['"', '\n']).map_or(rest.len(), |at| at + 2),
                _ => first.len_utf8(),
            };
            code += &rest[..len];
            rest = &rest[len..];
        }
    }
    code
}
