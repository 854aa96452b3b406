//! Works out which student each file belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use minhp::words::Message;
use tempfile::TempDir;

use super::archive::{self, Allowance};
use super::choice::Choice;
use super::files::{SubmissionFiles, lone_file};
use super::helpers::Surroundings;
use super::solution::SubmittedSolution;
use super::{names, project};
use crate::check::code::Location;
use crate::check::forms::{CodeReader, STANDARD_INPUT};
use crate::outcome::{Outcome, about};

/// One student's work.
pub struct Submission {
    pub student: String,
    /// Its path, for a row that has no solution to name.
    pub name: String,
    /// At least one.
    pub solutions: Outcome<Vec<SubmittedSolution>>,
}

pub struct Roster {
    pub submissions: Vec<Submission>,
    /// The zip files of whole classes.
    _unpacked: Vec<TempDir>,
}

impl Roster {
    /// Every path gives at least one submission. The folder `report` is skipped.
    pub fn new(paths: &[PathBuf], report: Option<&Path>, reader: &CodeReader<'_>) -> Self {
        let named = paths.iter().map(|path| lone_file(String::new(), path).path);
        let mut builder = RosterBuilder {
            reader,
            report,
            disk: Arc::new(Surroundings::Disk(named.collect())),
            unpacked: Vec::new(),
        };
        let mut submissions = Vec::from_iter(paths.iter().flat_map(|path| builder.in_path(path)));

        let mut counts = BTreeMap::new();
        for submission in &submissions {
            *counts.entry(submission.student.clone()).or_insert(0) += 1;
        }
        // Where names collide, as when every file is `solution.py`, use the paths.
        for submission in submissions
            .iter_mut()
            .filter(|one| counts[&one.student] > 1)
        {
            submission.student = submission.name.clone();
        }
        Self {
            submissions,
            _unpacked: builder.unpacked,
        }
    }

    /// Whether `path` is a folder or a zip file, and so may hold a class.
    pub fn opens(path: &Path) -> bool {
        path.is_dir() || archive::is_zip(path)
    }
}

struct RosterBuilder<'a> {
    reader: &'a CodeReader<'a>,
    report: Option<&'a Path>,
    disk: Arc<Surroundings>,
    unpacked: Vec<TempDir>,
}

impl RosterBuilder<'_> {
    fn in_path(&mut self, path: &Path) -> Vec<Submission> {
        let name = path.display().to_string();
        let location = lone_file(name.clone(), path);
        let student = names::of(&location.path);
        let solutions = if Roster::opens(path) {
            match self.in_folder_or_zip(location, &student) {
                Ok(class) => return class,
                Err(failure) => Err(failure),
            }
        } else {
            self.in_lone_file(&location)
        };
        vec![Submission {
            student,
            name,
            solutions,
        }]
    }

    fn in_lone_file(&self, file: &Location) -> Outcome<Vec<SubmittedSolution>> {
        let listings = match file.name.as_str() {
            STANDARD_INPUT => self.reader.standard_input(file)?,
            _ => self.reader.listings(file)?,
        };
        if listings.is_empty() {
            return Err(Message::new("class.empty_notes")
                .with("path", &file.name)
                .into());
        }
        let solution = |listing| SubmittedSolution {
            listing,
            caller: None,
            surroundings: Arc::clone(&self.disk),
        };
        Ok(listings.into_iter().map(solution).collect())
    }

    fn in_folder_or_zip(&mut self, mut top: Location, student: &str) -> Outcome<Vec<Submission>> {
        if archive::is_zip(&top.origin) {
            let folder = archive::unpack(&top, &mut Allowance::default())?;
            top.origin = folder.path().to_owned();
            self.unpacked.push(folder);
        }
        top.path = PathBuf::new();
        self.in_folder(top, student)
    }

    fn in_folder(&self, folder: Location, student: &str) -> Outcome<Vec<Submission>> {
        let entries = self.entries(&folder)?;
        if project::is_one(&folder, &entries, &self.reader.silent()) {
            return Ok(vec![self.submission(student, &[folder])]);
        }
        match &entries[..] {
            [] => Err(Message::new("class.empty_folder")
                .with("path", &folder.name)
                .into()),
            [wrapper] if is_wrapper(wrapper) => {
                self.in_folder(as_top(wrapper), &names::of(&wrapper.origin))
            }
            _ => Ok(self.class(&entries)),
        }
    }

    /// The entries of a folder that may be someone's work, sorted by name.
    fn entries(&self, folder: &Location) -> Outcome<Vec<Location>> {
        let unreadable = |error| about(&folder.name, Message::from_io(&error));
        let mut entries = Vec::new();
        for entry in folder.origin.read_dir().map_err(unreadable)? {
            let entry = folder.join(entry.map_err(unreadable)?.file_name().as_ref());
            let name = names::of(&entry.path);
            let is_report =
                |report| same_file::is_same_file(report, &entry.origin).unwrap_or(false);
            let is_passed_over = match entry.origin.is_dir() {
                true => self.report.is_some_and(is_report) && holds_no_work(&entry.origin),
                false => names::is_description(&name),
            };
            if !is_passed_over && !names::is_leftover(&name) {
                entries.push(entry);
            }
        }
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(entries)
    }

    fn class(&self, entries: &[Location]) -> Vec<Submission> {
        let mut groups: BTreeMap<String, Vec<Location>> = BTreeMap::new();
        for entry in entries {
            let name = names::of(&entry.path);
            let mut own = as_top(entry);
            let mut key = name.clone();
            if let Some((prefix, own_name)) = names::split_prefix(&name) {
                // One late upload does not make a second student.
                key = prefix.replace("_LATE_", "_").replace("_late_", "_");
                if !entry.origin.is_dir() && Path::new(&own_name).file_name().is_some() {
                    own.path = own_name.into();
                }
            }
            groups.entry(key).or_default().push(own);
        }
        let alone = |entry: &Location| {
            self.submission(&names::of(&entry.origin), std::slice::from_ref(entry))
        };
        let together = |(prefix, group): (&String, &Vec<Location>)| match &group[..] {
            [entry] => alone(entry),
            _ => self.submission(prefix, group),
        };
        let class = Vec::from_iter(groups.iter().map(together));
        // Names such as `lab_3_1_ann.py` and `lab_3_2_bo.py` only look like Canvas's.
        match &class[..] {
            [
                Submission {
                    solutions: Ok(solutions),
                    ..
                },
            ] if solutions.len() > 1 => entries.iter().map(|entry| alone(&as_top(entry))).collect(),
            _ => class,
        }
    }

    fn submission(&self, student: &str, entries: &[Location]) -> Submission {
        let name = entries[0].name.clone();
        let solutions = SubmissionFiles::of(entries).and_then(|files| {
            let list = files.list.clone();
            let surroundings = Arc::new(Surroundings::Submission(files));
            let choice = Choice::among(&list, &name, &surroundings, self.reader)?;
            let caller = choice.caller(self.reader.function);
            let solution = |listing| SubmittedSolution {
                listing,
                caller: caller.clone(),
                surroundings: Arc::clone(&surroundings),
            };
            Ok(choice.solutions.into_iter().map(solution).collect())
        });
        Submission {
            student: student.to_owned(),
            name,
            solutions,
        }
    }
}

/// Whether a folder is empty, or is an earlier report.
fn holds_no_work(folder: &Path) -> bool {
    folder.join("grades.csv").exists()
        || folder
            .read_dir()
            .is_ok_and(|mut files| files.next().is_none())
}

/// Whether a lone entry is a folder to descend into. A link is not, since it could form a loop.
fn is_wrapper(entry: &Location) -> bool {
    let is_students = names::split_prefix(&names::of(&entry.path)).is_some();
    entry.origin.is_dir() && !entry.origin.is_symlink() && !is_students
}

/// The entry as the top of a submission: if it is a folder, paths are relative to it.
fn as_top(entry: &Location) -> Location {
    let mut top = entry.clone();
    if entry.origin.is_dir() {
        top.path = PathBuf::new();
    }
    top
}
