//! What the rooms' values do not say: which rooms give items, which are locked, which hold a fight,
//! and which share an object.
//!
//! A *wire* is the link from an opener to its door. It is modelled with items: each wired door
//! needs an item of its own, which its openers give.

use rustc_hash::FxHashMap;

use super::tile::{Piece, Tile};
use super::{Level, PLAIN};
use crate::limits::MAX_FIGHT_DAMAGE;
use crate::rules::{Fight, Meaning, STATS, Stats};
use crate::{Error, Place, memory};

/// A count of an item, which is an index into the level's [items](Things::items).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub item: usize,
    pub count: i64,
}

/// What a thing does when any of its rooms is first entered.
#[derive(Clone, Debug, Default)]
pub(crate) struct ThingKind {
    pub symbol: String,
    /// Its one-time change of health.
    pub once: i64,
    pub gives: Vec<Amount>,
    pub takes: Vec<Amount>,
    pub needs: Vec<Amount>,
    pub fight: Option<Fight>,
    /// The items of which it needs all.
    needs_all: Vec<usize>,
}

impl ThingKind {
    pub fn is_lock(&self) -> bool {
        !self.takes.is_empty() || !self.needs.is_empty()
    }

    /// What its fight costs with these items `held`; 0 if there is none or it cannot be fought.
    #[inline]
    pub fn damage(&self, held: &[i64]) -> i64 {
        let damage = self.fight.and_then(|fight| fight.damage(Stats::of(held)));
        damage.unwrap_or(0)
    }

    /// Takes and gives its items.
    #[inline]
    pub fn trade(&self, held: &mut [i64]) {
        for fee in &self.takes {
            held[fee.item] -= fee.count;
        }
        for gift in &self.gives {
            held[gift.item] += gift.count;
        }
    }
}

/// Something that the knight can hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Item<'a> {
    Named(&'a str),
    /// The hidden item that opens the wired object with this number.
    Wire(u32),
}

/// The things that give an item or have a lock or a fight, and the objects that have a `once`
/// value. Any other `once` value belongs to its room alone, and is not listed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Things {
    /// The name of each item. A wire is named after one of its openers.
    items: Vec<String>,
    is_wire: Vec<bool>,
    kinds: Vec<ThingKind>,
    kind_of: Vec<u32>,
    /// Each thing with each of its rooms, in the order of the rooms.
    sites: Vec<(Place, u32)>,
}

impl Things {
    pub fn of(level: &Level<'_>) -> Result<Self, Error> {
        let mut things = Self::default();
        let Some(tiles) = level.tiles() else {
            return Ok(things);
        };
        let mut item_numbers = FxHashMap::default();
        if level.any_tile(|contents| contents.fight) {
            item_numbers.extend(STATS.map(Item::Named).into_iter().zip(0..));
        }
        // For each tile, the kind of each of its things, with its number if it is an object.
        let mut things_of_tile = memory::with_capacity(tiles.palette.len())?;
        for tile in &tiles.palette {
            let mut listed = Vec::new();
            for piece in open_pieces(tile) {
                if let Some(kind) = kind_of(piece, level, &mut item_numbers) {
                    listed.push((things.kinds.len() as u32, piece.object));
                    memory::push(&mut things.kinds, kind)?;
                }
            }
            things_of_tile.push(listed);
        }
        if things.kinds.is_empty() {
            return Ok(things);
        }

        let mut thing_of_object = FxHashMap::default();
        for (room, &tile) in tiles
            .of_room
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != PLAIN)
        {
            for &(kind, object) in &things_of_tile[tile as usize] {
                let new = things.len() as u32;
                let thing =
                    object.map_or(new, |object| *thing_of_object.entry(object).or_insert(new));
                if thing == new {
                    memory::push(&mut things.kind_of, kind)?;
                }
                memory::push(&mut things.sites, (level.place_of(room), thing))?;
            }
        }
        things.name_items(item_numbers);
        things.count_all();
        let fights = (0..things.len()).filter_map(|thing| things.kind(thing).fight);
        if fights.map(Fight::worst_damage).fold(0, i64::saturating_add) > MAX_FIGHT_DAMAGE {
            return Err(Error::FightsTooLarge);
        }
        Ok(things)
    }

    fn name_items(&mut self, numbers: FxHashMap<Item<'_>, usize>) {
        self.items = vec![String::new(); numbers.len()];
        self.is_wire = vec![false; numbers.len()];
        for (item, number) in numbers {
            self.is_wire[number] = matches!(item, Item::Wire(_));
            self.items[number] = match item {
                Item::Named(name) => name.to_owned(),
                Item::Wire(_) => "opener".to_owned(),
            };
        }
        for kind in &self.kinds {
            for gift in kind.gives.iter().filter(|gift| self.is_wire[gift.item]) {
                self.items[gift.item].clone_from(&kind.symbol);
            }
        }
    }

    /// Whether the item stands for a wire, and is not one that the level names.
    pub fn is_wire(&self, item: usize) -> bool {
        self.is_wire[item]
    }

    /// Turns each `needs all` into a number.
    fn count_all(&mut self) {
        let mut totals = vec![0; self.items.len()];
        for gift in (0..self.len()).flat_map(|thing| &self.kind(thing).gives) {
            totals[gift.item] = gift.count.saturating_add(totals[gift.item]);
        }
        for kind in &mut self.kinds {
            let all = kind.needs_all.drain(..).map(|item| Amount {
                item,
                count: totals[item],
            });
            kind.needs.extend(all);
        }
    }

    pub fn len(&self) -> usize {
        self.kind_of.len()
    }

    pub fn items(&self) -> &[String] {
        &self.items
    }

    pub fn kinds(&self) -> &[ThingKind] {
        &self.kinds
    }

    /// An index into the [kinds](Self::kinds).
    pub fn kind_number(&self, thing: usize) -> usize {
        self.kind_of[thing] as usize
    }

    pub fn kind(&self, thing: usize) -> &ThingKind {
        &self.kinds[self.kind_number(thing)]
    }

    /// Each thing with each of its rooms, in the order of the rooms.
    pub fn sites(&self) -> impl Iterator<Item = (Place, usize)> {
        self.sites
            .iter()
            .map(|&(place, thing)| (place, thing as usize))
    }

    /// The things that lie in a room.
    pub fn at(&self, place: Place) -> impl Iterator<Item = usize> + Clone {
        let first = self.sites.partition_point(|&(other, _)| other < place);
        let here = self.sites[first..]
            .iter()
            .take_while(move |&&(other, _)| other == place);
        here.map(|&(_, thing)| thing as usize)
    }

    /// Whether any object with a `once` value lies in several rooms.
    pub fn share_a_value(&self) -> bool {
        let has_value = |&thing: &usize| self.kind(thing).once != 0;
        let sites = self.sites().map(|(_, thing)| thing).filter(has_value);
        sites.count() > (0..self.len()).filter(has_value).count()
    }
}

/// Nothing inside a wall counts.
fn open_pieces(tile: &Tile) -> &[Piece] {
    if tile.contents.wall {
        &[]
    } else {
        tile.pieces()
    }
}

/// What the piece does as a thing; `None` if it is not one that [`Things`] lists.
fn kind_of<'a>(
    piece: &'a Piece,
    level: &Level<'_>,
    item_numbers: &mut FxHashMap<Item<'a>, usize>,
) -> Option<ThingKind> {
    let mut amount = |item: Item<'a>, count: i64| {
        let new = item_numbers.len();
        Amount {
            item: *item_numbers.entry(item).or_insert(new),
            count,
        }
    };
    let mut kind = ThingKind {
        once: piece.contents().once_value(level.effect()),
        ..ThingKind::default()
    };
    for clause in piece.meaning.iter() {
        let mut named = |item: &'a str, count: u32| amount(Item::Named(item), count.into());
        match clause {
            Meaning::Gives { item, count } => kind.gives.push(named(item, *count)),
            Meaning::Takes { item, count } => kind.takes.push(named(item, *count)),
            Meaning::Needs { item, count } => kind.needs.push(named(item, *count)),
            Meaning::NeedsAll { item } => kind.needs_all.push(named(item, 0).item),
            Meaning::Fights(fight) => kind.fight = Some(*fight),
            _ => {}
        }
    }
    let mut wire = |object| amount(Item::Wire(object), 1);
    kind.gives
        .extend(piece.opens.iter().copied().map(&mut wire));
    kind.needs
        .extend(piece.object.filter(|_| piece.is_wired).map(wire));

    let has_items = !kind.gives.is_empty() || piece.contents().lock || kind.fight.is_some();
    let may_be_shared = piece.object.is_some() && kind.once != 0;
    (has_items || may_be_shared).then(|| ThingKind {
        symbol: piece.name().into_owned(),
        ..kind
    })
}
