//! The cells of code in a Jupyter notebook.
//!
//! They are taken as one text, cell after cell. [`CellStarts`] turns a line of that text back into
//! the cell and the line that the user sees.

use serde::de::Error;
use serde_json::Value;

use super::block::{CodeBlock, with_plain_spacing};
use super::guess;

/// What stands between a file's name and a line's number in the messages of compilers and runtimes.
const BEFORE_LINE: [&str; 4] = ["\", line ", ":line ", ":", "("];

/// The line at which each cell starts, from 0. Empty for a file that is not a notebook.
#[derive(Clone, Default)]
pub struct CellStarts(Vec<usize>);

impl CellStarts {
    /// The cell that holds a line and the line within it. All three count from 1.
    pub fn locate(&self, line: usize) -> Option<(usize, usize)> {
        let cell = self.0.partition_point(|&start| start < line);
        Some((cell, line - self.0.get(cell.checked_sub(1)?)?))
    }

    /// `messages`, with each line number in the file called `name` rewritten as a cell and a line.
    pub fn relocate(&self, messages: &str, name: &str) -> String {
        // Python's syntax errors may name a second line of the same cell.
        let messages = [" on line ", " at line "]
            .iter()
            .fold(messages.to_owned(), |text, mark| {
                rewrite_after(&text, mark, |rest| {
                    let (_, line, rest) = self.leading_line(rest)?;
                    Some(format!("{line}{rest}"))
                })
            });
        rewrite_after(&messages, name, |rest| {
            BEFORE_LINE.iter().find_map(|before| {
                let (cell, line, rest) = self.leading_line(rest.strip_prefix(before)?)?;
                Some(format!(":cell {cell}{before}{line}{rest}"))
            })
        })
    }

    /// The cell and the line for the number that `text` starts with, and the rest of `text`.
    fn leading_line<'a>(&self, text: &'a str) -> Option<(usize, usize, &'a str)> {
        let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
        let (cell, line) = self.locate(text[..text.len() - rest.len()].parse().ok()?)?;
        Some((cell, line, rest))
    }
}

/// Lets `rewrite` replace what follows each `mark`, up to the next one.
fn rewrite_after(text: &str, mark: &str, rewrite: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split(mark);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        done + mark + rewrite(piece).as_deref().unwrap_or(piece)
    })
}

pub fn blocks(text: &str) -> serde_json::Result<(Vec<CodeBlock>, CellStarts)> {
    let notebook: Value = serde_json::from_str(text)?;
    // The second path is that of version 3 of the format.
    let cells = first_of(&notebook, ["/cells", "/worksheets/0/cells"])
        .as_array()
        .ok_or_else(|| serde_json::Error::missing_field("cells"))?;
    let language = [
        "/metadata/kernelspec/language",
        "/metadata/language_info/name",
    ];
    let label = first_of(&notebook, language).as_str().unwrap_or("python");

    let mut blocks = Vec::new();
    let mut starts = Vec::new();
    let mut first_line = 0;
    for cell in cells {
        starts.push(first_line);
        if cell["cell_type"] == "code" {
            let text = without_magics(&source(cell));
            let lines = text.lines().count();
            blocks.push(CodeBlock {
                label: label.to_lowercase(),
                first_line,
                text,
            });
            first_line += lines;
        }
    }
    Ok((blocks, CellStarts(starts)))
}

fn first_of<'a>(value: &'a Value, pointers: [&str; 2]) -> &'a Value {
    let found = pointers.iter().find_map(|pointer| value.pointer(pointer));
    found.unwrap_or(&Value::Null)
}

fn source(cell: &Value) -> String {
    let text: String = match first_of(cell, ["/source", "/input"]) {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    };
    with_plain_spacing(&text)
}

/// Without the lines that are meant for the kernel, such as `%%time` and `!pip install`.
fn without_magics(text: &str) -> String {
    let is_python = guess::by_code(text).is_none_or(|language| language.extensions[0] == "py");
    let plain = |line: &str| {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let is_magic = code
            .strip_prefix(['%', '!'])
            .is_some_and(|rest| !rest.starts_with([' ', '=']));
        match (is_magic, indent) {
            (true, "") => "\n".to_owned(),
            (true, _) if is_python => format!("{indent}pass\n"),
            _ => format!("{line}\n"),
        }
    };
    text.lines().map(plain).collect()
}
