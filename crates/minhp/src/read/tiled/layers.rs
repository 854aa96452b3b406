//! Layers out of their groups, with their tiles decoded.

use std::io::Read;

use base64::Engine;

use super::files::GID_BITS;
use super::model::{Chunk, Data, Layer, Map, Object, Point};
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::words::Message;
use crate::{Error, memory};

/// The most rooms in a map.
pub const MAX_ROOMS: u64 = 1 << 26;
/// The most tiles in all its layers.
const MAX_TILES: u64 = 4 * MAX_ROOMS;
/// How much is inflated at a time: a whole number of tiles.
const INFLATED_BYTES: u64 = 1 << 16;

/// A rectangle of tile numbers, and the column and row of its first.
struct Patch {
    col: i64,
    row: i64,
    width: usize,
    gids: Vec<u32>,
}

pub struct TileLayer {
    pub name: String,
    patches: Vec<Patch>,
}

impl TileLayer {
    /// The row, the column and the number of every tile.
    pub fn tiles(&self) -> impl Iterator<Item = (i64, i64, u32)> {
        self.patches.iter().flat_map(|patch| {
            let tiles = patch
                .gids
                .iter()
                .map(|gid| gid & GID_BITS)
                .enumerate()
                .filter(|&(_, gid)| gid != 0);
            tiles.map(|(index, gid)| {
                (
                    patch.row + (index / patch.width) as i64,
                    patch.col + (index % patch.width) as i64,
                    gid,
                )
            })
        })
    }
}

pub struct ObjectLayer {
    pub name: String,
    pub offset: Point,
    pub objects: Vec<Object>,
}

#[derive(Default)]
pub struct Layers {
    pub tiles: Vec<TileLayer>,
    pub objects: Vec<ObjectLayer>,
    decoded: u64,
}

impl Layers {
    pub fn add(&mut self, map: &Map, layers: Vec<Layer>, outer: Point) -> Result<(), Fault> {
        for layer in layers {
            if layer
                .properties
                .iter()
                .any(|property| property.name.eq_ignore_ascii_case("minhp"))
            {
                return Err(Fault::general(
                    Message::new("reading.property-on-layer").with("layer", shortened(&layer.name)),
                ));
            }
            let offset = Point {
                x: outer.x + layer.offsetx,
                y: outer.y + layer.offsety,
            };
            match layer.r#type.as_str() {
                "group" => self.add(map, layer.layers, offset)?,
                "objectgroup" => {
                    self.objects.push(ObjectLayer {
                        name: layer.name,
                        offset,
                        objects: layer.objects,
                    });
                }
                "imagelayer" => {}
                _ => {
                    let name = shortened(&layer.name);
                    let fault = |message: Message| Fault::general(message.with("layer", name));
                    let decoded = self.decode(map, layer, offset).map_err(fault)?;
                    self.tiles.push(decoded);
                }
            }
        }
        Ok(())
    }

    /// An error lacks only its value `layer`.
    fn decode(&mut self, map: &Map, layer: Layer, offset: Point) -> Result<TileLayer, Message> {
        let Layer {
            r#type,
            name,
            compression,
            data,
            mut chunks,
            ..
        } = layer;
        match data {
            _ if r#type != "tilelayer" => {
                return Err(
                    Message::new("reading.damaged-layer.type").with("found", shortened(&r#type))
                );
            }
            _ if map.infinite && !chunks.is_empty() => {}
            Some(Data::Tiles(tiles)) if map.infinite && tiles.is_empty() => {}
            Some(Data::Base64(text)) if map.infinite && text.is_empty() => {}
            Some(data) => {
                chunks = vec![Chunk {
                    x: 0,
                    y: 0,
                    width: map.width,
                    height: map.height,
                    data,
                }];
            }
            None if map.infinite => {}
            None => return Err(Message::new("reading.damaged-layer.empty")),
        }
        // A layer that is drawn a whole tile away counts where it is seen.
        let shift = |pixels: f64, side: f64| i64::from((pixels / side).round() as i32);
        let mut patches = Vec::new();
        for Chunk {
            x,
            y,
            width,
            height,
            data,
        } in chunks
        {
            let count = u64::from(width) * u64::from(height);
            self.decoded += count.min(MAX_TILES + 1);
            if count > MAX_ROOMS || self.decoded > MAX_TILES {
                return Err(Message::new("reading.layer-too-large").with("limit", MAX_ROOMS));
            }
            let gids = match data {
                Data::Tiles(gids) => gids,
                Data::Base64(text) => unpack(&text, &compression, count)?,
            };
            if gids.len() as u64 != count {
                return Err(Message::new("reading.damaged-layer.size")
                    .with("width", width)
                    .with("height", height));
            }
            let col = i64::from(x) + shift(offset.x, map.tilewidth);
            let row = i64::from(y) + shift(offset.y, map.tileheight);
            patches.push(Patch {
                col,
                row,
                width: width as usize,
                gids,
            });
        }
        Ok(TileLayer { name, patches })
    }
}

/// Inflates at most one tile more than `count`.
fn unpack(text: &str, compression: &str, count: u64) -> Result<Vec<u32>, Message> {
    let no_memory = |error: Error| error.message();
    // For the text without its white space, and for what that stands for.
    memory::ensure(2 * text.len()).map_err(no_memory)?;
    let mut text = text.as_bytes().to_vec();
    text.retain(|byte| !byte.is_ascii_whitespace());
    let packed = base64::engine::general_purpose::STANDARD
        .decode(text)
        .map_err(|_| Message::new("reading.damaged-layer.base64"))?;
    let packed = &packed[..];
    let damaged = || Message::new("reading.damaged-layer.data").with("compression", compression);
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|_| damaged())?),
        other => {
            return Err(
                Message::new("reading.damaged-layer.compression").with("found", shortened(other))
            );
        }
    };
    let mut stream = stream.take(4 * count + 4);
    let mut gids = Vec::new();
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let mut block = stream.by_ref().take(INFLATED_BYTES);
        block.read_to_end(&mut bytes).map_err(|_| damaged())?;
        match bytes.as_chunks() {
            ([], []) => return Ok(gids),
            (tiles, []) => {
                memory::reserve(&mut gids, tiles.len()).map_err(no_memory)?;
                gids.extend(tiles.iter().map(|&tile| u32::from_le_bytes(tile)));
            }
            _ => return Err(Message::new("reading.damaged-layer.cut-short")),
        }
    }
}
