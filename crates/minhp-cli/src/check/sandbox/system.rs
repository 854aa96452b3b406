//! A system that cannot confine. On Linux, `linux.rs` takes this file's place.

use std::io;
use std::path::{Path, PathBuf};

pub fn confine_thread(
    _readable: &[PathBuf],
    _scratch: &Path,
    _is_solution: bool,
) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn limit_file_size(_process: u32, _bytes: u64) {}
