//! Checks a legend against a level: likely mistakes, and entries that match nothing.

use std::collections::BTreeSet;

use super::legend::Legend;
use super::tile::{Piece, Tile};
use super::{Contents, Level, Origin};
use crate::rules::{ATTACK, STATS};
use crate::{Clauses, Error, Meaning, Role};

const MAX_LISTED: usize = 20;
/// Editors number their tiles from 0 or 1, and some write -1 where there is none.
const LEAST_TILE_ID: i32 = -1;
/// The bits of a tile id that are not its flips and turns.
const TILE_ID_BITS: i32 = 0x0fff_ffff;
/// Words that people write after a number without meaning an item, as in `+5 hp`.
const NO_ITEMS: [&str; 8] = [
    "hp", "health", "life", "once", "repeat", "atk", "def", "defence",
];

/// Which entries of a legend match nothing, in one level or in several.
///
/// ```
/// use minhp::{Grid, Level, Meaning, Rules};
///
/// let rules = Rules::new().legend("7", -3).others(Meaning::Floor);
/// let use_in = |rooms: [i32; 2]| Level::new(Grid::from_rows(&[rooms])?, &rules).map(|it| it.legend_use());
/// assert!(use_in([0, 1])?.unused().contains("7") && use_in([0, 1])?.check().is_err());
/// assert!(use_in([0, 1])?.and(use_in([0, 7])?).check().is_ok());
/// # Ok::<(), minhp::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LegendUse {
    pub(crate) unused: BTreeSet<String>,
    /// A symbol that has its meaning only from the rule `others`.
    pub(crate) other: Option<String>,
}

impl LegendUse {
    /// The symbols of the entries that match nothing.
    pub fn unused(&self) -> &BTreeSet<String> {
        &self.unused
    }

    /// Combines the use in two levels. An entry is unused if it is unused in both.
    #[must_use]
    pub fn and(mut self, more: Self) -> Self {
        self.unused.retain(|symbol| more.unused.contains(symbol));
        self.other = self.other.or(more.other);
        self
    }

    /// The check that [strict](crate::Rules::strict) rules make.
    ///
    /// # Errors
    /// If an entry matches nothing while some symbol falls back on
    /// [`others`](crate::Rules::others), since the entry may be a typo for that symbol.
    pub fn check(&self) -> Result<(), Error> {
        match self.unused.first().cloned().zip(self.other.clone()) {
            Some((entry, other)) => Err(Error::UnusedEntry { entry, other }),
            None => Ok(()),
        }
    }
}

impl Level<'_> {
    /// Which entries of its legend match nothing. A level from a map editor does not keep this: use
    /// its `Reading::legend_use`.
    pub fn legend_use(&self) -> LegendUse {
        if self.origin() == Origin::Editor {
            return LegendUse::default();
        }
        let mut unused = BTreeSet::from_iter(self.rules().legend.keys().cloned());
        for tile in self.palette() {
            unused.remove(tile.symbol());
        }
        let other = self.palette().iter().find(|tile| tile.is_other());
        let other = other.map(|tile| tile.symbol().to_owned());
        LegendUse { unused, other }
    }

    fn palette(&self) -> &[Tile] {
        self.written_tiles().map_or(&[], |tiles| &tiles.palette)
    }

    /// Fails if the legend is likely to mean something other than it says.
    pub(crate) fn check_legend(&self) -> Result<(), Error> {
        self.check_tile_ids()?;
        self.check_letter_case()?;
        self.check_marks(Role::Start, |room| room.start)?;
        self.check_marks(Role::Exit, |room| room.exit)?;
        self.check_fields()?;
        self.check_items()?;
        self.check_fights()
    }

    /// Fails at a `[FIELD]` that is still unfilled. Only an editor's things have fields.
    fn check_fields(&self) -> Result<(), Error> {
        let is_resolved =
            |it: &Meaning| self.origin() == Origin::Editor && matches!(it, Meaning::Opens { .. });
        match self
            .clauses()
            .find_map(|(piece, it)| Some((piece, it.field().filter(|_| !is_resolved(it))?)))
        {
            Some((piece, field)) => Err(Error::NoField {
                symbol: piece.name().into_owned(),
                field: field.to_owned(),
            }),
            None => Ok(()),
        }
    }

    /// Fails if the stats are misspelled, missing or can be taken. The search relies on a fight
    /// never costing more later, so stats may only grow.
    fn check_fights(&self) -> Result<(), Error> {
        let Some((fight, _)) = self
            .clauses()
            .find(|(_, it)| matches!(it, Meaning::Fights(_)))
        else {
            return Ok(());
        };
        let mut has_attack = false;
        for (piece, meaning) in self.clauses() {
            let item = meaning.item().unwrap_or_default();
            if STATS
                .iter()
                .any(|&stat| stat != item && stat.eq_ignore_ascii_case(item))
            {
                return Err(no_item(piece, meaning));
            }
            match meaning {
                Meaning::Gives { item, .. } => has_attack |= item == STATS[ATTACK],
                Meaning::Takes { item, .. } if STATS.contains(&item.as_str()) => {
                    return Err(Error::StatTaken {
                        symbol: piece.name().into_owned(),
                        item: item.clone(),
                    });
                }
                _ => {}
            }
        }
        let symbol = fight.name().into_owned();
        if has_attack {
            Ok(())
        } else {
            Err(Error::NoAttack { symbol })
        }
    }

    fn clauses(&self) -> impl Iterator<Item = (&Piece, &Meaning)> {
        let pieces = self.palette().iter().flat_map(Tile::pieces);
        pieces.flat_map(|piece| piece.meaning.iter().map(move |meaning| (piece, meaning)))
    }

    /// Fails if the numbers are tile ids and the legend lacks one, which would then count as
    /// health.
    fn check_tile_ids(&self) -> Result<(), Error> {
        if self.origin() != Origin::Numbers || self.rules().legend.is_empty() {
            return Ok(());
        }
        let legend = Legend::of_numbers(self.rules());
        // A legend that only marks rooms, as `9999=wall` does, can go with numbers that are health.
        let is_mark = |it: &Clauses| {
            matches!(
                it.only(),
                Some(Meaning::Wall | Meaning::Start | Meaning::Exit)
            )
        };
        let is_damage = |number: i32| {
            number < LEAST_TILE_ID && legend.entry(&i128::from(number & TILE_ID_BITS)).is_none()
        };
        if legend.is_empty()
            || legend.meanings().all(is_mark) && self.plain_numbers().any(is_damage)
        {
            return Ok(());
        }
        // If the legend names the walls, an unnamed 0 is the floor, and a value of 0 is right for
        // it.
        let is_zero_floor = legend.meanings().any(|meaning| meaning.is(Meaning::Wall));
        let mut left_over = BTreeSet::new();
        for number in self
            .plain_numbers()
            .filter(|&number| !(number == 0 && is_zero_floor))
        {
            if left_over.insert(number) && left_over.len() == MAX_LISTED {
                break;
            }
        }
        let numbers = Vec::from_iter(left_over);
        if numbers.is_empty() {
            Ok(())
        } else {
            Err(Error::NumbersLeftOver { numbers })
        }
    }

    /// Fails if an unused entry such as `lava` was probably meant for `Lava`, which falls back on
    /// `others`.
    fn check_letter_case(&self) -> Result<(), Error> {
        let rules = self.rules();
        if rules.others.is_none() || rules.legend.is_empty() {
            return Ok(());
        }
        for entry in self.legend_use().unused {
            let lower = entry.to_lowercase();
            let is_like = |tile: &&Tile| tile.is_other() && tile.symbol().to_lowercase() == lower;
            if rules.legend.get(&entry) != rules.others.as_ref()
                && let Some(tile) = self.palette().iter().find(is_like)
            {
                let symbol = tile.symbol().to_owned();
                return Err(Error::LetterCase { entry, symbol });
            }
        }
        Ok(())
    }

    /// Fails if the legend names a start or an exit and the map also has a default one. A game
    /// whose exit is `G` may use `E` for an enemy.
    fn check_marks(&self, role: Role, is_marked: fn(&Contents) -> bool) -> Result<(), Error> {
        if self.origin() != Origin::Characters || self.rules().legend.is_empty() {
            return Ok(());
        }
        let marks = self
            .palette()
            .iter()
            .filter(|it| is_marked(&it.contents) && !it.is_other());
        let mut symbols = marks.map(Tile::symbol).filter(|symbol| !symbol.is_empty());
        let is_named = |symbol: &&str| self.rules().legend.contains_key(*symbol);
        match (
            symbols.clone().find(is_named),
            symbols.find(|it| !is_named(it)),
        ) {
            (Some(named), Some(default)) => Err(Error::TwoMarks {
                role,
                named: named.to_owned(),
                default: default.to_owned(),
            }),
            _ => Ok(()),
        }
    }

    /// Fails at a lock whose item nothing gives, which is probably a typo. One rules file serves
    /// many levels, so an entry that gives the item is enough, even if no room has it.
    fn check_items(&self) -> Result<(), Error> {
        let mut given = None;
        for (piece, meaning) in self.clauses() {
            let Some(item) = meaning.item() else {
                continue;
            };
            let symbol = || piece.name().into_owned();
            if NO_ITEMS.iter().any(|word| word.eq_ignore_ascii_case(item)) {
                return Err(no_item(piece, meaning));
            }
            let given = given.get_or_insert_with(|| {
                let pieces = self.palette().iter().flat_map(Tile::pieces);
                let of_pieces = pieces.map(|piece| &piece.meaning);
                BTreeSet::from_iter(
                    of_pieces
                        .chain(self.rules().meanings())
                        .flat_map(Clauses::gifts),
                )
            });
            if !given.contains(item) {
                let item = item.to_owned();
                return Err(Error::ItemNeverGiven {
                    symbol: symbol(),
                    item,
                });
            }
        }
        Ok(())
    }
}

fn no_item(piece: &Piece, meaning: &Meaning) -> Error {
    Error::NoItem {
        symbol: piece.name().into_owned(),
        found: meaning.to_string(),
        suggestion: respelled(meaning),
    }
}

/// What a meaning with an item such as `hp` was probably meant to be.
fn respelled(meaning: &Meaning) -> String {
    let item = meaning.item().unwrap_or_default();
    let number = match *meaning {
        Meaning::Gives { count, .. } | Meaning::Needs { count, .. } => i64::from(count),
        Meaning::Takes { count, .. } => -i64::from(count),
        _ => 1,
    };
    let with_item = |name| {
        let text = meaning.to_string();
        format!("{}{name}", text.strip_suffix(item).unwrap_or_default())
    };
    match &*item.to_ascii_lowercase() {
        "atk" | "attack" => with_item("attack"),
        "shield" => with_item("shield"),
        "def" | "defence" | "defense" => with_item("defense"),
        effect @ ("once" | "repeat") => format!("{number}:{effect}"),
        _ => number.to_string(),
    }
}
