//! What matters in a report of the address sanitizer.

use std::path::Path;

use minhp::words::Message;
use minhp_check::Crash;

use crate::check::code::SourceFile;

/// A sanitized program takes about this many times as long.
pub const SLOWDOWN: u32 = 2;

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

/// If the sanitizer stopped the solution, replaces its report with the cause and the place.
pub fn explain(crash: &mut Crash, sources: &[SourceFile]) {
    let report = &crash.printed;
    let summary = report.rsplit_once(SUMMARY).map(|(_, summary)| summary);
    let Some(name) = summary.and_then(|summary| summary.split_whitespace().next()) else {
        return;
    };
    let kind = KINDS.iter().find(|(sign, _)| report.contains(sign));
    crash.cause = Message::new(kind.map_or("check.fault_other", |&(_, key)| key));
    // Add the sanitizer's name for the error, such as `heap-buffer-overflow`, unless it is only a
    // signal's.
    if name.contains('-') {
        crash.cause = Message::new("check.fault")
            .with("what", crash.cause.clone())
            .with("name", name);
    }
    crash.place = report.lines().find_map(|frame| place(frame, sources));
    crash.printed = before_report(report);
}

/// `FILE:LINE: CODE`, if this is a frame of the stack in one of `sources`.
fn place(frame: &str, sources: &[SourceFile]) -> Option<String> {
    let (_, place) = frame.strip_prefix('#')?.split_once(' ')?;
    let (path, number) = place.rsplit_once(':')?;
    let number: usize = number.parse().ok()?;
    // The compiler puts its own folder before a relative path.
    let is_meant =
        |source: &&SourceFile| Path::new(&source.name()).file_name() == Path::new(path).file_name();
    let source = sources.iter().find(is_meant)?;
    let code = source.text.lines().nth(number.checked_sub(1)?)?;
    Some(format!("{}:{number}: {}", source.name(), code.trim()))
}

/// The solution's own output. There is none if a long report has pushed it out of what was kept.
fn before_report(printed: &str) -> String {
    let start = ["AddressSanitizer:DEADLYSIGNAL", "================"]
        .iter()
        .find_map(|mark| printed.find(mark));
    let is_from_library = |line: &&str| line.contains("/c++/") && line.contains("Assertion");
    let own = printed[..start.unwrap_or(0)].lines();
    Vec::from_iter(own.filter(|line| !is_from_library(line))).join("\n")
}
