//! Finds the sets of slips that give all of a solution's answers.

use super::evidence::Evidence;
use crate::mistakes::recurrence::Recurrence;
use crate::mistakes::slips::{Kind, Slip};

pub struct Explanation<'a> {
    pub slips: Vec<&'a Slip>,
    pub recurrence: Recurrence,
}

impl Explanation<'_> {
    pub fn names(&self) -> Vec<&'static str> {
        self.slips.iter().map(|slip| slip.name).collect()
    }
}

/// Every explanation by `count` slips of different names.
pub fn explanations<'a>(
    evidence: &mut Evidence,
    slips: &'a [Slip],
    count: usize,
) -> Vec<Explanation<'a>> {
    let slips = Vec::from_iter(
        slips
            .iter()
            .filter(|slip| count == 1 || slip.kind == Kind::Common),
    );
    let mut search = Search {
        evidence,
        chosen: Vec::new(),
        found: Vec::new(),
    };
    for style in Recurrence::styles() {
        search.extend(&style, &slips, count);
    }
    // Needless care is supposed only where it must be, and never to make three slips fit.
    if search.found.is_empty() && count < 3 {
        for style in Recurrence::wary_styles() {
            search.extend(&style, &slips, count);
        }
    }
    search.found
}

struct Search<'a, 'e> {
    evidence: &'e mut Evidence,
    chosen: Vec<&'a Slip>,
    found: Vec<Explanation<'a>>,
}

impl<'a> Search<'a, '_> {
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
