//! Flattens Tiled's groups of layers, and converts them to the [`editor`] model.

use std::collections::hash_map::Entry;
use std::mem::take;
use std::rc::Rc;

use super::cells::Decoder;
use super::files::Resources;
use super::model::{GID_BITS, TileRef, TiledLayer, TiledMap, TiledObject, first_given};
use super::properties::Properties;
use super::shape;
use crate::memory;
use crate::plain_text::shortened;
use crate::read::editor::{self, Point, Property, Subject, TileGrid, TileKind};
use crate::read::fault::Fault;
use crate::words::Message;

/// The most properties and corners in all tiles and objects, counting an inherited one each time.
const MAX_INHERITED: usize = 1 << 23;
/// This many bytes of a name count as one property toward that limit.
const NAME_BYTES: usize = 16;

/// What a layer inherits from the groups that contain it, combined with its own.
#[derive(Default)]
pub struct Inherited {
    offset: Point,
    class: String,
    /// The nearest first.
    properties: Vec<Rc<[Property]>>,
}

pub struct Layers<'a> {
    map: &'a TiledMap,
    files: Resources<'a>,
    decoder: Decoder,
    pub subjects: Vec<Subject>,
    /// From the lowest up.
    pub layers: Vec<editor::Layer>,
    inherited: usize,
}

impl<'a> Layers<'a> {
    pub fn new(map: &'a TiledMap, files: Resources<'a>) -> Self {
        Self {
            map,
            files,
            decoder: Decoder::default(),
            subjects: Vec::new(),
            layers: Vec::new(),
            inherited: 0,
        }
    }

    pub fn add(&mut self, layers: Vec<TiledLayer>, outer: &Inherited) -> Result<(), Fault> {
        let room_size = self.map.room_size();
        for mut source in layers {
            let name = take(&mut source.name);
            let refused =
                |message: Message| Fault::general(message.with("layer", shortened(&name)));
            if source.properties.has_minhp() {
                return Err(refused(Message::new("reading.misplaced-property.layer")));
            }
            let mut group = Inherited {
                offset: Point::new(
                    outer.offset.x + source.offsetx,
                    outer.offset.y + source.offsety,
                ),
                class: first_given([&source.class, &outer.class]),
                properties: self.shared([Some(&source.properties)], &source.class),
            };
            group.properties.extend(outer.properties.iter().cloned());
            let offset = group.offset.in_whole_rooms(room_size);
            let mut layer = editor::Layer {
                class: group.class.clone(),
                ..editor::Layer::default()
            };
            match source.r#type.as_str() {
                "imagelayer" => continue,
                "group" => {
                    self.add(source.layers, &group)?;
                    continue;
                }
                "objectgroup" => {
                    for object in source.objects {
                        if let Some(object) = self.object(object, offset, &group)? {
                            memory::push(&mut layer.objects, object)?;
                        }
                    }
                }
                "tilelayer" => {
                    layer.tiles.cell_size = room_size;
                    layer.tiles.origin = Point {
                        x: offset.x + source.x * room_size.x,
                        y: offset.y + source.y * room_size.y,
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

    /// The `own` lists of properties, and then the defaults of a class. The lists are shared, not
    /// copied.
    fn shared<const N: usize>(
        &self,
        own: [Option<&Properties>; N],
        class: &str,
    ) -> Vec<Rc<[Property]>> {
        let project = &self.files.project;
        let all = own.into_iter().chain([project.defaults(class)]).flatten();
        all.map(|it| it.shared(project))
            .filter(|it| !it.is_empty())
            .collect()
    }

    /// Describes each tile that the layer has.
    fn add_kinds(&mut self, tiles: &mut TileGrid, group: &Inherited) -> Result<(), Fault> {
        let cells = tiles.patches.iter().map(|patch| &patch.cells);
        for run in cells.flat_map(|cells| cells.chunk_by(u32::eq)) {
            let gid = run[0];
            if gid & GID_BITS != 0
                && let Entry::Vacant(new) = tiles.kinds.entry(gid)
            {
                let tile = self.files.tile(gid)?;
                new.insert(TileKind {
                    subject: self.subject(&TiledObject::default(), None, Some(&tile), group)?,
                    drawn: Some(shape::of_tile(&tile, tiles.cell_size)),
                });
            }
        }
        Ok(())
    }

    /// Converts an object; `None` for a text object, which is only an annotation.
    fn object(
        &mut self,
        object: TiledObject,
        offset: Point,
        group: &Inherited,
    ) -> Result<Option<editor::Object>, Fault> {
        let (template, tile) = self.files.template_and_tile(&object)?;
        let object = template
            .iter()
            .fold(object, |object, template| object.or(template));
        if object.text.is_some() {
            return Ok(None);
        }
        Ok(Some(editor::Object {
            // Tiled writes a null reference as 0, so no object may have that id.
            id: if object.id == 0 {
                String::new()
            } else {
                object.id.to_string()
            },
            subject: self.subject(&object, template.as_deref(), tile.as_ref(), group)?,
            shape: shape::of_object(object, tile.as_ref(), offset, self.map.room_size()),
        }))
    }

    /// Adds the subject of an object, a tile, or both, and gives its index.
    fn subject(
        &mut self,
        object: &TiledObject,
        template: Option<&TiledObject>,
        tile: Option<&TileRef>,
        group: &Inherited,
    ) -> Result<usize, Fault> {
        let details = tile.and_then(TileRef::details);
        let mut class = object.class();
        if let Some(tile) = details.filter(|_| class.is_empty()) {
            class = first_given([&tile.r#type, &tile.class]);
        }
        let own = [
            Some(&object.properties),
            template.map(|it| &it.properties),
            details.map(|it| &it.properties),
        ];
        let mut properties = self.shared(own, &class);
        properties.extend(group.properties.iter().cloned());
        let subject = Subject {
            name: object.name.clone(),
            class,
            id: tile.map(TileRef::symbol).unwrap_or_default(),
            properties,
            collision: tile.map_or_else(Vec::new, |tile| {
                shape::collision(tile, self.map.room_size())
            }),
            flaw: tile.and_then(TileRef::flaw).map(Box::new),
            ..Subject::default()
        };

        let corners = object.polygon.iter().chain(&object.polyline).map(Vec::len);
        let corners = corners.chain(subject.collision.iter().map(|it| it.outline().len()));
        let names = subject.names().map(|name| name.len() / NAME_BYTES);
        self.inherited += subject
            .properties
            .iter()
            .map(|it| it.len())
            .chain(corners)
            .chain(names)
            .sum::<usize>();
        if self.inherited > MAX_INHERITED {
            let message = Message::new("reading.too-many-properties");
            return Err(Fault::general(message.with("limit", MAX_INHERITED)));
        }
        memory::push(&mut self.subjects, subject)?;
        Ok(self.subjects.len() - 1)
    }
}
