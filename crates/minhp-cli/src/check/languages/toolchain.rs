//! What the C or C++ compiler at hand can do, found by trying it.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::recipe::{PROGRAM, Sanitizer, command, tool};
use crate::check::process::{Process, Role};
use crate::check::sanitizer;

const PROBE_LIMIT: Duration = Duration::from_secs(30);

/// It links only with the sanitizer, which a flag of the user's may have turned off.
const PROBE: &str = r#"
#ifdef __cplusplus
extern "C"
#endif
int __asan_address_is_poisoned(void const volatile*);
int main(void) { return __asan_address_is_poisoned(""); }
"#;

const SANITIZED: &[&str] = &[
    // A higher level takes much longer to build, and gains little beside the sanitizer's checks.
    "-O1",
    "-g1",
    "-fsanitize=address,return",
    "-fsanitize-undefined-trap-on-error",
];
const PLAIN: &[&str] = &["-O2"];

pub struct Toolchain {
    /// The compiler, after any wrapper such as `ccache`.
    program: Vec<OsString>,
    our_flags: Vec<&'static str>,
    users_flags: Vec<OsString>,
    pub sanitizer: Sanitizer,
}

impl Toolchain {
    /// The compiler that `variable` names, with the first of `standards` that it knows.
    /// `file` is a name that tells it the language.
    pub fn find(variable: &str, default: &str, file: &str, standards: &[&'static str]) -> Self {
        let mut program = tool(variable, default);
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let flags_start = program.iter().position(is_flag).unwrap_or(program.len());
        let mut found = Self {
            users_flags: program.split_off(flags_start.max(1)),
            program,
            our_flags: Vec::new(),
            sanitizer: Sanitizer::Missing,
        };
        // What goes wrong here goes wrong in the build too, which reports it.
        let Ok(folder) = tempfile::TempDir::with_prefix("minhp-") else {
            return found;
        };
        let folder = folder.path();
        let _ = std::fs::write(folder.join(file), PROBE);

        let is_known = |standard: &&str| succeeds(&found.command(&[standard, "-E", file]), folder);
        let standard = standards.iter().copied().find(is_known);
        found.our_flags.extend(standard);

        let build = found.command(&[SANITIZED, &["-o", PROGRAM, file]].concat());
        // It cannot start under a limit on address space, of which it reserves terabytes.
        let run = [folder.join(PROGRAM).into()];
        if succeeds(&build, folder) && succeeds(&run, folder) {
            found.sanitizer = Sanitizer::Used;
            found.our_flags.extend(SANITIZED);
        } else {
            found.our_flags.extend(PLAIN);
        }
        found
    }

    /// The user's flags come last, and so win.
    pub fn command(&self, arguments: &[&str]) -> Vec<OsString> {
        let ours = command(&[&self.our_flags, arguments].concat());
        [&self.program[..], &ours, &self.users_flags].concat()
    }
}

fn succeeds(words: &[OsString], folder: &Path) -> bool {
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .current_dir(folder)
        .env("ASAN_OPTIONS", sanitizer::OPTIONS)
        .stdin(Stdio::null())
        .stdout(Stdio::null());
    Process::start(command, Role::Compiler).is_ok_and(|mut process| {
        let ending = process.wait(Instant::now() + PROBE_LIMIT);
        ending.is_ok_and(|ending| ending.is_success())
    })
}
