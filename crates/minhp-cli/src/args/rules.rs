//! The flags that give the rules of a level.

use std::path::PathBuf;

use minhp::read::{Encoding, Input, Reader};
use minhp::{Clauses, Effect, Moves, Place, Rules, Solver};

use super::{BadValue, legend};
use crate::outcome::Outcome;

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
    /// Repeatable. MEANING is wall, or any of these with commas between: floor, start, exit, a number,
    /// NUMBER:once, NUMBER:repeat, +ITEM (gives it), -ITEM (a lock that takes it), needs ITEM (a lock
    /// that does not), to SYMBOL (a jump), fight HEALTH/ATTACK/DEFENSE, within N (it acts that far away),
    /// opens [FIELD], covers. Items may be counted: +3 gem, needs all gem. In an editor's map, [FIELD] for
    /// a number is the thing's own property
    #[arg(long, value_name = "SYMBOL=MEANING", value_parser = legend::entry, allow_hyphen_values = true)]
    legend: Vec<(String, Clauses)>,
    /// The meaning of every symbol that has none
    #[arg(long, value_name = "MEANING", allow_hyphen_values = true)]
    others: Option<Clauses>,
    /// The work that a search may do before it gives up [default: 800000000, up to about ten seconds]
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
}

impl RuleArgs {
    /// The flags over the rules file, checked against the `health` asked about.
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
