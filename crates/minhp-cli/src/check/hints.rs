//! Hints from reading the code. Each needs both a suspect line, and a failure of the kind that the
//! line would cause.

use minhp::words::Message;
use minhp_check::{Counterexample, Reply};

use super::code::{SourceFile, outline};
use super::forms::Listing;
use super::report::JudgeVerdict;
use super::run::{InputFormat, Interface};

/// How compilers and runtimes word a denied system call, in lower case.
const SIGNS_OF_REFUSAL: [&str; 9] = [
    "accessdenied",
    "eacces",
    "file size limit",
    "file too large",
    "in name resolution",
    "operation not permitted",
    "permission denied",
    "unauthorizedaccess",
    "unknownhost",
];
/// Names that access environment variables, the home folder or the network.
const SIGNS_OF_REACH: &str =
    "environ getenv Getenv GetEnvironmentVariable expanduser homedir socket Socket";

pub fn hint(listing: &Listing, interface: Interface, found: &Counterexample) -> Option<Message> {
    let source = &listing.source;
    let is_unread = interface == Interface::Program(InputFormat::Nothing);
    let is_silent = found.reply == Reply::Other(String::new());
    let at = |key, index: usize| {
        Message::new(key).with("place", format!("{}:{}", source.name(), index + 1))
    };
    let streams = [("stdin", is_unread), ("stdout", is_silent)];
    let mut lost_streams = streams.iter().filter(|(_, is_lost)| *is_lost);
    if let Some(index) = lost_streams.find_map(|(stream, _)| unguarded_freopen(source, stream)) {
        return Some(at("check.hint_freopen", index));
    }
    if found.is_unread() {
        return Some(Message::new("check.hint_function"));
    }
    let may_copy = found.reply.is_too_slow() && listing.language.extensions[0] == "cpp";
    let index = table_by_value(source).filter(|_| may_copy)?;
    Some(at("check.hint_by_value", index))
}

/// The index of a line that reopens `stream` outside any `#if`.
fn unguarded_freopen(source: &SourceFile, stream: &str) -> Option<usize> {
    let mut depth = 0;
    code_lines(source).position(|line| {
        let directive = line
            .trim_start()
            .strip_prefix('#')
            .unwrap_or_default()
            .trim_start();
        depth += i32::from(directive.starts_with("if")) - i32::from(directive.starts_with("endif"));
        let mut calls = line.split("freopen").skip(1);
        depth == 0
            && calls.any(|call| {
                call.split(';')
                    .next()
                    .is_some_and(|call| call.contains(stream))
            })
    })
}

/// The index of a line that declares a function which takes a table by value, and is called more
/// than once.
fn table_by_value(source: &SourceFile) -> Option<usize> {
    code_lines(source).position(|line| {
        let Some((head, rest)) = line.split_once('(') else {
            return false;
        };
        let parameters = rest.split(')').next().unwrap_or_default().replace(' ', "");
        let is_copied = |parameter: &str| {
            parameter.contains("vector<vector<") && !parameter.contains(['&', '*', '('])
        };
        let name = outline::words(head).next_back();
        let mentions = source
            .identifiers()
            .filter(|&word| Some(word) == name)
            .count();
        parameters.split(',').any(is_copied) && mentions > 2
    })
}

/// Each line without its comment. One that a block comment touches is left empty.
fn code_lines(source: &SourceFile) -> impl Iterator<Item = &str> {
    let lines = source
        .text
        .lines()
        .map(|line| line.split("//").next().unwrap_or_default());
    lines.map(|line| if source.code.contains(line) { line } else { "" })
}

/// Whether the sandbox may have caused a failure: something was denied, or the code uses something
/// that the sandbox hides. The second test is needed because C, for one, carries on silently after
/// failing to open a file.
pub fn met_confinement(verdict: &JudgeVerdict, source: &SourceFile) -> bool {
    let shows_refusal = |printed: &str| {
        let printed = printed.to_lowercase();
        SIGNS_OF_REFUSAL.iter().any(|sign| printed.contains(sign))
    };
    let leads_out = |text: &str| {
        let rest = ["/", "~/", "../"]
            .iter()
            .find_map(|start| text.strip_prefix(start));
        rest.is_some_and(|rest| {
            rest.starts_with(|first: char| first.is_alphanumeric() || first == '.')
                && !rest.starts_with("dev/")
        })
    };
    let opens_files = ["open", "stream", "File", "fs::"]
        .iter()
        .any(|sign| source.code.contains(sign));
    let reaches_out = SIGNS_OF_REACH.split(' ').any(|sign| source.has(&[sign]))
        || source.has(&["process", "env"])
        || source.has(&["env", "var"])
        || (opens_files && source.strings().any(leads_out));
    match verdict {
        JudgeVerdict::Accepted => false,
        JudgeVerdict::CompileError(messages) => shows_refusal(messages),
        JudgeVerdict::Failed(found) => match &found.reply {
            Reply::Crashed(crash) => reaches_out || shows_refusal(&crash.printed),
            _ => reaches_out && found.mistakes.is_empty(),
        },
    }
}
