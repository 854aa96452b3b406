//! Finds the C or C++ compiler, and probes which flags it supports.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::recipe::{PROGRAM, Sanitizer};
use super::toolchain::{self, Missing};
use crate::check::process::stack::Linker;
use crate::check::process::{Environment, Process};
use crate::check::sandbox::ProcessRole;

const PROBE_LIMIT: Duration = Duration::from_secs(30);

/// A program that links only with the sanitizer, which one of the user's flags may have turned off.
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

/// The value of `ASAN_OPTIONS`.
const SANITIZER_OPTIONS: &str = concat!(
    // Judges do not mind leaks.
    "detect_leaks=0:",
    // A failed assertion and a missing `return` then get a line number too.
    "handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1:",
    // Its own bookkeeping must not use up the solution's memory or time.
    "quarantine_size_mb=16:malloc_context_size=0:detect_stack_use_after_return=0:",
    "allocator_may_return_null=1:verify_asan_link_order=0:",
    "color=never:print_legend=0:stack_trace_format='#%n %s:%l'",
);

/// Where the user has told the compiler to look.
const SEARCH_PATHS: [&str; 4] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];

pub struct CCompiler {
    /// The compiler, after any wrapper such as `ccache`.
    program: Vec<OsString>,
    our_flags: Vec<OsString>,
    /// The flag for a deep stack, on systems where the linker sets its size.
    pub link_flag: Option<OsString>,
    users_flags: Vec<OsString>,
    pub sanitizer: Sanitizer,
    pub folders: Vec<PathBuf>,
}

impl CCompiler {
    /// The compiler that `variable` names, with the first of `standards` that it knows.
    /// `file` is a name that tells it the language.
    pub fn find(
        variable: &str,
        default: &str,
        file: &str,
        standards: &[&str],
    ) -> Result<Self, Missing> {
        let mut program = toolchain::named_by(variable, default)?;
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        let flags_start = program.iter().position(is_flag).unwrap_or(program.len());
        let users_flags = program.split_off(flags_start);
        let mut found = Self {
            folders: folders(&program, &users_flags),
            program,
            our_flags: Vec::new(),
            link_flag: None,
            users_flags,
            sanitizer: Sanitizer::Missing,
        };
        // If this fails, so does the build, which reports it.
        if let Ok(folder) = tempfile::TempDir::with_prefix("minhp-") {
            found.try_flags(folder.path(), file, standards);
        }
        Ok(found)
    }

    fn try_flags(&mut self, folder: &Path, file: &str, standards: &[&str]) {
        let _ = std::fs::write(folder.join(file), "int main(void) { return 0; }\n");
        let works = |flags: [&str; 2]| succeeds(&self.command([flags[0], flags[1], file]), folder);
        let standard = standards.iter().find(|standard| works([standard, "-E"]));
        let mut link_flags = Linker::LIKELY
            .iter()
            .map(|linker| format!("-Wl,{}", linker.stack_flag()));
        self.link_flag = link_flags
            .find(|flag| works([flag, "-w"]))
            .map(OsString::from);
        self.our_flags.extend(standard.map(OsString::from));

        let _ = std::fs::write(folder.join(file), PROBE);
        let build = self.command([SANITIZED, &["-o", PROGRAM, file]].concat());
        // Run it too: the sanitizer reserves terabytes, so it cannot start under a limit on address
        // space.
        let run = [folder.join(PROGRAM).into()];
        let flags = if succeeds(&build, folder) && succeeds(&run, folder) {
            self.sanitizer = Sanitizer::Used;
            SANITIZED
        } else {
            PLAIN
        };
        self.our_flags.extend(flags.iter().map(OsString::from));
    }

    /// The user's flags come last, and so win.
    pub fn command(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Vec<OsString> {
        let arguments = Vec::from_iter(arguments.into_iter().map(Into::into));
        [
            &self.program[..],
            &self.our_flags,
            &arguments,
            &self.users_flags,
        ]
        .concat()
    }
}

pub fn variables() -> Vec<(&'static str, OsString)> {
    let ours = [
        ("ASAN_OPTIONS", SANITIZER_OPTIONS),
        // The sandbox hides ccache's cache.
        ("CCACHE_DISABLE", "1"),
        // Warnings are recognised by their English words.
        ("LANGUAGE", "en"),
    ];
    let users = SEARCH_PATHS.map(|name| Some((name, std::env::var_os(name)?)));
    let ours = ours.map(|(name, value)| (name, value.into()));
    users.into_iter().flatten().chain(ours).collect()
}

/// The folders that the compiler needs to read, including those that the user's flags and variables
/// name.
pub fn folders(program: &[OsString], flags: &[OsString]) -> Vec<PathBuf> {
    let mut query = toolchain::query(&program[0]);
    // This finds the real compiler behind a wrapper script.
    let headers = toolchain::answer(query.args(&program[1..]).arg("-print-file-name=include"));
    let headers = headers
        .ok()
        .map(PathBuf::from)
        .filter(|path| path.is_absolute());
    let programs = program.iter().filter_map(|word| toolchain::find(word).ok());
    let files = programs.chain(headers.and_then(|path| Some(path.parent()?.to_owned())));
    let mut folders = Vec::from_iter(files.flat_map(|file| toolchain::installation(&file)));
    folders.extend(SEARCH_PATHS.into_iter().flat_map(toolchain::listed_in));
    let in_flags = flags.iter().filter_map(|flag| {
        let path = flag.to_str()?.rsplit('=').next()?;
        Some(PathBuf::from(
            path.trim_start_matches("-I").trim_start_matches("-L"),
        ))
    });
    folders.extend(in_flags.filter(|path| path.is_absolute()));
    folders
}

fn succeeds(words: &[OsString], folder: &Path) -> bool {
    let environment = Environment {
        variables: variables(),
        confinement: None,
    };
    let quiet = |command: &mut Command| _ = command.stdin(Stdio::null()).stdout(Stdio::null());
    Process::start(
        words,
        Some((&environment, folder)),
        ProcessRole::Compiler,
        quiet,
    )
    .is_ok_and(|mut process| {
        process
            .wait(PROBE_LIMIT)
            .is_ok_and(|ending| ending.is_success())
    })
}
