//! A deep stack for solutions. Judges allow far more than the usual 1 to 8 MB.

/// Enough for the larger frames of a sanitized build.
const BYTES: u64 = 256 << 20;

/// Raises our own stack limit, which children inherit. It must be set before they start: a
/// sanitizer reads it at once, and `main` may put large arrays on the stack.
#[cfg(unix)]
pub fn raise_limit() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let mut limit = getrlimit(Resource::Stack);
    let allowed = BYTES.min(limit.maximum.unwrap_or(u64::MAX));
    limit.current = limit.current.map(|current| current.max(allowed));
    let _ = setrlimit(Resource::Stack, limit);
}

/// The linkers for systems on which a program's stack is fixed when it is linked.
#[derive(Clone, Copy)]
pub enum Linker {
    Apple,
    Microsoft,
    MinGw,
}

impl Linker {
    /// Those that a compiler may use on this system.
    pub const LIKELY: &[Self] = if cfg!(windows) {
        &[Self::MinGw, Self::Microsoft]
    } else if cfg!(target_os = "macos") {
        &[Self::Apple]
    } else {
        &[]
    };

    /// The flag as it follows `-Wl,`, with commas between the words.
    pub fn stack_flag(self) -> String {
        match self {
            Self::Apple => format!("-stack_size,{BYTES:#x}"),
            Self::Microsoft => format!("/STACK:{BYTES}"),
            Self::MinGw => format!("--stack,{BYTES}"),
        }
    }
}
