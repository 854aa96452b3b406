//! A supervised child process. Dropping it kills the child and all its descendants.

mod capture;
pub mod stack;
mod timer;
mod usage;
#[cfg(unix)]
mod watchdog;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use minhp::words::Message;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::sandbox::{self, Confinement, MAX_SCRATCH_MB, ProcessRole};
use crate::interrupt;
use crate::outcome::{Failure, Outcome};
use capture::{Capture, KeptPart};
use timer::Timer;
use usage::Usage;

const MAX_MEMORY_MB: u64 = 1024;
/// The wait between polls grows with the time taken, so that a quick answer is seen quickly.
const POLLS_PER_AGE: u32 = 16;
const SHORTEST_WAIT: Duration = Duration::from_micros(200);
const LONGEST_WAIT: Duration = Duration::from_millis(4);
/// How often its time, memory and folder are measured. The system's own clock tick is no finer.
const MEASURING_PERIOD: Duration = Duration::from_millis(10);

/// A child has a process group of its own, so Ctrl-C does not reach it and must be passed on.
pub fn catch_interrupts() {
    interrupt::catch(interrupt::REQUESTS);
    interrupt::catch(interrupt::HANG_UP);
}

pub fn cannot_start(program: &OsStr, error: &io::Error) -> Failure {
    let message = Message::new("check.cannot_start").with("program", program.display().to_string());
    Failure::from_io(message, error)
}

pub fn no_temporary_folder(error: io::Error) -> Failure {
    Failure::from_io(
        Message::new("command.cannot-write.temporary-folder"),
        &error,
    )
}

/// How a process ended: with a code, or by a signal.
fn describe(status: ExitStatus) -> Message {
    #[cfg(unix)]
    if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(number);
        let signal = name.map_or_else(|| number.to_string(), str::to_owned);
        return Message::new("check.ended.signal").with("signal", signal);
    }
    Message::new("check.ended").with("code", status.code().unwrap_or_default())
}

/// The environment of one solution's compiler and runs.
pub struct Environment {
    pub variables: Vec<(&'static str, OsString)>,
    pub confinement: Option<Confinement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TooSlow,
    TooLarge,
    FolderFull,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// What went wrong; `None` if the time ran out.
    pub fn cause(self) -> Option<Message> {
        let too_much = |key, megabytes: u64| Message::new(key).with("megabytes", megabytes);
        match self {
            Self::Exited(status) => Some(describe(status)),
            Self::TooSlow => None,
            Self::TooLarge => Some(too_much("check.too_much_memory", MAX_MEMORY_MB)),
            Self::FolderFull => Some(too_much("check.folder_full", MAX_SCRATCH_MB)),
        }
    }
}

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

pub struct Process {
    /// The child with all that it starts. Its `inner_mut` is the child alone.
    group: Box<dyn ChildWrapper>,
    role: ProcessRole,
    /// The one folder in which it can write, if it is confined.
    scratch: Option<PathBuf>,
    timer: Timer,
    usage: Option<Usage>,
    measured: Instant,
    stdout: Option<Capture>,
    stderr: Option<Capture>,
}

impl Process {
    /// Starts the command `words` in `place`: an environment and a scratch folder, or with `None`
    /// the user's own. `prepare` sets its standard input and output. Its time limit is 0 until
    /// [`allow`](Self::allow) is called.
    pub fn start(
        words: &[OsString],
        place: Option<(&Environment, &Path)>,
        role: ProcessRole,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<Self> {
        let confined =
            place.and_then(|(ours, scratch)| Some((ours.confinement.as_ref()?, scratch)));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stderr(Stdio::piped());
        if let Some((_, scratch)) = confined {
            Confinement::clear_environment(&mut command, scratch);
        }
        if let Some((environment, scratch)) = place {
            // Temporary files that a killed runtime leaves behind are then deleted with the folder.
            command.current_dir(scratch).env("TMPDIR", scratch);
            command.envs(environment.variables.iter().cloned());
        }
        prepare(&mut command);

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        #[cfg(unix)]
        stack::raise_limit();
        // Start the watchdog first, so that the child is watched as soon as possible.
        #[cfg(unix)]
        drop(watchdog::Watchdog::get());
        let mut group = match confined {
            Some((confinement, scratch)) => confinement.run(scratch, role, || {
                command
                    .spawn()
                    .inspect(|group| sandbox::limit_file_size(group.id()))
            }),
            None => command.spawn(),
        }?;
        #[cfg(unix)]
        watchdog::Watchdog::get().watch(group.id());

        // A compiler's first messages are the most useful, and a solution's last.
        let keep = match role {
            ProcessRole::Compiler => KeptPart::Start,
            ProcessRole::Solution => KeptPart::End,
        };
        Ok(Self {
            stdout: group.stdout().take().map(|out| Capture::start(out, keep)),
            stderr: group.stderr().take().map(|err| Capture::start(err, keep)),
            group,
            role,
            scratch: confined.map(|(_, scratch)| scratch.to_owned()),
            timer: Timer::start(Duration::ZERO, Duration::ZERO, None),
            usage: cfg!(target_os = "linux").then(Usage::default),
            measured: Instant::now(),
        })
    }

    /// Restarts its timer, with `limit` plus `grace`.
    pub fn allow(&mut self, limit: Duration, grace: Duration) {
        self.timer = Timer::start(limit, grace, self.usage);
    }

    /// Waits a moment. Returns how it ended, if it has ended or has passed a limit.
    pub fn poll(&mut self) -> Outcome<Option<Ending>> {
        let wait = self.timer.elapsed() / POLLS_PER_AGE;
        thread::sleep(wait.clamp(SHORTEST_WAIT, LONGEST_WAIT));
        if interrupt::is_pending() {
            return Err(Failure::Interrupted);
        }
        let status = self.group.inner_mut().try_wait();
        let status = status.map_err(|error| Message::from_io(&error))?;
        if status.is_none() && self.measured.elapsed() < MEASURING_PERIOD {
            return Ok(None);
        }
        self.usage = Usage::of(self.group.id());
        self.measured = Instant::now();
        Ok(match status {
            _ if self.has_filled_its_folder() => Some(Ending::FolderFull),
            Some(status) => Some(Ending::Exited(status)),
            None if self.is_too_large() => Some(Ending::TooLarge),
            None if self.timer.has_run_out(self.usage) => Some(Ending::TooSlow),
            None => None,
        })
    }

    pub fn has_filled_its_folder(&self) -> bool {
        self.scratch.as_deref().is_some_and(sandbox::is_overfull)
    }

    fn is_too_large(&self) -> bool {
        let bytes = self.usage.map_or(0, |usage| usage.resident_bytes);
        self.role == ProcessRole::Solution && bytes > MAX_MEMORY_MB << 20
    }

    pub fn wait(&mut self, limit: Duration) -> Outcome<Ending> {
        self.allow(limit, Duration::ZERO);
        loop {
            if let Some(ending) = self.poll()? {
                return Ok(ending);
            }
        }
    }

    /// Kills it, and returns what it printed.
    pub fn finish(mut self) -> Printed {
        let stdout = self.stdout.take();
        let stderr = self.stderr.take();
        drop(self);
        Printed {
            stdout: stdout.map(Capture::finish).unwrap_or_default(),
            stderr: stderr.map(Capture::finish).unwrap_or_default(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.group.start_kill();
        #[cfg(unix)]
        watchdog::Watchdog::get().forget(self.group.id());
        // The child may have left the group, and must be waited for in any case.
        let _ = self.group.inner_mut().kill();
    }
}
