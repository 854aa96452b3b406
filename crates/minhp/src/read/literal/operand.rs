//! Whether a literal is an operand, judged by the signs on either side of it.
//!
//! Markdown and prose use the same signs as arithmetic. A sign is an operator only if it has an
//! operand on its other side, or is a minus.

use std::ops::Range;

use super::prose::{self, ends_operand, ends_with_lone_number, is_statement};
use super::{calls, names};

/// How far from a literal anything is looked at, in bytes. It keeps the time linear.
const REACH: usize = 512;
const SIGNS: [char; 11] = ['+', '-', '*', '/', '^', '@', '%', '\\', '.', '×', '÷'];
/// Without the point that makes one work room by room in MATLAB and Julia.
const OPERATORS: [&str; 13] = [
    "+", "-", "*", "/", "^", "@", "**", "\\", "×", "÷", "%*%", "%/%", "%%",
];
/// These are operators in Python, and start a comment elsewhere.
const PYTHON_OPERATORS: [&str; 2] = ["//", "%"];

/// From the least grave to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Bare,
    /// A dash beside it may be punctuation or a minus.
    Unclear,
    Computed,
}

pub struct Operand<'a> {
    before: &'a str,
    literal: &'a str,
    after: &'a str,
    /// The name that is joined to its opening bracket, such as `np.array`.
    constructor: &'a str,
    /// Whether it is within round brackets, where a line end ends nothing.
    is_in_call: bool,
}

impl<'a> Operand<'a> {
    pub fn new(text: &'a str, span: Range<usize>, is_in_call: bool) -> Self {
        let constructor = names::path_before(text, span.start);
        let start = span.start - constructor.len();
        Self {
            before: &text[text.floor_char_boundary(start.saturating_sub(REACH))..start],
            after: &text[span.end..text.floor_char_boundary(span.end + REACH)],
            literal: &text[span],
            constructor,
            is_in_call,
        }
    }

    pub fn verdict(&self) -> Verdict {
        let after = match calls::after_methods(self.after) {
            Some(after) if !self.is_subscripted(after) && !self.is_transposed(after) => after,
            _ => return Verdict::Computed,
        };
        self.sign_before().max(self.sign_after(after))
    }

    fn sign_before(&self) -> Verdict {
        let head = self.before.trim_end();
        let starts_line = self.before[head.len()..].contains('\n');
        let head = if starts_line && self.is_in_call {
            prose::before_comment(head)
        } else {
            head
        };
        let head = if starts_line {
            head.trim_end_matches("...")
                .trim_end_matches('\\')
                .trim_end()
        } else {
            head
        };
        let is_joined = head.len() == self.before.len();
        if ["-=", "*=", "/=", "zip(*"]
            .iter()
            .any(|sign| head.ends_with(sign))
        {
            return computed_if(!starts_line);
        }
        let is_against_name = is_joined && !self.constructor.is_empty();
        // Two tildes strike text out, and one inverts an array.
        if is_against_name && head.ends_with('~') && !head.ends_with("~~") {
            return Verdict::Computed;
        }
        let left = head.trim_end_matches(SIGNS);
        let sign = head[left.len()..].trim_start_matches('.');
        // R assigns with `<-`.
        let sign = sign
            .strip_prefix('-')
            .filter(|_| left.ends_with('<'))
            .unwrap_or(sign);
        let is_dash = sign.ends_with('-') && !sign.ends_with("--");
        // An `@` or a backslash against a bracket is part of the literal's own spelling.
        let is_prefix = is_joined && self.constructor.is_empty() && matches!(sign, "@" | "\\");
        if !(is_dash || self.is_operator(sign)) || is_prefix {
            return Verdict::Bare;
        }
        let line = self.last_line(left).trim_end();
        let has_operand = line.ends_with(|last: char| ends_operand(last) || last == '\'');
        if starts_line && !self.is_in_call && !is_statement(line) {
            Verdict::Bare
        } else if !is_dash {
            computed_if(has_operand && !self.is_emphasis(left.len()))
        } else if left.ends_with(':') {
            // Some people write `Input:-`.
            computed_if(is_against_name)
        } else if is_statement(line) || is_joined && !left.ends_with(char::is_alphabetic) {
            Verdict::Computed
        } else if !has_operand {
            // A bullet.
            Verdict::Bare
        } else if self.constructor.is_empty() && !ends_with_lone_number(line) {
            Verdict::Unclear
        } else {
            Verdict::Computed
        }
    }

    fn sign_after(&self, after: &str) -> Verdict {
        let tail = if self.is_in_call {
            // Two slashes may be Python's operator.
            prose::past_comments(after, &["#"])
        } else {
            past_gap(after)
        };
        let right = tail.trim_start_matches(SIGNS);
        let signs = &tail[..tail.len() - right.len()];
        // The operand may start with a minus, a point or LaTeX's backslash.
        let sign = match signs.trim_matches('.').strip_suffix(['-', '\\']) {
            Some(sign) if !matches!(sign, "" | "-") => sign,
            _ => signs.trim_matches('.'),
        };
        // A sign that is set off from the literal may have its operand on the next line.
        let is_set_off = tail.len() < after.len() && sign != "\\";
        let operand = if is_set_off {
            past_gap(right).trim_start()
        } else {
            past_gap(right)
        };
        let operand = operand.strip_prefix(['-', '+']).unwrap_or(operand);
        let starts_operand = |first: char| first.is_alphanumeric() || "([{_$".contains(first);
        let is_escape = sign == "\\" && !right.starts_with(' ');
        let is_operator = signs == ".%" || self.is_operator(sign) && !is_escape;
        let at = self.before.len() + self.after.len() - tail.len();
        if !is_operator || !operand.starts_with(starts_operand) || self.is_emphasis(at) {
            return Verdict::Bare;
        }

        let is_number = operand.starts_with(|first: char| first.is_ascii_digit());
        let is_array = !self.constructor.is_empty();
        if !matches!(sign, "-" | "/") || is_array && is_number {
            Verdict::Computed
        } else if prose::starts_sentence(operand) {
            Verdict::Bare
        } else if is_array
            || !operand.starts_with(char::is_alphabetic)
            || is_statement(self.last_line(self.before))
        {
            Verdict::Computed
        } else {
            Verdict::Unclear
        }
    }

    fn is_operator(&self, sign: &str) -> bool {
        let is_python =
            || self.literal.starts_with("([") && self.constructor.starts_with(char::is_lowercase);
        OPERATORS.contains(&sign) || PYTHON_OPERATORS.contains(&sign) && is_python()
    }

    fn is_subscripted(&self, after: &str) -> bool {
        match after.as_bytes() {
            // A footnote, or a forum's closing tag.
            [b'[', b'^' | b'/', ..] => false,
            // The next grid.
            [b'[', b'[', ..] => !self.literal.ends_with(']'),
            [b'[', ..] => true,
            // Octave's `(:, 1)`, but not a link or an aside.
            [b'(', next, ..] => {
                let inside = after.split(')').next().unwrap_or_default();
                inside.contains(':') && (b":e".contains(next) || next.is_ascii_digit())
            }
            _ => false,
        }
    }

    /// A prime transposes, unless it closes a string or starts an `'s`.
    fn is_transposed(&self, after: &str) -> bool {
        let has_prime = after
            .strip_prefix('.')
            .unwrap_or(after)
            .strip_prefix(['\'', '′'])
            .is_some_and(|rest| {
                !rest.starts_with(|next: char| next == '\'' || next.is_alphabetic())
            });
        after.starts_with(['ᵀ', '⊤']) || has_prime && !prose::ends_in_string(self.before)
    }

    /// Whether stars that pair up start at `at`, in the text around the literal as if it were empty.
    fn is_emphasis(&self, at: usize) -> bool {
        let (left, right) = match at.checked_sub(self.before.len()) {
            Some(at) => (
                [self.before, "[]", &self.after[..at]].concat(),
                self.after[at..].to_owned(),
            ),
            None => (
                self.before[..at].to_owned(),
                [&self.before[at..], "[]", self.after].concat(),
            ),
        };
        prose::is_emphasis(&left, &right)
    }

    fn last_line<'t>(&self, text: &'t str) -> &'t str {
        let text = if self.is_in_call {
            text.trim_end()
        } else {
            text
        };
        text.rsplit('\n').next().unwrap_or_default()
    }
}

fn computed_if(is_computed: bool) -> Verdict {
    if is_computed {
        Verdict::Computed
    } else {
        Verdict::Bare
    }
}

/// Past spaces, and past a line end that a backslash or three points cancel.
fn past_gap(text: &str) -> &str {
    let rest = text.trim_start_matches([' ', '\t']);
    let next_line = rest.strip_prefix("\\\n").or(rest.strip_prefix("...\n"));
    next_line.map_or(rest, str::trim_start)
}
