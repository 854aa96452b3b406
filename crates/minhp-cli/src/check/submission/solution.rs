//! One solution, with what it may be built from.

use std::path::PathBuf;
use std::sync::Arc;

use super::helpers::{HelperSearch, Surroundings};
use crate::check::code::SourceFile;
use crate::check::forms::{CodeReader, Listing};

pub struct SubmittedSolution {
    pub listing: Listing,
    /// A whole program that calls it, to check in its place if a driver cannot.
    pub(super) caller: Option<Listing>,
    pub(super) surroundings: Arc<Surroundings>,
}

impl SubmittedSolution {
    pub fn caller(&self) -> Option<&Listing> {
        self.caller.as_ref()
    }

    /// The sets of helpers to try building `listing` with, in order. The second is a guess, so it
    /// is only computed if it is needed.
    pub fn helpers<'a>(
        &'a self,
        listing: &'a Listing,
        reader: &'a CodeReader<'a>,
    ) -> impl Iterator<Item = Vec<SourceFile>> {
        let search = HelperSearch {
            listing,
            surroundings: &self.surroundings,
            reader,
        };
        let imported = search.imported();
        let count = imported.len();
        let linked = std::iter::once_with(move || search.linked());
        std::iter::once(imported).chain(linked.filter(move |linked| linked.len() > count))
    }

    /// The files and folders that it may read in place.
    pub fn own_paths(&self) -> Vec<PathBuf> {
        match &*self.surroundings {
            Surroundings::Submission(files) => files.roots.clone(),
            Surroundings::Disk(_) => {
                let origin = &self.listing.source.location.origin;
                Vec::from_iter(origin.is_file().then(|| origin.clone()))
            }
        }
    }
}
