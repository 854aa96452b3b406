//! `minhp explain`: the classic problem, worked through on the reader's own grid.

mod working;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use minhp::Rules;
use minhp::read::ReadError;
use minhp::words::{Language, Message};
use serde_json::json;

use crate::args::FormatArgs;
use crate::outcome::{Exit, Outcome, as_detail};
use crate::output::{OutputFile, extension};
use crate::source::Source;

pub const EXAMPLES: &str = "\
Examples:
  minhp explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'
  minhp explain grid.txt -o lesson.html --lang zh";

/// The longest side that a lesson can show.
const MAX_SIDE: usize = 30;

const PAGE: &str = include_str!(env!("MINHP_PAGE_FILE"));
const LESSON_TAG: &str = r#"<script type="application/json" id="lesson">"#;

#[derive(clap::Args)]
pub struct Args {
    /// A path, a bracketed grid, or - for standard input [default: standard input]
    input: Option<OsString>,
    /// Write an interactive page instead, which works offline
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
}

/// A page starts in the language `given` by `--lang`, or else in the browser's.
pub fn run(args: &Args, language: Language, given: Option<Language>) -> Outcome {
    let source = Source::new(args.input.as_deref());
    let file = args
        .output
        .as_deref()
        .map(|path| match extension(path).as_str() {
            "html" | "htm" => OutputFile::new(path, &[source.file()]),
            _ => Err(Message::new("command.extension.page").into()),
        })
        .transpose()?;

    let not_classic = || Message::new("lesson.not-classic");
    // The usual remedy for an unknown symbol is a legend, but a lesson takes none.
    let describe = |error: ReadError| match error.message().kind() {
        "unknown-symbol" => {
            let details = vec![as_detail(not_classic())];
            source.report(&error).replacing("details", details)
        }
        _ => source.report(&error),
    };
    let reading = source.read(&args.format.reader(Rules::new()), language);
    let (level, _) = source.split_first(reading.map_err(describe)?, language)?;
    let (rows, cols) = (level.rows(), level.cols());
    let grid = level
        .classic_grid()
        .ok_or_else(|| source.about(not_classic()))?;
    if rows.max(cols) > MAX_SIDE {
        let too_large = Message::new("lesson.too-large")
            .with("rows", rows)
            .with("cols", cols)
            .with("most", MAX_SIDE);
        return Err(source.about(too_large).into());
    }
    let rooms = minhp_check::rooms::copy(grid);
    match file {
        Some(file) => {
            let page = lesson_page(&rooms, given);
            file.write(|out| out.write_all(page.as_bytes()))?;
        }
        None => io::stdout().write_all(working::write(&level, &rooms, language)?.as_bytes())?,
    }
    Ok(Exit::Success)
}

/// The page that `scripts/web` built, with the user's grid as its lesson.
///
/// Without a `language`, the page starts in that of the browser.
fn lesson_page(rooms: &[Vec<i32>], language: Option<Language>) -> String {
    let code = language.map(|language| match language {
        Language::Chinese => "zh",
        _ => "en",
    });
    let lesson = json!({"rooms": rooms, "language": code});
    let (before, rest) = PAGE.split_once(LESSON_TAG).expect("the page has a lesson");
    let (_, after) = rest.split_once('<').expect("the lesson's element ends");
    format!("{before}{LESSON_TAG}{lesson}<{after}")
}
