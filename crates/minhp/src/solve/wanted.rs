//! What a solver is asked for, beside the answer, and what is known already.

use super::pruning::Switches;
use crate::Place;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted<'a> {
    pub route: bool,
    pub table: bool,
    /// A starting health to give a verdict on.
    pub health: Option<i64>,
    /// Whether to find the most health that it can finish with.
    pub finish: bool,
    /// Whether a search may stop once it has that verdict.
    pub is_verdict_enough: bool,
    /// A known lower bound on the answer.
    pub known_low: i64,
    /// A hint: places that may make a good route. It is replayed before it is used.
    pub known_route: &'a [Place],
    pub switches: Switches,
}
