//! How the address sanitizer is run, and what matters in its report.

use std::path::Path;

use super::submission::Submission;
use crate::words::Words;

/// A sanitized program takes about this many times as long.
pub const SLOWDOWN: u32 = 2;

/// The value of `ASAN_OPTIONS`.
pub const OPTIONS: &str = concat!(
    // Judges do not mind leaks.
    "detect_leaks=0:",
    // A failed assertion and a missing `return` then get a line number too.
    "handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1:",
    // Its own bookkeeping must not use up the solution's memory or time.
    "quarantine_size_mb=16:malloc_context_size=0:detect_stack_use_after_return=0:",
    "allocator_may_return_null=1:verify_asan_link_order=0:",
    "color=never:print_legend=0:stack_trace_format='#%n %s:%l'",
);

const SUMMARY: &str = "SUMMARY: AddressSanitizer: ";

/// What shows each kind of error in the output, and the key of its words. The first match counts.
const KINDS: [(&str, &str); 18] = [
    ("this->size()' failed", "check.fault_index"),
    ("!this->empty()' failed", "check.fault_empty"),
    ("!empty()' failed", "check.fault_empty"),
    ("heap-buffer-overflow", "check.fault_heap"),
    ("container-overflow", "check.fault_index"),
    ("stack-buffer-", "check.fault_local"),
    ("global-buffer-overflow", "check.fault_global"),
    ("heap-use-after-free", "check.fault_freed"),
    ("stack-use-after-", "check.fault_ended"),
    ("double-free", "check.fault_free"),
    ("bad-free", "check.fault_free"),
    ("alloc-dealloc-mismatch", "check.fault_mismatch"),
    ("stack-overflow", "check.fault_recursion"),
    ("Sanitizer: SEGV", "check.fault_address"),
    ("Sanitizer: FPE", "check.fault_division"),
    ("Sanitizer: ILL", "check.fault_no_return"),
    ("Sanitizer: TRAP", "check.fault_no_return"),
    ("Sanitizer: ABRT", "check.fault_abort"),
];

/// An error that the sanitizer caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The key of the words for it.
    description: &'static str,
    /// The sanitizer's own name for it, such as `heap-buffer-overflow`, unless that is a signal's.
    name: Option<String>,
    /// `FILE:LINE: CODE` for the solution's innermost line.
    pub place: Option<String>,
}

impl Fault {
    /// Takes the report, if there is one, out of what the solution `printed`.
    pub fn take(printed: &mut String, source: &Submission) -> Option<Self> {
        let (_, summary) = printed.rsplit_once(SUMMARY)?;
        let name = summary.split_whitespace().next()?;
        let kind = KINDS.iter().find(|(sign, _)| printed.contains(sign));
        let fault = Self {
            description: kind.map_or("check.fault_other", |&(_, key)| key),
            name: name.contains('-').then(|| name.to_owned()),
            place: place(printed, source),
        };
        *printed = before_report(printed);
        Some(fault)
    }

    pub fn describe(&self, words: &Words) -> String {
        let what = words.line(self.description, &[]);
        match &self.name {
            Some(name) => words.line("check.fault", &[("what", &what), ("name", name)]),
            None => what,
        }
    }
}

fn place(report: &str, source: &Submission) -> Option<String> {
    // The compiler puts its own folder before a relative path.
    let file = Path::new(&source.name).file_name();
    let number: usize = report.lines().find_map(|frame| {
        let (_, place) = frame.strip_prefix('#')?.split_once(' ')?;
        let (path, number) = place.rsplit_once(':')?;
        let is_own = Path::new(path).file_name() == file;
        number.parse().ok().filter(|&number| is_own && number > 0)
    })?;
    let code = source.text.lines().nth(number - 1).unwrap_or_default();
    Some(format!("{}:{number}: {}", source.name, code.trim()))
}

/// The solution's own output. There is none if a long report has lost its start.
fn before_report(printed: &str) -> String {
    let start = ["AddressSanitizer:DEADLYSIGNAL", "================"]
        .iter()
        .find_map(|mark| printed.find(mark));
    let is_from_library = |line: &&str| line.contains("/c++/") && line.contains("Assertion");
    let own = printed[..start.unwrap_or(0)].lines();
    Vec::from_iter(own.filter(|line| !is_from_library(line))).join("\n")
}
