//! A map's own text, and the tilesets and templates that it refers to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::model::{Object, Template};
use super::tileset::{TileRef, Tileset};
use super::tmx::{self, TiledFile};
use crate::memory;
use crate::plain_text::shortened;
use crate::read::encoding::Encoding;
use crate::read::error::ReadError;
use crate::read::fault::{Fault, Positions, complaint};
use crate::read::input::Input;
use crate::read::reader::Reader;
use crate::read::text::{self, TextPositions};
use crate::words::{Message, Setting};

/// The bits of a tile's number that are not its flips and turns.
pub const GID_BITS: u32 = 0x0fff_ffff;

pub fn parse<T: TiledFile>(text: &str) -> Result<T, Fault> {
    memory::ensure(parsed_bytes(text))?;
    if text.trim_start().starts_with('<') {
        return tmx::parse(text);
    }
    serde_json::from_str(text).map_err(|error| {
        let at = text::start_of_line(text, error.line()) + error.column().saturating_sub(1);
        let with_place = error.to_string();
        let cause = with_place.split(" at line ").next().unwrap_or_default();
        Fault::at(
            at,
            Message::new("reading.not-tiled.json")
                .with("file", T::noun())
                .with("cause", complaint(cause)),
        )
    })
}

/// About how much the parsers take for a text. They cannot be refused memory as they go.
fn parsed_bytes(text: &str) -> usize {
    const PER_ELEMENT: usize = 256;
    const PER_TILE: usize = 2 * size_of::<u32>();
    let elements = memchr::memchr2_iter(b'<', b'{', text.as_bytes()).count();
    let tiles = memchr::memchr_iter(b',', text.as_bytes()).count();
    text.len() + elements * PER_ELEMENT + tiles * PER_TILE
}

pub struct Files {
    folder: PathBuf,
    encoding: Option<Encoding>,
    /// About the first file whose encoding was guessed.
    pub doubt: Option<Message>,
    /// By first tile number.
    tilesets: Vec<(u32, Rc<Tileset>)>,
    loaded: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<String, (Object, Option<TileRef>)>,
}

impl Files {
    pub fn new(
        folder: &Path,
        encoding: Option<Encoding>,
        tilesets: Vec<Tileset>,
    ) -> Result<Self, Fault> {
        let mut files = Self {
            folder: folder.to_owned(),
            encoding,
            doubt: None,
            tilesets: Vec::new(),
            loaded: HashMap::new(),
            templates: HashMap::new(),
        };
        for tileset in tilesets {
            let first_gid = tileset.firstgid;
            let tileset = files.resolve(folder, tileset)?;
            files.tilesets.push((first_gid, tileset));
        }
        files.tilesets.sort_by_key(|entry| entry.0);
        Ok(files)
    }

    fn resolve(&mut self, folder: &Path, tileset: Tileset) -> Result<Rc<Tileset>, Fault> {
        let Some(path) = tileset.source.as_ref().map(|source| folder.join(source)) else {
            return Ok(Rc::new(tileset.modernised()));
        };
        if !self.loaded.contains_key(&path) {
            let loaded = Rc::new(self.load::<Tileset>(&path)?.modernised());
            self.loaded.insert(path.clone(), loaded);
        }
        Ok(self.loaded[&path].clone())
    }

    pub fn tile(&self, gid: u32) -> Result<TileRef, Fault> {
        let gid = gid & GID_BITS;
        let (first, tileset) = self.tilesets
            [..self.tilesets.partition_point(|entry| entry.0 <= gid)]
            .last()
            .ok_or_else(|| {
                Fault::general(Message::new("reading.tile-without-tileset").with("gid", gid))
            })?;
        Ok(TileRef {
            tileset: tileset.clone(),
            id: gid - first,
        })
    }

    /// The object with its template applied, and its tile.
    pub fn complete(&mut self, object: Object) -> Result<(Object, Option<TileRef>), Fault> {
        let own_tile = object
            .gid
            .filter(|gid| gid & GID_BITS != 0)
            .map(|gid| self.tile(gid))
            .transpose()?;
        let Some(source) = object.template.clone() else {
            return Ok((object, own_tile));
        };
        if !self.templates.contains_key(&source) {
            let path = self.folder.join(&source);
            let Template { tileset, object } = self.load(&path)?;
            let tile = match tileset.zip(object.gid) {
                Some((tileset, gid)) => {
                    let id = (gid & GID_BITS).saturating_sub(tileset.firstgid);
                    Some(TileRef {
                        tileset: self.resolve(path.parent().unwrap_or(&path), tileset)?,
                        id,
                    })
                }
                None => None,
            };
            self.templates.insert(source.clone(), (object, tile));
        }
        let (template, tile) = &self.templates[&source];
        Ok((object.or(template), own_tile.or_else(|| tile.clone())))
    }

    fn load<T: TiledFile>(&mut self, path: &Path) -> Result<T, Fault> {
        // Opening a pipe or a device could wait for ever.
        if !path.is_file() {
            let path = shortened(&path.display().to_string());
            return Err(Fault::general(
                Message::new("reading.missing-tiled-file")
                    .with("file", T::noun())
                    .with("path", path),
            ));
        }
        let within = |error: ReadError| {
            Fault::general(
                Message::new("reading.bad-tiled-file").with("error", error.report().clone()),
            )
        };
        let input = Input::open(path).map_err(within)?;
        let bytes = input.whole().map_err(within)?;
        let (text, is_guess) = text::decode_companion(&bytes, self.encoding)
            .map_err(|fault| within(fault.unplaced(&input.name)))?;
        if is_guess && self.doubt.is_none() {
            let doubt = Message::new("doubts.encoding.tiled")
                .with("file", T::noun())
                .with("path", &input.name)
                .with("remedy", Setting::new("settings.encoding.any"));
            self.doubt = Some(doubt);
        }
        // A map can name any file, so the place is given but not the text there.
        let place = |at| TextPositions::of(&text).place(at);
        parse(&text).map_err(|fault| within(fault.placed(&input.name, &place, &Reader::new())))
    }
}
