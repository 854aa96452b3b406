//! A child process that is kept in hand: with all that it starts, it ends when this is dropped.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::outcome::{Failure, Outcome};

pub const MAX_MEMORY_MB: u64 = 1024;
/// What is kept of each stream.
const KEPT_BYTES: usize = 1 << 14;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A child has a process group of its own, so Ctrl-C does not reach it and must be passed on.
pub fn catch_interrupts() {
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
}

/// Which part of a long output says most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TooSlow,
    TooLarge,
}

pub struct Process {
    child: Child,
    started: Instant,
    streams: [Option<Capture>; 2],
}

impl Process {
    /// Standard input and output are as `command` says.
    pub fn start(command: &mut Command, keep: Keep) -> io::Result<Self> {
        system::isolate(command);
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        system::deepen_stack(&child);
        let streams = [
            child.stdout.take().map(|out| Capture::start(out, keep)),
            child.stderr.take().map(|err| Capture::start(err, keep)),
        ];
        Ok(Self {
            child,
            started: Instant::now(),
            streams,
        })
    }

    /// Waits a moment, and says how it ended if it has, or must.
    pub fn poll(&mut self, deadline: Instant, limits_memory: bool) -> Outcome<Option<Ending>> {
        thread::sleep(
            (self.started.elapsed() / 16)
                .clamp(Duration::from_micros(200), Duration::from_millis(4)),
        );
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Failure::Interrupted);
        }
        Ok(match self.child.try_wait().map_err(Failure::new)? {
            Some(status) => Some(Ending::Exited(status)),
            None if limits_memory && system::resident_kb(self.child.id()) > MAX_MEMORY_MB << 10 => {
                Some(Ending::TooLarge)
            }
            None => (Instant::now() > deadline).then_some(Ending::TooSlow),
        })
    }

    pub fn wait(&mut self, deadline: Instant, limits_memory: bool) -> Outcome<Ending> {
        loop {
            if let Some(ending) = self.poll(deadline, limits_memory)? {
                return Ok(ending);
            }
        }
    }

    /// Ends it, and gives what it printed: standard output, then standard error.
    pub fn finish(mut self) -> [String; 2] {
        let streams = std::mem::take(&mut self.streams);
        drop(self);
        streams.map(|stream| stream.map(Capture::finish).unwrap_or_default())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        system::end_all(&self.child);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Capture {
    kept: Arc<Mutex<VecDeque<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn start(mut stream: impl Read + Send + 'static, keep: Keep) -> Self {
        let kept = Arc::new(Mutex::new(VecDeque::new()));
        let shared = kept.clone();
        let reader = thread::spawn(move || {
            let mut buffer = [0; KEPT_BYTES];
            while let (Ok(count @ 1..), Ok(mut kept)) = (stream.read(&mut buffer), shared.lock()) {
                kept.extend(&buffer[..count]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                if keep == Keep::End {
                    drop(kept.drain(..excess))
                } else {
                    kept.truncate(KEPT_BYTES)
                }
            }
        });
        Self { kept, reader }
    }

    fn finish(self) -> String {
        // A process that left the group may hold the pipe open for ever.
        let patience = Instant::now() + Duration::from_millis(250);
        while !self.reader.is_finished() && Instant::now() < patience {
            thread::sleep(Duration::from_micros(50));
        }
        self.kept
            .lock()
            .map(|mut kept| String::from_utf8_lossy(kept.make_contiguous()).into_owned())
            .unwrap_or_default()
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub fn isolate(command: &mut Command) {
        command.process_group(0);
    }

    pub fn end_all(child: &Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }

    /// Judges allow far more than the usual 8 MB. Linux leaves room to grow a stack to 128 MB.
    #[cfg(target_os = "linux")]
    pub fn deepen_stack(child: &Child) {
        use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
        let limit = getrlimit(Resource::Stack);
        let current = limit
            .current
            .map(|current| current.max(limit.maximum.unwrap_or(u64::MAX).min(120 << 20)));
        let _ = prlimit(
            Some(Pid::from_child(child)),
            Resource::Stack,
            Rlimit { current, ..limit },
        );
    }

    #[cfg(not(target_os = "linux"))]
    pub fn deepen_stack(_child: &Child) {}

    /// With its descendants; 0 where there is no `/proc`. A limit on address space would stop
    /// runtimes and sanitizers that reserve far more than they use.
    pub fn resident_kb(id: u32) -> u64 {
        let read =
            |file: &str| std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
        let own = read("status")
            .split_once("VmRSS:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        let children = read(&format!("task/{id}/children"));
        own.unwrap_or(0)
            + children
                .split_whitespace()
                .filter_map(|child| child.parse().ok())
                .map(resident_kb)
                .sum::<u64>()
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub fn isolate(_command: &mut Command) {}

    pub fn end_all(child: &Child) {
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &child.id().to_string()])
            .output();
    }

    pub fn deepen_stack(_child: &Child) {}

    pub fn resident_kb(_id: u32) -> u64 {
        0
    }
}
