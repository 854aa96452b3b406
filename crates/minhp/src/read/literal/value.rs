//! Parses list literals, bare or inside a constructor.

use super::tree::{ARRAYS, Node, NodeKind};
use crate::memory;
use crate::read::fault::Fault;
use crate::read::text::Span;
use crate::words::Message;

/// The constructors that make a list of their arguments.
const LISTS: &str = "array arraylistof arrayof aslist c intarrayof list listof longarrayof \
                     mutablelistof of rbind seq";
/// The functions that only convert their one argument, besides [`ARRAYS`] and the number types.
const CONVERSIONS: &str = "arraylist from linkedlist list tuple vector";
/// The keyword arguments that cannot change a room. `dtype` can, so it is checked separately.
const KEYWORDS: &str = "columns device index shape";

pub enum Expr<'a> {
    /// One or more, as in [`NodeKind::Numbers`].
    Numbers(Span<'a>),
    Symbol(Span<'a>),
    /// A string, with its quotes.
    Quoted(Span<'a>),
    List(Span<'a>, Vec<Expr<'a>>),
}

impl<'a> Expr<'a> {
    pub fn span(&self) -> Span<'a> {
        let (Self::Numbers(span) | Self::Symbol(span) | Self::Quoted(span) | Self::List(span, _)) =
            self;
        *span
    }

    /// How deeply its first room is nested, and that room if there is one.
    pub fn first_room(&self) -> (usize, Option<&Self>) {
        let Self::List(_, items) = self else {
            return (0, Some(self));
        };
        let (depth, room) = items.first().map_or((0, None), Self::first_room);
        (depth + 1, room)
    }
}

/// A pair of brackets, with the name before it and the methods after it.
pub struct Call<'n, 'a> {
    pub callee: Option<&'n Node<'a>>,
    pub group: &'n Node<'a>,
    is_new: bool,
}

impl<'n, 'a> Call<'n, 'a> {
    /// The call that `nodes` start with, and the nodes after it.
    pub fn split(nodes: &'n [Node<'a>]) -> Option<(Self, &'n [Node<'a>])> {
        let is_new = matches!(nodes, [new, next, ..] if new.is("new") && next.is_word());
        let nodes = &nodes[usize::from(is_new)..];
        let is_body = |node: &Node<'_>| node.opens_with('{');
        let (callee, group, mut rest) = match nodes {
            [group, rest @ ..] if group.items().is_some() => (None, group, rest),
            [name, ..] if !name.is_word() || name.span.text.trim_matches('_').is_empty() => {
                return None;
            }
            [name, empty, group, rest @ ..] if empty.is("()") && is_body(group) => {
                (Some(name), group, rest)
            }
            // Chinese puts no space between a word and a grid.
            [name, group, rest @ ..]
                if is_body(group)
                    || group.items().is_some()
                        && group.is_attached
                        && name.span.text.is_ascii() =>
            {
                (Some(name), group, rest)
            }
            _ => return None,
        };
        while let [method, arguments, later @ ..] = rest
            && keeps_rooms(method, arguments)
        {
            rest = later;
        }
        let call = Self {
            callee,
            group,
            is_new,
        };
        Some((call, rest))
    }

    pub fn name(&self) -> String {
        self.callee.map(Node::name).unwrap_or_default()
    }

    pub fn items(&self) -> &'n [Node<'a>] {
        self.group.items().unwrap_or_default()
    }

    /// The list that it makes; `None` if the callee is not a known constructor.
    pub fn value(&self) -> Option<Result<Expr<'a>, Fault>> {
        let name = self.name();
        let is_bare = self.callee.is_none();
        if !self.group.opens_with('(') {
            let is_macro = name.ends_with('!') && (name.contains("vec") || name == "array!");
            let is_list =
                is_bare || is_macro || is_number_type(&name) || self.group.opens_with('{');
            return is_list.then(|| self.list());
        }
        let is_array = ARRAYS.contains(&&*name);
        let converts = is_bare || is_array || is_among(&name, CONVERSIONS) || is_number_type(&name);
        let makes_list = is_bare || is_among(&name, LISTS) && !self.is_new;
        match self.only_argument().filter(|_| converts) {
            // `List(List(1, 2))` is a list of one row, and `array([1, 2])` is that row.
            Some(argument) if is_bare || !makes_list || !argument[0].is_word() => {
                match item(argument) {
                    Ok(Expr::Numbers(_) | Expr::Symbol(_))
                        if !is_bare && !is_number_type(&name) =>
                    {
                        None
                    }
                    value => Some(value),
                }
            }
            _ => makes_list.then(|| self.list()),
        }
    }

    /// The first argument, if any others are keywords that change no room.
    fn only_argument(&self) -> Option<&'n [Node<'a>]> {
        let mut arguments = self.items().split(|node| node.is(",")).map(trimmed);
        let first = arguments.next()?;
        let is_one = match first {
            [one] if matches!(one.kind, NodeKind::Numbers) => !one.span.text.contains([',', ' ']),
            _ => split_item(first).is_some_and(|(_, rest)| rest.is_empty()),
        };
        let is_harmless = |argument: &[Node<'_>]| match argument {
            [] => self.callee.is_some(),
            [dtype] => is_number_type(&dtype.name()),
            [keyword, _, dtype] if keyword.is("dtype") => is_number_type(&dtype.name()),
            [keyword, sign, ..] => sign.is("=") && is_among(keyword.span.text, KEYWORDS),
        };
        (is_one && arguments.all(is_harmless)).then_some(first)
    }

    fn list(&self) -> Result<Expr<'a>, Fault> {
        match self.items().iter().find(|node| node.is(";")) {
            Some(semicolon) => Err(Fault::at(
                semicolon.span.at,
                Message::new("reading.semicolon"),
            )),
            None => items(self.items()).map(|items| Expr::List(self.group.span, items)),
        }
    }

    /// As [`value`](Self::value), for outermost brackets. Only there do semicolons and line ends
    /// separate rows, as in MATLAB. Further in, a semicolon is Rust's repeat, and a line end is
    /// NumPy wrapping a long row.
    pub fn outer_value(&self) -> Option<Result<Expr<'a>, Fault>> {
        let nodes = trimmed(self.items());
        let ends_row = |[last, end, next]: &[Node<'_>; 3]| {
            end.is_line_end() && !last.is(",") && !last.is_line_end() && !next.is(",")
        };
        let has_rows = self.group.opens_with('[')
            && !self.name().ends_with('!')
            && nodes.iter().all(|node| node.items().is_none())
            && (nodes.iter().any(|node| node.is(";")) || nodes.array_windows().any(ends_row));
        let value = self.value()?;
        Some(match has_rows {
            true => rows(nodes).map(|rows| Expr::List(self.group.span, rows)),
            false => value,
        })
    }
}

pub fn is_among(name: &str, names: &str) -> bool {
    names.split_ascii_whitespace().any(|other| other == name)
}

/// Whether it names a type that can hold negative rooms, unlike `uint8` and `bool`.
fn is_number_type(name: &str) -> bool {
    let bare = name.trim_matches(['"', '\'']);
    is_among(
        bare,
        "int int16 int32 int64 long float float32 float64 double",
    )
}

fn keeps_rooms(method: &Node<'_>, arguments: &Node<'_>) -> bool {
    let is_type = |items: &[Node<'_>]| matches!(items, [one] if is_number_type(&one.name()));
    match method.span.text {
        ".tolist" | ".to_vec" => arguments.is("()"),
        ".astype" => arguments.items().is_some_and(is_type),
        _ => false,
    }
}

/// Without the line ends around them.
pub fn trimmed<'n, 'a>(mut nodes: &'n [Node<'a>]) -> &'n [Node<'a>] {
    loop {
        nodes = match nodes {
            [end, rest @ ..] | [rest @ .., end] if end.is_line_end() => rest,
            _ => return nodes,
        };
    }
}

fn rows<'a>(nodes: &[Node<'a>]) -> Result<Vec<Expr<'a>>, Fault> {
    let mut rows = Vec::new();
    for row in nodes.split(|node| node.is(";") || node.is_line_end()) {
        if let Some(first) = row.first() {
            memory::push(&mut rows, Expr::List(first.span, items(row)?))?;
        }
    }
    Ok(rows)
}

/// The values of a list, which must be separated all by commas or all by white space.
fn items<'a>(nodes: &[Node<'a>]) -> Result<Vec<Expr<'a>>, Fault> {
    let is_run = |node: &Node<'_>| matches!(node.kind, NodeKind::Numbers);
    let holds_comma = |node: &Node<'_>| is_run(node) && node.span.text.contains(',');
    let has_commas = nodes.iter().any(|node| node.is(",") || holds_comma(node));
    let mut values = Vec::new();
    let mut rest = trimmed(nodes);
    while let Some(first) = rest.first() {
        let refuse = |at, key| Err(Fault::at(at, Message::new(key)));
        let Some((nodes, after)) = split_item(rest).filter(|_| !first.is(",")) else {
            return refuse(first.span.at, "reading.missing-value");
        };
        if has_commas && is_run(first) && !holds_comma(first) && first.span.text.contains(' ') {
            return refuse(first.span.at, "reading.mixed-separators");
        }
        memory::push(&mut values, item(nodes)?)?;
        rest = match (after, trimmed(after)) {
            (_, [comma, rest @ ..]) if comma.is(",") => trimmed(rest),
            ([next, ..], _) if next.is_attached && !next.is_line_end() => {
                return Err(computed(next));
            }
            (_, [next, ..]) if has_commas && is_run(next) => {
                return refuse(next.span.at, "reading.mixed-separators");
            }
            (_, [next, ..]) if has_commas => return Err(computed(next)),
            (_, rest) => rest,
        };
    }
    Ok(values)
}

/// The nodes of the first value, and the rest.
fn split_item<'n, 'a>(nodes: &'n [Node<'a>]) -> Option<(&'n [Node<'a>], &'n [Node<'a>])> {
    // Rust borrows the rows of a slice.
    let nodes = &nodes[usize::from(nodes.len() > 1 && nodes[0].is("&"))..];
    let len = Call::split(nodes).map_or(1, |(_, rest)| nodes.len() - rest.len());
    nodes.split_at_checked(len)
}

fn item<'a>(nodes: &[Node<'a>]) -> Result<Expr<'a>, Fault> {
    let first = &nodes[0];
    if let Some((call, _)) = Call::split(nodes) {
        return call.value().unwrap_or_else(|| Err(computed(first)));
    }
    match first.kind {
        NodeKind::Numbers => Ok(Expr::Numbers(first.span)),
        NodeKind::Quoted => Ok(Expr::Quoted(first.span)),
        _ if first.is("...") => Err(Fault::at(first.span.at, Message::new("reading.abridged"))),
        NodeKind::Mark
            if first
                .span
                .text
                .contains(['+', '-', '*', '/', '%', '&', ':']) =>
        {
            Err(computed(first))
        }
        _ => Ok(Expr::Symbol(first.span)),
    }
}

fn computed(node: &Node<'_>) -> Fault {
    Fault::at(node.span.at, Message::new("reading.computed"))
}
