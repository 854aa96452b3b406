//! Where bytes come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::error::ReadError;
use super::fault::Fault;
use super::magic;
use crate::words::Message;

/// A stream that is longer goes to a temporary file.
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
    store: Store,
    bytes_read: AtomicU64,
}

#[derive(Debug)]
enum Store {
    Memory(Vec<u8>),
    /// Read at positions, not mapped: a mapped file that is cut short kills the process.
    File {
        file: File,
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
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        let (metadata, file) = opened.map_err(|error| ReadError::io(&name, &error))?;
        let input = match metadata.len() {
            size @ 1.. if metadata.is_file() => Self::new(name, Store::File { file, size }),
            _ => Self::from_reader(name, file)?,
        };
        Ok(Self {
            folder: path.parent().map(Path::to_owned).unwrap_or_default(),
            ..input
        })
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
        magic::format_of(&head).map_err(|fault| fault.unplaced(&name))?;
        let mut spool = || {
            let mut file = tempfile::tempfile()?;
            file.write_all(&head)?;
            io::copy(&mut reader, &mut file).map(|rest| Store::File {
                file,
                size: MAX_HELD + rest,
            })
        };
        match spool() {
            Ok(store) => Ok(Self::new(name, store)),
            Err(error) => {
                let message =
                    Message::new("reading.no-temporary-file").with("cause", error.to_string());
                Err(Fault::general(message).unplaced(&name))
            }
        }
    }

    fn new(name: String, store: Store) -> Self {
        Self {
            name,
            folder: PathBuf::new(),
            store,
            bytes_read: AtomicU64::new(0),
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
            Store::File { file, .. } => read_exact_at(file, offset, buffer),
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
        let mut bytes = vec![0; len];
        self.read_at(offset, &mut bytes).map(|()| Cow::Owned(bytes))
    }

    pub(super) fn whole(&self) -> Result<Cow<'_, [u8]>, ReadError> {
        if self.size() > MAX_WHOLE {
            let message = Message::new("reading.input-too-large");
            return Err(Fault::general(message).unplaced(&self.name));
        }
        self.part(0, MAX_WHOLE)
    }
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
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}
