//! Finds compilers and runtimes, and the folders that they need.
//!
//! What is on the `PATH` is often a version manager's script, which reads much of the home folder.
//! So each toolchain is asked where it really is: once, unconfined, and before any solution is
//! involved.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The folders of a prefix such as `/usr/local` that a toolchain needs. The rest of it may be a
/// project or a home folder.
const PARTS_OF_PREFIX: [&str; 10] = [
    "bin",
    "conf",
    "etc",
    "include",
    "jre",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "pyvenv.cfg",
];

/// The name of a program that is not installed, or does not work.
#[derive(Clone)]
pub struct Missing(pub String);

pub fn find(program: impl AsRef<OsStr>) -> Result<PathBuf, Missing> {
    let found = which::which(&program).ok();
    let found = found.and_then(|path| std::path::absolute(path).ok());
    found.ok_or_else(|| Missing(program.as_ref().display().to_string()))
}

/// The program that a variable such as `CXX` names, with any flags in it, or else `default`.
pub fn named_by(variable: &str, default: &str) -> Result<Vec<OsString>, Missing> {
    let set = std::env::var(variable).unwrap_or_default();
    let mut words = if Path::new(&set).is_file() {
        vec![set.as_str()]
    } else {
        set.split_whitespace().collect()
    }
    .into_iter();
    let program = find(words.next().unwrap_or(default))?;
    Ok([program.into()]
        .into_iter()
        .chain(words.map(OsString::from))
        .collect())
}

/// A command that queries a toolchain. It runs outside the user's folder, where a submission's
/// settings could choose what it starts.
pub fn query(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::null());
    command
}

/// What `command` prints: its standard output, or if that is empty its standard error.
pub fn answer(command: &mut Command) -> Result<String, Missing> {
    let output = command
        .output()
        .ok()
        .filter(|output| output.status.success());
    let output = output.ok_or_else(|| Missing(command.get_program().display().to_string()))?;
    let printed = if output.stdout.is_empty() {
        output.stderr
    } else {
        output.stdout
    };
    Ok(String::from_utf8_lossy(&printed).trim_end().to_owned())
}

/// The folders of the toolchain that `file` belongs to: the prefix that it is installed in, any
/// conda environment around that, and the same for the target of a link.
pub fn installation(file: &Path) -> Vec<PathBuf> {
    let mut folders = vec![file.to_owned()];
    for file in [Ok(file.to_owned()), file.canonicalize()]
        .into_iter()
        .flatten()
    {
        let part = file.ancestors().find(|folder| is_part_of_prefix(folder));
        let conda = file
            .ancestors()
            .find(|folder| folder.join("conda-meta").is_dir());
        folders.extend(
            part.and_then(Path::parent)
                .into_iter()
                .chain(conda)
                .flat_map(parts_of),
        );
    }
    folders
}

pub fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    // GCC keeps a system root under the name of its target.
    let is_target = |part: &Path| {
        let name = part.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with("-linux-gnu") || name.ends_with("-linux-musl")
    };
    let entries = prefix.read_dir().into_iter().flatten().flatten();
    let parts = entries.map(|entry| entry.path());
    parts
        .filter(|part| is_part_of_prefix(part) || is_target(part))
        .collect()
}

fn is_part_of_prefix(path: &Path) -> bool {
    PARTS_OF_PREFIX.iter().any(|part| path.ends_with(part))
}

/// The folders that a variable such as `CPATH` lists.
pub fn listed_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).unwrap_or_default();
    std::env::split_paths(&list)
        .filter(|folder| folder.is_absolute())
        .collect()
}

/// Joins folders into the value of such a variable.
pub fn list_of(folders: &[PathBuf]) -> OsString {
    std::env::join_paths(folders).unwrap_or_default()
}
