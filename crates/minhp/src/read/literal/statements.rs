//! The few statements that are allowed around a grid, because none of them can change it.

use std::collections::HashSet;

use super::tree::{Node, NodeKind};
use super::value::{Call, Expr, is_among, trimmed};
use crate::memory;
use crate::read::fault::Fault;
use crate::read::format::Format;
use crate::read::remedy;
use crate::words::Message;

/// The names that online judges give to the problem's function.
const PROBLEM: &str = "calculateminimumhp minhealth mininitialpoints minpoints";
/// The functions that print. Any name that starts with `assert` counts too.
const PRINTS: &str = "cout dbg! disp echo expect log print print! printf println println! puts \
                      writeline";
/// The functions that may be called anywhere, since they do not change their argument.
const HARMLESS: &str = "clone copy len size solution tobe toequal tolist";
const IMPORTS: &str = "from import library package use using";
const ASSIGNMENTS: &str = "= := <-";
const PUNCTUATION: &str = ", . : ? 。 == -> --> => →";
/// The first code point of the scripts that put no spaces between words.
const CJK: char = '\u{2e80}';

/// The kind of call whose arguments are being examined.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    Print,
    Problem,
    OtherCall,
}

/// The lists of a text, each with whether it stands alone on its line.
pub type FoundLists<'a> = Vec<(Expr<'a>, bool)>;

pub fn lists<'a>(nodes: &[Node<'a>]) -> Result<FoundLists<'a>, Fault> {
    let goes_on = |last: &Node<'_>, next: &Node<'_>| {
        is_among(last.span.text, ASSIGNMENTS) || last.is_word() && next.opens_with('{')
    };
    let mut lists = Vec::new();
    let mut names = HashSet::new();
    let mut start = 0;
    for end in 0..=nodes.len() {
        let is_end = nodes.get(end).is_none_or(|node| {
            let around = nodes[start..end].last().zip(nodes.get(end + 1));
            node.is(";") || node.is_line_end() && !around.is_some_and(|(a, b)| goes_on(a, b))
        });
        if is_end {
            let (nodes, before) = (&nodes[start..end], lists.len());
            check_methods(nodes, &names)?;
            statement(nodes, &mut lists)?;
            let assignment = nodes
                .iter()
                .position(|it| is_among(it.span.text, ASSIGNMENTS));
            if let ([(value, _)], Some(assignment)) = (&lists[before..], assignment) {
                check_size(nodes, value)?;
                names.extend(nodes[..assignment].iter().map(|it| it.span.text));
            }
            start = end + 1;
        }
    }
    Ok(lists)
}

/// Fails at a method call on one of the grid variables in `names`, since it may change the grid.
fn check_methods(nodes: &[Node<'_>], names: &HashSet<&str>) -> Result<(), Fault> {
    for node in nodes.iter().take_while(|_| !names.is_empty()) {
        let receiver = node.span.text.split_once('.').filter(|_| node.is_word());
        if receiver.is_some_and(|(name, _)| names.contains(name))
            && !is_among(&node.name(), HARMLESS)
        {
            return Err(unexplained(node));
        }
        check_methods(node.items().unwrap_or_default(), names)?;
    }
    Ok(())
}

/// Fails if a declaration such as `int d[2][3]` gives other sizes than its `value` has.
fn check_size(nodes: &[Node<'_>], value: &Expr<'_>) -> Result<(), Fault> {
    let Expr::List(span, rows) = value else {
        return Ok(());
    };
    let (Some(Expr::List(_, first_row)), true) = (rows.first(), span.text.starts_with('{')) else {
        return Ok(());
    };
    let rooms = |value: &Expr<'_>| {
        value
            .span()
            .text
            .split(',')
            .filter(|it| !it.trim().is_empty())
            .count()
    };
    let lengths = [rows.len(), first_row.iter().map(rooms).sum()];
    for word in nodes.iter().filter(|node| node.is_word()) {
        let sizes = Vec::from_iter(
            word.span
                .text
                .split('[')
                .skip(1)
                .filter_map(|it| it.split(']').next()),
        );
        let differs =
            |(size, len): (&&str, usize)| size.trim().parse().is_ok_and(|size: usize| size != len);
        if sizes.len() == 2 && sizes.iter().zip(lengths).any(differs) {
            let message = Message::new("reading.declared-size");
            return Err(Fault::at(
                word.span.at,
                message.with("remedy", remedy::format_as(Format::Literal)),
            ));
        }
    }
    Ok(())
}

/// Adds the lists of one statement or sentence.
pub fn statement<'a>(nodes: &[Node<'a>], lists: &mut FoundLists<'a>) -> Result<(), Fault> {
    let is_bullet = |node: &Node<'_>| is_among(node.span.text, "- * + •");
    let nodes = match trimmed(nodes) {
        [] => return Ok(()),
        [first, ..] if first.is_word() && is_among(first.span.text, IMPORTS) => return Ok(()),
        [only] if matches!(only.kind, NodeKind::Quoted) => return Ok(()),
        [_, name, _, _, colon] if name.is("__name__") && colon.is(":") => return Ok(()),
        [bullet, rest @ ..]
            if is_bullet(bullet) && rest.first().is_some_and(|it| !it.is_attached) =>
        {
            rest
        }
        nodes => nodes,
    };
    let is_print = |node: &Node<'_>| node.is_word() && prints(&node.name());
    let within = match nodes.first() {
        Some(first) if is_print(first) => Within::Print,
        _ => Within::Nothing,
    };
    let mut values = Vec::new();
    let has_call = walk(nodes, within, &mut values)? || within == Within::Print;
    if values.is_empty() && !has_call && !is_idle(nodes, lists.is_empty()) {
        return Err(unexplained(&nodes[0]));
    }
    let is_alone = nodes.iter().all(|it| it.items().is_some() || it.is(","));
    memory::reserve(lists, values.len())?;
    lists.extend(values.into_iter().map(|value| (value, is_alone)));
    Ok(())
}

fn prints(name: &str) -> bool {
    name.starts_with("assert") || is_among(name, PRINTS)
}

/// Whether a statement with no list is harmless: it assigns a number, makes the judge's `Solution`,
/// or is a title.
fn is_idle(nodes: &[Node<'_>], is_above_grids: bool) -> bool {
    let mut words = nodes.iter().filter(|node| node.is_word());
    let assigns = nodes.iter().any(|it| is_among(it.span.text, ASSIGNMENTS));
    let ends = |is_last: fn(&Node<'_>) -> bool| nodes.last().is_some_and(is_last);
    words.clone().all(is_plain_name)
        && (ends(|last| matches!(last.kind, NodeKind::Numbers))
            || words.any(|word| word.is("Solution"))
            || !assigns && (is_above_grids || ends(|last| last.is(":"))))
}

/// True for `grid`, but not for `grid.T` or `grid[0]`.
fn is_plain_name(word: &Node<'_>) -> bool {
    !word.span.text.contains(['.', '['])
}

/// Adds the lists among `nodes`, and returns whether they hold a call. Fails at anything else that
/// could change a grid.
fn walk<'a>(nodes: &[Node<'a>], within: Within, values: &mut Vec<Expr<'a>>) -> Result<bool, Fault> {
    let has_emphasis = within == Within::Nothing && has_emphasis(nodes);
    let mut has_call = false;
    let mut at = 0;
    while let Some(node) = nodes.get(at) {
        let before = nodes[..at].last();
        let Some((call, rest)) = Call::split(&nodes[at..]) else {
            if !(is_inert(nodes, at, within) || has_emphasis && node.is("*")) {
                return Err(unexplained(node));
            }
            at += 1;
            continue;
        };
        at = nodes.len() - rest.len();
        let name = call.name();
        let is_subscript = node.is_attached
            && before.is_some_and(|it| matches!(it.kind, NodeKind::Numbers | NodeKind::Group(_)));
        let inner = match within {
            _ if !call.group.opens_with('(') => None,
            _ if is_among(&name, PROBLEM) => Some(Within::Problem),
            _ if is_among(&name, HARMLESS) => Some(Within::OtherCall),
            Within::Nothing | Within::Print if prints(&name) => Some(Within::Print),
            Within::Print if name.is_empty() => Some(Within::Print),
            Within::Print => Some(Within::OtherCall),
            _ => None,
        };
        if let Some(inner) = inner.filter(|_| !is_subscript || values.is_empty() || has_call) {
            walk(call.items(), inner, values)?;
            has_call = true;
        } else if is_subscript || !matches!(within, Within::Nothing | Within::Problem) {
            return Err(unexplained(node));
        } else if let Some(member) = only_list_of_object(&call)? {
            memory::push(values, member)?;
        } else if !is_type(nodes, at) {
            let value = call.outer_value().ok_or_else(|| unexplained(node))??;
            memory::push(values, value)?;
        }
    }
    Ok(has_call)
}

/// Whether the node at `at`, which is not a bracket, cannot change a grid.
fn is_inert(nodes: &[Node<'_>], at: usize, within: Within) -> bool {
    let node = &nodes[at];
    let text = node.span.text;
    let before = nodes[..at].last();
    let follows = |marks| before.is_some_and(|it| is_among(it.span.text, marks));
    let is_argument = within != Within::Nothing;
    let touches_group = node.is_attached && before.is_some_and(|it| it.items().is_some());
    match node.kind {
        // Chinese and emphasis may touch a grid, but `ᵀ` there transposes it.
        NodeKind::Word if touches_group && text.starts_with(|it| it != '_' && it < CJK) => false,
        NodeKind::Word if is_argument => is_plain_name(node),
        NodeKind::Word => !text.starts_with('.'),
        NodeKind::Numbers => {
            let is_count = !text.contains([',', ' ', '-', '+']);
            is_count || follows(ASSIGNMENTS) || is_argument && (at == 0 || follows(", =="))
        }
        NodeKind::Quoted => is_argument,
        NodeKind::LineEnd => true,
        _ => match text {
            "&" => nodes.get(at + 1).is_some_and(|next| next.is_attached) && !node.is_attached,
            "<<" => within == Within::Print,
            "+" => within == Within::Print && matches!(nodes[0].kind, NodeKind::Quoted),
            "." => node.is_attached,
            "!" => at + 1 == nodes.len(),
            _ => is_among(text, ASSIGNMENTS) || is_among(text, PUNCTUATION),
        },
    }
}

/// Whether the stars are Markdown's emphasis, and not multiplication: pairs of runs that touch the
/// text between them.
fn has_emphasis(nodes: &[Node<'_>]) -> bool {
    let mut is_open = false;
    let mut at = 0;
    for run in nodes.chunk_by(|a, b| a.is("*") && b.is("*")) {
        at += run.len();
        if run[0].is("*") {
            let hugs_next = nodes.get(at).is_some_and(|next| next.is_attached);
            if run[0].is_attached != is_open || !(is_open || hugs_next) {
                return false;
            }
            is_open = !is_open;
        }
    }
    !is_open
}

/// Whether the brackets that end at `end` are a type annotation, between a `:` and an `=`.
fn is_type(nodes: &[Node<'_>], end: usize) -> bool {
    let is_assigned = nodes.get(end).is_some_and(|next| next.is("="));
    is_assigned && nodes[..end].iter().any(|node| node.is(":"))
}

/// If the call is a JSON object: its one member that is a list. The others must be plain values.
fn only_list_of_object<'a>(call: &Call<'_, 'a>) -> Result<Option<Expr<'a>>, Fault> {
    let is_object = matches!(trimmed(call.items()), [_, colon, ..] if colon.is(":"));
    if !is_object || !call.group.opens_with('{') {
        return Ok(None);
    }
    let refuse = |node: &Node<'_>| {
        let remedy = remedy::format_as(Format::Literal);
        Fault::at(
            node.span.at,
            Message::new("reading.members").with("remedy", remedy),
        )
    };
    let mut list = None;
    for member in call.items().split(|node| node.is(",")).map(trimmed) {
        let value = trimmed(member.get(2..).unwrap_or_default());
        match (Call::split(value), value) {
            (None, [] | [_]) => {}
            (Some((call, [])), _) if list.is_none() && call.group.opens_with('[') => {
                list = Some((call, &member[0]));
            }
            _ => return Err(refuse(&member[0])),
        }
    }
    let (list, key) = list.ok_or_else(|| refuse(call.group))?;
    let holds_objects = list.items().iter().any(|item| item.opens_with('{'));
    let value = list.value().filter(|_| !holds_objects);
    match value.ok_or_else(|| refuse(key))?? {
        // A single row, such as a size or a position, is not a grid.
        value if matches!(value.first_room(), (1, Some(Expr::Numbers(_)))) => Err(refuse(key)),
        value => Ok(Some(value)),
    }
}

fn unexplained(node: &Node<'_>) -> Fault {
    let remedy = remedy::format_as(Format::Literal);
    Fault::at(
        node.span.at,
        Message::new("reading.unexplained").with("remedy", remedy),
    )
}
