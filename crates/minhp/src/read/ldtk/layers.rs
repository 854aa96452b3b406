//! Converts LDtk's layers and entities to the [`editor`](crate::read::editor) model.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::Value;

use super::schema::{self, Definitions, Entity, EntityDefinition, Field, LayerKind, LdtkLevel};
use crate::memory;
use crate::plain_text::shortened;
use crate::read::editor::{
    Geometry, Layer, Object, Patch, Point, Property, Rect, Shape, Subject, TileGrid, TileKind,
};
use crate::read::fault::Fault;
use crate::words::Message;

/// The property by which a selector finds an entity's tags.
const TAG: &str = "tag";
/// The number given to every decorative tile, since the legend can name only their layer.
const ART: u32 = 1;

/// What the project says of each kind of value and entity.
pub struct Kinds {
    /// The identifier and the group of each IntGrid value, by its layer and its number.
    values: HashMap<(String, u32), [String; 2]>,
    entities: HashMap<String, EntityDefinition>,
}

impl Kinds {
    pub fn new(definitions: &Definitions) -> Self {
        let mut values = HashMap::new();
        for layer in &definitions.layers {
            let groups = layer
                .int_grid_values_groups
                .iter()
                .map(|it| (it.uid, &it.identifier));
            let groups = HashMap::<_, _>::from_iter(groups);
            for entry in &layer.int_grid_values {
                let group = groups.get(&entry.group).and_then(|&name| name.clone());
                let names = [entry.identifier.clone(), group].map(Option::unwrap_or_default);
                values.insert((layer.identifier.clone(), entry.value), names);
            }
        }
        let entities = definitions
            .entities
            .iter()
            .map(|it| (it.identifier.clone(), it.clone()));
        Self {
            values,
            entities: entities.collect(),
        }
    }

    fn subject(&self, layer: &str, value: u32) -> Subject {
        let names = self.values.get(&(layer.to_owned(), value));
        let [class, group] = names.cloned().unwrap_or_default();
        Subject {
            class,
            id: format!("{layer}:{value}"),
            group,
            ..Subject::default()
        }
    }
}

/// Collects the layers of the levels of one grid.
pub struct LayerCollector<'a> {
    kinds: &'a Kinds,
    /// In pixels.
    room_side: u32,
    subjects: Vec<Subject>,
    /// Each layer, with its height in its own level.
    layers: Vec<(usize, Layer)>,
}

impl<'a> LayerCollector<'a> {
    pub fn new(kinds: &'a Kinds, room_side: u32) -> Self {
        Self {
            kinds,
            room_side,
            subjects: Vec::new(),
            layers: Vec::new(),
        }
    }

    /// Adds a level whose top left is at `corner`.
    pub fn add(&mut self, level: LdtkLevel, corner: Point) -> Result<(), Fault> {
        let Some(from_the_top) = level.layer_instances else {
            return Err(Fault::general(Message::new("reading.no-layers")));
        };
        for (height, layer) in from_the_top.into_iter().rev().enumerate() {
            let layer = self.layer(layer, corner)?;
            memory::push(&mut self.layers, (height, layer))?;
        }
        Ok(())
    }

    /// Returns the layers sorted by height across all levels, since an entity may overlap the next
    /// level.
    pub fn finish(mut self) -> (Vec<Subject>, Vec<Layer>) {
        self.layers.sort_by_key(|&(height, _)| height);
        let layers = self.layers.into_iter().map(|(_, layer)| layer);
        (self.subjects, layers.collect())
    }

    fn layer(&mut self, source: schema::LayerInstance, corner: Point) -> Result<Layer, Fault> {
        // TileGrid smaller than a room share one cell, so that their values do not add up in that
        // room.
        let cell_side = source.grid_size.get().max(self.room_side);
        let side = f64::from(cell_side);
        let offset = source.offset(self.room_side);
        let origin = Point::new(corner.x + offset.x, corner.y + offset.y);
        let mut layer = Layer {
            name: source.identifier.clone(),
            ..Layer::default()
        };
        if source.kind != LayerKind::Entities {
            layer.tiles.origin = origin;
            layer.tiles.cell_size = Point { x: side, y: side };
        }
        match source.kind {
            LayerKind::IntGrid => self.add_values(source, &mut layer.tiles)?,
            LayerKind::Tiles | LayerKind::AutoLayer => {
                layer.tiles.patches = art_patches(&source, cell_side);
                if !layer.tiles.patches.is_empty() {
                    layer
                        .tiles
                        .kinds
                        .insert(ART, self.kind(Subject::default())?);
                }
            }
            LayerKind::Entities => {
                for entity in source.entity_instances {
                    memory::push(&mut layer.objects, self.object(entity, origin)?)?;
                }
            }
        }
        Ok(layer)
    }

    fn add_values(
        &mut self,
        source: schema::LayerInstance,
        tiles: &mut TileGrid,
    ) -> Result<(), Fault> {
        if source.int_grid_csv.len() as u64 != u64::from(source.rows) * u64::from(source.cols) {
            let message = Message::new("reading.damaged-layer.values")
                .with("layer", shortened(&source.identifier))
                .with("width", source.cols)
                .with("height", source.rows);
            return Err(Fault::general(message));
        }
        let patch = Patch {
            top: 0,
            left: 0,
            cols: source.cols as usize,
            cells: source.int_grid_csv,
        };
        for (_, _, value) in patch.tiles() {
            if let Entry::Vacant(new) = tiles.kinds.entry(value) {
                new.insert(self.kind(self.kinds.subject(&source.identifier, value))?);
            }
        }
        tiles.patches.push(patch);
        Ok(())
    }

    fn object(&mut self, entity: Entity, origin: Point) -> Result<Object, Fault> {
        let size = Point {
            x: entity.width.into(),
            y: entity.height.into(),
        };
        let top_left = Point {
            x: origin.x + f64::from(entity.px[0]) - entity.pivot[0] * size.x,
            y: origin.y + f64::from(entity.px[1]) - entity.pivot[1] * size.y,
        };
        let kind = self.kinds.entities.get(&entity.identifier);
        let tags = Field {
            identifier: TAG.to_owned(),
            value: entity.tags.or_else(|| Some(kind?.tags.clone())).into(),
        };
        let frame = Rect { top_left, size };
        let mut shape = Shape::from(frame);
        if kind.is_some_and(|kind| kind.render_mode == "Ellipse") {
            shape.geometry = Geometry::Ellipse(frame);
        }
        let fields = entity.field_instances.iter().chain([&tags]);
        let empty = fields
            .clone()
            .filter(|field| properties(field).next().is_none());
        let subject = Subject {
            class: entity.identifier,
            empty_fields: empty.map(|field| field.identifier.clone()).collect(),
            properties: vec![fields.flat_map(properties).collect()],
            ..Subject::default()
        };
        Ok(Object {
            id: entity.iid.unwrap_or_default(),
            subject: self.index_of_new(subject)?,
            shape,
        })
    }

    fn kind(&mut self, subject: Subject) -> Result<TileKind, Fault> {
        Ok(TileKind {
            subject: self.index_of_new(subject)?,
            drawn: None,
        })
    }

    fn index_of_new(&mut self, subject: Subject) -> Result<usize, Fault> {
        memory::push(&mut self.subjects, subject)?;
        Ok(self.subjects.len() - 1)
    }
}

/// A property for each value of the field that is set.
fn properties(field: &Field) -> impl Iterator<Item = Property> {
    let values = match &field.value {
        Value::Array(values) => values,
        value => std::slice::from_ref(value),
    };
    values.iter().filter(|value| !value.is_null()).map(|value| {
        let reference = value.get("entityIid");
        let value = reference.unwrap_or(value);
        Property {
            name: field.identifier.clone(),
            value: value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned),
            is_reference: reference.is_some(),
            flags: Vec::new(),
        }
    })
}

/// A patch for each run of cells that hold decorative tiles. TileGrid may be stacked, and
/// auto-layer rules may offset them, so a cell counts once if the centre of any tile is in it.
fn art_patches(layer: &schema::LayerInstance, cell_side: u32) -> Vec<Patch> {
    let to_centre = i64::from(layer.grid_size.get() / 2);
    let cell = |pixel: i32| (i64::from(pixel) + to_centre).div_euclid(cell_side.into());
    let tiles = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles);
    let mut cells: Vec<_> = tiles
        .map(|tile| (cell(tile.px[1]), cell(tile.px[0])))
        .collect();
    cells.sort_unstable();
    cells.dedup();
    let runs = cells.chunk_by(|&(row, col), &next| next == (row, col + 1));
    runs.map(|run| Patch {
        top: run[0].0,
        left: run[0].1,
        cols: run.len(),
        cells: vec![ART; run.len()],
    })
    .collect()
}
