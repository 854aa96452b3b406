//! Cuts code or prose into tokens, and nests them by their brackets.

use crate::memory;
use crate::read::fault::Fault;
use crate::read::text::Span;
use crate::words::Message;

const MAX_DEPTH: usize = 256;
/// The operators of more than one character, longest first.
const LONG_MARKS: [&str; 9] = ["...", "-->", "->", "=>", "==", ":=", "<-", "<<", "//"];
/// What a console or a block quote puts before a line.
const PROMPTS: [&str; 4] = [">>> ", ">> ", "> ", "... "];
/// The constructors of arrays, after which `//` and `%` are operators and not comments.
pub const ARRAYS: [&str; 5] = ["array", "asarray", "matrix", "tensor", "dataframe"];

pub struct Node<'a> {
    pub span: Span<'a>,
    pub kind: NodeKind<'a>,
    /// Whether there is no space between it and the previous node.
    pub is_attached: bool,
}

pub enum NodeKind<'a> {
    /// One number, or a run of them separated by commas or by spaces, but not both.
    Numbers,
    /// A name with its path, type arguments and sizes, as in `std::vector<int>` or `d[2][3]`.
    Word,
    /// A string, with its quotes.
    Quoted,
    Mark,
    LineEnd,
    /// A pair of brackets, and what they hold.
    Group(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.span.text == text
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, NodeKind::Word)
    }

    pub fn is_line_end(&self) -> bool {
        matches!(self.kind, NodeKind::LineEnd)
    }

    pub fn items(&self) -> Option<&[Node<'a>]> {
        match &self.kind {
            NodeKind::Group(items) => Some(items),
            _ => None,
        }
    }

    /// Whether it is a group that this bracket opens.
    pub fn opens_with(&self, bracket: char) -> bool {
        self.items().is_some() && self.span.text.starts_with(bracket)
    }

    /// The last part of a word's path, in lower case and without underscores or type arguments.
    pub fn name(&self) -> String {
        let mut bare = self.span.text.split(['<', '[']);
        let path = bare.next().unwrap_or_default();
        let mut parts = path.split(['.', ':']).filter(|part| !part.is_empty());
        let name = parts.next_back().unwrap_or_default();
        name.to_lowercase().replace('_', "")
    }
}

pub struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The comments passed so far, without their delimiters. A string outside all brackets counts
    /// as one.
    pub comments: Vec<Span<'a>>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        let comments = Vec::new();
        Self { text, at, comments }
    }

    /// How far it has read.
    pub fn position(&self) -> usize {
        self.at
    }

    /// All the nodes that are left.
    pub fn all(&mut self) -> Result<Vec<Node<'a>>, Fault> {
        let nodes = self.nodes(0)?;
        match self.rest() {
            "" => Ok(nodes),
            _ => Err(Fault::at(self.at, Message::new("reading.unopened-bracket"))),
        }
    }

    /// The next node, given those `before` it; `None` at the end of the text or at a closing
    /// bracket.
    pub fn next(&mut self, before: &[Node<'a>]) -> Result<Option<Node<'a>>, Fault> {
        self.node(before, 0)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, len: usize) -> Span<'a> {
        let span = Span {
            text: &self.rest()[..len],
            at: self.at,
        };
        self.at += len;
        span
    }

    fn nodes(&mut self, depth: usize) -> Result<Vec<Node<'a>>, Fault> {
        let mut nodes = Vec::new();
        while let Some(node) = self.node(&nodes, depth)? {
            memory::push(&mut nodes, node)?;
        }
        nodes.shrink_to_fit();
        Ok(nodes)
    }

    fn node(&mut self, before: &[Node<'a>], depth: usize) -> Result<Option<Node<'a>>, Fault> {
        let is_attached = !self.skip_idle(before, depth)? && !before.is_empty();
        let rest = self.rest();
        let Some(first) = rest.chars().next().filter(|&it| !")]}".contains(it)) else {
            return Ok(None);
        };
        let follows_value = is_attached && before.last().is_some_and(is_value);
        let (len, kind) = if first == '\n' {
            (1, NodeKind::LineEnd)
        } else if let Some(len) = numbers_len(rest) {
            (len, NodeKind::Numbers)
        } else if let Some(len) = word_len(rest, follows_value) {
            (len, NodeKind::Word)
        } else if "([{".contains(first) {
            return self.group(is_attached, depth + 1).map(Some);
        } else if let Some(len) = quoted_len(rest).filter(|_| !follows_value) {
            if depth == 0 {
                let inside = Span {
                    text: rest,
                    at: self.at,
                }
                .narrowed(&rest[1..len - 1]);
                memory::push(&mut self.comments, inside)?;
            }
            (len, NodeKind::Quoted)
        } else {
            let long = LONG_MARKS.iter().find(|mark| rest.starts_with(**mark));
            (
                long.map_or(first.len_utf8(), |mark| mark.len()),
                NodeKind::Mark,
            )
        };
        Ok(Some(Node {
            span: self.take(len),
            kind,
            is_attached,
        }))
    }

    fn group(&mut self, is_attached: bool, depth: usize) -> Result<Node<'a>, Fault> {
        if depth > MAX_DEPTH {
            let message = Message::new("reading.brackets-too-deep").with("limit", MAX_DEPTH);
            return Err(Fault::at(self.at, message));
        }
        let at = self.at;
        let closing = match self.take(1).text {
            "(" => ')',
            "[" => ']',
            _ => '}',
        };
        let items = self.nodes(depth)?;
        let message = match self.rest().chars().next() {
            Some(found) if found == closing => {
                self.at += 1;
                let text = &self.text[at..self.at];
                return Ok(Node {
                    span: Span { text, at },
                    kind: NodeKind::Group(items),
                    is_attached,
                });
            }
            Some(found) => Message::new("reading.wrong-bracket")
                .with("found", found)
                .with("expected", closing),
            None => Message::new("reading.unclosed-grid"),
        };
        Err(Fault::at(self.at, message))
    }

    /// Skips spaces, comments, prompts and Markdown's backticks. Returns whether there were any.
    fn skip_idle(&mut self, before: &[Node<'a>], depth: usize) -> Result<bool, Fault> {
        let start = self.at;
        let starts_line = before.last().map_or(depth == 0, Node::is_line_end);
        loop {
            let rest = self.rest();
            let line = || rest.split('\n').next().unwrap_or_default();
            let is_prompt = |prompt: &&&str| starts_line && rest.starts_with(**prompt);
            if starts_line && rest.starts_with("```") {
                self.at += line().len();
            } else if rest.starts_with([' ', '\t', '`']) {
                self.at += 1;
            } else if let [b'\\', b'[' | b']', ..] = rest.as_bytes() {
                self.at += 1;
                return Ok(self.at > start + 1);
            } else if let Some(prompt) = PROMPTS.iter().find(is_prompt) {
                self.at += prompt.len();
            } else if let Some((opening, closing)) = comment_marks(rest, before, depth) {
                self.at += opening.len();
                let len = self.rest().find(closing);
                let comment = self.take(len.unwrap_or(self.rest().len()));
                memory::push(&mut self.comments, comment)?;
                if len.is_some() && closing != "\n" {
                    self.at += closing.len();
                }
            } else {
                return Ok(self.at > start);
            }
        }
    }
}

fn is_value(node: &Node<'_>) -> bool {
    !matches!(node.kind, NodeKind::Mark | NodeKind::LineEnd)
}

/// The opening and closing delimiters of the comment that `rest` starts with, if it does.
fn comment_marks(
    rest: &str,
    before: &[Node<'_>],
    depth: usize,
) -> Option<(&'static str, &'static str)> {
    let mark = match rest.as_bytes() {
        [b'/', b'*', ..] => return Some(("/*", "*/")),
        [b'"', b'"', b'"', ..] => return Some(("\"\"\"", "\"\"\"")),
        [b'\'', b'\'', b'\'', ..] => return Some(("'''", "'''")),
        [b'#', ..] if depth == 0 => return Some(("#", "\n")),
        [b'#', ..] => "#",
        [b'/', b'/', ..] => "//",
        [b'%', next, ..] if *next == b'%' || !next.is_ascii_punctuation() => "%",
        _ => return None,
    };
    // After a number or an array, these marks may be operators instead.
    let is_before_word = rest[mark.len()..]
        .trim_start_matches(' ')
        .starts_with(|next: char| next.is_alphabetic() || next == char::REPLACEMENT_CHARACTER);
    let is_array = |callee: &Node<'_>| {
        callee.is_word()
            && matches!(&*callee.name(), name if ARRAYS.contains(&name) || name == "astype")
    };
    let is_comment = match before {
        [.., callee, last] if last.opens_with('(') && callee.is_word() => {
            mark == "#" || !is_array(callee)
        }
        [.., last] if is_value(last) && !last.opens_with('[') && !last.opens_with('{') => {
            is_before_word || depth == 0 && !last.opens_with('(')
        }
        _ => true,
    };
    is_comment.then_some((mark, "\n"))
}

/// The length of the number that `bytes` start with, suffix and all, or 0.
#[inline]
fn number_len(bytes: &[u8]) -> usize {
    let mut len = match bytes {
        [b'0'..=b'9', ..] => 1,
        [b'-' | b'+' | b'.', b'0'..=b'9', ..] => 2,
        [b'-' | b'+', b'.', b'0'..=b'9', ..] => 3,
        _ => return 0,
    };
    loop {
        len += match bytes[len..] {
            [b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] | [b'\'', b'0'..=b'9', ..] => 2,
            [b'.' | b'_' | b'a'..=b'z' | b'A'..=b'Z', ..] => 1,
            _ => return len,
        };
    }
}

/// A whole row is one token, so that a large grid makes few.
fn numbers_len(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut len = Some(number_len(bytes)).filter(|&len| len > 0)?;
    let mut has_commas = None;
    loop {
        let rest = &bytes[len..];
        let (is_comma, next) = match rest {
            [b',', next @ ..] => (true, next.trim_ascii_start()),
            _ => (
                false,
                &rest[rest.iter().take_while(|&&it| it == b' ').count()..],
            ),
        };
        let more = number_len(next);
        if more == 0 || next.len() == rest.len() || *has_commas.get_or_insert(is_comma) != is_comma
        {
            return Some(len);
        }
        len = bytes.len() - next.len() + more;
    }
}

/// The length of the word that `text` starts with. A method, such as `.tolist`, counts if it
/// `follows_value`.
fn word_len(text: &str, follows_value: bool) -> Option<usize> {
    let is_letter = |next: char| next.is_alphabetic() || "_$".contains(next);
    let is_part = |next: char| is_letter(next) || next.is_ascii_digit();
    // Go writes the sizes first, as in `[][2]int`.
    let sized = after_sizes(text);
    let mut rest = match text.strip_prefix('.') {
        Some(method) if follows_value => method,
        _ if sized.starts_with("int") => sized,
        _ => text,
    };
    if !rest.starts_with(is_letter) {
        return None;
    }
    loop {
        rest = rest.trim_start_matches(is_part);
        rest = after_sizes(after_type_arguments(rest));
        let mut joined = ["::", ".", "'"]
            .iter()
            .filter_map(|it| rest.strip_prefix(it));
        match joined.find(|next| next.starts_with(is_letter)) {
            Some(next) => rest = next,
            None => break,
        }
    }
    let is_macro = rest.starts_with("![") || rest.starts_with("!(");
    Some(text.len() - rest.len() + usize::from(is_macro))
}

/// What follows any `[]`, `[3]` or `[m,n]` that `text` starts with.
fn after_sizes(mut text: &str) -> &str {
    const MAX_SIZES: usize = 4;
    for _ in 0..MAX_SIZES {
        let size = text.strip_prefix('[').map(|inside| {
            inside.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == ',')
        });
        match size.and_then(|rest| rest.strip_prefix(']')) {
            Some(rest) => text = rest,
            None => break,
        }
    }
    text
}

/// What follows the `<…>` that `text` starts with, if it does.
fn after_type_arguments(text: &str) -> &str {
    const MAX_LEN: usize = 200;
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate().take(MAX_LEN) {
        match byte {
            b'<' => depth += 1,
            _ if depth == 0 => break,
            b'>' if depth == 1 => return &text[at + 1..],
            b'>' => depth -= 1,
            _ if byte.is_ascii_alphanumeric() || b" ,:_[]".contains(&byte) => {}
            _ => break,
        }
    }
    text
}

/// The length of the string that `text` starts with, if it ends on the same line.
pub fn quoted_len(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|byte| b"\"'".contains(byte))?;
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (at, byte) if byte == quote => return Some(at + 1),
            (_, b'\n') => return None,
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

/// Whether `text` starts with a number, and if so, what follows it.
pub fn after_number(text: &str) -> Option<&str> {
    let len = number_len(text.as_bytes());
    (len > 0).then(|| &text[len..])
}
