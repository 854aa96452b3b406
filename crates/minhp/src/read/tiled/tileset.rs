//! Tilesets, and what they say of one tile.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::model::{Layer, Object};
use super::properties::Properties;
use crate::plain_text::shortened;
use crate::read::editor::Point;
use crate::read::remedy;
use crate::words::Message;

/// The bits of a tile's number that are not its flips and turns.
pub const GID_BITS: u32 = 0x0fff_ffff;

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
    pub tiles: BTreeMap<u32, Tile>,
    /// Where JSON had the tiles' properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    pub r#type: String,
    pub class: String,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
    /// In a collection of images, the size of its own image, and of the part that is used.
    pub imagewidth: f64,
    pub imageheight: f64,
    pub width: f64,
    pub height: f64,
}

/// Tiles are a list or, before Tiled 1.2, an object whose keys are their ids.
fn tiles_by_id<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    let tiles = match Value::deserialize(json)? {
        by_id @ Value::Object(_) => BTreeMap::deserialize(by_id),
        list => Vec::deserialize(list).map(by_id),
    };
    tiles.map_err(de::Error::custom)
}

pub fn by_id(tiles: Vec<Tile>) -> BTreeMap<u32, Tile> {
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

impl Tile {
    pub fn collision_shapes(&self) -> &[Object] {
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
    pub fn details(&self) -> Option<&Tile> {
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
        let blank = Tile::default();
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
        let mut shapes = self.details().into_iter().flat_map(Tile::collision_shapes);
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
