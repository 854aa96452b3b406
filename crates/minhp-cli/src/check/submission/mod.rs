//! From the paths on a command line to students, and from each student's files to solutions.

mod archive;
mod choice;
mod files;
mod helpers;
mod names;
mod project;
mod roster;
mod solution;

pub use roster::{Roster, Submission};
pub use solution::SubmittedSolution;
