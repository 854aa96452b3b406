//! The `minhp` command, as a function, so that the Python package can install the same one.

mod advise;
mod args;
mod check;
mod cli;
mod explain;
mod generate;
mod interrupt;
mod manual;
mod mistakes;
mod outcome;
mod output;
mod parallel;
mod paste;
mod progress;
mod rooms;
mod rules;
mod show;
mod solve;
mod source;
mod words;

use std::ffi::OsString;

use cli::Command;
use outcome::{Exit, Failure};

/// Runs the command, whose own name is the first of `arguments`, and returns its exit code.
///
/// ```
/// assert_eq!(minhp_cli::run(["minhp", "solve", "[[-5]]", "--health", "5"]), 1);
/// ```
pub fn run(arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
    let result = match cli::parse(arguments.into_iter().map(Into::into).collect()) {
        Ok(Command::Solve(args)) => solve::run(&args, solve::Task::Solve),
        Ok(Command::Advise(args)) => advise::run(&args),
        Ok(Command::Show(args)) => show::run(&args),
        Ok(Command::Rules(args)) => rules::run(&args),
        Ok(Command::Explain(args)) => explain::run(&args),
        Ok(Command::Gen(args)) => generate::run(&args),
        Ok(Command::Check(args)) => check::run(&args),
        Ok(Command::Completions { shell }) => manual::completions(shell),
        Ok(Command::Man) => manual::man(),
        Err(usage) => {
            let _ = usage.print();
            Ok(if usage.use_stderr() {
                Exit::BadInput
            } else {
                Exit::Success
            })
        }
    };
    result.unwrap_or_else(Failure::report).code()
}
