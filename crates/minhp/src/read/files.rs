//! How a reader gets the other files that a map refers to.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::error::ReadError;
use super::input::Input;

/// The files that an input can refer to: its tilesets, templates, levels and project. By default
/// they are read from the disk, and [`Input::among`] sets another source.
///
/// ```
/// use std::path::{Path, PathBuf};
/// use std::sync::Arc;
///
/// use minhp::read::{Files, Input, ReadError, Reader};
///
/// #[derive(Debug)]
/// struct OneTileset;
///
/// impl Files for OneTileset {
///     fn open(&self, path: &Path) -> Option<Result<Input, ReadError>> {
///         let tiles = r#"<tileset><tile id="0" type="start"/><tile id="1" type="exit"/></tileset>"#;
///         (path == "maps/t.tsx").then(|| Ok(Input::from_bytes("t.tsx", tiles)))
///     }
///
///     fn nearest(&self, _: &Path, _: &str) -> Vec<PathBuf> {
///         Vec::new()
///     }
/// }
///
/// let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
///     <tileset firstgid="1" source="t.tsx"/><layer><data encoding="csv">1,2</data></layer></map>"#;
/// let input = Input::from_bytes("maps/hall.tmx", map).among(Arc::new(OneTileset));
/// assert_eq!(Reader::new().read(&input)?.levels()[0].cols(), 2);
/// # Ok::<(), ReadError>(())
/// ```
pub trait Files: Debug + Send + Sync {
    /// The file at `path`, if there is one. The path may have `..` in it.
    fn open(&self, path: &Path) -> Option<Result<Input, ReadError>>;

    /// The files with this extension in `folder`, or else in the nearest folder above that has any.
    fn nearest(&self, folder: &Path, extension: &str) -> Vec<PathBuf>;
}

#[derive(Debug)]
pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> Option<Result<Input, ReadError>> {
        // Opening a pipe or a device could wait for ever.
        path.is_file().then(|| Input::open(path))
    }

    fn nearest(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let folder = Path::new(".")
            .join(folder)
            .canonicalize()
            .unwrap_or_default();
        let files_in = |folder: &Path| {
            let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
            let found =
                Vec::from_iter(paths.filter(|path| path.extension() == Some(extension.as_ref())));
            (!found.is_empty()).then_some(found)
        };
        folder.ancestors().find_map(files_in).unwrap_or_default()
    }
}
