//! A child's stack and memory. Only Linux lets another process set and see them.

/// Judges allow far more than the usual 8 MB.
#[cfg(target_os = "linux")]
pub fn deepen_stack(id: u32) {
    use rustix::process::{Pid, Resource, getrlimit, prlimit};

    /// Linux leaves room to grow a stack to 128 MB.
    const STACK_BYTES: u64 = 120 << 20;

    let mut limit = getrlimit(Resource::Stack);
    let allowed = STACK_BYTES.min(limit.maximum.unwrap_or(u64::MAX));
    limit.current = limit.current.map(|current| current.max(allowed));
    if let Some(pid) = id.try_into().ok().and_then(Pid::from_raw) {
        let _ = prlimit(Some(pid), Resource::Stack, limit);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn deepen_stack(_id: u32) {}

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
