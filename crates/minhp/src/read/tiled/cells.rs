//! The tile numbers of a layer, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;

use super::model::{Chunk, Data, TiledLayer, TiledMap};
use crate::plain_text::shortened;
use crate::read::editor::{MAX_CELLS, MAX_ROOMS, Patch};
use crate::words::Message;
use crate::{Error, memory};

/// How much is inflated at a time: a whole number of tiles.
const INFLATED_BYTES: u64 = 1 << 16;

#[derive(Default)]
pub struct Decoder {
    /// The number of cells in all the layers so far.
    cells: u64,
}

impl Decoder {
    /// Decodes a layer's tiles. The caller must add the value `layer` to an error.
    pub fn decode(&mut self, map: &TiledMap, layer: TiledLayer) -> Result<Vec<Patch>, Message> {
        let mut chunks = layer.chunks;
        match layer.data {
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
        let patch = |chunk| self.patch(chunk, &layer.compression);
        chunks.into_iter().map(patch).collect()
    }

    fn patch(&mut self, chunk: Chunk, compression: &str) -> Result<Patch, Message> {
        let count = u64::from(chunk.width) * u64::from(chunk.height);
        self.cells += count.min(MAX_CELLS + 1);
        if count > MAX_ROOMS || self.cells > MAX_CELLS {
            return Err(Message::new("reading.layer-too-large").with("limit", MAX_ROOMS));
        }
        let cells = match chunk.data {
            Data::Tiles(gids) => gids,
            Data::Base64(text) => unpack(&text, compression, count)?,
        };
        if cells.len() as u64 != count {
            return Err(Message::new("reading.damaged-layer.size")
                .with("width", chunk.width)
                .with("height", chunk.height));
        }
        Ok(Patch {
            top: chunk.y.into(),
            left: chunk.x.into(),
            cols: chunk.width as usize,
            cells,
        })
    }
}

/// Decodes base64 and decompresses it, stopping one tile after `count`.
fn unpack(text: &str, compression: &str, count: u64) -> Result<Vec<u32>, Message> {
    let no_memory = |error: Error| error.message();
    // Once for the text without its white space, and once for the decoded bytes.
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
