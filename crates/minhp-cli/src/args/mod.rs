//! The command line.

mod reading;

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

pub use reading::{FormatArgs, RuleArgs};

use crate::outcome::printable;
use crate::{check, explain, generate, show, solve};

/// The examples come before the options: they are what most readers need.
const HELP: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

const EXAMPLES: &str = "\
Examples:
  minhp solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'     prints 7
  minhp show grid.csv -o grid.svg
  minhp explain grid.csv -o lesson.html
  minhp check solution.py
  minhp solve levels/*.txt --rules rules.toml --health 20";

const EXIT_CODES: &str = "\
Exit codes: 0 solved; 1 cannot be survived, or the solution checked is wrong;
            2 bad input or usage; 3 undecided.";

/// The least health with which to start a grid of rooms and get through alive.
#[derive(Parser)]
#[command(name = "minhp", bin_name = "minhp", version, help_template = HELP, max_term_width = 100)]
#[command(before_help = EXAMPLES, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the least starting health of each grid or level
    #[command(help_template = HELP, before_help = solve::EXAMPLES, after_help = EXIT_CODES)]
    Solve(solve::Args),
    /// Draw a grid or level with its route, in the terminal or as SVG or PNG
    #[command(help_template = HELP, before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Work the classic problem through on your own grid, in the terminal or as a web page
    #[command(help_template = HELP, before_help = explain::EXAMPLES)]
    Explain(explain::Args),
    /// Find the bug in your own solution to the classic problem
    #[command(help_template = HELP, before_help = check::EXAMPLES)]
    Check(check::Args),
    /// Generate seeded grids, or a judge's whole test set
    #[command(help_template = HELP, before_help = generate::EXAMPLES)]
    Gen(generate::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    Cli::try_parse_from(&arguments)
        .map(|cli| cli.command)
        .map_err(|error| {
            let first = arguments
                .get(1)
                .map(|first| first.to_string_lossy())
                .unwrap_or_default();
            let is_input = std::path::Path::new(&*first).is_file()
                || first.contains(['.', '/', '[', '{'])
                || first == "-";
            if error.kind() != ErrorKind::InvalidSubcommand || !is_input {
                return error;
            }
            let is_bare = first
                .chars()
                .all(|character| character.is_alphanumeric() || "./_-".contains(character));
            let word = match printable(&first) {
                long if long.len() > 200 => "INPUT".to_owned(),
                word if is_bare => word,
                word => format!("'{}'", word.replace('\'', r"'\''")),
            };
            Cli::command().error(
                ErrorKind::InvalidSubcommand,
                format!("a command must come first; try: minhp solve {word}"),
            )
        })
}

/// For the `NonZero` types, whose own message speaks of Rust.
pub fn positive<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("write a whole number from 1"))
}
