//! Unpacks zip files, within a limit and never outside their own folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use minhp::read::decode_lossy;
use minhp::words::Message;
use tempfile::TempDir;
use zip::ZipArchive;
use zip::result::ZipError;

use super::names;
use crate::check::code::Location;
use crate::check::{forms, process};
use crate::interrupt;
use crate::outcome::{Failure, Outcome, about};
use crate::output::extension;

const MAX_UNPACKED_MB: u64 = 256;
/// The least size that a file counts as, so that the limit also bounds their number.
const BLOCK_BYTES: u64 = 4096;

pub fn is_zip(path: &Path) -> bool {
    extension(path) == "zip" && !path.is_dir()
}

/// The bytes that may still be unpacked. The zip files of one submission share them.
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(MAX_UNPACKED_MB << 20)
    }
}

impl Allowance {
    fn spend(&mut self, bytes: u64) -> Result<(), Message> {
        let left = self.0.checked_sub(bytes.max(BLOCK_BYTES));
        self.0 = left.ok_or_else(|| {
            Message::new("class.zip.too_large").with("megabytes", MAX_UNPACKED_MB)
        })?;
        Ok(())
    }
}

/// Unpacks into a temporary folder, which is deleted when the result is dropped.
pub fn unpack(zip: &Location, allowance: &mut Allowance) -> Outcome<TempDir> {
    let folder = TempDir::with_prefix("minhp-").map_err(process::no_temporary_folder)?;
    let unpacked = unpack_into(folder.path(), &zip.origin, allowance);
    if interrupt::is_pending() {
        return Err(Failure::Interrupted);
    }
    unpacked.map_err(|cause| about(&zip.name, cause))?;
    Ok(folder)
}

fn unpack_into(folder: &Path, zip: &Path, allowance: &mut Allowance) -> Result<(), Message> {
    let unreadable = |_: ZipError| Message::new("class.zip.unreadable");
    let mut archive = ZipArchive::new(BufReader::new(forms::open(zip)?)).map_err(unreadable)?;
    for index in (0..archive.len()).take_while(|_| !interrupt::is_pending()) {
        let entry = archive.by_index(index).map_err(unreadable)?;
        let name = decoded(entry.name_raw());
        let path = enclosed(&name)
            .ok_or_else(|| Message::new("class.zip.leads_out").with("path", &name))?;
        // A solution may need its `node_modules`.
        let is_needless = |part: &Path| {
            let name = names::of(part);
            names::is_leftover(&name) && name != "node_modules"
        };
        if entry.is_symlink() || path.ancestors().any(is_needless) {
            continue;
        }
        allowance.spend(entry.size())?;
        let path = folder.join(path);
        let written = if name.ends_with(['/', '\\']) {
            fs::create_dir_all(path)
        } else {
            // The size that an entry claims need not be true.
            let size = entry.size();
            write_file(&path, entry.take(size + 1), size)
        };
        written.map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData
            | io::ErrorKind::InvalidInput
            | io::ErrorKind::UnexpectedEof => Message::new("class.zip.unreadable"),
            _ => Message::from_io(&error),
        })?;
    }
    Ok(())
}

fn write_file(path: &Path, mut contents: impl Read, size: u64) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if io::copy(&mut contents, &mut File::create(path)?)? > size {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(())
}

/// Decodes an entry's name. Windows writes names in its own code page, and does not say which. A
/// wrong guess only spoils a label, but one that loses bytes could merge two students.
fn decoded(name: &[u8]) -> String {
    let read_as = |label: &str| decode_lossy(name, label.parse().ok()).into_owned();
    let mut readings = ["utf-8", "gbk"].into_iter().map(read_as);
    let whole = readings.find(|text| !text.contains(char::REPLACEMENT_CHARACTER));
    whole.unwrap_or_else(|| read_as("latin1"))
}

/// `None` if the name could lead out of the folder.
fn enclosed(name: &str) -> Option<PathBuf> {
    let parts = Vec::from_iter(name.split(['/', '\\']));
    let leads_out = |part: &&str| *part == ".." || (cfg!(windows) && part.contains(':'));
    let is_enclosed = !name.starts_with(['/', '\\']) && !parts.iter().any(leads_out);
    is_enclosed.then(|| parts.into_iter().filter(|&part| part != ".").collect())
}
