//! Writes grids a room at a time, so that memory does not grow with their size.

use std::io::{self, Write};

use crate::output::BUFFER_BYTES;

/// With the version, 1.0.
const NPY_MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// NumPy pads the header so that the values start at a multiple of 64 bytes.
const NPY_HEADER_BYTES: u16 = 128 - NPY_MAGIC.len() as u16 - 2;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    Literal,
    Table,
    Sized,
    Cases,
    Npy,
}

pub struct GridWriter {
    pub format: OutputFormat,
    pub rows: usize,
    pub cols: usize,
    pub count: u64,
}

/// What stands around and between the rooms of one grid.
#[derive(Default)]
struct Punctuation {
    open: String,
    between_rooms: &'static str,
    between_rows: &'static str,
    close: &'static str,
}

impl GridWriter {
    /// What comes once, before all grids.
    pub fn write_head(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            OutputFormat::Cases => writeln!(out, "{}", self.count),
            OutputFormat::Npy => self.write_npy_head(out),
            _ => Ok(()),
        }
    }

    fn write_npy_head(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = match self.count {
            1 => format!("{}, {}", self.rows, self.cols),
            count => format!("{count}, {}, {}", self.rows, self.cols),
        };
        let header = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({shape}), }}");
        let width = usize::from(NPY_HEADER_BYTES) - "\n".len();
        out.write_all(NPY_MAGIC)?;
        out.write_all(&NPY_HEADER_BYTES.to_le_bytes())?;
        writeln!(out, "{header:width$}")
    }

    pub fn write_grid(
        &self,
        out: &mut dyn Write,
        mut room: impl FnMut(usize, usize) -> i32,
    ) -> io::Result<()> {
        let punctuation = self.punctuation();
        let mut bytes = punctuation.open.into_bytes();
        let mut digits = itoa::Buffer::new();
        for row in 0..self.rows {
            for col in 0..self.cols {
                match self.format {
                    OutputFormat::Npy => bytes.extend(room(row, col).to_le_bytes()),
                    _ => bytes.extend(digits.format(room(row, col)).bytes()),
                }
                let after = if col + 1 < self.cols {
                    punctuation.between_rooms
                } else if row + 1 < self.rows {
                    punctuation.between_rows
                } else {
                    punctuation.close
                };
                bytes.extend(after.bytes());
                if bytes.len() >= BUFFER_BYTES {
                    out.write_all(&bytes)?;
                    bytes.clear();
                }
            }
        }
        out.write_all(&bytes)
    }

    fn punctuation(&self) -> Punctuation {
        match self.format {
            OutputFormat::Literal => Punctuation {
                open: "[[".to_owned(),
                between_rooms: ",",
                between_rows: "],[",
                close: "]]\n",
            },
            OutputFormat::Table => Punctuation {
                open: String::new(),
                between_rooms: ",",
                between_rows: "\n",
                close: "\n",
            },
            OutputFormat::Sized | OutputFormat::Cases => Punctuation {
                open: format!("{} {}\n", self.rows, self.cols),
                between_rooms: " ",
                between_rows: "\n",
                close: "\n",
            },
            OutputFormat::Npy => Punctuation::default(),
        }
    }
}
