//! Grids written a room at a time, so that no size needs memory.

use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Literal,
    Table,
    Sized,
    Cases,
    Npy,
}

pub struct Layout {
    pub format: Format,
    pub rows: usize,
    pub cols: usize,
    pub count: u64,
}

impl Layout {
    pub fn write_head(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self {
            rows, cols, count, ..
        } = self;
        match self.format {
            Format::Cases => writeln!(out, "{count}"),
            Format::Npy => {
                let stack = if *count > 1 {
                    format!("{count}, ")
                } else {
                    String::new()
                };
                // NumPy pads the header so that the values start at a multiple of 64 bytes.
                let header = format!(
                    "{:117}\n",
                    format!(
                        "{{'descr': '<i4', 'fortran_order': False, 'shape': ({stack}{rows}, {cols}), }}"
                    )
                );
                out.write_all(
                    &[
                        b"\x93NUMPY\x01\x00",
                        &(header.len() as u16).to_le_bytes()[..],
                        header.as_bytes(),
                    ]
                    .concat(),
                )
            }
            _ => Ok(()),
        }
    }

    pub fn write_grid(
        &self,
        out: &mut dyn Write,
        mut room: impl FnMut(usize, usize) -> i32,
    ) -> io::Result<()> {
        let (open, between_rooms, between_rows, close) = match self.format {
            Format::Literal => ("[[".to_owned(), ",", "],[", "]]\n"),
            Format::Table => (String::new(), ",", "\n", "\n"),
            Format::Sized | Format::Cases => {
                (format!("{} {}\n", self.rows, self.cols), " ", "\n", "\n")
            }
            Format::Npy => (String::new(), "", "", ""),
        };
        let (mut bytes, mut digits) = (open.into_bytes(), itoa::Buffer::new());
        for (row, col) in (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col))) {
            match self.format {
                Format::Npy => bytes.extend(room(row, col).to_le_bytes()),
                _ => bytes.extend(digits.format(room(row, col)).bytes()),
            }
            let after = if col + 1 < self.cols {
                between_rooms
            } else if row + 1 < self.rows {
                between_rows
            } else {
                close
            };
            bytes.extend(after.bytes());
            if bytes.len() >= 1 << 16 {
                out.write_all(&bytes)?;
                bytes.clear();
            }
        }
        out.write_all(&bytes)
    }
}
