//! The parts of Tiled's files that matter here, in the shape of its JSON. TMX is read into the
//! same.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::properties::Properties;
use crate::plain_text::shortened;
use crate::read::editor::Point;
use crate::read::remedy;
use crate::words::Message;

/// The bits of a tile's number that are not its flips and turns.
pub const GID_BITS: u32 = 0x0fff_ffff;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledMap {
    pub orientation: String,
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<TiledLayer>,
}

impl TiledMap {
    pub fn room_size(&self) -> Point {
        Point::new(self.tilewidth, self.tileheight)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledLayer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    pub r#type: String,
    pub name: String,
    pub class: String,
    /// In tiles. Only old maps have them.
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<TiledObject>,
    pub layers: Vec<TiledLayer>,
    pub properties: Properties,
}

#[derive(Clone, Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    Tiles(Vec<u32>),
    Base64(String),
}

/// A derived `untagged` would first buffer the tiles, at 32 bytes each.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tile numbers, or base64 text")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, tiles: A) -> Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(tiles)).map(Data::Tiles)
    }
}

/// A field that is `None`, empty or 0 may be filled in from a template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledObject {
    pub id: u32,
    pub template: Option<String>,
    pub name: String,
    pub r#type: String,
    /// What Tiled 1.9 calls the type.
    pub class: String,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: Option<f64>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub properties: Properties,
}

impl TiledObject {
    pub fn class(&self) -> String {
        first_given([&self.r#type, &self.class])
    }

    /// Takes from `template` what it does not say itself, except its tile and its properties.
    pub fn or(mut self, template: &Self) -> Self {
        let has_points = self.polygon.is_some() || self.polyline.is_some();
        if !(self.ellipse || self.capsule || self.point || has_points) {
            self.ellipse = template.ellipse;
            self.capsule = template.capsule;
            self.point = template.point;
            self.polygon.clone_from(&template.polygon);
            self.polyline.clone_from(&template.polyline);
        }
        let side = |own: f64, of_template: f64| if own == 0.0 { of_template } else { own };
        Self {
            name: first_given([&self.name, &template.name]),
            r#type: first_given([&self.class(), &template.class()]),
            width: side(self.width, template.width),
            height: side(self.height, template.height),
            rotation: self.rotation.or(template.rotation),
            text: self.text.or(template.text),
            ..self
        }
    }
}

/// The first that is not empty.
pub fn first_given([own, other]: [&String; 2]) -> String {
    if own.is_empty() { other } else { own }.clone()
}

#[derive(Clone, Deserialize)]
pub struct ObjectTemplate {
    pub tileset: Option<Tileset>,
    pub object: TiledObject,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    /// Old tilesets lack it, and have as many tiles as fit their image.
    pub tilecount: Option<u32>,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub margin: f64,
    pub spacing: f64,
    /// `grid` if its tiles are drawn at the size of the map's cells.
    pub tilerendersize: String,
    /// `preserve-aspect-fit` if a tile keeps its proportions at any size.
    pub fillmode: String,
    pub objectalignment: String,
    pub tileoffset: Point,
    pub properties: Properties,
    #[serde(deserialize_with = "tiles_by_id")]
    pub tiles: BTreeMap<u32, TiledTile>,
    /// Where JSON had the tiles' properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledTile {
    pub id: u32,
    pub r#type: String,
    pub class: String,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<TiledLayer>,
    /// In a collection of images, the size of its own image, and of the part that is used.
    pub imagewidth: f64,
    pub imageheight: f64,
    pub width: f64,
    pub height: f64,
}

/// TileGrid are a list or, before Tiled 1.2, an object whose keys are their ids.
fn tiles_by_id<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<u32, TiledTile>, D::Error> {
    let tiles = match Value::deserialize(json)? {
        by_id @ Value::Object(_) => BTreeMap::deserialize(by_id),
        list => Vec::deserialize(list).map(by_id),
    };
    tiles.map_err(de::Error::custom)
}

pub fn by_id(tiles: Vec<TiledTile>) -> BTreeMap<u32, TiledTile> {
    tiles.into_iter().map(|tile| (tile.id, tile)).collect()
}

impl Tileset {
    /// With the properties of old JSON moved to their tiles.
    pub fn modernised(mut self) -> Self {
        for (id, properties) in std::mem::take(&mut self.tileproperties) {
            self.tiles.entry(id).or_default().properties = properties;
        }
        self
    }

    /// How many tiles it has, if that is known.
    fn count(&self) -> Option<u32> {
        let fit = |image: f64, tile: f64| {
            let tiles = (image - self.margin + self.spacing) / (tile + self.spacing);
            (image > 0.0 && tile > 0.0).then_some(tiles as u32)
        };
        self.tilecount.or_else(|| {
            let cols = fit(self.imagewidth, self.tilewidth)?;
            cols.checked_mul(fit(self.imageheight, self.tileheight)?)
        })
    }
}

impl TiledTile {
    pub fn collision_shapes(&self) -> &[TiledObject] {
        self.objectgroup.as_ref().map_or(&[], |it| &it.objects)
    }
}

/// One tile of a tileset.
#[derive(Clone)]
pub struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    /// Its number in the map, whose highest bits are its flips.
    pub gid: u32,
}

impl TileRef {
    pub fn new(tileset: Rc<Tileset>, first_gid: u32, gid: u32) -> Self {
        let id = (gid & GID_BITS).saturating_sub(first_gid);
        Self { tileset, id, gid }
    }

    /// What the tileset says of it, if anything.
    pub fn details(&self) -> Option<&TiledTile> {
        self.tileset.tiles.get(&self.id)
    }

    pub fn symbol(&self) -> String {
        format!("{}:{}", self.tileset.name, self.id)
    }

    /// A collection of images lists all its tiles, and their ids may have gaps.
    fn exists(&self) -> bool {
        let first = self.tileset.tiles.values().next();
        let is_collection = first.is_some_and(|tile| tile.imagewidth > 0.0);
        let is_counted = self.tileset.count().is_none_or(|count| self.id < count);
        self.details().is_some() || !is_collection && is_counted
    }

    /// The size of its image, if that is known, or else of a room.
    pub fn size(&self, room_size: Point) -> Point {
        let blank = TiledTile::default();
        let tile = self.details().unwrap_or(&blank);
        let known = |sides: [f64; 3], room| sides.into_iter().find(|&it| it > 0.0).unwrap_or(room);
        let set = &self.tileset;
        Point {
            x: known([tile.width, tile.imagewidth, set.tilewidth], room_size.x),
            y: known([tile.height, tile.imageheight, set.tileheight], room_size.y),
        }
    }

    /// An error if it is not in its tileset, or has the property `minhp` somewhere that is not
    /// read.
    pub fn flaw(&self) -> Option<Message> {
        let mut shapes = self
            .details()
            .into_iter()
            .flat_map(TiledTile::collision_shapes);
        let flaw = if !self.exists() {
            Message::new("reading.missing-tile")
        } else if self.tileset.properties.has_minhp() {
            Message::new("reading.misplaced-property.tileset")
        } else if shapes.any(|shape| shape.properties.has_minhp()) {
            Message::new("reading.misplaced-property.collision")
        } else {
            return None;
        };
        let symbol = shortened(&self.symbol());
        let remedy = remedy::legend(&self.symbol());
        Some(flaw.with("tile", symbol).with("remedy", remedy))
    }
}
