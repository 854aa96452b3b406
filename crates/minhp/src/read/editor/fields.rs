//! Fills in the `[FIELD]`s that stand for numbers in a meaning.

use super::model::Property;
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::words::Message;
use crate::{Clauses, Effect, Error, Meaning};

/// `meaning`, with each `[FIELD]` replaced by that property of the thing called `symbol`.
pub fn filled(
    meaning: &Clauses,
    symbol: &str,
    properties: &[&Property],
    rooms: Effect,
) -> Result<Clauses, Fault> {
    let values = |field: &str| Vec::from_iter(properties.iter().filter(|it| it.name == field));
    let value_of = |field: &str| match values(field)[..] {
        [only] if !only.is_reference => only.value.as_str(),
        _ => "...",
    };
    let fill = |clause: &Meaning| -> Result<Meaning, Fault> {
        let Meaning::FromFields(template) = clause else {
            return Ok(clause.clone());
        };
        if let Some(field) = template.fields().find(|field| values(field).is_empty()) {
            let (symbol, field) = (symbol.to_owned(), field.to_owned());
            return Err(Error::NoField { symbol, field }.into());
        }
        template.filled(value_of).ok_or_else(|| {
            let message = Message::new("reading.bad-property.field")
                .with("owner", shortened(symbol))
                .with("meaning", template.to_string());
            Fault::general(message.with("found", shortened(&template.text_with(value_of))))
        })
    };
    let meaning = Clauses::of(meaning.iter().map(fill).collect::<Result<_, _>>()?)?;
    meaning.check(rooms)?;
    Ok(meaning)
}
