//! A map as any editor draws it. A format's parser fills this in, and looks at no legend.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Figure, Point, Rect, Shape};
use crate::read::fault::Fault;
use crate::words::Message;

/// The most rooms in a map.
pub const MAX_ROOMS: u64 = 1 << 26;
/// The most cells in all its layers.
pub const MAX_CELLS: u64 = 4 * MAX_ROOMS;

/// One grid of rooms. Lengths are in pixels, from the top left of row 0 and column 0.
pub struct Map {
    /// What its input calls it, if that may hold several.
    pub name: Option<String>,
    pub area: Area,
    pub room_size: Point,
    /// Whether its floor is painted with tiles, so that a room with none is a wall, as in Tiled.
    pub has_plain_floor: bool,
    /// If there are any, each room that is in none of them is a wall.
    pub parts: Vec<Area>,
    /// What the layers' tiles and objects refer to.
    pub subjects: Vec<Subject>,
    /// From the lowest up.
    pub layers: Vec<Layer>,
}

/// A rectangle of rooms or cells.
#[derive(Clone, Copy)]
pub struct Area {
    pub top: i64,
    pub left: i64,
    pub rows: u64,
    pub cols: u64,
}

impl Area {
    /// How many rooms it has, if a map may have so many.
    pub fn rooms(self) -> Result<usize, Fault> {
        match self.rows.saturating_mul(self.cols) {
            0 => Err(Fault::no_rooms(None)),
            rooms @ ..=MAX_ROOMS => Ok(rooms as usize),
            _ => Err(Fault::general(
                Message::new("reading.map-too-large")
                    .with("rows", self.rows)
                    .with("cols", self.cols)
                    .with("limit", MAX_ROOMS),
            )),
        }
    }
}

/// All that says what a tile or an object is. A name that it lacks is empty.
#[derive(Clone, Default)]
pub struct Subject {
    /// What this one object is called.
    pub name: String,
    /// What its kind is called: a class, or an identifier.
    pub class: String,
    /// How the legend can name it by number, as in `TILESET:ID` or `LAYER:VALUE`.
    pub id: String,
    /// The group of kinds that it is in.
    pub group: String,
    /// Its own, and then those that it inherits. A list is several of one name.
    pub properties: Vec<Rc<[Property]>>,
    /// The names of its fields that hold nothing.
    pub empty_fields: Vec<String>,
    /// Its collision shapes, in shares of the width and the height of its picture.
    pub collision: Vec<Figure>,
    /// Why the parser cannot vouch for it. A legend entry of its own settles that.
    pub flaw: Option<Box<Message>>,
}

impl Subject {
    /// From the most particular on.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        given([&self.name, &self.class, &self.id, &self.group])
    }

    /// All but those that a nearer one of the same name hides.
    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = Vec::<&Property>::new();
        for list in &self.properties {
            let hidden = FxHashSet::from_iter(properties.iter().map(|it| &it.name));
            properties.extend(list.iter().filter(|it| !hidden.contains(&it.name)));
        }
        properties
    }
}

fn given<const N: usize>(names: [&String; N]) -> impl Iterator<Item = &str> + Clone {
    let names = names.into_iter().map(String::as_str);
    names.filter(|name| !name.is_empty())
}

/// A property, or a field that is set.
#[derive(Clone)]
pub struct Property {
    pub name: String,
    /// As a selector spells it: `red`, `true` or `3`.
    pub value: String,
    /// Whether the value is the [`id`](Object::id) of an object.
    pub is_reference: bool,
    /// The names that the value of an enum stands for, if it is a number or has several.
    pub flags: Vec<String>,
}

impl Property {
    /// The legend's symbol for whatever is called `owner` and has this property.
    pub fn selector(&self, owner: &str) -> String {
        format!("{owner}[{}={}]", self.name, self.value)
    }

    /// That one, and one for each of its flags.
    pub fn selectors(&self, owner: &str) -> impl Iterator<Item = String> {
        let values = std::iter::once(&self.value).chain(&self.flags);
        values.map(move |value| format!("{owner}[{}={value}]", self.name))
    }

    pub fn is_set(&self) -> bool {
        !["", "0", "false", "no", "none"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(&self.value))
    }

    pub fn is_for_minhp(&self) -> bool {
        self.name.to_ascii_lowercase().contains("minhp")
    }
}

#[derive(Default)]
pub struct Layer {
    pub name: String,
    pub class: String,
    pub tiles: Tiles,
    pub objects: Vec<Object>,
}

impl Layer {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        given([&self.name, &self.class])
    }
}

/// A layer's grid of cells, which need not be that of the rooms.
#[derive(Default)]
pub struct Tiles {
    /// The top left of the cell in row 0 and column 0.
    pub origin: Point,
    pub cell_size: Point,
    pub patches: Vec<Patch>,
    /// What each number in the patches stands for. Any other number is an empty cell.
    pub kinds: FxHashMap<u32, TileKind>,
}

/// A rectangle of cells, row by row.
pub struct Patch {
    pub top: i64,
    pub left: i64,
    pub cols: usize,
    pub cells: Vec<u32>,
}

impl Patch {
    /// The row, the column and the number of each cell that is not 0, which is always empty.
    pub fn tiles(&self) -> impl Iterator<Item = (i64, i64, u32)> {
        let rows = (self.top..).zip(self.cells.chunks(self.cols.max(1)));
        rows.flat_map(|(row, cells)| {
            let cells = (self.left..).zip(cells);
            cells.filter_map(move |(col, &number)| (number != 0).then_some((row, col, number)))
        })
    }
}

#[derive(Clone, Copy)]
pub struct TileKind {
    /// An index into the map's subjects.
    pub subject: usize,
    /// Where it is drawn, from the top left of its cell, if it does not just fill the cell.
    pub drawn: Option<Rect>,
}

pub struct Object {
    /// What other objects' properties know it by.
    pub id: String,
    /// An index into the map's subjects.
    pub subject: usize,
    pub shape: Shape,
}
