//! The flags that say how to read an input, and under which rules.

use std::path::PathBuf;

use minhp::read::{Format, Input, Reader, read_rules};
use minhp::{Effect, Meaning, Moves, Place, Rules, Solver};

use crate::outcome::{Failure, Outcome};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct FormatArgs {
    /// Force the format: literal, table, sized, cases, npy, xlsx, map or tiled
    #[arg(long)]
    format: Option<Format>,
    /// A table's first row is a header
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// A table's first row is rooms
    #[arg(long)]
    no_header: bool,
    /// A table's first column is row labels
    #[arg(long, conflicts_with = "no_labels")]
    labels: bool,
    /// A table's first column is rooms
    #[arg(long)]
    no_labels: bool,
    /// What a table's empty cells are, such as 0 or wall
    #[arg(long, value_name = "MEANING", allow_hyphen_values = true)]
    blank: Option<Meaning>,
    /// Which sheet of a workbook to read
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl FormatArgs {
    pub fn reader(&self, rules: Rules) -> Reader {
        let either = |yes: bool, no: bool| (yes || no).then_some(yes);
        let reader = Reader::new()
            .rules(rules)
            .format(self.format)
            .blank(self.blank);
        let reader = reader
            .header(either(self.header, self.no_header))
            .labels(either(self.labels, self.no_labels));
        self.sheet.iter().fold(reader, Reader::sheet)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Read these rules from a TOML file; flags win over it
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// right-down, 4 or 8 [default: right-down for plain numbers, else 4]
    #[arg(long)]
    moves: Option<Moves>,
    /// Where the walk starts, counted from 0 [default: the marked room, else top-left]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    start: Option<Place>,
    /// Where it may end; repeatable [default: the marked rooms, else bottom-right]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    exit: Vec<Place>,
    /// Health never exceeds N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cap: Option<i64>,
    /// Every move costs N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step_cost: Option<i64>,
    /// How often a room acts: once or repeat [default: once]
    #[arg(long, value_name = "EFFECT")]
    rooms: Option<Effect>,
    /// Repeatable. MEANING is wall, floor, start, exit, a number, NUMBER:once or NUMBER:repeat
    #[arg(long, value_name = "SYMBOL=MEANING", value_parser = legend_entry, allow_hyphen_values = true)]
    legend: Vec<(String, Meaning)>,
    /// The meaning of every symbol that has none
    #[arg(long, value_name = "MEANING", allow_hyphen_values = true)]
    others: Option<Meaning>,
    /// The work that a search may do before it gives up [default: 800000000, up to about ten seconds]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
}

impl RuleArgs {
    /// The flags over the rules file, checked against the `health` asked about.
    pub fn rules(&self, health: Option<i64>) -> Outcome<Rules> {
        let mut rules = self.moves.into_iter().fold(Rules::new(), Rules::moves);
        rules = self.start.into_iter().fold(rules, Rules::start);
        rules = self.exit.iter().copied().fold(rules, Rules::exit);
        rules = self.cap.into_iter().fold(rules, Rules::cap);
        rules = self.step_cost.into_iter().fold(rules, Rules::step_cost);
        rules = self.rooms.into_iter().fold(rules, Rules::rooms);
        rules = self.others.into_iter().fold(rules, Rules::others);
        rules = self.legend.iter().fold(rules, |rules, (symbol, meaning)| {
            rules.legend(symbol, *meaning)
        });
        if let Some(path) = &self.rules {
            rules = rules.or(&Input::open(path)
                .and_then(|input| read_rules(&input))
                .map_err(Failure::new)?);
        }
        rules.check(health)?;
        Ok(rules)
    }

    pub fn solver(&self) -> Solver {
        self.budget.into_iter().fold(Solver::new(), Solver::budget)
    }
}

fn place(text: &str) -> Result<Place, &'static str> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    numbers
        .map(Place::from)
        .ok_or("write ROW,COL, counted from 0, such as 2,5")
}

fn legend_entry(text: &str) -> Result<(String, Meaning), String> {
    let (symbol, meaning) = text
        .rsplit_once('=')
        .filter(|(symbol, _)| !symbol.is_empty())
        .ok_or("write SYMBOL=MEANING, such as M=-10")?;
    let starts_with_entry = |(_, rest): (&str, &str)| {
        rest.split_once([',', ';', ' '])
            .is_some_and(|(first, _)| first.parse::<Meaning>().is_ok())
    };
    if symbol.split_once('=').is_some_and(starts_with_entry) {
        return Err("give each entry a --legend of its own".into());
    }
    Ok((
        symbol.to_owned(),
        meaning
            .parse()
            .map_err(|error: minhp::Error| error.to_string())?,
    ))
}
