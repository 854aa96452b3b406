//! The doubts that come from a level and its rules, whatever it was read or made from.
//!
//! They are worked out when they are asked for, so later rules settle them or raise them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::legend::Legend;
use super::{Course, Level, Origin};

use crate::words::{Message, Setting, Value};
use crate::{Clauses, Error, Meaning, Place};

const MAX_LISTED: usize = 20;
/// Editors number their tiles from 0 or 1, and some write -1 where there is none.
const LEAST_TILE_ID: i32 = -1;

impl Level<'_> {
    /// The ways in which this level could be meant otherwise. Each names the rule that settles it.
    ///
    /// Under [strict](crate::Rules::strict) rules, a level that has any cannot be solved. Doubts
    /// about the file that a level came from are the reader's to report.
    ///
    /// ```
    /// use minhp::{Grid, Level, Meaning, Rules, Solver};
    ///
    /// let tile_ids = Rules::new().legend("0", Meaning::Floor).legend("1", Meaning::Wall);
    /// let level = Level::new(Grid::from_rows(&[[0, 7], [1, 0]])?, &tile_ids.strict(true))?;
    /// assert_eq!(level.doubts()[0].kind(), "numbers-left-over");
    /// assert!(Solver::new().solve(&level).is_err());
    ///
    /// let settled = level.with_rules(&Rules::new().legend("7", -3))?;
    /// assert_eq!(Solver::new().solve(&settled)?.min_health(), Some(4));
    /// # Ok::<(), minhp::Error>(())
    /// ```
    pub fn doubts(&self) -> Vec<Message> {
        let mut doubts = self.doubts_of_rooms();
        doubts.extend(corners(self));
        doubts
    }

    /// The doubts that do not concern the start and the exits.
    pub(crate) fn doubts_of_rooms(&self) -> Vec<Message> {
        let doubts = [guessed_symbols(self), numbers_left_over(self)];
        doubts
            .into_iter()
            .flatten()
            .chain(items_never_given(self))
            .collect()
    }

    /// Fails at the first doubt, if the rules are strict.
    pub(crate) fn check_doubts(&self) -> Result<(), Error> {
        if self.rules().is_strict()
            && let Some(doubt) = self.doubts().into_iter().next()
        {
            let doubt = Box::new(doubt);
            return Err(Error::Doubtful { doubt });
        }
        Ok(())
    }
}

/// A map that falls back on a corner may have marks that went unrecognised, such as `s` and `e`.
fn corners(level: &Level<'_>) -> Option<Message> {
    if level.origin() == Origin::Numbers {
        return None;
    }
    let rules = level.rules();
    let has_start = rules.start.is_some() || !level.marked(|room| room.start).ok()?.is_empty();
    let has_exit = !rules.exits.is_empty() || !level.marked(|room| room.exit).ok()?.is_empty();
    // Where the corners will not do, there is an error instead.
    let course = Course::of(level).ok()?;
    let start = set_to(Setting::new("settings.start.to"), course.start);
    let exit = set_to(Setting::new("settings.exit.to"), course.exits[0]);
    match (has_start, has_exit) {
        (true, true) => None,
        (false, true) => Some(Message::new("doubts.corners.start").with("start", start)),
        (true, false) => Some(Message::new("doubts.corners.exit").with("exit", exit)),
        (false, false) => {
            let doubt = Message::new("doubts.corners");
            Some(doubt.with("start", start).with("exit", exit))
        }
    }
}

fn set_to(setting: Setting, place: Place) -> Setting {
    setting
        .to(place)
        .with("row", place.row)
        .with("col", place.col)
}

/// A symbol that is decoded wrongly matches no room, or the wrong one.
fn guessed_symbols(level: &Level<'_>) -> Option<Message> {
    level.rules().has_guessed_symbols.then(|| {
        Message::new("doubts.encoding.rules").with("remedy", Setting::new("settings.encoding.any"))
    })
}

/// A lock whose item nothing gives is more likely a slip of the pen than a wall. One rules file
/// serves many levels, so an entry that gives the item is enough, even if no room has it.
fn items_never_given(level: &Level<'_>) -> Vec<Message> {
    let Some(tiles) = level.tiles() else {
        return Vec::new();
    };
    let pieces = tiles.palette.iter().flat_map(|tile| tile.pieces());
    let mut locks = BTreeMap::new();
    for piece in pieces.clone() {
        for item in piece.meaning.iter().filter_map(Meaning::locked_by) {
            locks.entry(item).or_insert_with(|| piece.name());
        }
    }
    let meanings = pieces
        .map(|piece| &piece.meaning)
        .chain(level.rules().meanings());
    for item in meanings.flat_map(Clauses::gifts) {
        locks.remove(item);
    }
    let doubt = |(item, symbol): (_, Cow<'_, str>)| {
        let remedy = Setting::new("settings.legend.to")
            .with("symbol", Message::new("common.any-symbol"))
            .to(format!("+{item}"));
        Message::new("doubts.item-never-given")
            .with("symbol", &*symbol)
            .with("item", item)
            .with("remedy", remedy)
    };
    locks.into_iter().take(MAX_LISTED).map(doubt).collect()
}

/// Where the numbers are tile ids, one that the legend forgets would count as health.
fn numbers_left_over(level: &Level<'_>) -> Option<Message> {
    if level.origin() != Origin::Numbers || level.rules().legend.is_empty() {
        return None;
    }
    let legend = Legend::of_numbers(level.rules());
    if legend.is_empty() || legend.others().is_some() {
        return None;
    }
    // As `9999=wall` does among damage and healing.
    let is_mark = |meaning: &Clauses| {
        matches!(
            meaning.only(),
            Some(Meaning::Wall | Meaning::Start | Meaning::Exit)
        )
    };
    if legend.meanings().all(is_mark) && level.plain_numbers().any(|number| number < LEAST_TILE_ID)
    {
        return None;
    }
    // As an id, 0 is the floor or the walls, and if it is the floor then no harm is done.
    let is_zero_floor = legend.meanings().any(|meaning| meaning.is(Meaning::Wall));

    let mut left_over = BTreeSet::new();
    for number in level
        .plain_numbers()
        .filter(|&number| !(number == 0 && is_zero_floor))
    {
        left_over.insert(number);
        if left_over.len() > MAX_LISTED {
            break;
        }
    }
    let doubt = match left_over.len() {
        0 => return None,
        1..=MAX_LISTED => Message::new("doubts.numbers-left-over"),
        _ => Message::new("doubts.numbers-left-over.many"),
    };
    let listed: Value = left_over.into_iter().take(MAX_LISTED).collect();
    let remedy = Setting::new("settings.others");
    Some(doubt.with("numbers", listed).with("remedy", remedy))
}
