//! A map's own text, and the tilesets and templates that it refers to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::model::{Object, Template};
use super::tileset::{TileRef, Tileset};
use super::tmx::{self, TiledFile};
use crate::read::editor::{Companions, ensure_memory, parse_json};
use crate::read::encoding::Encoding;
use crate::read::fault::Fault;
use crate::words::Message;

/// The bits of a tile's number that are not its flips and turns.
pub const GID_BITS: u32 = 0x0fff_ffff;

pub fn parse<T: TiledFile>(text: &str) -> Result<T, Fault> {
    ensure_memory(text)?;
    if text.trim_start().starts_with('<') {
        return tmx::parse(text);
    }
    parse_json(
        text,
        Message::new("reading.not-tiled.json").with("file", T::noun()),
    )
}

pub struct Files {
    folder: PathBuf,
    pub companions: Companions,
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
            companions: Companions::new(encoding),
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
        let missing = Message::new("reading.missing-tiled-file").with("file", T::noun());
        self.companions.load(path, missing, parse)
    }
}
