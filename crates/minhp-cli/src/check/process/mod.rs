//! A child process that is kept in hand: with all that it starts, it ends when this is dropped.

mod capture;
mod memory;
#[cfg(unix)]
mod warden;

use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use minhp::words::Message;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::interrupt;
use crate::outcome::{Failure, Outcome};
use capture::{Capture, Keep};

pub const MAX_MEMORY_MB: u64 = 1024;
/// The wait between polls grows with the process's age, so that a quick one is seen to end quickly.
const POLLS_PER_AGE: u32 = 16;
const SHORTEST_WAIT: Duration = Duration::from_micros(200);
const LONGEST_WAIT: Duration = Duration::from_millis(4);

/// A child has a process group of its own, so Ctrl-C does not reach it and must be passed on.
pub fn catch_interrupts() {
    interrupt::catch(interrupt::REQUESTS);
    interrupt::catch(interrupt::HANG_UP);
}

pub fn cannot_start(program: &OsStr, error: &io::Error) -> Failure {
    let message = Message::new("check.cannot_start").with("program", program.display().to_string());
    Failure::of_system(message, error)
}

/// How a process ended: with a code, or by a signal.
pub fn describe(status: ExitStatus) -> Message {
    #[cfg(unix)]
    if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(number);
        let signal = name.map_or_else(|| number.to_string(), str::to_owned);
        return Message::new("check.ended.signal").with("signal", signal);
    }
    Message::new("check.ended").with("code", status.code().unwrap_or_default())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Its first messages say most, and it may take any memory.
    Compiler,
    /// Its last messages say most, and its memory is limited.
    Solution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TooSlow,
    TooLarge,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

pub struct Process {
    /// The child with all that it starts. Its `inner_mut` is the child alone.
    group: Box<dyn ChildWrapper>,
    role: Role,
    started: Instant,
    stdout: Option<Capture>,
    stderr: Option<Capture>,
}

impl Process {
    /// Standard input and output are as `command` says.
    pub fn start(mut command: Command, role: Role) -> io::Result<Self> {
        command.stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        memory::deepen_stack();
        // The warden is ready before the child starts, to leave the child no time unwatched.
        #[cfg(unix)]
        drop(warden::Warden::get());
        let mut group = command.spawn()?;
        #[cfg(unix)]
        warden::Warden::get().watch(group.id());

        let keep = match role {
            Role::Compiler => Keep::Start,
            Role::Solution => Keep::End,
        };
        Ok(Self {
            stdout: group.stdout().take().map(|out| Capture::start(out, keep)),
            stderr: group.stderr().take().map(|err| Capture::start(err, keep)),
            group,
            role,
            started: Instant::now(),
        })
    }

    /// Waits a moment, and says how it ended if it has, or must.
    pub fn poll(&mut self, deadline: Instant) -> Outcome<Option<Ending>> {
        let wait = self.started.elapsed() / POLLS_PER_AGE;
        thread::sleep(wait.clamp(SHORTEST_WAIT, LONGEST_WAIT));
        if interrupt::is_pending() {
            return Err(Failure::Interrupted);
        }
        let status = self.group.inner_mut().try_wait();
        let status = status.map_err(|error| Message::of_system(&error))?;
        Ok(match status {
            Some(status) => Some(Ending::Exited(status)),
            None if self.is_too_large() => Some(Ending::TooLarge),
            None if Instant::now() > deadline => Some(Ending::TooSlow),
            None => None,
        })
    }

    fn is_too_large(&self) -> bool {
        self.role == Role::Solution && memory::resident_kb(self.group.id()) > MAX_MEMORY_MB * 1024
    }

    pub fn wait(&mut self, deadline: Instant) -> Outcome<Ending> {
        loop {
            if let Some(ending) = self.poll(deadline)? {
                return Ok(ending);
            }
        }
    }

    /// Ends it, and gives what it printed.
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
        warden::Warden::get().forget(self.group.id());
        // The child may have left the group, and must be waited for in any case.
        let _ = self.group.inner_mut().kill();
    }
}
