//! Parses a map, and loads its tilesets, templates and project.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::model::{GID_BITS, ObjectTemplate, TileRef, TiledObject, Tileset};
use super::properties::TiledProject;
use super::tmx::{self, TiledFile};
use crate::read::editor::{Companions, ensure_memory, parse_json};
use crate::read::fault::Fault;
use crate::words::Message;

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

/// A template's object, and its tile.
type Completion = (Option<Rc<TiledObject>>, Option<TileRef>);

pub struct Resources<'a> {
    companions: Companions<'a>,
    pub project: TiledProject,
    /// By first tile number.
    tilesets: Vec<(u32, Rc<Tileset>)>,
    loaded: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<String, Completion>,
}

impl<'a> Resources<'a> {
    pub fn new(mut companions: Companions<'a>, tilesets: Vec<Tileset>) -> Result<Self, Fault> {
        let folder = &companions.map.folder;
        let mut files = Self {
            project: nearest_project(&mut companions)?,
            companions,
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
        let number = gid & GID_BITS;
        let before = &self.tilesets[..self.tilesets.partition_point(|entry| entry.0 <= number)];
        let missing =
            || Fault::general(Message::new("reading.tile-without-tileset").with("gid", number));
        let (first, tileset) = before.last().ok_or_else(missing)?;
        Ok(TileRef::new(tileset.clone(), *first, gid))
    }

    pub fn template_and_tile(&mut self, object: &TiledObject) -> Result<Completion, Fault> {
        let own_tile = object.gid.filter(|gid| gid & GID_BITS != 0);
        let own_tile = own_tile.map(|gid| self.tile(gid)).transpose()?;
        let Some(source) = &object.template else {
            return Ok((None, own_tile));
        };
        if !self.templates.contains_key(source) {
            let path = self.companions.map.folder.join(source);
            let ObjectTemplate { tileset, object } = self.load(&path)?;
            let mut tile = None;
            if let Some((tileset, gid)) = tileset.zip(object.gid) {
                let first = tileset.firstgid;
                let tileset = self.resolve(path.parent().unwrap_or(&path), tileset)?;
                tile = Some(TileRef::new(tileset, first, gid));
            }
            self.templates
                .insert(source.clone(), (Some(Rc::new(object)), tile));
        }
        let (template, tile) = self.templates[source].clone();
        Ok((template, own_tile.or(tile)))
    }

    fn load<T: TiledFile>(&mut self, path: &Path) -> Result<T, Fault> {
        self.companions.load(path, missing(T::noun()), parse)
    }
}

fn missing(noun: Message) -> Message {
    Message::new("reading.missing-file").with("file", noun)
}

/// The one project, in the map's folder or else the nearest above, that has classes or enums.
fn nearest_project(companions: &mut Companions<'_>) -> Result<TiledProject, Fault> {
    let noun = || Message::new("reading.tiled-file.project");
    let parse = |text: &str| {
        ensure_memory(text)?;
        parse_json::<TiledProject>(
            text,
            Message::new("reading.not-tiled.json").with("file", noun()),
        )
    };
    let map = companions.map;
    let mut found = TiledProject::default();
    for path in map.files.nearest(&map.folder, "tiled-project") {
        let project = companions.load(&path, missing(noun()), parse)?;
        if !project.is_empty() && !std::mem::replace(&mut found, project.sorted()).is_empty() {
            let message = Message::new("reading.several-projects");
            return Err(Fault::general(
                message.with("path", path.display().to_string()),
            ));
        }
    }
    Ok(found)
}
