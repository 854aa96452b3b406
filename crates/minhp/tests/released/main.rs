//! The library of release 0.1.0: every public item, with its types and traits.
//!
//! NEVER EDIT THIS FOLDER. It stands for users' programs, so a change that fails here breaks a
//! promise. Pin a later release in a folder of its own.
//!
//! Only promises are pinned. Messages, notes, pictures and what a budget decides may change.

// Later releases and later lints must not force an edit.
#![allow(deprecated, clippy::all)]

#[cfg(feature = "draw")]
mod draw;
mod errors;
mod levels;
#[cfg(feature = "read")]
mod read;
mod solving;

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use minhp::{Grid, Level, Solver};

const CLASSIC: [[i32; 3]; 3] = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

/// What a test returns.
type Test = Result<(), Box<dyn std::error::Error>>;

fn classic() -> Level<'static> {
    Grid::from_rows(&CLASSIC).unwrap().into()
}

fn answer(level: &Level<'_>) -> Option<i64> {
    Solver::new().solve(level).unwrap().min_health()
}

// A call to one of these compiles only if the type has the traits.
fn is_shareable<T: Debug + Send + Sync + Unpin + 'static>() {}
fn is_data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_comparable<T: Eq>() {}
fn is_key<T: Copy + Eq + Hash>() {}
