//! The fields of LDtk's JSON that minhp needs, as versions 0.8 to 1.5 write them.
//!
//! The names follow <https://ldtk.io/json>. Fields added in version 1.0 have defaults.

use serde::Deserialize;
use serde_json::Value;

use crate::read::editor::Point;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkProject {
    pub defs: Definitions,
    /// These two describe the only world, unless there are `worlds`.
    #[serde(default)]
    pub levels: Vec<LdtkLevel>,
    pub world_layout: Option<WorldLayout>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub render_mode: String,
    /// Before version 1.0, the tags are only here and not on each entity.
    pub tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
pub struct IntGridValue {
    pub value: u32,
    pub identifier: Option<String>,
    #[serde(rename = "groupUid", default)]
    pub group: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub levels: Vec<LdtkLevel>,
    pub world_layout: Option<WorldLayout>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkLevel {
    pub identifier: String,
    /// These two mean nothing in a linear layout.
    pub world_x: i32,
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "pxWid")]
    pub width: u32,
    #[serde(rename = "pxHei")]
    pub height: u32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the top down. `None` if they are in the file at `external_rel_path`.
    pub layer_instances: Option<Vec<LayerInstance>>,
    pub external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub cols: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: i32,
    /// One row after another, with 0 for an empty cell.
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub grid_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl LayerInstance {
    /// Its offset in pixels, rounded to whole rooms of this side.
    pub fn offset(&self, room_side: u32) -> Point {
        let room_size = Point::new(room_side.into(), room_side.into());
        Point::new(self.offset_x.into(), self.offset_y.into()).in_whole_rooms(room_size)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub struct TileInstance {
    /// Its top left corner in its layer.
    pub px: [i32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    /// Where its pivot is in its layer.
    pub px: [i32; 2],
    /// From 0 to 1, across its width and down its height.
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub width: u32,
    pub height: u32,
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
