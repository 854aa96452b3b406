//! `minhp rules`: a rules file to start from.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use minhp::read::{Reader, RulesDraft};
use minhp::words::Language;

use crate::args::{FormatArgs, RuleArgs};
use crate::outcome::{Exit, Failure, Outcome, after_printing};
use crate::source::Source;

pub const EXAMPLES: &str = "\
Examples:
  minhp rules levels/*.txt > rules.toml
  minhp rules new.tmx --rules rules.toml              what the rules do not cover yet";

#[derive(clap::Args)]
pub struct Args {
    /// A path, a bracketed grid, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// List every entry that could apply, and not only those that are still needed
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: &Args, language: Language) -> Outcome {
    let rules = args.rules.rules(None, args.format.encoding)?;
    let reader = args.format.reader(rules);
    let mut draft = RulesDraft::new(language).all(args.all);
    let mut has_read_any = false;
    let mut exit = Exit::Success;
    for source in Source::all(&args.inputs)? {
        match add(&mut draft, &source, &reader, language) {
            Ok(()) => has_read_any = true,
            Err(failure) => exit = failure.report(language),
        }
    }
    if !has_read_any {
        return Ok(exit);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let printed = write!(out, "{draft}").and_then(|()| out.flush());
    after_printing(printed.map_err(Failure::from), exit)
}

fn add(
    draft: &mut RulesDraft,
    source: &Source,
    reader: &Reader,
    language: Language,
) -> Outcome<()> {
    let input = source.open(reader, language)?;
    let added = draft.add(&input, reader);
    Ok(added.map_err(|error| source.report(&error))?)
}
