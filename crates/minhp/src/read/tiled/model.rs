//! The parts of Tiled's files that matter here, in the shape of its JSON. TMX is read into the same.

use std::fmt;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::properties::Properties;
use super::tileset::Tileset;
use crate::read::editor::Point;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: String,
    pub infinite: bool,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

impl Map {
    pub fn room_size(&self) -> Point {
        Point::new(self.tilewidth, self.tileheight)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Layer {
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
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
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
pub struct Object {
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

impl Object {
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
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}
