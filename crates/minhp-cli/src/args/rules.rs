//! The flags that give the rules of a level.

use std::path::PathBuf;

use minhp::read::{Encoding, Input, Reader};
use minhp::{Clauses, Effect, Moves, Place, Rules, Solver};

use super::BadValue;
use crate::outcome::Outcome;

/// The most words in a clause, as in `needs all key`.
const MAX_WORDS: usize = 3;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Read these rules from a TOML file; flags win over it
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// right-down, 4 or 8 [default: right-down for plain numbers, 4 for a map]
    #[arg(long)]
    moves: Option<Moves>,
    /// Where the walk starts, counted from 0 [default: the marked room; top-left for numbers]
    #[arg(long, value_name = "ROW,COL", value_parser = place)]
    start: Option<Place>,
    /// Where it may end; repeatable [default: the marked rooms; bottom-right for numbers]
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
    /// Repeatable. MEANING is wall, or any of these with commas between: floor, start, exit, a
    /// number, NUMBER:once, NUMBER:repeat, +ITEM (gives it), -ITEM (a lock that takes it), needs
    /// ITEM (a lock that does not), to SYMBOL (a jump), fight HEALTH/ATTACK/DEFENSE, within N (it
    /// acts that far away), opens [FIELD], covers. Items may be counted: +3 gem, needs all gem. In
    /// an editor's map, [FIELD] for a number is the thing's own property
    #[arg(long, value_name = "SYMBOL=MEANING", value_parser = legend_entry, allow_hyphen_values = true)]
    legend: Vec<(String, Clauses)>,
    /// The meaning of every symbol that has none
    #[arg(long, value_name = "MEANING", allow_hyphen_values = true)]
    others: Option<Clauses>,
    /// The work that a search may do before it gives up [default: 800000000, up to about ten
    /// seconds]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
}

impl RuleArgs {
    /// The rules from the flags and the rules file, checked against the `health` asked about. Flags
    /// win.
    pub fn rules(&self, health: Option<i64>, encoding: Option<Encoding>) -> Outcome<Rules> {
        let mut rules = self.of_flags();
        if let Some(path) = &self.rules {
            let input = Input::open(path)?;
            let reader = Reader::new().encoding(encoding);
            let of_file = reader.read_rules(&input)?;
            rules = rules.or(&of_file);
        }
        rules.check(health)?;
        Ok(rules)
    }

    fn of_flags(&self) -> Rules {
        let mut rules = Rules::new();
        if let Some(moves) = self.moves {
            rules = rules.moves(moves);
        }
        if let Some(start) = self.start {
            rules = rules.start(start);
        }
        for &exit in &self.exit {
            rules = rules.exit(exit);
        }
        if let Some(cap) = self.cap {
            rules = rules.cap(cap);
        }
        if let Some(cost) = self.step_cost {
            rules = rules.step_cost(cost);
        }
        if let Some(effect) = self.rooms {
            rules = rules.rooms(effect);
        }
        if let Some(meaning) = &self.others {
            rules = rules.others(meaning.clone());
        }
        for (symbol, meaning) in &self.legend {
            rules = rules.legend(symbol, meaning.clone());
        }
        rules
    }

    pub fn solver(&self) -> Solver {
        match self.budget {
            Some(work) => Solver::new().budget(work),
            None => Solver::new(),
        }
    }
}

fn place(text: &str) -> Result<Place, BadValue> {
    let parse = || {
        let (row, col) = text.split_once(',')?;
        Some(Place::new(
            row.trim().parse().ok()?,
            col.trim().parse().ok()?,
        ))
    };
    parse().ok_or_else(|| BadValue::new("flags.write.place"))
}

/// Parses `SYMBOL=MEANING`, where either side may hold `=` too.
fn legend_entry(text: &str) -> Result<(String, Clauses), BadValue> {
    let first = first_sign(text).ok_or_else(|| BadValue::new("flags.write.entry"))?;
    let last = text.rfind('=').unwrap_or(first);
    let split_at = |sign: usize| {
        let meaning = text[sign + 1..].parse::<Clauses>();
        meaning.map(|meaning| (text[..sign].to_owned(), meaning))
    };
    // Split at the last `=` if a meaning follows it, as in `>==wall` but not `a=to Pad[id=2]`.
    match split_at(last) {
        Ok(_) if first < last && starts_with_clause(&text[first + 1..last]) => {
            Err(BadValue::new("flags.write.entries-apart"))
        }
        Ok(entry) => Ok(entry),
        Err(_) => split_at(first).map_err(|error| BadValue(error.message())),
    }
}

/// The first `=` that follows a symbol, and is not that of a selector such as `Door[color=red]`.
fn first_sign(text: &str) -> Option<usize> {
    let (first, _) = text.match_indices('=').find(|&(at, _)| at > 0)?;
    let before = &text[..first];
    let is_in_selector = before.contains('[') && !before.ends_with(['[', ']']);
    match text.find("]=") {
        Some(closing) if is_in_selector => Some(closing + 1),
        _ => Some(first),
    }
}

/// Whether the text between two `=` starts with a clause, as in `M=-10,P=10`, which is two entries.
fn starts_with_clause(text: &str) -> bool {
    let mut ends = text.match_indices([',', ';', ' ']).take(MAX_WORDS);
    ends.any(|(end, _)| text[..end].parse::<Clauses>().is_ok())
}
