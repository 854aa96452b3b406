//! The parts of Tiled's files that matter here, in the shape of its JSON. TMX is read into the same.

use std::fmt;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: String,
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub objectalignment: String,
    pub tileoffset: Point,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(alias = "class")]
    pub r#type: String,
    pub properties: Vec<Property>,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

#[derive(Clone, Deserialize)]
pub struct Property {
    pub name: String,
    #[serde(default)]
    pub value: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    /// `tilelayer`, `objectgroup`, `imagelayer` or `group`.
    pub r#type: String,
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub properties: Vec<Property>,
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

/// Derived as `untagged`, this would first copy the tiles, at 32 bytes each.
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

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// What is `None` may come from a template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(alias = "class")]
    pub r#type: Option<String>,
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    #[serde(alias = "polyline")]
    pub polygon: Option<Vec<Point>>,
    pub text: Option<serde::de::IgnoredAny>,
    pub properties: Vec<Property>,
}

impl Object {
    pub fn is_rectangle(&self) -> bool {
        !(self.ellipse || self.capsule || self.point)
            && self.polygon.is_none()
            && self.text.is_none()
    }

    /// Takes from `template` what it does not say itself, except its tile.
    pub fn or(mut self, template: &Self) -> Self {
        let template = template.clone();
        if self.is_rectangle() {
            self.ellipse = template.ellipse;
            self.capsule = template.capsule;
            self.point = template.point;
            self.polygon = template.polygon;
            self.text = template.text;
        }
        self.properties.extend(template.properties);
        Self {
            name: self.name.or(template.name),
            r#type: self
                .r#type
                .filter(|class| !class.is_empty())
                .or(template.r#type),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            ..self
        }
    }
}

#[derive(Clone, Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}
