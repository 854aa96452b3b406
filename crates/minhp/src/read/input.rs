//! Where bytes come from: an input, and the other files that it refers to.

use std::borrow::Cow;
use std::fmt::Debug;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::error::ReadError;
use super::fault::Fault;
use super::format::Format;
use crate::words::Message;
use crate::{Error, memory};

/// A longer stream is copied to a temporary file.
const MAX_HELD: u64 = 8 << 20;
/// The most that is read into memory at once. Plain tables and arrays are read in blocks instead.
pub(super) const MAX_WHOLE: u64 = 1 << 30;

/// Bytes to be read, with the name that errors give them.
///
/// ```
/// use minhp::read::Input;
///
/// let pasted = Input::from_bytes("paste", "[[1, 2]]");
/// assert_eq!((pasted.size(), pasted.bytes_read()), (8, 0));
/// assert_eq!(Input::from_reader("-", &b"1 2"[..])?.size(), 3);
/// assert!(Input::open("no-such-file.csv").is_err());
/// # Ok::<(), minhp::read::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Input {
    pub(super) name: String,
    /// Where the files that it refers to are looked for.
    pub(super) folder: PathBuf,
    pub(super) files: Arc<dyn Files>,
    store: Store,
    bytes_read: AtomicU64,
}

#[derive(Debug)]
enum Store {
    Memory(Vec<u8>),
    /// Read at positions, not mapped: a mapped file that is cut short kills the process.
    File {
        file: File,
        /// Where in the file the input begins.
        start: u64,
        size: u64,
    },
}

impl Input {
    /// A file, which is read only as far as it is needed.
    ///
    /// # Errors
    /// If it cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| ReadError::io(&name, &error))?;
        let input = Self::from_file(name, file)?;
        Ok(Self {
            folder: path.parent().map(Path::to_owned).unwrap_or_default(),
            ..input
        })
    }

    /// The rest of an open file or pipe, such as standard input. Its position is left at the end.
    ///
    /// # Errors
    /// As for [`from_reader`](Self::from_reader).
    pub fn from_file(name: impl Into<String>, mut file: File) -> Result<Self, ReadError> {
        let name = name.into();
        match skip_rest(&mut file).map_err(|error| ReadError::io(&name, &error))? {
            Some(rest) => {
                let start = rest.start;
                let size = rest.end.saturating_sub(start);
                Ok(Self::new(name, Store::File { file, start, size }))
            }
            None => Self::from_reader(name, file),
        }
    }

    /// Bytes or text in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::new(name.into(), Store::Memory(bytes.into()))
    }

    /// All of a stream. A long one is kept in a temporary file that never outlives the process.
    ///
    /// # Errors
    /// If the stream fails, or there is no room for the temporary file.
    pub fn from_reader(name: impl Into<String>, mut reader: impl Read) -> Result<Self, ReadError> {
        let name = name.into();
        let mut head = Vec::new();
        reader
            .by_ref()
            .take(MAX_HELD)
            .read_to_end(&mut head)
            .map_err(|error| ReadError::io(&name, &error))?;
        if (head.len() as u64) < MAX_HELD {
            return Ok(Self::new(name, Store::Memory(head)));
        }
        Format::of_head(&head, false).map_err(|fault| fault.unplaced(&name))?;
        let mut spool = || {
            let mut file = tempfile::tempfile()?;
            file.write_all(&head)?;
            io::copy(&mut reader, &mut file).map(|rest| Store::File {
                file,
                start: 0,
                size: MAX_HELD + rest,
            })
        };
        match spool() {
            Ok(store) => Ok(Self::new(name, store)),
            Err(error) => {
                let message = Message::new("reading.no-temporary-file")
                    .with("cause", Message::from_io(&error));
                Err(Fault::general(message).unplaced(&name))
            }
        }
    }

    fn new(name: String, store: Store) -> Self {
        Self {
            name,
            folder: PathBuf::new(),
            files: Arc::new(Disk),
            store,
            bytes_read: AtomicU64::new(0),
        }
    }

    /// Makes the input one of these `files`, with its name as its path.
    #[must_use]
    pub fn among(self, files: Arc<dyn Files>) -> Self {
        let folder = Path::new(&self.name).parent().map(Path::to_owned);
        Self {
            folder: folder.unwrap_or_default(),
            files,
            ..self
        }
    }

    /// How many bytes there are.
    pub fn size(&self) -> u64 {
        match &self.store {
            Store::Memory(bytes) => bytes.len() as u64,
            Store::File { size, .. } => *size,
        }
    }

    /// Roughly how many bytes have been read so far, for another thread to show as progress.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed).min(self.size())
    }

    /// Fills `buffer` from `offset` on.
    pub(super) fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), ReadError> {
        self.bytes_read
            .fetch_add(buffer.len() as u64, Ordering::Relaxed);
        let result = match &self.store {
            Store::Memory(bytes) => bytes
                .get(offset as usize..)
                .unwrap_or_default()
                .read_exact(buffer),
            Store::File { file, start, .. } => read_exact_at(file, start + offset, buffer),
        };
        result.map_err(|error| ReadError::io(&self.name, &error))
    }

    /// Up to `most` bytes from `offset` on.
    pub(super) fn part(&self, offset: u64, most: u64) -> Result<Cow<'_, [u8]>, ReadError> {
        let offset = offset.min(self.size());
        let len = most.min(self.size() - offset) as usize;
        if let Store::Memory(bytes) = &self.store {
            return Ok(Cow::Borrowed(&bytes[offset as usize..][..len]));
        }
        let mut bytes = memory::filled(len, 0).map_err(|error| self.blame(error))?;
        self.read_at(offset, &mut bytes).map(|()| Cow::Owned(bytes))
    }

    pub(super) fn whole(&self) -> Result<Cow<'_, [u8]>, ReadError> {
        if self.size() > MAX_WHOLE {
            let message = Message::new("reading.input-too-large");
            return Err(Fault::general(message).unplaced(&self.name));
        }
        self.part(0, MAX_WHOLE)
    }

    /// An error about the input as a whole, such as a lack of memory.
    pub(super) fn blame(&self, error: Error) -> ReadError {
        Fault::from(error).unplaced(&self.name)
    }
}

/// Seeks to the end of a file, and returns the range of bytes skipped. `None` if it must be read as
/// a stream: a pipe, a device, or a file that reports no size.
fn skip_rest(file: &mut File) -> io::Result<Option<Range<u64>>> {
    let metadata = file.metadata()?;
    if !metadata.is_file() || metadata.len() == 0 {
        return Ok(None);
    }
    Ok(Some(file.stream_position()?..file.seek(SeekFrom::End(0))?))
}

#[cfg(unix)]
fn read_exact_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    // Threads share the file's cursor.
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _held = CURSOR.lock();
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}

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
