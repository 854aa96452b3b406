//! Tells a submission's solutions from its helpers, tests and starter code.

use std::cmp::Reverse;

use minhp::words::Message;

use super::helpers::{HelperSearch, Surroundings};
use super::names;
use crate::check::code::{Function, Location, outline};
use crate::check::forms::{CodeReader, Listing};
use crate::outcome::{Failure, Outcome};
use crate::output::extension;

/// The most files that a message lists.
const MAX_NAMED: usize = 10;

/// What a piece of code seems to be, best first. Only the best kind that a submission has is
/// checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CodeKind {
    Function,
    Program,
    /// The function, in a file such as `test.py` that has no other code beside it.
    FunctionInTest,
    FunctionInReadme,
    Template,
    /// Anything else. Checking it gives a report on what it lacks.
    OtherCode,
}

impl CodeKind {
    fn of(listing: &Listing, function: Function<'_>, is_only_code: bool) -> Option<Self> {
        let source = &listing.source;
        let path = &source.location.path;
        let is_written = function.is_written_in(&source.code);
        if names::is_description(&names::of(path)) {
            let text = source.text.to_lowercase();
            let has_gaps = ["todo", "your code", "fill in"]
                .iter()
                .any(|sign| text.contains(sign));
            let is_whole = !has_gaps && outline::does_work(&source.code);
            return is_whole.then_some(Self::FunctionInReadme);
        }
        if names::is_test(path) {
            let is_plainly_named = path
                .with_extension("")
                .as_os_str()
                .eq_ignore_ascii_case("test");
            return (is_written && is_plainly_named && is_only_code)
                .then_some(Self::FunctionInTest);
        }
        if is_written {
            Some(Self::Function)
        } else if function.is_defined_in(&source.code) {
            Some(Self::Template)
        } else if listing.is_program() && !function.is_named_in(&source.code) {
            Some(Self::Program)
        } else {
            let is_header = matches!(extension(path).as_str(), "h" | "hpp");
            (!is_header && !names::is_project_file(&names::of(path))).then_some(Self::OtherCode)
        }
    }
}

pub struct Choice {
    pub solutions: Vec<Listing>,
    /// The rest of the code.
    pub others: Vec<Listing>,
}

impl Choice {
    /// Picks the solutions among the files of the submission called `name`. Fails if there is
    /// nothing to check.
    pub fn among(
        files: &[Location],
        name: &str,
        surroundings: &Surroundings,
        reader: &CodeReader<'_>,
    ) -> Outcome<Self> {
        let mut listings = Vec::new();
        let mut failure = None;
        for file in files.iter().filter(|file| CodeReader::knows(&file.path)) {
            match reader.listings(file) {
                Ok(found) => listings.extend(found),
                Err(cause) => failure = failure.or(Some(cause)),
            }
        }
        let is_only_code = listings.iter().all(|listing| {
            let path = &listing.source.location.path;
            names::is_test(path) || names::is_description(&names::of(path))
        });
        let kind_of = |listing: &Listing| CodeKind::of(listing, reader.function, is_only_code);
        let best = listings.iter().filter_map(kind_of).min();
        // A file that could not be read may be the solution, so do not settle for a worse kind.
        if let Some(failure) = failure.filter(|_| best.is_none_or(|best| best > CodeKind::Program))
        {
            return Err(failure);
        }
        let best = best.ok_or_else(|| nothing_to_check(files, name))?;
        let (mut solutions, mut others): (Vec<_>, Vec<_>) = listings
            .into_iter()
            .partition(|listing| kind_of(listing) == Some(best));

        if matches!(best, CodeKind::Program | CodeKind::OtherCode) {
            // A script that another imports only looks like a program.
            let search = |listing| HelperSearch {
                listing,
                surroundings,
                reader,
            };
            let imported = solutions
                .iter()
                .flat_map(|listing| search(listing).imported());
            let imported = Vec::from_iter(imported.map(|helper| helper.location.path));
            let is_imported = |listing: &Listing| imported.contains(&listing.source.location.path);
            if !solutions.iter().all(is_imported) {
                others.extend(solutions.extract_if(.., |listing| is_imported(listing)));
            }
        }
        if best == CodeKind::OtherCode {
            solutions
                .sort_by_key(|listing| Reverse((listing.is_program(), listing.source.code.len())));
            others.extend(solutions.drain(1..));
        }
        Ok(Self { solutions, others })
    }

    /// A whole program that calls the only solution.
    pub fn caller(&self, function: Function<'_>) -> Option<Listing> {
        let calls = |other: &&Listing| {
            let source = &other.source;
            other.is_program()
                && function.is_named_in(&source.code)
                && !names::is_test(&source.location.path)
        };
        self.others
            .iter()
            .find(calls)
            .filter(|_| self.solutions.len() == 1)
            .cloned()
    }
}

fn nothing_to_check(files: &[Location], name: &str) -> Failure {
    let mut found = Vec::from_iter(files.iter().map(|file| names::of(&file.path)));
    if found.len() > MAX_NAMED {
        found.splice(MAX_NAMED.., ["…".to_owned()]);
    }
    let message = match files {
        [] => Message::new("class.no_files").with("path", name),
        _ => Message::new("class.nothing_to_check").with("files", found),
    };
    message.into()
}
