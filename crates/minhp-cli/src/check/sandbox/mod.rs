//! Keeps a careless solution, and its compiler, from doing harm or reading what is not theirs.

#[cfg_attr(
    all(
        target_os = "linux",
        target_endian = "little",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ),
    path = "linux.rs"
)]
mod system;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use walkdir::WalkDir;

/// The most that a scratch folder may hold.
pub const MAX_SCRATCH_MB: u64 = 64;
const MAX_SCRATCH_BYTES: u64 = MAX_SCRATCH_MB << 20;
/// The least size that a file counts as, even if it is empty.
const BLOCK_BYTES: u64 = 4096;

/// What any program may need, and where package managers keep the libraries of all programs.
const SYSTEM: [&str; 17] = [
    "/bin",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/snap",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/usr",
];

/// The sandbox's settings that are the same for every submission.
pub struct Sandbox {
    home: Option<PathBuf>,
    /// These stay unreadable even if they lie within a folder of the system or of a toolchain.
    private: Vec<PathBuf>,
}

impl Sandbox {
    /// `None` if this system cannot confine. `folders` hold the submissions and the reports.
    pub fn new(folders: impl Iterator<Item = PathBuf>) -> Option<Self> {
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let private = folders.chain(home.clone()).chain([std::env::temp_dir()]);
        let private = private.filter_map(|folder| folder.canonicalize().ok());
        let sandbox = Self {
            private: private.collect(),
            home,
        };
        let trial =
            Confinement::default().run(&std::env::temp_dir(), ProcessRole::Solution, || Ok(()));
        trial.is_ok().then_some(sandbox)
    }

    /// For a process that may read the system, its `toolchain` and its `own` files.
    pub fn confinement(&self, toolchain: &[PathBuf], own: &[PathBuf]) -> Confinement {
        let system = SYSTEM.map(PathBuf::from);
        let shared = system.iter().chain(toolchain);
        let shared = shared.map(|path| (path, self.private.as_slice()));
        let own = own.iter().map(|path| (path, self.home.as_slice()));
        let mut readable = Vec::new();
        for (path, private) in shared.chain(own) {
            if let Ok(path) = path.canonicalize() {
                add_without(path, private, &mut readable);
            }
        }
        Confinement { readable }
    }
}

/// Makes `path` readable, except for `private`. Access to a folder covers all that is in it, so one
/// that holds a private folder is added entry by entry.
fn add_without(path: PathBuf, private: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if !private.iter().any(|folder| folder.starts_with(&path)) {
        readable.push(path);
    } else if !private.contains(&path) {
        let parts = path.read_dir().into_iter().flatten().flatten();
        for part in parts
            .map(|part| part.path())
            .filter(|part| !part.is_symlink())
        {
            add_without(part, private, readable);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProcessRole {
    Compiler,
    Solution,
}

/// What one submission's processes may read.
#[derive(Default)]
pub struct Confinement {
    readable: Vec<PathBuf>,
}

impl Confinement {
    /// Clears the environment of `command`, except for the variables that any toolchain needs.
    pub fn clear_environment(command: &mut Command, scratch: &Path) {
        let kept = ["PATH", "LD_LIBRARY_PATH"].map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(kept.into_iter().flatten());
        command.env("HOME", scratch).env("LC_ALL", "C.UTF-8");
    }

    /// Runs `work` on a thread that can write only in `scratch`. A child that it starts inherits
    /// that, while the rest of this process stays free.
    pub fn run<T: Send>(
        &self,
        scratch: &Path,
        role: ProcessRole,
        work: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        thread::scope(|scope| {
            let confined = thread::Builder::new().spawn_scoped(scope, || {
                system::confine_thread(&self.readable, scratch, role == ProcessRole::Solution)?;
                work()
            })?;
            confined
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// Limits the size of any one file. Many small ones are caught by [`is_overfull`].
pub fn limit_file_size(process: u32) {
    system::limit_file_size(process, MAX_SCRATCH_BYTES);
}

pub fn is_overfull(scratch: &Path) -> bool {
    let mut total = 0;
    WalkDir::new(scratch).into_iter().flatten().any(|entry| {
        total += entry
            .metadata()
            .map_or(0, |file| file.len().max(BLOCK_BYTES));
        total >= MAX_SCRATCH_BYTES
    })
}
