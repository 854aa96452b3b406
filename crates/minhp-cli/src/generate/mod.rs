//! `minhp gen`.

mod random;
pub mod suite;
mod tricky;
mod write;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use crate::outcome::{Exit, Failure, Outcome, printable, say};
use crate::output::{OutputFile, extension};
use crate::progress::Progress;
use crate::rooms;
pub use random::CLASSIC_RANGE;
use random::{Random, Range};
use tricky::Tricky;
use write::{Format, Layout};

pub const EXAMPLES: &str = "\
Examples:
  minhp gen --size 4x5 --seed 7
  minhp gen --size 4x4 --kind tricky --range -9..9
  minhp gen --size 200x200 --count 10 --format cases -o input.txt
  minhp gen --suite tests";

/// What the solver takes: the most that rows and columns may add up to.
const MAX_SPAN: u64 = 1 << 31;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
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
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size, required_unless_present = "suite")]
    size: Option<(usize, usize)>,
    #[arg(long, value_enum, default_value = "harsh")]
    kind: Kind,
    /// The values allowed, both ends included
    #[arg(long, value_name = "LOW..HIGH", value_parser = range, default_value = "-1000..1000", allow_hyphen_values = true)]
    range: Range,
    /// The same seed gives the same grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many grids
    #[arg(long, value_name = "N", default_value = "1", value_parser = crate::args::positive::<NonZeroU64>)]
    count: NonZeroU64,
    /// [default: npy for FILE.npy, table for FILE.csv, else literal]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a judge's test set into DIR: numbered .in and .out files
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "kind", "range", "count", "format", "output"])]
    suite: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let Some((rows, cols)) = args.size else {
        return args
            .suite
            .iter()
            .try_for_each(|folder| write_suite(folder, args.seed))
            .map(|()| Exit::Success);
    };
    let format = args
        .format
        .unwrap_or(match args.output.as_deref().map(extension).as_deref() {
            Some("npy") => Format::Npy,
            Some("csv") => Format::Table,
            Some("xlsx") if args.format.is_none() => {
                return Err(Failure::new(
                    "gen writes no workbooks; give -o a .csv name, which a spreadsheet opens",
                ));
            }
            _ => Format::Literal,
        });
    if args.count.get() > 1 && matches!(format, Format::Table | Format::Sized) {
        return Err(Failure::new(
            "a table or a sized file holds one grid; for several, give --format cases, literal or npy",
        ));
    }
    let layout = Layout {
        format,
        rows,
        cols,
        count: args.count.get(),
    };
    match &args.output {
        Some(path) => {
            let file = OutputFile::new(path, &[])?;
            Progress::during(
                || "writing".to_owned(),
                |_| file.write(|out| write_grids(out, &layout, args)),
            )?;
        }
        None => write_grids(
            &mut BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            &layout,
            args,
        )?,
    }
    Ok(Exit::Success)
}

fn write_grids(out: &mut dyn Write, layout: &Layout, args: &Args) -> io::Result<()> {
    let (random, range, mut is_noted) = (&mut Random::new(args.seed), &args.range, false);
    layout.write_head(out)?;
    for _ in 0..layout.count {
        match args.kind {
            Kind::Uniform => layout.write_grid(out, |_, _| random.uniform(range))?,
            Kind::Harsh => layout.write_grid(out, |_, _| random.harsh(range))?,
            Kind::Extreme => layout.write_grid(out, |_, _| random.extreme(range))?,
            Kind::Tricky => {
                let tricky = Tricky::find(layout.rows, layout.cols, range, random);
                if !tricky.is_complete && !std::mem::replace(&mut is_noted, true) {
                    say(
                        "note: no grid was found on which all three methods fail; try 3x4 or more, with harm and healing in the range",
                    );
                }
                layout.write_grid(out, |row, col| tricky.room(row, col))?;
            }
        }
    }
    out.flush()
}

fn write_suite(folder: &Path, seed: u64) -> Outcome<()> {
    let name = printable(&folder.display().to_string());
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::new(format!("cannot make the folder {name}: {error}")))?;
    let suite = suite::build(suite::Size::Judge, seed);
    for (number, grid) in (1..).zip(&suite) {
        for (extension, text) in [
            ("in", rooms::sized(grid)),
            ("out", format!("{}\n", rooms::answer(grid))),
        ] {
            OutputFile::new(&folder.join(format!("{number:02}.{extension}")), &[])?
                .write(|out| out.write_all(text.as_bytes()))?;
        }
    }
    say(format_args!("wrote {} tests to {name}", suite.len()));
    Ok(())
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| Some((rows.parse::<u32>().ok()?, cols.parse::<u32>().ok()?)));
    let sides = sides.filter(|&(rows, cols)| {
        rows.min(cols) > 0 && u64::from(rows) + u64::from(cols) <= MAX_SPAN
    });
    sides
        .map(|(rows, cols)| (rows as usize, cols as usize))
        .ok_or(format!(
            "write ROWSxCOLS, such as 4x5: each from 1, and together at most {MAX_SPAN}"
        ))
}

fn range(text: &str) -> Result<Range, &'static str> {
    let range = text.split_once("..").and_then(|(low, high)| {
        Some(low.parse().ok()?..=high.trim_start_matches('=').parse().ok()?)
    });
    range
        .filter(|range| !range.is_empty())
        .ok_or("write LOW..HIGH, such as -9..9: two 32-bit numbers, the lower first")
}
