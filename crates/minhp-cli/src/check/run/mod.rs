//! Runs a solution that is built.

mod driven;
mod launcher;
mod program;
mod sanitizer;
mod subject;

pub use launcher::Launcher;
pub use program::{InputFormat, easy_grid};
pub use subject::{Interface, Runnable};
