//! The blocks of code in Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::block::CodeBlock;
use crate::check::code::{Function, outline};

const FENCES: [&str; 2] = ["```", "~~~"];

pub fn blocks(text: &str) -> Vec<CodeBlock> {
    let mut blocks = Vec::new();
    for (block, kind) in parse(text, 0) {
        // Site generators accept a fence inside an indented block, and right after a tag such as
        // `<details>`, where plain Markdown does not.
        match (kind, first_fence(&block.text)) {
            (BlockKind::Indented | BlockKind::Html, Some(fence)) => {
                let rest: Vec<&str> = block.text.lines().skip(fence).collect();
                let inner = parse(&rest.join("\n"), block.first_line + fence);
                let fenced = inner
                    .into_iter()
                    .filter(|(_, kind)| *kind == BlockKind::Fenced);
                blocks.extend(fenced.map(|(block, _)| block));
            }
            (BlockKind::Html, None) => {}
            _ => blocks.push(block),
        }
    }
    blocks
}

/// Plain code has indented blocks too, so only a fence tells notes from code.
pub fn has_fenced_solution(text: &str, function: Function<'_>) -> bool {
    let starts_with_fence = first_fence(text.trim_start()) == Some(0);
    let is_solution = |block: &CodeBlock| {
        function.is_written_in(&block.text)
            || (!block.label.is_empty() && outline::does_work(&block.text))
    };
    let parsed = parse(text, 0);
    let mut fenced = parsed.iter().filter(|(_, kind)| *kind == BlockKind::Fenced);
    starts_with_fence || fenced.any(|(block, _)| is_solution(block))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockKind {
    Fenced,
    Indented,
    Html,
}

/// `text` starts at `first_line` of its file.
fn parse(text: &str, first_line: usize) -> Vec<(CodeBlock, BlockKind)> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset| first_line + line_ends.partition_point(|&end| end < offset);
    let mut blocks = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(text).into_offset_iter() {
        let start = |kind, info: &str| {
            let block = CodeBlock {
                label: label(info),
                first_line: line_at(range.start) + usize::from(kind == BlockKind::Fenced),
                text: String::new(),
            };
            Some((block, kind))
        };
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                open = start(BlockKind::Fenced, &info);
            }
            Event::Start(Tag::CodeBlock(_)) => open = start(BlockKind::Indented, ""),
            Event::Start(Tag::HtmlBlock) => open = start(BlockKind::Html, ""),
            Event::Text(piece) | Event::Html(piece) => {
                if let Some((block, _)) = &mut open {
                    block.text += &piece;
                }
            }
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

fn first_fence(text: &str) -> Option<usize> {
    text.lines().position(|line| {
        FENCES
            .iter()
            .any(|fence| line.trim_start().starts_with(fence))
    })
}

/// The first word after a fence, as in `C++ []`, `{.python}` and `js:solution.js`.
fn label(info: &str) -> String {
    let is_in_word =
        |character: char| character.is_ascii_alphanumeric() || "+#".contains(character);
    let mut words = info.split(|character| !is_in_word(character));
    let word = words.find(|word| !matches!(*word, "" | "lang" | "language"));
    word.unwrap_or_default().to_lowercase()
}
