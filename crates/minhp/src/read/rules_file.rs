//! Rules files, in TOML. Every later release must read a file in the same way.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::encoding;
use super::error::ReadError;
use super::fault::Fault;
use super::input::Input;
use super::reader::Reader;
use super::text::{self, TextPositions};
use crate::words::Message;
use crate::{Error, Rules};

/// TOML puts every key after `[legend]` into that table, where these rules would silently become
/// legend entries.
const LIKE_ENTRIES: [&str; 5] = ["moves", "cap", "step-cost", "rooms", "others"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RulesFile {
    moves: Option<Spanned<Value>>,
    start: Option<Spanned<Value>>,
    exits: Option<Spanned<Value>>,
    cap: Option<Spanned<i64>>,
    step_cost: Option<Spanned<i64>>,
    rooms: Option<Spanned<Value>>,
    others: Option<Spanned<Value>>,
    blank: Option<Spanned<Value>>,
    strict: Option<bool>,
    #[serde(default)]
    legend: BTreeMap<Spanned<String>, Spanned<Value>>,
}

/// Reads a rules file.
///
/// # Errors
/// If it is not TOML, has an unknown key, or has a value that its rule does not take.
///
/// ```
/// use minhp::read::{Input, read_rules};
///
/// let rules = read_rules(&Input::from_bytes("rules.toml", "cap = 30\n[legend]\nM = -10"))?;
/// assert_eq!(rules, minhp::Rules::new().cap(30).legend("M", -10));
/// # Ok::<(), minhp::read::ReadError>(())
/// ```
pub fn read_rules(input: &Input) -> Result<Rules, ReadError> {
    Reader::new().read_rules(input)
}

impl Reader {
    /// As [`read_rules`], but a file that is not Unicode is in this reader's
    /// [encoding](Self::encoding), so that its symbols match those of the inputs.
    ///
    /// # Errors
    /// As for [`read_rules`].
    pub fn read_rules(&self, input: &Input) -> Result<Rules, ReadError> {
        let bytes = input.whole()?;
        let text =
            text::decode_companion(&bytes, self.encoding).map_err(|error| input.blame(error))?;
        let placed =
            |fault| encoding::blame(fault, &text).placed(&input.name, &TextPositions::of(&text));
        parse(&text).map_err(placed)
    }
}

fn parse(text: &str) -> Result<Rules, Fault> {
    let file: RulesFile = toml::from_str(text).map_err(|error| not_toml(&error))?;
    let mut rules = Rules::new();
    rules.moves = file.moves.as_ref().map(word).transpose()?;
    rules.rooms = file.rooms.as_ref().map(word).transpose()?;
    rules.others = file.others.as_ref().map(word).transpose()?;
    rules.blank = file.blank.as_ref().map(word).transpose()?;
    rules.strict = file.strict;
    if let Some(start) = file.start {
        rules = rules.start(
            place(start.get_ref())
                .ok_or_else(|| Fault::at(start.span().start, Message::new("reading.bad-start")))?,
        );
    }
    if let Some(exits) = file.exits {
        let places = exits
            .get_ref()
            .as_array()
            .filter(|exits| !exits.is_empty())
            .and_then(|exits| exits.iter().map(place).collect());
        let places: Vec<_> = places
            .ok_or_else(|| Fault::at(exits.span().start, Message::new("reading.bad-exits")))?;
        rules = places.into_iter().fold(rules, Rules::exit);
    }
    for (number, set) in [
        (file.cap, Rules::cap as fn(_, _) -> _),
        (file.step_cost, Rules::step_cost),
    ] {
        if let Some(number) = number {
            rules = set(rules, *number.get_ref());
            rules
                .check(None)
                .map_err(|error| Fault::at(number.span().start, error.message()))?;
        }
    }
    for (symbol, meaning) in file.legend {
        // A quoted key is allowed, since an editor's layer may be called `rooms`.
        let is_quoted = text[symbol.span()].starts_with(['"', '\'']) && meaning.get_ref().is_str();
        let at = symbol.span().start;
        if text[at..meaning.span().end].contains(char::REPLACEMENT_CHARACTER) {
            return Err(encoding::undecoded(at));
        }
        let symbol = symbol.into_inner();
        if LIKE_ENTRIES.contains(&&*symbol) && !is_quoted {
            let message = Message::new("reading.rule-in-legend").with("symbol", symbol);
            return Err(Fault::at(meaning.span().start, message));
        }
        rules.legend.insert(symbol, word(&meaning)?);
    }
    Ok(rules)
}

fn not_toml(error: &toml::de::Error) -> Fault {
    const MAX_CAUSE: usize = 200;
    let cause = error
        .message()
        .replace("expected i64", "expected a whole number");
    let cause: String = cause.chars().take(MAX_CAUSE).collect();
    let message = if cause.contains("unquoted key") {
        Message::new("reading.bad-rules.unquoted-symbol")
    } else {
        Message::new("reading.bad-rules")
    };
    Fault::at(
        error.span().map_or(0, |span| span.start),
        message.with("cause", cause),
    )
}

fn word<T: FromStr<Err = Error>>(value: &Spanned<Value>) -> Result<T, Fault> {
    let text = match value.get_ref() {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        _ => {
            return Err(Fault::at(
                value.span().start,
                Message::new("reading.bad-rule-value"),
            ));
        }
    };
    text.parse()
        .map_err(|error: Error| Fault::at(value.span().start, error.message()))
}

fn place(value: &Value) -> Option<(usize, usize)> {
    let [row, col] = &value.as_array()?[..] else {
        return None;
    };
    Some((
        row.as_integer()?.try_into().ok()?,
        col.as_integer()?.try_into().ok()?,
    ))
}
