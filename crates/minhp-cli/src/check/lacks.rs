//! Libraries and features that a judge supplies and this machine may lack. A solution that fails
//! without them is not wrong.

use minhp::words::Message;

use super::code::SourceFile;
use crate::outcome::{Failure, Outcome, about};

/// For each, the strings that reveal it in the output of a build or a crash, and the key of its
/// message.
const LACKS: [(&[&str], &str); 7] = [
    (&["ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"], "class.lacks_tsc"),
    (&["find module 'lodash"], "check.lacks_lodash"),
    (&["find module '@datastructures-js"], "check.lacks_queues"),
    (
        &[
            "unknown type name 'UT_hash_handle'",
            "'UT_hash_handle' does not name",
        ],
        "check.lacks_uthash",
    ),
    (
        &[
            "named 'sortedcontainers'",
            "name 'SortedList' is not defined",
            "name 'SortedDict' is not defined",
            "name 'SortedSet' is not defined",
        ],
        "check.lacks_sortedcontainers",
    ),
    (&["named 'numpy'"], "check.lacks_numpy"),
    (
        &[
            "expected identifier before 'this'",
            "error: format: No such file",
            "error: print: No such file",
        ],
        "check.lacks_cpp_23",
    ),
];

/// Words that only Python 2, or a judge's template for it, has.
const SIGNS_OF_PYTHON_2: [&str; 6] = [
    "(object)",
    "xrange",
    "maxint",
    "raw_input",
    ":rtype",
    "@return",
];

/// Fails if `messages` show that the solution wants something that is missing.
pub fn rule_out(messages: &str, source: &SourceFile) -> Outcome<()> {
    let messages = messages.replace(['‘', '’'], "'");
    let is_shown = |signs: &[&str]| signs.iter().any(|sign| messages.contains(sign));
    // In code that is meant for Python 3, `print x` is the author's mistake.
    let has_old_print = is_python_2(source) && is_shown(&["parentheses in call to 'print'"]);
    match LACKS.iter().find(|(signs, _)| is_shown(signs)) {
        Some(&(_, key)) => Err(cannot_judge(key, source)),
        None if has_old_print => Err(cannot_judge("check.lacks_old_print", source)),
        None => Ok(()),
    }
}

pub fn cannot_judge(key: &'static str, source: &SourceFile) -> Failure {
    about(source.name(), Message::new(key)).into()
}

/// Python 2 code with each `/` replaced by `//`, which is what it means there for integers.
pub fn with_old_division(source: &SourceFile) -> Option<SourceFile> {
    let divides = source.code.replace("//", "").contains('/');
    (divides && is_python_2(source))
        .then(|| source.with_text(source.text.replace("//", "/").replace('/', "//")))
}

fn is_python_2(source: &SourceFile) -> bool {
    let has_sign = SIGNS_OF_PYTHON_2
        .iter()
        .any(|sign| source.text.contains(sign));
    has_sign && source.has(&["def"]) && !source.code.contains(") ->")
}
