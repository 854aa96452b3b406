//! The symbols of an input that have no meaning, gathered so that one error lists them all.

use super::fault::{Fault, Sighting};
use crate::level::Origin;
use crate::plain_text::shortened;
use crate::words::Message;

/// The most that an error lists.
const MAX_LISTED: usize = 20;

#[derive(Default)]
pub struct UnknownSymbols {
    /// In the order met.
    listed: Vec<Sighting>,
    has_more: bool,
}

impl UnknownSymbols {
    pub fn add(&mut self, symbol: &str, at: usize) {
        if let Some(seen) = self.listed.iter_mut().find(|seen| seen.symbol == symbol) {
            seen.count += 1;
        } else if self.listed.len() < MAX_LISTED {
            self.listed.push(Sighting {
                symbol: symbol.to_owned(),
                count: 1,
                first_at: at,
            });
        } else {
            self.has_more = true;
        }
    }

    /// Fails if there are any.
    pub fn check(&self, origin: Origin) -> Result<(), Fault> {
        let Some(first) = self.listed.first() else {
            return Ok(());
        };
        let is_among_numbers = origin == Origin::Numbers;
        let message = match (is_among_numbers, self.has_more) {
            (false, false) => Message::new("reading.unknown-symbol"),
            (false, true) => Message::new("reading.unknown-symbol.many"),
            (true, false) => Message::new("reading.unknown-symbol.among-numbers"),
            (true, true) => Message::new("reading.unknown-symbol.many-among-numbers"),
        };
        let message = message
            .with("symbol", shortened(&first.symbol))
            .with("listed", self.listed.len());
        let mut fault = Fault::at(first.first_at, message);
        fault.unknown = self.listed.clone().into();
        Err(fault)
    }
}
