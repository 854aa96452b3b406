//! Finds the other files that a solution needs. They are copied for it, and it sees no others.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::files::{SubmissionFiles, lone_file, normalized};
use super::names;
use crate::check::code::{Location, SourceFile};
use crate::check::forms::{CodeReader, Listing};
use crate::check::languages::Linkage;
use crate::output::extension;

/// Where helpers may come from.
pub enum Surroundings {
    /// The files of a submission.
    Submission(SubmissionFiles),
    /// The files on disk around a file that is named by itself. The paths are the other files named
    /// with it, whose solutions are never helpers.
    Disk(Vec<PathBuf>),
}

pub struct HelperSearch<'a> {
    pub listing: &'a Listing,
    pub surroundings: &'a Surroundings,
    pub reader: &'a CodeReader<'a>,
}

impl HelperSearch<'_> {
    /// The files that the solution imports, those that they import, and so on.
    pub fn imported(&self) -> Vec<SourceFile> {
        self.with_imports(Vec::new())
    }

    /// The [imported](Self::imported) files, plus those that it seems to use without an import.
    pub fn linked(&self) -> Vec<SourceFile> {
        let mut helpers = self.imported();
        let is_new = |file: &SourceFile| !self.has(&helpers, &file.location);
        match self.listing.language.linkage {
            Linkage::None => {}
            Linkage::Units(extensions) => {
                let mut units = self.candidates(extensions, None);
                units.retain(|unit| is_new(unit) && !unit.has(&["main"]));
                helpers.extend(units);
            }
            Linkage::Names(declared) => {
                let folder = self.listing.source.location.origin.parent();
                let mut candidates = self.candidates(self.listing.language.extensions, folder);
                while let Some(index) = self.first_wanted(&candidates, &helpers, declared) {
                    helpers.push(candidates.remove(index));
                }
            }
        }
        self.with_imports(helpers)
    }

    /// The first candidate that declares a name in use, and none that is already declared.
    fn first_wanted(
        &self,
        candidates: &[SourceFile],
        helpers: &[SourceFile],
        declared: fn(&SourceFile) -> Vec<&str>,
    ) -> Option<usize> {
        let files = || helpers.iter().chain([&self.listing.source]);
        let used = BTreeSet::from_iter(files().flat_map(SourceFile::identifiers));
        let taken = BTreeSet::from_iter(files().flat_map(declared));
        candidates.iter().position(|candidate| {
            let names = declared(candidate);
            let clashes =
                |name: &&str| taken.contains(name) && !candidate.has(&["partial", "class", name]);
            names.iter().any(|name| used.contains(name)) && !names.iter().any(clashes)
        })
    }

    fn with_imports(&self, mut helpers: Vec<SourceFile>) -> Vec<SourceFile> {
        let source = &self.listing.source;
        let mut pending = Vec::from_iter(helpers.iter().chain([source]).cloned());
        while let Some(file) = pending.pop() {
            for import in (self.listing.language.imports)(&file) {
                let found = [&file, source]
                    .into_iter()
                    .find_map(|from| self.find(&from.location, &import));
                if let Some(location) = found.filter(|location| !self.has(&helpers, location))
                    && let Some(helper) =
                        self.read(&location).filter(|helper| !self.is_rival(helper))
                {
                    pending.push(helper.clone());
                    helpers.push(helper);
                }
            }
        }
        helpers
    }

    fn find(&self, from: &Location, import: &str) -> Option<Location> {
        match self.surroundings {
            Surroundings::Submission(files) => {
                let path = normalized(&from.folder().join(import));
                let exact = files.list.iter().find(|file| file.path == path);
                // A project's settings may add any of its folders to the search path.
                let elsewhere = || files.list.iter().find(|file| file.path.ends_with(import));
                exact.or_else(elsewhere).cloned()
            }
            Surroundings::Disk(_) => {
                let location = beside(from, Path::new(import));
                (Path::new(import).is_relative() && location.origin.is_file()).then_some(location)
            }
        }
    }

    /// The files with these extensions, in the submission or else in `folder`, except tests and
    /// rival solutions.
    fn candidates(&self, extensions: &[&str], folder: Option<&Path>) -> Vec<SourceFile> {
        let source = &self.listing.source;
        let mut locations = match self.surroundings {
            Surroundings::Submission(files) => files.list.clone(),
            Surroundings::Disk(_) => {
                let entries = folder.and_then(|folder| folder.read_dir().ok());
                let entries = entries.into_iter().flatten().flatten();
                Vec::from_iter(
                    entries.map(|entry| beside(&source.location, entry.file_name().as_ref())),
                )
            }
        };
        // The nearest first.
        locations.sort_by_cached_key(|file| {
            (file.folder() != source.location.folder(), file.path.clone())
        });
        locations.retain(|file| {
            let own_path = file.path.strip_prefix(source.location.folder());
            extensions.contains(&extension(&file.path).as_str())
                && file.path != source.location.path
                && !names::is_test(own_path.unwrap_or(&file.path))
        });
        let defines = |file: &SourceFile| self.reader.function.is_defined_in(&file.code);
        let is_second_solution = |file: &SourceFile| defines(file) && defines(source);
        let files = locations.iter().filter_map(|location| self.read(location));
        files
            .filter(|file| !is_second_solution(file) && !self.is_rival(file))
            .collect()
    }

    fn is_rival(&self, file: &SourceFile) -> bool {
        let is_named = |paths: &[PathBuf]| paths.contains(&file.location.path);
        matches!(self.surroundings, Surroundings::Disk(paths) if is_named(paths))
            && self.reader.function.is_defined_in(&file.code)
    }

    fn has(&self, helpers: &[SourceFile], location: &Location) -> bool {
        let mut files = helpers.iter().chain([&self.listing.source]);
        files.any(|file| file.location.path == location.path)
    }

    fn read(&self, location: &Location) -> Option<SourceFile> {
        self.reader
            .source_file(location, self.listing.language)
            .ok()
    }
}

fn beside(file: &Location, other: &Path) -> Location {
    let tidy = |path: PathBuf| PathBuf::from_iter(path.components());
    let name = tidy(Path::new(&file.name).with_file_name(other));
    lone_file(
        name.display().to_string(),
        &file.origin.with_file_name(other),
    )
}
