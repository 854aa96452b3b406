//! The command line as a whole. Each subcommand declares its own flags.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::outcome::printable;
use crate::{advise, check, explain, generate, rules, show, solve};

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

/// A longer argument is not repeated in a hint.
const MAX_REPEATED_BYTES: usize = 200;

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
    /// Say what to change in a level, which things matter, and whether a player can get stuck
    #[command(help_template = HELP, before_help = advise::EXAMPLES, after_help = advise::EXIT_CODES)]
    Advise(advise::Args),
    /// Print a rules file to start from, with every symbol that the inputs hold
    #[command(help_template = HELP, before_help = rules::EXAMPLES)]
    Rules(rules::Args),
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
    let error = match Cli::try_parse_from(&arguments) {
        Ok(cli) => return Ok(cli.command),
        Err(error) => error,
    };
    let first = arguments
        .get(1)
        .map(|first| first.to_string_lossy())
        .unwrap_or_default();
    let forgot_command = error.kind() == ErrorKind::InvalidSubcommand && looks_like_input(&first);
    if !forgot_command {
        return Err(with_printable_arguments(&arguments).unwrap_or(error));
    }
    let word = shell_word(&first);
    Err(Cli::command().error(
        ErrorKind::InvalidSubcommand,
        format!("a command must come first; try: minhp solve {word}"),
    ))
}

/// The error for the arguments as they may be shown, since clap repeats them as they are.
fn with_printable_arguments(arguments: &[OsString]) -> Option<clap::Error> {
    let shown = arguments
        .iter()
        .map(|argument| printable(&argument.to_string_lossy()));
    Cli::try_parse_from(shown).err()
}

fn looks_like_input(argument: &str) -> bool {
    Path::new(argument).is_file() || argument.contains(['.', '/', '[', '{']) || argument == "-"
}

/// The argument as it would be typed again.
fn shell_word(argument: &str) -> String {
    let is_bare = argument
        .chars()
        .all(|character| character.is_alphanumeric() || "./_-".contains(character));
    match printable(argument) {
        long if long.len() > MAX_REPEATED_BYTES => "INPUT".to_owned(),
        word if is_bare => word,
        word => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
