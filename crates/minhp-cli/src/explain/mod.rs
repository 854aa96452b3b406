//! `minhp explain`: the classic problem, worked through on the reader's own grid.

mod page;
mod working;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use minhp::Rules;
use minhp::read::{Input, ReadError};
use minhp::words::Message;

use crate::args::FormatArgs;
use crate::outcome::{Exit, Failure, Outcome};
use crate::output::{OutputFile, extension};
use crate::source::{self, Source};
use crate::words::LanguageArg;

pub const EXAMPLES: &str = "\
Examples:
  minhp explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'
  minhp explain grid.txt -o lesson.html --lang zh";

/// The longest side that a lesson can show.
const MAX_SIDE: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    /// A path, a bracketed grid, or - for standard input [default: standard input]
    input: Option<OsString>,
    /// Write an interactive page instead, which works offline
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(args: &Args) -> Outcome {
    let source = Source::new(args.input.as_deref());
    let language = args.language.get();
    let file = args
        .output
        .as_deref()
        .map(|path| match extension(path).as_str() {
            "html" | "htm" => OutputFile::new(path, &[source.file()]),
            _ => Err(Failure::new(Message::new("command.extension.page"))),
        })
        .transpose()?;

    let not_classic = Message::new("lesson.not-classic").text(language);
    // The usual remedy for a symbol is a legend, which a lesson does not take.
    let describe = |error: &ReadError, input: &Input| {
        let usual = source::describe(error, input);
        match usual.lines().next() {
            Some(cause) if error.message().kind() == "unknown-symbol" => {
                format!("{cause}\n  {not_classic}")
            }
            _ => usual,
        }
    };
    let level = source.first_level_or(&args.format.reader(Rules::new()), describe)?;
    let (rows, cols) = (level.rows(), level.cols());
    let grid = level
        .classic_grid()
        .ok_or_else(|| source.blame(&not_classic))?;
    if rows.max(cols) > MAX_SIDE {
        let too_large = Message::new("lesson.too-large")
            .with("rows", rows)
            .with("cols", cols)
            .with("most", MAX_SIDE);
        return Err(source.blame(too_large.text(language)));
    }
    let rooms = crate::rooms::copy(grid);
    match file {
        Some(file) => {
            let page = page::write(&rooms, args.language.given());
            file.write(|out| out.write_all(page.as_bytes()))?;
        }
        None => io::stdout().write_all(working::write(&level, &rooms, language)?.as_bytes())?,
    }
    Ok(Exit::Success)
}
