//! A child's stack and memory.

/// Judges allow far more than the usual 8 MB. A child inherits the limit, so it is raised here:
/// a sanitizer reads it as it starts, and `main` may at once put large arrays on the stack.
#[cfg(unix)]
pub fn deepen_stack() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    /// Enough for the larger frames of a sanitized build.
    const STACK_BYTES: u64 = 256 << 20;

    let mut limit = getrlimit(Resource::Stack);
    let allowed = STACK_BYTES.min(limit.maximum.unwrap_or(u64::MAX));
    limit.current = limit.current.map(|current| current.max(allowed));
    let _ = setrlimit(Resource::Stack, limit);
}

#[cfg(not(unix))]
pub fn deepen_stack() {}

/// With its descendants; 0 where there is no `/proc`. A limit on address space would stop runtimes
/// and sanitizers that reserve far more than they use.
pub fn resident_kb(id: u32) -> u64 {
    let read =
        |file: &str| std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
    let own = read("status")
        .split_once("VmRSS:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    let of_children: u64 = read(&format!("task/{id}/children"))
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .map(resident_kb)
        .sum();
    own.unwrap_or(0) + of_children
}
