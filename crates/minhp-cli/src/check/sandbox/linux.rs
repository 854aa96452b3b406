//! Confinement by Landlock, and by a seccomp filter for what Landlock does not cover.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope, path_beneath_rules,
};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// The Landlock version to ask for. An older kernel enforces as much of it as it supports.
const LANDLOCK: ABI = ABI::V6;

/// Landlock covers only some kinds of socket and, before Linux 6.2, not truncation by name.
/// io_uring could bypass this filter.
const DENIED_TO_ALL: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_truncate,
];

/// The number is the same on every processor, and `libc` lacks it on some.
const SYS_FCHMODAT2: i64 = 452;

/// Landlock guards a file's contents, but not its mode, owner, times or attributes. A linker needs
/// to set a mode.
const DENIED_TO_SOLUTIONS: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    SYS_FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

/// Confines the calling thread permanently, along with every process that it starts.
pub fn confine_thread(readable: &[PathBuf], scratch: &Path, is_solution: bool) -> io::Result<()> {
    let status = restrict_files(readable, scratch).map_err(io::Error::other)?;
    if status == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    drop_privileges()?;
    // The system would write a core file wherever it is configured to, outside the sandbox.
    setrlimit(
        Resource::Core,
        Rlimit {
            current: Some(0),
            ..getrlimit(Resource::Core)
        },
    )?;
    let more = if is_solution {
        DENIED_TO_SOLUTIONS
    } else {
        &[]
    };
    deny(DENIED_TO_ALL.iter().chain(more).copied()).map_err(io::Error::other)
}

fn restrict_files(readable: &[PathBuf], scratch: &Path) -> Result<RulesetStatus, RulesetError> {
    let all = AccessFs::from_all(LANDLOCK);
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], all))?
        .restrict_self()?;
    Ok(status.ruleset)
}

/// Drops root's capabilities, with which it could read our variables in `/proc`. It keeps the one
/// for reading other users' toolchains.
fn drop_privileges() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    for set in [
        &mut sets.effective,
        &mut sets.permitted,
        &mut sets.inheritable,
    ] {
        *set &= CapabilitySet::DAC_READ_SEARCH;
    }
    Ok(set_capabilities(None, sets)?)
}

fn deny(calls: impl Iterator<Item = i64>) -> Result<(), seccompiler::Error> {
    let filter = SeccompFilter::new(
        calls.map(|call| (call, Vec::new())).collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EACCES as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Errors are ignored: they only mean that the process has ended, or has a lower limit already.
pub fn limit_file_size(process: u32, bytes: u64) {
    let Some(process) = Pid::from_raw(process as i32) else {
        return;
    };
    let limit = Rlimit {
        current: Some(bytes),
        maximum: Some(bytes),
    };
    let _ = prlimit(Some(process), Resource::Fsize, limit);
}
