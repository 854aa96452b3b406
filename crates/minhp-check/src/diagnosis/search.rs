//! Finds the sets of slips that give all of a solution's answers.

use super::evidence::Evidence;
use crate::mistakes::recurrence::Recurrence;
use crate::mistakes::slips::{Slip, SlipKind};

pub struct Explanation<'a> {
    pub slips: Vec<&'a Slip>,
    pub recurrence: Recurrence,
}

impl Explanation<'_> {
    pub fn names(&self) -> Vec<&'static str> {
        self.slips.iter().map(|slip| slip.name).collect()
    }
}

/// Every explanation by `count` slips of different names. Likelier slips are tried first, and the
/// search ends with the first round that finds any.
pub fn explanations<'a>(
    evidence: &mut Evidence,
    slips: &'a [Slip],
    count: usize,
) -> Vec<Explanation<'a>> {
    use SlipKind::{Common, Effect, Lone, Rare};
    type Round = (&'static [SlipKind], fn() -> Vec<Recurrence>);
    let (plain, defensive) = (Recurrence::styles, Recurrence::defensive_styles);
    // The combinations multiply with each slip, so fewer forms are tried.
    let rounds: &[Round] = match count {
        1 => &[
            (&[Common, Rare, Lone, Effect], plain),
            (&[Common, Rare, Lone, Effect], defensive),
        ],
        2 => &[
            (&[Common], plain),
            (&[Common], defensive),
            (&[Common, Rare], plain),
        ],
        _ => &[(&[Common], plain)],
    };
    let mut search = ExplanationSearch {
        evidence,
        chosen: Vec::new(),
        found: Vec::new(),
    };
    for (kinds, styles) in rounds {
        let slips = Vec::from_iter(slips.iter().filter(|slip| kinds.contains(&slip.kind)));
        for style in styles() {
            search.extend(&style, &slips, count);
        }
        if !search.found.is_empty() {
            break;
        }
    }
    search.found
}

struct ExplanationSearch<'a, 'e> {
    evidence: &'e mut Evidence,
    chosen: Vec<&'a Slip>,
    found: Vec<Explanation<'a>>,
}

impl<'a> ExplanationSearch<'a, '_> {
    /// Tries `recurrence` with every choice of `more` of `slips`.
    fn extend(&mut self, recurrence: &Recurrence, slips: &[&'a Slip], more: usize) {
        if more == 0 {
            if self.evidence.fits(|rooms| recurrence.answer(rooms)) {
                self.found.push(Explanation {
                    slips: self.chosen.clone(),
                    recurrence: *recurrence,
                });
            }
            return;
        }
        for (index, &slip) in slips.iter().enumerate() {
            if self.chosen.iter().all(|other| other.name != slip.name) {
                self.chosen.push(slip);
                self.extend(&slip.applied_to(*recurrence), &slips[index + 1..], more - 1);
                self.chosen.pop();
            }
        }
    }
}
