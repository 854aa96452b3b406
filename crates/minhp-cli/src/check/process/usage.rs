//! What a process and its descendants use, as Linux shows it in `/proc`.
//!
//! Resource limits would not do. One on address space stops runtimes and sanitizers that reserve
//! far more than they use, and one on processor time cannot be reset for each grid.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub resident_bytes: u64,
    pub processor: Duration,
    /// The time that its threads have spent waiting for a processor.
    pub queued: Duration,
}

impl Usage {
    /// `None` on other systems, and once the process is gone.
    pub fn of(id: u32) -> Option<Self> {
        let (ticks_a_second, page_bytes) = units()?;
        let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default();
        let process = PathBuf::from(format!("/proc/{id}"));
        let stat = read(process.join("stat"));
        // The second field is the program's name, which may hold anything. proc(5) counts from 1.
        let fields = Vec::from_iter(stat.rsplit_once(')')?.1.split_whitespace());
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        // In user and kernel mode, for itself and for the children that have ended.
        let ticks: u64 = (14..=17).filter_map(field).sum();
        let mut usage = Self {
            resident_bytes: field(24)? * page_bytes,
            processor: Duration::from_millis(ticks * 1000 / ticks_a_second),
            queued: Duration::ZERO,
        };
        for thread in process.join("task").read_dir().ok()?.flatten() {
            let schedule = read(thread.path().join("schedstat"));
            let queued = schedule
                .split(' ')
                .nth(1)
                .and_then(|text| text.parse().ok());
            usage.queued += Duration::from_nanos(queued.unwrap_or(0));
            let children = read(thread.path().join("children"));
            let children = children.split_whitespace().filter_map(|id| id.parse().ok());
            for child in children.filter_map(Self::of) {
                usage.resident_bytes += child.resident_bytes;
                usage.processor += child.processor;
                usage.queued += child.queued;
            }
        }
        Some(usage)
    }
}

#[cfg(target_os = "linux")]
fn units() -> Option<(u64, u64)> {
    use rustix::param::{clock_ticks_per_second, page_size};
    Some((clock_ticks_per_second(), page_size() as u64))
}

#[cfg(not(target_os = "linux"))]
fn units() -> Option<(u64, u64)> {
    None
}
