//! Kills the children's process groups if `check` dies without doing so itself, as on SIGKILL.
//!
//! The watchdog is a shell that reads from a pipe. Each line lists the groups that are alive.
//! However `check` dies, the system closes the pipe, and the shell kills the groups of the last
//! line. Linux's parent-death signal would reach only the child, and not its descendants.

use std::collections::BTreeSet;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static WATCHDOG: LazyLock<Mutex<Watchdog>> = LazyLock::new(|| Mutex::new(Watchdog::start()));

pub struct Watchdog {
    /// `None` on a system without a shell, where checking goes on unguarded.
    pipe: Option<ChildStdin>,
    groups: BTreeSet<u32>,
}

impl Watchdog {
    /// The watchdog, which is started on first use.
    pub fn get() -> MutexGuard<'static, Self> {
        WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start() -> Self {
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env_clear()
            // Its own group, so that a signal to ours does not kill it.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Self {
            pipe: shell.ok().and_then(|shell| shell.stdin),
            groups: BTreeSet::new(),
        }
    }

    pub fn watch(&mut self, group: u32) {
        self.groups.insert(group);
        self.send();
    }

    /// Stops watching a group that has ended, since its number may be reused.
    pub fn forget(&mut self, group: u32) {
        self.groups.remove(&group);
        self.send();
    }

    fn send(&mut self) {
        let targets: Vec<String> = self
            .groups
            .iter()
            .map(|group| format!("-{group}"))
            .collect();
        if let Some(pipe) = &mut self.pipe {
            let _ = pipe.write_all(format!("{}\n", targets.join(" ")).as_bytes());
        }
    }
}
