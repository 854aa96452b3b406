//! Known wrong solutions, as functions, so that someone's answers can be matched against them.

pub mod methods;
pub mod recurrence;
pub mod slips;

use crate::rooms::{self, Rooms};

/// How many wrong methods there are: largest sum, forward table and greedy.
pub const METHODS: usize = 3;
pub const BOUND_TOO_SMALL: &str = "bound-too-small";
pub const RETURNS_INFINITY: &str = "returns-infinity";
pub const RETURNS_NOTHING: &str = "returns-nothing";
pub const SIDES_MIXED: &str = "rows-and-columns-mixed";

/// How many of the wrong methods fail, in their usual forms and however they break ties.
pub fn methods_that_fail(grid: &Rooms) -> usize {
    const USUAL_FORMS: usize = 8;
    let answer = rooms::answer(grid);
    methods::all()
        .iter()
        .filter(|(_, variants)| {
            variants
                .iter()
                .take(USUAL_FORMS)
                .all(|variant| variant(grid) != answer)
        })
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mistake_has_its_words() {
        // A message with no line is worded as its own name.
        let has_line =
            |topic, name| minhp::words::Message::in_topic(topic, name).to_string() != name;
        for name in slips::all()
            .iter()
            .map(|slip| slip.name)
            .chain(methods::all().map(|(name, _)| name))
            .chain([
                BOUND_TOO_SMALL,
                RETURNS_INFINITY,
                RETURNS_NOTHING,
                SIDES_MIXED,
            ])
        {
            assert!(
                has_line("mistakes", name) && has_line("reasons", name),
                "{name}"
            );
        }
    }
}
