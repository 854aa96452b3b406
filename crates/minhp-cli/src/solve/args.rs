//! The flags of `minhp solve`.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use crate::args::{FormatArgs, RuleArgs, positive};

pub const EXAMPLES: &str = "\
Examples:
  minhp solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'     prints 7
  minhp solve grid.csv --route --table
  minhp solve map.txt --legend M=-10 --legend P=10 --cap 30
  minhp solve map.txt --legend 'k=+key' --legend 'g=exit, needs key' --route
  minhp solve levels/*.txt --rules rules.toml --health 20";

/// All of them. `advise` shares the [`Args`].
#[derive(clap::Args)]
#[group(skip)]
pub struct SolveArgs {
    /// Also print the most health that H can end with; --route then gives that route
    #[arg(long, requires = "health")]
    finish: bool,
    #[command(flatten)]
    shared: Args,
}

impl From<SolveArgs> for Args {
    fn from(SolveArgs { finish, shared }: SolveArgs) -> Self {
        Self { finish, ..shared }
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// A path, a bracketed grid, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<OsString>,
    /// Also print the route, with the health along it, and its items, locks, fights and jumps
    #[arg(long)]
    pub route: bool,
    /// Also print the least health from every room
    #[arg(long)]
    pub table: bool,
    /// Say whether starting with H survives; the exit code then says the same
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    pub health: Option<i64>,
    #[arg(skip)]
    pub finish: bool,
    /// Print one JSON object a grid
    #[arg(long)]
    pub json: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub format: FormatArgs,
}
