//! `literal`: grids in brackets.
//!
//! `tree` tokenises the text and nests its brackets, `value` parses lists from that, and
//! `statements` checks everything around the lists. This module chooses where to look: after
//! `Input`, else in the statements, else in the comments. `grids` makes levels of what is found.

mod grids;
mod opening;
mod statements;
mod tree;
mod value;

pub use opening::{Holds, first_list};

use super::fault::Fault;
use super::format::Format;
use super::reader::Reader;
use super::reading::Reading;
use super::text::Span;
use crate::memory;
use crate::words::Message;
use statements::FoundLists;
use tree::{Node, Parser};
use value::{Call, Expr, is_among};

/// Roughly the memory of the nodes and values for one pair of brackets.
const BRACKET_BYTES: usize = 400;
const INPUT: [&str; 2] = ["Input", "输入"];
/// What ends the input of an example.
const AFTER_INPUT: &str = "Input Output Expected Explanation 输入 输出 解释";
/// The most tokens between `Input` and its grid.
const MAX_LEAD: usize = 24;

pub fn read(text: &str, reader: &Reader) -> Result<Reading, Fault> {
    let brackets = memchr::memchr3_iter(b'[', b'{', b'(', text.as_bytes()).count();
    memory::ensure(brackets * BRACKET_BYTES)?;
    if reader.format != Some(Format::Literal) {
        return accounted_for(text, reader);
    }
    let lists = anywhere(text)?;
    if !lists.is_empty() {
        return grids::read(lists, reader);
    }
    // These errors suggest giving the format, but it has been given already.
    accounted_for(text, reader).map_err(|fault| match fault.message.kind() {
        "unexplained" | "members" => no_literal(),
        _ => fault,
    })
}

fn accounted_for(text: &str, reader: &Reader) -> Result<Reading, Fault> {
    let mut parser = Parser::new(text, 0);
    let nodes = parser.all();
    let comments = parser.comments;
    let examples = after_inputs(text, &comments)?;
    if !examples.is_empty() {
        return grids::read(examples, reader);
    }
    let stated = match statements::lists(&nodes?) {
        Ok(lists) if !lists.is_empty() => return grids::read(lists, reader),
        stated => stated,
    };

    let (code, remarks) = apart(text, &comments)?;
    let mut lists = Vec::new();
    if first_list(&code).is_none() && first_list(&remarks).is_some() {
        lists = after_inputs(&remarks, &[])?;
    }
    if lists.is_empty() {
        stated?;
        lists = statements::lists(&Parser::new(&remarks, 0).all()?)?;
    }
    grids::read(lists, reader)
}

/// The lists that follow each `Input`, as on a judge's problem page.
fn after_inputs<'a>(text: &'a str, comments: &[Span<'_>]) -> Result<FoundLists<'a>, Fault> {
    let is_remark = |at| {
        let before = &comments[..comments.partition_point(|comment| comment.at <= at)];
        // `## Input` is a heading.
        let holds = |it: &Span<'_>| at < it.at + it.text.len() && !it.text.starts_with('#');
        before.last().is_some_and(holds)
    };
    let mut keywords = Vec::from_iter(INPUT.iter().flat_map(|word| text.match_indices(word)));
    keywords.sort_unstable();
    let mut lists = Vec::new();
    let mut read_to = 0;
    for (at, word) in keywords {
        let is_part = |next: char| next.is_ascii_alphanumeric() || "_\"'.=".contains(next);
        let after = &text[at + word.len()..];
        let is_name = text[..at].ends_with(is_part) || after.starts_with(is_part);
        if at >= read_to && !is_name && !after.starts_with(" =") && !is_remark(at) {
            read_to = example(text, at + word.len(), &mut lists)?;
        }
    }
    Ok(lists)
}

/// Adds any lists of the example whose input starts at `at`, and returns where that input ends.
fn example<'a>(text: &'a str, at: usize, lists: &mut FoundLists<'a>) -> Result<usize, Fault> {
    let rest = text[at..].trim_start_matches(['*', ':', ' ']);
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    let mut parser = Parser::new(text, text.len() - rest.len());
    let mut nodes: Vec<Node<'a>> = Vec::new();
    let mut has_list = false;
    let mut end = at;
    loop {
        let ahead = text[parser.position()..].trim_start_matches([' ', '`', '\\']);
        let is_at_list = ahead.starts_with(['[', '{', '(']) && opening::list_at(ahead).is_some();
        let starts_line = nodes.last().is_some_and(Node::is_line_end);
        if has_list && starts_line && !is_at_list || !has_list && nodes.len() > MAX_LEAD {
            break;
        }
        match parser.next(&nodes) {
            Ok(Some(node)) if !is_among(node.span.text, AFTER_INPUT) => {
                has_list |= is_at_list || node.items().and(first_list(node.span.text)).is_some();
                nodes.push(node);
                end = parser.position();
            }
            Err(fault) if is_at_list || has_list => return Err(fault),
            _ => break,
        }
    }
    if has_list {
        // Drop the stars that open `**Output:**`.
        while nodes
            .pop_if(|last| last.is("*") && text[end..].starts_with(['O', '输']))
            .is_some()
        {}
        lists.extend(statements::lists(&nodes)?);
    }
    Ok(end)
}

/// Every grid in the text, ignoring what surrounds it. One in a comment counts only if there is no
/// other.
fn anywhere(text: &str) -> Result<FoundLists<'_>, Fault> {
    let mut parser = Parser::new(text, 0);
    // Prose may have unbalanced brackets. The comments found before the first are still used.
    let _ = parser.all();
    let (code, _) = apart(text, &parser.comments)?;
    let searched = if first_list(&code).is_some() {
        &code
    } else {
        text
    };
    let mut lists = Vec::new();
    let mut from = 0;
    while let Some(found) = searched[from..].find(['[', '{', '(']) {
        let at = from + found;
        from = at + 1;
        if opening::list_at(&searched[at..]).is_none() {
            continue;
        }
        let word = text[..at].trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '!');
        let start = if text[at..].starts_with('(') {
            word.len()
        } else {
            at
        };
        let mut parser = Parser::new(text, start);
        let mut nodes = Vec::new();
        while parser.position() <= at {
            let Some(node) = parser.next(&nodes)? else {
                break;
            };
            nodes.push(node);
        }
        match Call::split(&nodes).and_then(|(call, _)| call.outer_value()) {
            Some(Ok(value)) if is_grid(&value) => {
                memory::push(&mut lists, (value, false))?;
                from = parser.position();
            }
            Some(Err(fault)) if starts_as_grid(&nodes) => return Err(fault),
            _ => {}
        }
    }
    Ok(lists)
}

fn is_grid(value: &Expr<'_>) -> bool {
    let Expr::List(_, items) = value else {
        return false;
    };
    let (depth, room) = value.first_room();
    let is_even = items.iter().all(|item| item.first_room().0 + 1 == depth);
    depth >= 2 && is_even && matches!(room, Some(Expr::Numbers(_)))
}

/// Whether its first item is a complete row of several numbers. If so, a later error means a
/// damaged grid, and not some other bracket.
fn starts_as_grid(nodes: &[Node<'_>]) -> bool {
    let inside = nodes.last().and_then(Node::items).unwrap_or_default();
    let Some((row, [comma, ..])) = Call::split(value::trimmed(inside)) else {
        return false;
    };
    let is_row = matches!(row.items(), [run] if run.span.text.contains(','));
    is_row && comma.is(",") && matches!(row.value(), Some(Ok(Expr::List(..))))
}

/// Splits the text into code and comments. Each is padded with spaces, so that positions are
/// unchanged.
fn apart(text: &str, comments: &[Span<'_>]) -> Result<(String, String), Fault> {
    memory::ensure(2 * text.len())?;
    let blanked = |text: &str| -> String {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        text.bytes().map(blank).collect()
    };
    let (mut code, mut remarks) = (String::new(), String::new());
    for comment in comments {
        let between = &text[code.len()..comment.at];
        code += between;
        code += &blanked(comment.text);
        remarks += &blanked(between);
        for line in comment.text.split_inclusive('\n') {
            // A block comment may start each line with a star.
            let words = line.trim_start_matches([' ', '*', '/']);
            remarks += &blanked(&line[..line.len() - words.len()]);
            remarks += words;
        }
    }
    code += &text[code.len()..];
    Ok((code, remarks))
}

pub(super) fn no_literal() -> Fault {
    Fault::general(Message::new("reading.no-literal"))
}
