//! Finds the function that a judge would call.

use super::outline::{self, STATEMENTS, is_in_word};

/// The names that judges and tutorials give it, in lower case and without underscores, likeliest
/// first.
const KNOWN_NAMES: [&str; 3] = ["calculateminimumhp", "minpoints", "mininitialpoints"];
/// The only words, besides numbers, in the first statement of an empty template.
const PLACEHOLDERS: &str = "pass return None null todo unimplemented raise throw new panic Error \
    NotImplementedError NotImplementedException UnsupportedOperationException";

/// The function to check: the one that the user names, or else one with a known name.
#[derive(Clone, Copy)]
pub struct Function<'a>(pub Option<&'a str>);

/// An occurrence of the function's name in the code.
struct Mention<'c> {
    /// The part of its line that comes before it.
    before: &'c str,
    name: &'c str,
    /// All the code after it.
    after: &'c str,
    rank: usize,
}

impl Function<'_> {
    /// Its name as `code` spells it. A definition wins over a call, and `usual` over other names.
    pub fn name_in<'c>(self, code: &'c str, usual: &str) -> Option<&'c str> {
        let likeliest = self.mentions(code).min_by_key(|mention| {
            (
                !mention.is_definition(),
                mention.name != usual,
                mention.rank,
            )
        });
        Some(likeliest?.name)
    }

    pub fn is_named_in(self, code: &str) -> bool {
        self.mentions(code).next().is_some()
    }

    pub fn is_defined_in(self, code: &str) -> bool {
        self.mentions(code).any(|mention| mention.is_definition())
    }

    /// Whether `code` defines it as more than an empty template.
    pub fn is_written_in(self, code: &str) -> bool {
        self.mentions(code)
            .any(|mention| mention.is_definition() && !mention.is_template())
    }

    /// `code`, with the function defined under another name.
    pub fn renamed_in(self, code: &str) -> String {
        let mut renamed = String::new();
        let mut rest = code;
        for mention in self.mentions(code).filter(Mention::is_definition) {
            renamed += &rest[..rest.len() - mention.after.len() - mention.name.len()];
            renamed += "earlier_solution";
            rest = mention.after;
        }
        renamed + rest
    }

    fn mentions<'c>(self, code: &'c str) -> impl Iterator<Item = Mention<'c>> {
        outline::word_indices(code).filter_map(move |(at, name)| {
            let rank = self.rank(name)?;
            let mention = Mention {
                before: code[..at].rsplit('\n').next()?.trim(),
                name,
                after: &code[at + name.len()..],
                rank,
            };
            // The less likely names could be variables, so they count only if used as a function.
            let is_function = mention.after.trim_start().starts_with('(') || mention.is_assigned();
            (rank == 0 || is_function).then_some(mention)
        })
    }

    fn rank(self, word: &str) -> Option<usize> {
        if let Some(given) = self.0 {
            return (word == given).then_some(0);
        }
        let plain = || word.bytes().filter(|&byte| byte != b'_');
        let is_same = |known: &&str| {
            plain()
                .map(|byte| byte.to_ascii_lowercase())
                .eq(known.bytes())
        };
        KNOWN_NAMES.iter().position(is_same)
    }
}

impl<'c> Mention<'c> {
    /// Whether a function is assigned to it, as in `name = function (grid) {`.
    fn is_assigned(&self) -> bool {
        let line = self.after.lines().next().unwrap_or_default().trim();
        let value = line.strip_prefix(['=', ':']);
        value.is_some_and(|value| {
            let is_function = ["=>", "function", "lambda"]
                .iter()
                .any(|sign| value.contains(sign));
            !value.starts_with('=') && (is_function || value.trim() == "(")
        })
    }

    fn is_python(&self) -> bool {
        outline::words(self.before).next_back() == Some("def")
    }

    fn is_definition(&self) -> bool {
        if self.is_assigned() || self.is_python() {
            return true;
        }
        let has_parameters = self.after.trim_start().starts_with(['(', '<']);
        let Some(rest) = self.after_parameters().filter(|_| has_parameters) else {
            return false;
        };
        let before = match self.before.strip_suffix("::") {
            Some(class) => class.trim_end_matches(is_in_word).trim_end(),
            None => self.before,
        };
        let last_word = outline::words(before).next_back().unwrap_or_default();
        let follows_type = before.ends_with(is_in_word) && !STATEMENTS.contains(&last_word);
        // A mere declaration has its semicolon before any body.
        let head = rest.split(';').next().unwrap_or_default();
        let has_body = head.contains('{') || head.contains("=>");
        rest.trim_start().starts_with('{') || (has_body && (follows_type || rest.starts_with(':')))
    }

    fn is_template(&self) -> bool {
        let opening = if self.is_python() { ':' } else { '{' };
        let Some((head, body)) = self
            .after_parameters()
            .and_then(|rest| rest.split_once(opening))
        else {
            return false;
        };
        let body = match body.trim_start().strip_prefix("\"\"\"") {
            Some(docstring) => docstring.split_once("\"\"\"").map_or("", |(_, rest)| rest),
            None => body,
        };
        let first = body.trim_start().split([';', '}', '\n', '"']).next();
        let is_placeholder = |word: &str| {
            word.parse::<u64>().is_ok() || PLACEHOLDERS.split(' ').any(|other| other == word)
        };
        !head.contains(';') && outline::words(first.unwrap_or_default()).all(is_placeholder)
    }

    /// What follows the first pair of parentheses.
    fn after_parameters(&self) -> Option<&'c str> {
        let mut depth = 0;
        let (_, rest) = self.after.split_once(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ')' && depth == 0
        })?;
        Some(rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: Function<'_> = Function(None);

    #[test]
    fn definitions_are_told_from_templates_and_from_uses() {
        let written = [
            "def calculate_minimum_hp(g: List[int]) -> int:\n    \"\"\"Doc.\"\"\"\n    return f(g)",
            "int Solution::minInitialPoints(Grid& g) const\n{ return f(g); }",
            "class Solution { minPoints(g, m, n) { return f(g) } }",
            "  calculateMinimumHP(g: number[][]): number {\n return f(g) }",
            "const minPoints = (g) => f(g);",
            "public int CalculateMinimumHP(int[][] g) => F(g);",
        ];
        let templates = [
            "def calculateMinimumHP(g):\n    \"\"\"\n    :rtype: int\n    \"\"\"\n",
            "int calculateMinimumHP(int[][] g) {\n    return -1;\n}\nvoid main() { f(); }",
            "fn calculate_minimum_hp(g: Grid) -> i32 { todo!(\"write it\") }",
        ];
        let uses = [
            "class S { int calculateMinimumHP(Grid& g); int f() { return 1; } };",
            "if calculateMinimumHP(g) != 7 {",
            "return calculateMinimumHP(g)\n}\nfunc f() {",
            "const { calculateMinimumHP } = require('./a'); function f() {}",
        ];
        let judged = |code| (KNOWN.is_defined_in(code), KNOWN.is_written_in(code));
        for (codes, expected) in [
            (&written[..], (true, true)),
            (&templates, (true, false)),
            (&uses, (false, false)),
        ] {
            for &code in codes {
                assert_eq!(judged(code), expected, "{code}");
            }
        }
    }

    #[test]
    fn a_variable_is_no_function() {
        assert!(!KNOWN.is_named_in("min_points = 1\nprint(min_points)"));
    }
}
