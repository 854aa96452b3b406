//! `minhp gen`.

mod judge;
mod write;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use minhp::words::{Language, Message};
use minhp_check::grids::{Random, Tricky, ValueRange};

use crate::args::{BadValue, positive};
use crate::outcome::{Exit, Outcome, as_note, say};
use crate::output::{BUFFER_BYTES, OutputFile, extension};
use crate::progress::Progress;
use write::{GridWriter, OutputFormat};

pub const EXAMPLES: &str = "\
Examples:
  minhp gen --size 4x5 --seed 7
  minhp gen --size 4x4 --kind tricky --range -9..9
  minhp gen --size 200x200 --count 10 --format cases -o input.txt
  minhp gen --suite tests
  minhp gen --package leasthealth";

/// The solver's limit on the sum of rows and columns.
const MAX_SPAN: u64 = 1 << 31;

#[derive(Clone, Copy, clap::ValueEnum)]
enum GridKind {
    /// Every value is as likely
    Uniform,
    /// It drifts down, so that the whole grid matters
    Harsh,
    /// The largest-sum, greedy and forward methods all fail on it
    Tricky,
    /// Only the lowest and the highest value
    Extreme,
}

#[derive(clap::Args)]
pub struct Args {
    /// The size of each grid
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size, required_unless_present_any = ["suite", "package"])]
    size: Option<(usize, usize)>,
    #[arg(long, value_enum, default_value = "harsh")]
    kind: GridKind,
    /// The values allowed, both ends included
    #[arg(long, value_name = "LOW..HIGH", value_parser = range, default_value = "-1000..1000", allow_hyphen_values = true)]
    range: ValueRange,
    /// The same seed gives the same grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many grids
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive::<NonZeroU64>)]
    count: NonZeroU64,
    /// [default: npy for FILE.npy, table for FILE.csv, else literal]
    #[arg(long, value_enum)]
    format: Option<OutputFormat>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a judge's test set into DIR: numbered .in and .out files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "kind", "range", "count", "format", "output"])]
    suite: Option<PathBuf>,
    /// Write a Kattis problem package into DIR: statement, validator, tests and solutions
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "kind", "range", "count", "format", "output", "suite"])]
    package: Option<PathBuf>,
}

pub fn run(args: &Args, language: Language) -> Outcome {
    let wrote = |key, tests: usize, folder: &Path| {
        let message = Message::new(key).with("tests", tests);
        say(
            &message.with("folder", folder.display().to_string()),
            language,
        );
    };
    if let Some(folder) = &args.suite {
        wrote(
            "command.wrote-suite",
            judge::write_suite(folder, args.seed)?,
            folder,
        );
    } else if let Some(folder) = &args.package {
        wrote(
            "check.package.wrote",
            judge::write_package(folder, args.seed)?,
            folder,
        );
    } else if let Some((rows, cols)) = args.size {
        let writer = GridWriter {
            format: output_format(args)?,
            rows,
            cols,
            count: args.count.get(),
        };
        write_output(&writer, args, language)?;
    }
    Ok(Exit::Success)
}

fn output_format(args: &Args) -> Outcome<OutputFormat> {
    let extension = args.output.as_deref().map(extension).unwrap_or_default();
    let format = match (args.format, extension.as_str()) {
        (Some(format), _) => format,
        (None, "npy") => OutputFormat::Npy,
        (None, "csv") => OutputFormat::Table,
        (None, "xlsx") => {
            return Err(Message::new("command.no-workbooks").into());
        }
        (None, _) => OutputFormat::Literal,
    };
    let holds_one_grid = matches!(format, OutputFormat::Table | OutputFormat::Sized);
    if holds_one_grid && args.count.get() > 1 {
        return Err(Message::new("command.one-grid-only").into());
    }
    Ok(format)
}

fn write_output(writer: &GridWriter, args: &Args, language: Language) -> Outcome<()> {
    let Some(path) = &args.output else {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
        return Ok(write_grids(&mut out, writer, args, language)?);
    };
    let file = OutputFile::new(path, &[])?;
    Progress::during(
        language,
        || Message::new("command.writing"),
        |_| file.write(|out| write_grids(out, writer, args, language)),
    )
}

fn write_grids(
    out: &mut dyn Write,
    writer: &GridWriter,
    args: &Args,
    language: Language,
) -> io::Result<()> {
    let random = &mut Random::new(args.seed);
    let range = &args.range;
    let mut is_noted = false;
    writer.write_head(out)?;
    for _ in 0..writer.count {
        match args.kind {
            GridKind::Uniform => writer.write_grid(out, |_, _| random.uniform(range))?,
            GridKind::Harsh => writer.write_grid(out, |_, _| random.harsh(range))?,
            GridKind::Extreme => writer.write_grid(out, |_, _| random.extreme(range))?,
            GridKind::Tricky => {
                let tricky = Tricky::find(writer.rows, writer.cols, range, random);
                if !tricky.is_complete && !is_noted {
                    is_noted = true;
                    say(&as_note(Message::new("command.not-tricky")), language);
                }
                writer.write_grid(out, |row, col| tricky.room(row, col))?;
            }
        }
    }
    out.flush()
}

fn size(text: &str) -> Result<(usize, usize), BadValue> {
    let parse = || {
        let (rows, cols) = text.split_once(['x', 'X', '×'])?;
        let rows: u32 = rows.parse().ok()?;
        let cols: u32 = cols.parse().ok()?;
        let is_allowed = rows > 0 && cols > 0 && u64::from(rows) + u64::from(cols) <= MAX_SPAN;
        is_allowed.then_some((rows as usize, cols as usize))
    };
    parse().ok_or_else(|| BadValue(Message::new("flags.write.size").with("most", MAX_SPAN)))
}

fn range(text: &str) -> Result<ValueRange, BadValue> {
    let parse = || {
        let (low, high) = text.split_once("..")?;
        let low = low.parse().ok()?;
        let high = high.trim_start_matches('=').parse().ok()?;
        (low <= high).then_some(low..=high)
    };
    parse().ok_or_else(|| BadValue::new("flags.write.range"))
}
