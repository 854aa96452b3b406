//! The zip archive that a workbook is.

use std::io::{self, Cursor, Read};

use crate::read::fault::{Fault, complaint};
use crate::words::Message;

const MAX_INFLATED: u64 = 1 << 30;

pub fn damaged(cause: impl ToString) -> Fault {
    Fault::general(Message::new("reading.damaged-workbook").with("cause", complaint(cause)))
}

/// An archive's own word on its sizes proves nothing, so they are measured.
pub fn check_inflated_size(bytes: &[u8]) -> Result<(), Fault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MAX_INFLATED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = if part.size() > left {
            left
        } else {
            io::copy(&mut part.take(left), &mut io::sink()).map_err(damaged)?
        };
        left -= size;
        if left == 0 {
            return Err(Fault::general(Message::new("reading.workbook-too-large")));
        }
    }
    Ok(())
}
