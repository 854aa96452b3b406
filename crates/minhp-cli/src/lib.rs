//! The `minhp` command, as a function, so that the Python package can install the same one.

mod advise;
mod args;
mod check;
mod cli;
mod explain;
mod generate;
mod interrupt;
mod manual;
mod outcome;
mod output;
mod parallel;
mod paste;
mod progress;
mod rules;
mod show;
mod solve;
mod source;
mod usage;

use std::ffi::OsString;

use clap::Parser;
use minhp::words::Language;

use cli::{Cli, Command};
use outcome::Outcome;

/// Runs the command, whose own name is the first of `arguments`, and returns its exit code.
///
/// ```
/// assert_eq!(minhp_cli::run(["minhp", "solve", "[[-5]]", "--health", "5"]), 1);
/// ```
pub fn run(arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let language = cli::language(&arguments);
    let result = match Cli::try_parse_from(&arguments) {
        Ok(cli) => dispatch(cli, language),
        Err(error) => usage::answer(error, &arguments, language),
    };
    let exit = result.unwrap_or_else(|failure| failure.report(language));
    exit.code()
}

fn dispatch(cli: Cli, language: Language) -> Outcome {
    match cli.command {
        Command::Solve(args) => solve::run(&args.into(), solve::Task::Solve, language),
        Command::Advise(args) => advise::run(&args, language),
        Command::Show(args) => show::run(&args, language),
        Command::Rules(args) => rules::run(&args, language),
        Command::Explain(args) => explain::run(&args, language, cli.lang),
        Command::Gen(args) => generate::run(&args, language),
        Command::Check(args) => check::run(&args, language),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
    }
}
