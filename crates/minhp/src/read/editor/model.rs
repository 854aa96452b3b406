//! A map, independent of its editor. Each format's parser fills this in, without using the legend.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Geometry, Point, Rect, Shape};
use crate::read::fault::Fault;
use crate::words::Message;

/// The most rooms in a map.
pub const MAX_ROOMS: u64 = 1 << 26;
/// The most cells in all its layers.
pub const MAX_CELLS: u64 = 4 * MAX_ROOMS;

/// One grid of rooms. Lengths are in pixels, from the top left of row 0 and column 0.
pub struct Map {
    /// Its name, if the input can hold several maps.
    pub name: Option<String>,
    pub area: Area,
    pub room_size: Point,
    /// Whether its floor is painted with tiles, so that a room with none is a wall, as in Tiled.
    pub has_plain_floor: bool,
    /// The areas of the joined levels. If there are any, every room outside them is a wall.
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
    /// How many rooms it has. Fails if that is 0 or over the limit.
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

/// The names and properties of a tile or an object, from which its meaning is looked up. A missing
/// name is empty.
#[derive(Clone, Default)]
pub struct Subject {
    /// What this one object is called.
    pub name: String,
    /// What its kind is called: a class, or an identifier.
    pub class: String,
    /// How the legend can name it by number, as in `TILESET:ID` or `LAYER:VALUE`.
    pub id: String,
    /// The name of the group that its kind belongs to.
    pub group: String,
    /// Its own properties, then each set that it inherits. A list is stored as several properties
    /// of one name.
    pub properties: Vec<Rc<[Property]>>,
    /// The names of its fields that are not set.
    pub empty_fields: Vec<String>,
    /// Its collision shapes, in fractions of the width and height of its picture.
    pub collision: Vec<Geometry>,
    /// A problem that the parser found with it, which is an error unless it has its own legend
    /// entry.
    pub flaw: Option<Box<Message>>,
}

impl Subject {
    /// Its names, most specific first.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        given([&self.name, &self.class, &self.id, &self.group])
    }

    /// Its properties, less the inherited ones that it overrides.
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
    /// For an enum, the names of the values that are set, if it is stored as a number or has
    /// several.
    pub flags: Vec<String>,
}

impl Property {
    /// The legend's symbol for whatever is called `owner` and has this property.
    pub fn selector(&self, owner: &str) -> String {
        format!("{owner}[{}={}]", self.name, self.value)
    }

    /// The [selector](Self::selector) for its whole value, then one for each of its flags.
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
    pub tiles: TileGrid,
    pub objects: Vec<Object>,
}

impl Layer {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        given([&self.name, &self.class])
    }
}

/// A layer's grid of tiles. Its cells need not line up with the rooms.
#[derive(Default)]
pub struct TileGrid {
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
    /// The row, column and number of each cell that is not 0. A 0 is always an empty cell.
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
    /// Where it is drawn, from the top left of its cell; `None` if it exactly fills the cell.
    pub drawn: Option<Rect>,
}

pub struct Object {
    /// The id by which other objects' properties refer to it.
    pub id: String,
    /// An index into the map's subjects.
    pub subject: usize,
    pub shape: Shape,
}
