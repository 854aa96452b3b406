//! The files of one submission.

use std::path::{Component, Path, PathBuf};

use minhp::words::Message;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Allowance};
use super::names;
use crate::check::code::Location;
use crate::outcome::{Outcome, about};

/// A limit is needed, since a zip file can contain itself.
const MAX_NESTED_ZIPS: usize = 3;

#[derive(Default)]
pub struct SubmissionFiles {
    /// In the order of their names.
    pub list: Vec<Location>,
    /// The files and folders that make up the submission, which its solutions may read.
    pub roots: Vec<PathBuf>,
    unpacked: Vec<TempDir>,
    allowance: Allowance,
}

impl SubmissionFiles {
    /// The files of a folder, whose zip files are not opened.
    pub fn in_folder(folder: &Location) -> Outcome<Self> {
        let mut files = Self::default();
        files.add(folder, 0)?;
        Ok(files)
    }

    /// Each entry is a file, a folder or a zip file.
    pub fn of(entries: &[Location]) -> Outcome<Self> {
        let mut files = Self::default();
        for entry in entries {
            files.add(entry, MAX_NESTED_ZIPS)?;
        }
        Ok(files)
    }

    fn add(&mut self, entry: &Location, zips_left: usize) -> Outcome<()> {
        self.roots.push(entry.origin.clone());
        if !entry.origin.is_dir() {
            return self.add_file(entry.clone(), zips_left);
        }
        let root = entry.origin.canonicalize().unwrap_or_default();
        let is_wanted =
            |found: &DirEntry| found.depth() == 0 || !names::is_leftover(&names::of(found.path()));
        let walk = WalkDir::new(&entry.origin).sort_by_file_name();
        for found in walk.into_iter().filter_entry(is_wanted) {
            let found =
                found.map_err(|error| about(&entry.name, Message::from_io(&error.into())))?;
            // A link could lead to a classmate's work.
            let is_own = |path: &Path| {
                path.canonicalize()
                    .is_ok_and(|path| path.starts_with(&root))
            };
            if !found.path().is_dir()
                && (!found.path_is_symlink() || is_own(found.path()))
                && let Ok(within) = found.path().strip_prefix(&entry.origin)
            {
                self.add_file(entry.join(within), zips_left)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, file: Location, zips_left: usize) -> Outcome<()> {
        if zips_left == 0 || !archive::is_zip(&file.origin) {
            self.list.push(file);
            return Ok(());
        }
        let folder = archive::unpack(&file, &mut self.allowance)?;
        let unpacked = Location {
            path: file.folder().to_owned(),
            origin: folder.path().to_owned(),
            name: file.name,
        };
        self.unpacked.push(folder);
        self.add(&unpacked, zips_left - 1)
    }
}

/// The location of a file that is named by itself. It is in no submission, so its path is its
/// absolute path without the root.
pub fn lone_file(name: String, path: &Path) -> Location {
    let origin = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    Location {
        name,
        path: normalized(&origin),
        origin,
    }
}

/// A relative path without `.` or `..`, which never leads above the top.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => _ = normal.pop(),
            _ => {}
        }
    }
    normal
}
