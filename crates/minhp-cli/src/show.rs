//! `minhp show`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use minhp::draw::Scene;
use minhp::words::{Language, Message};
use same_file::Handle;
use terminal_size::{Width, terminal_size_of};

use crate::args::{FormatArgs, RuleArgs};
use crate::outcome::{Exit, Failure, Outcome, after_printing};
use crate::output::{OutputFile, extension, regular_file};
use crate::progress::Progress;
use crate::source::Source;

pub const EXAMPLES: &str = "\
Examples:
  minhp show '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'
  minhp show grid.csv --health 6                      why one less is not enough
  minhp show map.txt --rules rules.toml -o map.svg";

/// The width if the output is not a terminal, and `COLUMNS` is not set.
const DEFAULT_WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// A path, a bracketed grid, or - for standard input [default: standard input]
    input: Option<OsString>,
    /// Show where starting with H gets to, and where each attempt dies
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    health: Option<i64>,
    /// Show the route on which H ends with the most health
    #[arg(long, requires = "health")]
    finish: bool,
    /// Write a picture instead: FILE.svg, or FILE.png for a heat map
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    format: FormatArgs,
}

/// A file to write, and the function that draws the format which its extension names.
pub struct Picture {
    file: OutputFile,
    draw: fn(&Scene) -> Vec<u8>,
}

impl Picture {
    pub fn new(path: &Path, inputs: &[Option<Handle>]) -> Outcome<Self> {
        let draw: fn(&Scene) -> Vec<u8> = match extension(path).as_str() {
            "svg" => |scene| scene.svg().into_bytes(),
            "png" => Scene::png,
            _ => return Err(Message::new("command.extension.picture").into()),
        };
        let file = OutputFile::new(path, inputs)?;
        Ok(Self { file, draw })
    }

    pub fn write(self, scene: &Scene) -> Outcome<()> {
        self.file.write(|out| out.write_all(&(self.draw)(scene)))
    }
}

pub fn run(args: &Args, language: Language) -> Outcome {
    let source = Source::new(args.input.as_deref());
    let inputs = [
        source.file(),
        args.rules.rules.as_deref().and_then(regular_file),
    ];
    let picture = match &args.output {
        Some(path) => Some(Picture::new(path, &inputs)?),
        None => None,
    };

    let rules = args.rules.rules(args.health, args.format.encoding)?;
    let reading = source.read(&args.format.reader(rules), language);
    let reading = reading.map_err(|error| source.report(&error))?;
    let (level, others) = source.split_first(reading, language)?;
    let solver = args.rules.solver().health(args.health);
    let drawing = solver.clone().finish(args.finish);
    let scene = Progress::during(
        language,
        || Message::new("command.working"),
        |_| Scene::new(&level, &drawing),
    )
    .map_err(|error| source.about(error.message()))?;
    let scene = source.entitle(scene).language(language);
    let printed = match picture {
        Some(picture) => picture.write(&scene),
        None => print(&scene).map_err(Failure::from),
    };
    // Only the first level is drawn, but the exit code says that a health is enough for them all.
    let judged = (1..).zip(others).take_while(|_| args.health.is_some());
    let exits = judged.map(|(index, level)| match solver.solve(&level) {
        Ok(solution) => Exit::of(&solution),
        Err(error) => Failure::from(source.blame(&level, Some(index), &error)).report(language),
    });
    after_printing(printed, exits.fold(Exit::of(scene.solution()), Exit::max))
}

pub fn print(scene: &Scene) -> io::Result<()> {
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let text = if has_colour {
        scene.ansi(width())
    } else {
        scene.text(width())
    };
    let mut out = anstream::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

fn width() -> usize {
    let of_terminal = || {
        let (Width(columns), _) = terminal_size_of(io::stdout())?;
        Some(columns.into())
    };
    std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok())
        .filter(|&columns| columns > 0)
        .or_else(of_terminal)
        .unwrap_or(DEFAULT_WIDTH)
}
