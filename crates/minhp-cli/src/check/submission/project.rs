//! Tells one student's project from a class. In doubt a folder is a class, so that no student is
//! left without a row.

use std::path::{Path, PathBuf};

use super::choice::Choice;
use super::files::SubmissionFiles;
use super::helpers::{HelperSearch, Surroundings};
use super::names;
use crate::check::code::{Location, SourceFile};
use crate::check::forms::{CodeReader, Listing};
use crate::check::languages::Linkage;

/// Whether the folder has one file of solutions, and all its `entries` clearly belong with that
/// file.
pub fn is_one(folder: &Location, entries: &[Location], reader: &CodeReader<'_>) -> bool {
    let Ok(files) = SubmissionFiles::in_folder(folder) else {
        return false;
    };
    let list = files.list.clone();
    let surroundings = &Surroundings::Submission(files);
    let Ok(choice) = Choice::among(&list, &folder.name, surroundings, reader) else {
        return false;
    };
    let solution = &choice.solutions[0];
    if choice
        .solutions
        .iter()
        .any(|other| path_of(other) != path_of(solution))
    {
        return false;
    }
    let search = HelperSearch {
        listing: solution,
        surroundings,
        reader,
    };
    let imported = paths_of(search.imported());
    let mut own = paths_of(search.linked());
    own.push(path_of(solution).to_owned());

    let function = reader.function;
    let uses_solution = |other: &Listing| {
        let Listing {
            source, language, ..
        } = other;
        let calls = function.is_named_in(&source.code) && !function.is_defined_in(&source.code);
        let imports = paths_of(
            HelperSearch {
                listing: other,
                ..search
            }
            .imported(),
        );
        (calls && matches!(language.linkage, Linkage::Names(_)))
            || imports.iter().any(|path| own.contains(path))
    };
    let belongs = |entry: &Location| {
        let name = names::of(&entry.path);
        if entry.origin.is_dir() {
            let has_helpers = imported.iter().any(|path| path.starts_with(&entry.path));
            return names::is_project_folder(&name)
                || (has_helpers && !path_of(solution).starts_with(&entry.path));
        }
        let mut listings = choice
            .others
            .iter()
            .filter(|other| path_of(other) == entry.path);
        let is_part = own.contains(&entry.path)
            || names::is_test(&entry.path)
            || names::is_project_file(&name);
        names::split_prefix(&name).is_none() && (is_part || listings.any(uses_solution))
    };
    entries.iter().all(belongs)
}

fn path_of(listing: &Listing) -> &Path {
    &listing.source.location.path
}

fn paths_of(files: Vec<SourceFile>) -> Vec<PathBuf> {
    files.into_iter().map(|file| file.location.path).collect()
}
