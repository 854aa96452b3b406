//! What pictures say. Each language is one value of [`Words`], so a missing line does not compile.

mod chinese;
mod english;

use std::fmt::Display;

use crate::words::Language;

impl Language {
    pub(super) fn words(self) -> &'static Words {
        match self {
            Self::English => &english::WORDS,
            Self::Chinese => &chinese::WORDS,
        }
    }
}

/// `{0}`, `{1}` and so on stand for what [`fill`] is given.
#[derive(Debug)]
pub struct Words {
    pub tag: &'static str,
    pub place: &'static str,

    pub solved: &'static str,
    pub survives: &'static str,
    pub dies: &'static str,
    pub walled_off: &'static str,
    pub cap_too_low: &'static str,
    pub undecided: &'static str,
    pub undecided_unbounded: &'static str,
    pub known_to_survive: &'static str,
    pub known_to_die: &'static str,

    pub tightest_note: &'static str,
    pub ends_note: &'static str,
    pub searched_note: &'static str,
    pub out_of_budget_note: &'static str,
    pub long_route_note: &'static str,
    pub reduced_note: &'static str,
    pub no_table_note: &'static str,

    pub rooms: &'static str,
    pub needs: &'static str,
    pub healths: &'static str,
    pub reach_with_health: &'static str,
    pub reach: &'static str,
    pub chart: &'static str,
    pub steps: &'static str,

    pub harm: &'static str,
    pub healing: &'static str,
    pub wall: &'static str,
    pub start: &'static str,
    pub exit: &'static str,
    pub route: &'static str,
    pub tightest: &'static str,
    pub left_again: &'static str,
    pub death: &'static str,
    pub unreached: &'static str,
    pub each_time: &'static str,
}

/// What is put in is never searched for places to fill.
pub fn fill(template: &str, values: &[&dyn Display]) -> String {
    let mut parts = template.split(['{', '}']);
    let mut text = parts.next().unwrap_or_default().to_owned();
    while let (Some(index), Some(after)) = (parts.next(), parts.next()) {
        text.extend(
            index
                .parse()
                .ok()
                .and_then(|index: usize| values.get(index))
                .map(ToString::to_string),
        );
        text += after;
    }
    text
}

#[test]
fn both_languages_fill_the_same_places() {
    let places = |language: Language| -> Vec<Vec<bool>> {
        let fields = format!("{:#?}", language.words());
        fields
            .lines()
            .map(|line| {
                (0..5)
                    .map(|index| line.contains(&format!("{{{index}}}")))
                    .collect()
            })
            .collect()
    };
    assert_eq!(places(Language::English), places(Language::Chinese));
}
