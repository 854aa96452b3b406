//! The files that the user has opened, in place of a disk.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use minhp::read::{Files, Input, ReadError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Folder(BTreeMap<PathBuf, File>);

#[derive(Debug)]
struct File {
    bytes: Vec<u8>,
    /// The path that this file has stood in for, when it was matched by its name alone.
    alias: OnceLock<PathBuf>,
}

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        let alias = OnceLock::new();
        self.0
            .insert(normalized(Path::new(path)), File { bytes, alias });
    }
}

impl Folder {
    /// The file at `path`, among the others.
    pub fn into_input(self, path: &str) -> Input {
        let bytes = self.find(Path::new(path)).cloned().unwrap_or_default();
        Input::from_bytes(path, bytes).among(Arc::new(self))
    }

    /// A browser does not reveal the folder of a file that was picked alone, so such a file is
    /// matched by its name. It can match only one path, since two folders may each have a file of
    /// that name.
    fn find(&self, path: &Path) -> Option<&Vec<u8>> {
        let path = normalized(path);
        let by_name = || {
            let file = self.0.get(Path::new(path.file_name()?))?;
            (*file.alias.get_or_init(|| path.clone()) == path).then_some(file)
        };
        Some(&self.0.get(&path).or_else(by_name)?.bytes)
    }
}

impl Files for Folder {
    fn open(&self, path: &Path) -> Option<Result<Input, ReadError>> {
        let bytes = self.find(path)?.clone();
        Some(Ok(Input::from_bytes(path.display().to_string(), bytes)))
    }

    fn nearest(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let files_in = |folder: &Path| {
            let is_wanted = |path: &&PathBuf| {
                path.parent() == Some(folder) && path.extension() == Some(extension.as_ref())
            };
            let found = Vec::from_iter(self.0.keys().filter(is_wanted).cloned());
            (!found.is_empty()).then_some(found)
        };
        let found = normalized(folder).ancestors().find_map(files_in);
        found.unwrap_or_default()
    }
}

/// Without `.`, and with `..` only at its start.
fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}
