//! What a solver is asked for, beside the answer.

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub route: bool,
    pub table: bool,
    /// A starting health to give a verdict on.
    pub health: Option<i64>,
}
