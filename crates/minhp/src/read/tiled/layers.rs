//! Tiled's layers, out of their groups, as an editor's map describes them.

use std::collections::hash_map::Entry;
use std::mem::take;

use super::cells::Decoder;
use super::files::{Files, GID_BITS};
use super::model::{Layer, Map, Object, first_given};
use super::properties::{Properties, merged};
use super::shape;
use super::tileset::TileRef;
use crate::memory;
use crate::plain_text::shortened;
use crate::read::editor::{self, Point, Subject, TileKind, Tiles};
use crate::read::fault::Fault;
use crate::words::Message;

/// The most properties of all tiles and objects, each counted for all that inherit it.
const MAX_PROPERTIES: usize = 1 << 23;
/// A layer that is shifted by exactly half a room counts in the room that it is shifted towards.
const PAST_HALF: f64 = 1.0 + 1e-9;

/// What a layer has from itself and from the groups round it.
#[derive(Default)]
pub struct Group<'a> {
    outer: Option<&'a Group<'a>>,
    offset: Point,
    class: String,
    properties: Properties,
}

pub struct Layers<'a> {
    map: &'a Map,
    files: Files,
    decoder: Decoder,
    subjects: Vec<Subject>,
    layers: Vec<editor::Layer>,
    property_count: usize,
    /// About a property `minhp` of the map or of an image.
    misplaced_property: Option<Message>,
}

impl<'a> Layers<'a> {
    pub fn new(map: &'a Map, files: Files) -> Self {
        let misplaced_property = map.properties.has_minhp();
        Self {
            map,
            files,
            decoder: Decoder::default(),
            subjects: Vec::new(),
            layers: Vec::new(),
            property_count: 0,
            misplaced_property: misplaced_property
                .then(|| Message::new("doubts.ignored-properties.map")),
        }
    }

    /// The subjects, the layers from the lowest up, and the doubts.
    pub fn finish(self) -> (Vec<Subject>, Vec<editor::Layer>, Vec<Message>) {
        let doubts = [self.files.companions.doubt, self.misplaced_property];
        let doubts = doubts.into_iter().flatten().collect();
        (self.subjects, self.layers, doubts)
    }

    pub fn add(&mut self, layers: Vec<Layer>, outer: &Group<'_>) -> Result<(), Fault> {
        for mut source in layers {
            let name = take(&mut source.name);
            let refused =
                |message: Message| Fault::general(message.with("layer", shortened(&name)));
            if source.r#type == "imagelayer" {
                if source.properties.has_minhp() {
                    let doubt = Message::new("doubts.ignored-properties.image");
                    self.misplaced_property = Some(doubt.with("layer", shortened(&name)));
                }
                continue;
            } else if source.properties.has_minhp() {
                return Err(refused(Message::new("reading.property-on-layer")));
            }
            let group = Group {
                outer: Some(outer),
                offset: Point::new(
                    outer.offset.x + source.offsetx,
                    outer.offset.y + source.offsety,
                ),
                class: first_given([&source.class, &outer.class]),
                properties: take(&mut source.properties),
            };
            let mut layer = editor::Layer {
                class: group.class.clone(),
                ..editor::Layer::default()
            };
            match source.r#type.as_str() {
                "group" => {
                    self.add(source.layers, &group)?;
                    continue;
                }
                "objectgroup" => {
                    for object in source.objects {
                        memory::push(&mut layer.objects, self.object(object, &group)?)?;
                    }
                }
                "tilelayer" => {
                    let cell_size = Point::new(self.map.tilewidth, self.map.tileheight);
                    layer.tiles.cell_size = cell_size;
                    layer.tiles.origin = Point {
                        x: group.offset.x * PAST_HALF + source.x * cell_size.x,
                        y: group.offset.y * PAST_HALF + source.y * cell_size.y,
                    };
                    layer.tiles.patches = self.decoder.decode(self.map, source).map_err(refused)?;
                    self.add_kinds(&mut layer.tiles, &group)?;
                }
                other => {
                    let message = Message::new("reading.damaged-layer.type");
                    return Err(refused(message.with("found", shortened(other))));
                }
            }
            layer.name = name;
            memory::push(&mut self.layers, layer)?;
        }
        Ok(())
    }

    /// Describes each tile that the layer has.
    fn add_kinds(&mut self, tiles: &mut Tiles, group: &Group<'_>) -> Result<(), Fault> {
        let cells = tiles.patches.iter().map(|patch| &patch.cells);
        for run in cells.flat_map(|cells| cells.chunk_by(u32::eq)) {
            let gid = run[0];
            if gid & GID_BITS != 0
                && let Entry::Vacant(new) = tiles.kinds.entry(gid)
            {
                let tile = self.files.tile(gid)?;
                new.insert(TileKind {
                    subject: self.subject(&Object::default(), Some(&tile), group)?,
                    drawn: Some(shape::of_tile(&tile, gid, tiles.cell_size)),
                });
            }
        }
        Ok(())
    }

    fn object(&mut self, object: Object, group: &Group<'_>) -> Result<editor::Object, Fault> {
        let (object, tile) = self.files.complete(object)?;
        let room_size = Point::new(self.map.tilewidth, self.map.tileheight);
        Ok(editor::Object {
            // A reference to nothing is 0.
            id: if object.id == 0 {
                String::new()
            } else {
                object.id.to_string()
            },
            subject: self.subject(&object, tile.as_ref(), group)?,
            shape: shape::of_object(object, tile.as_ref(), group.offset, room_size),
        })
    }

    /// Adds the subject of an object, a tile, or both, and gives its index.
    fn subject(
        &mut self,
        object: &Object,
        tile: Option<&TileRef>,
        group: &Group<'_>,
    ) -> Result<usize, Fault> {
        let details = tile.and_then(TileRef::details);
        let own = [Some(&object.properties), details.map(|it| &it.properties)];
        let groups = std::iter::successors(Some(group), |group| group.outer);
        let inherited = groups.map(|group| &group.properties);
        let properties = merged(own.into_iter().flatten().chain(inherited));
        self.property_count += properties.len();
        if self.property_count > MAX_PROPERTIES {
            let message = Message::new("reading.too-many-properties");
            return Err(Fault::general(message.with("limit", MAX_PROPERTIES)));
        }
        let mut class = object.class();
        if let Some(tile) = details.filter(|_| class.is_empty()) {
            class = first_given([&tile.r#type, &tile.class]);
        }
        let subject = Subject {
            name: object.name.clone(),
            class,
            id: tile.map(TileRef::symbol).unwrap_or_default(),
            properties,
            is_solid: details.is_some_and(|tile| !tile.collision_shapes().is_empty()),
            doubt: tile.and_then(TileRef::doubt).map(Box::new),
        };
        memory::push(&mut self.subjects, subject)?;
        Ok(self.subjects.len() - 1)
    }
}
