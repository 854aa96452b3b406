//! A solution's file, as people keep it.

use std::path::{Path, PathBuf};

use crate::outcome::{Failure, Outcome};

const MAX_BYTES: u64 = 1 << 22;
/// What editor plug-ins put around the part that they submit.
const MARKERS: [(&str, &str); 3] = [
    ("@lc code=start", "@lc code=end"),
    ("@lc code=begin", "@lc code=end"),
    ("submit region begin", "submit region end"),
];
const SIGNS_OF_INPUT: &str =
    "cin getchar scanf input stdin Stdin Scan Scanf Scanner BufferedReader readline readFileSync";

#[derive(Clone)]
pub struct Submission {
    /// As the user wrote it, for messages.
    pub name: String,
    pub folder: PathBuf,
    /// In UTF-8 with plain line ends. Every change to it keeps the numbers of its lines.
    pub text: String,
    /// The text without its comments.
    pub code: String,
    comment: &'static str,
}

impl Submission {
    pub fn read(path: &Path, comment: &'static str) -> Outcome<Self> {
        let name = crate::outcome::printable(&path.display().to_string());
        let bytes = match path.metadata() {
            Ok(found) if !found.is_file() || found.len() > MAX_BYTES => {
                Err("give one source file, of at most 4 MB".to_owned())
            }
            found => found
                .and_then(|_| std::fs::read(path))
                .map_err(|error| error.to_string()),
        };
        let bytes = bytes.map_err(|cause| Failure::new(format!("{name}: {cause}")))?;
        let encoding = if str::from_utf8(&bytes).is_ok() {
            encoding_rs::UTF_8
        } else {
            encoding_rs::GB18030
        };
        // Web pages indent code with no-break spaces, which no compiler takes.
        let text = encoding
            .decode(&bytes)
            .0
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace('\u{a0}', " ");
        let folder = std::path::absolute(path)
            .ok()
            .and_then(|path| Some(path.parent()?.to_owned()))
            .unwrap_or_default();
        Ok(Self {
            name,
            folder,
            code: without_comments(&text, comment),
            text,
            comment,
        })
    }

    /// Only what is between an editor plug-in's markers, which is all that the judge would get.
    pub fn marked_part(&self) -> Option<Self> {
        let find = |(start, end): &(&str, &str)| self.text.find(start).zip(self.text.rfind(end));
        let (start, end) = MARKERS.iter().find_map(find)?;
        let inside = self.text.get(start..end)?;
        let inside = inside.get(inside.find('\n')?..inside.rfind('\n')?)?;
        let text = "\n".repeat(self.text[..start].matches('\n').count()) + inside + "\n";
        Some(self.with_text(text))
    }

    fn with_text(&self, text: String) -> Self {
        Self {
            code: without_comments(&text, self.comment),
            text,
            ..self.clone()
        }
    }

    /// Without each block in braces whose first line starts with one of `heads`.
    pub fn without_blocks(&self, heads: &[&str]) -> Self {
        let mut depth = None;
        self.map_lines(|line| {
            let is_head = heads.iter().any(|head| line.trim_start().starts_with(head));
            let Some(before) = depth.or(is_head.then_some(0)) else {
                return line;
            };
            let after =
                (before + line.matches('{').count()).saturating_sub(line.matches('}').count());
            depth = Some(after).filter(|_| after > 0 || !line.contains('}'));
            ""
        })
    }

    /// The names and keywords of the code, in order.
    pub fn identifiers(&self) -> impl Iterator<Item = &str> {
        self.code
            .split(|character: char| !character.is_alphanumeric() && character != '_')
            .filter(|word| !word.is_empty())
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

    /// The number of a line in which a comment seems to have swallowed code.
    pub fn swallowing_line(&self) -> Option<usize> {
        let swallows = |line: &str| {
            line.split_once(self.comment)
                .is_some_and(|(code, comment)| {
                    let is_open = code.matches('{').count() > code.matches('}').count();
                    let is_whole = line.contains("calculate")
                        && comment.len() > 80
                        && comment.contains(['=', ';']);
                    comment.contains("return ") && ((is_open && comment.contains('}')) || is_whole)
                })
        };
        self.text.lines().position(swallows).map(|index| index + 1)
    }
}

/// It is rough, since it only has to find names.
fn without_comments(text: &str, comment: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = |mark: &str| rest.find(mark).map_or(rest.len(), |at| at + mark.len());
        let (replacement, len) = match first {
            _ if rest.starts_with(comment) => (Some("\n"), end("\n")),
            '/' if comment == "//" && rest.starts_with("/*") => (Some(" "), end("*/")),
            '"' => (
                None,
                rest[1..].find(['"', '\n']).map_or(rest.len(), |at| at + 2),
            ),
            _ => (None, first.len_utf8()),
        };
        code += replacement.unwrap_or(&rest[..len]);
        rest = &rest[len..];
    }
    code
}
