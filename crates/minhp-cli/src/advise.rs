//! `minhp advise`. It goes through its inputs as `solve` does.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use minhp::draw::Scene;
use minhp::words::{Language, Message};

use crate::outcome::{Exit, Failure, Outcome, after_printing};
use crate::output::regular_file;
use crate::progress::{Count, Progress};
use crate::show::Picture;
use crate::solve::{self, Task};
use crate::source::Source;

pub const EXAMPLES: &str = "\
Examples:
  minhp advise map.txt --rules rules.toml --health 20    what would make 20 enough
  minhp advise levels/*.txt --rules rules.toml --json
  minhp advise map.txt --rules rules.toml -o advice.svg";

pub const EXIT_CODES: &str = "\
Exit codes: 0 solved; 1 cannot be survived, or a player can get stuck;
            2 bad input or usage; 3 either of those is undecided.";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Also draw one level, with each thing and hazard shaded by how much it matters: FILE.svg or
    /// FILE.png
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["json", "route", "table"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    solve: solve::Args,
}

pub fn run(args: &Args, language: Language) -> Outcome {
    match &args.output {
        Some(path) => draw(&args.solve, path, language),
        None => solve::run(&args.solve, Task::Advise, language),
    }
}

fn draw(args: &solve::Args, path: &Path, language: Language) -> Outcome {
    let [source] = &Source::all(&args.inputs)?[..] else {
        return Err(Message::new("command.one-picture").into());
    };
    let rules_file = args.rules.rules.as_deref().and_then(regular_file);
    let picture = Picture::new(path, &[source.file(), rules_file])?;

    let rules = args.rules.rules(args.health, args.format.encoding)?;
    let level = source.first_level(&args.format.reader(rules), language)?;
    let solver = args.rules.solver().health(args.health);
    let things = Count::default();
    let advice = Progress::during(
        language,
        || things.status("command.advising"),
        |_| solver.advise_with_progress(&level, |done, total| things.set(done, total)),
    )
    .map_err(|error| source.about(error.message()))?;

    let scene = Scene::from_advice(&level, &advice)?;
    picture.write(&source.entitle(scene).language(language))?;
    let report = solve::report(&advice, source.subject(), language);
    let printed = io::stdout().write_all(report.as_bytes());
    after_printing(printed.map_err(Failure::from), Exit::of_advice(&advice))
}
