//! Ends the children's process groups if `check` dies without ending them itself, as on SIGKILL.
//!
//! The warden is a shell that reads from a pipe. Each line lists the groups that are alive. However
//! `check` dies, the system closes the pipe, and the shell kills the groups of the last line. Linux's
//! signal for the death of a parent would reach only the child, and not what the child has started.

use std::collections::BTreeSet;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static WARDEN: LazyLock<Mutex<Warden>> = LazyLock::new(|| Mutex::new(Warden::start()));

pub struct Warden {
    /// `None` on a system without a shell, where checking goes on unguarded.
    pipe: Option<ChildStdin>,
    groups: BTreeSet<u32>,
}

impl Warden {
    /// Starts it, the first time.
    pub fn get() -> MutexGuard<'static, Self> {
        WARDEN.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start() -> Self {
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env_clear()
            // A signal to the whole of our own group must spare it.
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

    /// For a group that has ended, whose number may be given to another.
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
