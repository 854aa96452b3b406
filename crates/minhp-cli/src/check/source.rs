//! A solution's file, as people keep it.

use std::path::{Path, PathBuf};

use crate::outcome::{Failure, Outcome};

const MAX_BYTES: u64 = 1 << 22;

#[derive(Clone)]
pub struct Source {
    /// As the user wrote it, for messages.
    pub name: String,
    pub folder: PathBuf,
    /// In UTF-8 with plain line ends. Every change to it keeps the numbers of its lines.
    pub text: String,
    /// The text without its comments.
    pub code: String,
    comment: &'static str,
}

impl Source {
    pub fn read(path: &Path, comment: &'static str) -> Outcome<Self> {
        let name = crate::outcome::printable(&path.display().to_string());
        let bytes = match path.metadata() {
            Ok(found) if !found.is_file() || found.len() > MAX_BYTES => {
                Err("give one source file, of at most 4 MB".to_owned())
            }
            found => found.and_then(|_| std::fs::read(path)).map_err(|error| error.to_string()),
        };
        let bytes = bytes.map_err(|cause| Failure::new(format!("{name}: {cause}")))?;
        let encoding = if str::from_utf8(&bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::GB18030 };
        // Web pages indent code with no-break spaces, which no compiler takes.
        let text = encoding.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let folder = std::path::absolute(path)
            .ok()
            .and_then(|path| Some(path.parent()?.to_owned()))
            .unwrap_or_default();
        Ok(Self { name, folder, code: without_comments(&text, comment), text, comment })
    }

    /// Only what is between an editor plug-in's markers, which is all that the judge would get.
    pub fn marked_part(&self) -> Option<Self> {
        let (start, end) = (self.text.find("@lc code=start")?, self.text.rfind("@lc code=end")?);
        let inside = self.text.get(start..end)?;
        let inside = inside.get(inside.find('\n')?..inside.rfind('\n')?)?;
        let text = "\n".repeat(self.text[..start].matches('\n').count()) + inside + "\n";
        Some(Self { code: without_comments(&text, self.comment), text, ..self.clone() })
    }

    /// The names and keywords of the code, in order.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.code
            .split(|character: char| !character.is_alphanumeric() && character != '_')
            .filter(|word| !word.is_empty())
    }

    /// Whether these words follow one another in the code.
    pub fn has(&self, phrase: &[&str]) -> bool {
        self.words().collect::<Vec<_>>().windows(phrase.len()).any(|words| words == phrase)
    }

    /// The text, with each line changed.
    pub fn map_lines(&self, change: impl Fn(&str) -> &str) -> String {
        self.text.lines().flat_map(|line| [change(line), "\n"]).collect()
    }

    /// The number of a line in which a comment seems to have swallowed code.
    pub fn swallowing_line(&self) -> Option<usize> {
        let swallows = |line: &str| {
            line.split_once(self.comment).is_some_and(|(code, comment)| {
                let opened = code.matches('{').count().saturating_sub(code.matches('}').count());
                (opened > 0 && comment.contains('}')) || (comment.len() > 120 && comment.contains("return"))
            })
        };
        self.text.lines().position(swallows).map(|index| index + 1)
    }
}

/// Strings are not looked into: this only has to find names.
fn without_comments(text: &str, comment: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = |mark: &str| rest.find(mark).map_or(rest.len(), |at| at + mark.len());
        let (kept, len) = match first {
            _ if rest.starts_with(comment) => ('\n', end("\n")),
            '/' if comment == "//" && rest.starts_with("/*") => (' ', end("*/")),
            _ => (first, first.len_utf8()),
        };
        code.push(kept);
        rest = &rest[len..];
    }
    code
}
