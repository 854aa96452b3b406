//! The kinds of thing that a picture shows, and the short marks that stand for their names.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::cast::Role;
use crate::Clauses;
use crate::level::{Contents, Impact, Origin};

/// The mark of every figure that is left when the letters have run out.
const LAST_MARK: &str = "?";

/// A kind of thing, by its name and meaning: one entry of a picture's key.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The short text that is shown in its rooms.
    pub mark: String,
    /// Printable, and empty if it has none.
    pub name: String,
    pub meaning: Clauses,
    pub impact: Impact,
    pub role: Option<Role>,
    pub is_wired: bool,
}

impl Figure {
    /// The candidates for its mark, best first.
    fn initials(&self) -> impl Iterator<Item = char> {
        let contents = Contents::of(&self.meaning);
        let usual = [(contents.start, 'S'), (contents.exit, 'E')];
        let usual = usual
            .into_iter()
            .filter_map(|(is, mark)| is.then_some(mark));
        let letters = self.name.chars().filter(|letter| letter.is_alphabetic());
        let cased = letters.flat_map(|letter| {
            [
                letter,
                letter.to_ascii_uppercase(),
                letter.to_ascii_lowercase(),
            ]
        });
        let others = cased.chain('a'..='z').chain('A'..='Z');
        usual.chain(others.filter(|letter| !matches!(letter, 'S' | 'E')))
    }

    /// Whether its name is short enough to be its mark, without making every room wider.
    fn is_its_own_mark(&self, origin: Origin) -> bool {
        let is_short = (1..=2).contains(&self.name.trim().width());
        match origin {
            Origin::Numbers => is_short || self.name.parse::<i64>().is_ok(),
            Origin::Characters => is_short,
            _ => is_short && self.name.chars().count() == 1,
        }
    }
}

/// Gives each figure a mark of its own: its name if that is short, or else one letter.
pub fn choose_marks(figures: &mut [Figure], origin: Origin) {
    let mut taken = FxHashSet::default();
    for figure in figures.iter_mut() {
        if figure.is_its_own_mark(origin) && taken.insert(figure.name.clone()) {
            figure.mark = figure.name.clone();
        }
    }
    for figure in figures.iter_mut().filter(|figure| figure.mark.is_empty()) {
        let mut marks = figure.initials().map(String::from);
        let free = marks.find(|mark| mark.width() > 0 && taken.insert(mark.clone()));
        drop(marks);
        figure.mark = free.unwrap_or_else(|| LAST_MARK.to_owned());
    }
}
