//! The command line as a whole. Each subcommand declares its own flags.

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use minhp::words::Language;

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

/// The least health with which to start a grid of rooms and get through alive.
#[derive(Parser)]
#[command(name = "minhp", bin_name = "minhp", version, help_template = HELP, max_term_width = 100)]
#[command(before_help = EXAMPLES, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// en or zh [default: en for solve and gen, else from the locale]
    #[arg(long, global = true, display_order = 100)]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the least starting health of each grid or level
    #[command(help_template = HELP, before_help = solve::EXAMPLES, after_help = EXIT_CODES)]
    Solve(solve::SolveArgs),
    /// Draw a grid or level with its route, in the terminal or as SVG or PNG
    #[command(help_template = HELP, before_help = show::EXAMPLES)]
    Show(show::Args),
    /// Say where the health goes in a level, what to change, and whether a player can get stuck
    #[command(help_template = HELP, before_help = advise::EXAMPLES, after_help = advise::EXIT_CODES)]
    Advise(advise::Args),
    /// Print a rules file to start from, with the symbols that still lack a meaning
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

/// The language in which to answer a command line. It is found without clap, which stops at the
/// first error, so that the error can be reported in that language.
pub fn language(arguments: &[OsString]) -> Language {
    let texts = arguments.iter().skip(1).map(|word| word.to_str());
    let mut texts = texts.take_while(|&text| text != Some("--"));
    let command = texts.clone().next().flatten();
    while let Some(text) = texts.next() {
        let value = match text {
            Some("--lang") => texts.next().flatten(),
            _ => text.and_then(|text| text.strip_prefix("--lang=")),
        };
        if let Some(Ok(language)) = value.map(str::parse) {
            return language;
        }
    }
    match command {
        // Scripts run these, and should find the same words on every machine.
        Some("solve" | "gen") => Language::English,
        _ => language_of_locale(),
    }
}

/// The language that the user's system is set to.
fn language_of_locale() -> Language {
    // The variables are in POSIX's order. Windows and macOS have a setting of their own.
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
    match set.or_else(sys_locale::get_locale) {
        Some(locale) if locale.starts_with("zh") => Language::Chinese,
        _ => Language::English,
    }
}
