//! I/O errors as [`Message`]s.

use std::io::{self, ErrorKind};

use super::message::Message;

impl Message {
    /// An I/O error as a message. Common kinds are translated, and the rest quote the system's text.
    pub fn from_io(error: &io::Error) -> Self {
        Self::new(match error.kind() {
            ErrorKind::AlreadyExists => "system.exists",
            ErrorKind::FileTooLarge => "system.too-large",
            ErrorKind::InvalidFilename => "system.bad-name",
            ErrorKind::IsADirectory => "reading.folder",
            ErrorKind::NotADirectory => "system.not-a-folder",
            ErrorKind::NotFound => "reading.no-such-file",
            ErrorKind::OutOfMemory => "errors.out-of-memory",
            ErrorKind::PermissionDenied => "system.denied",
            ErrorKind::QuotaExceeded | ErrorKind::StorageFull => "system.full",
            ErrorKind::ReadOnlyFilesystem => "system.read-only",
            _ => return Self::new("system.other").with("text", error.to_string()),
        })
    }
}
