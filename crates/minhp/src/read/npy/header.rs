//! What the header of a NumPy file says. Only its three fields are read, and nothing is unpickled.

use std::cmp::Ordering;

use super::item::ItemType;
use crate::plain_text::shortened;
use crate::read::fault::{Fault, room_place};
use crate::read::format::NUMPY;
use crate::read::remedy;
use crate::words::{Message, Value};

/// The most bytes that a header may take.
pub const MAX_BYTES: u64 = 1 << 16;

pub struct Header {
    pub item: ItemType,
    /// Whether the first index changes fastest.
    pub is_fortran: bool,
    /// Whether it has three dimensions.
    pub is_stack: bool,
    pub grids: usize,
    pub rows: usize,
    pub cols: usize,
    /// Where the items start.
    pub offset: u64,
}

impl Header {
    pub fn parse(head: &[u8], file_size: u64) -> Result<Self, Fault> {
        let (start, len) = match head.strip_prefix(NUMPY) {
            Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
            Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            Some(_) => return Err(damaged()),
            None => {
                return Err(Fault::general(
                    Message::new("reading.wrong-format.not-numpy").with("remedy", remedy::format()),
                ));
            }
        };
        let fields = String::from_utf8_lossy(head[start..].get(..len).ok_or_else(damaged)?)
            .replace('"', "'")
            .replace(' ', "");
        let field = |name: &str| {
            fields
                .split_once(&format!("'{name}':"))
                .map(|(_, rest)| rest)
                .ok_or_else(damaged)
        };

        let item = item_type(field("descr")?)?;
        let is_fortran = match field("fortran_order")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        let (shape, _) = field("shape")?
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .ok_or_else(damaged)?;
        let sides = shape
            .split_terminator(',')
            .map(|side| side.trim_end_matches('L').parse::<u128>());
        let sides: Vec<u128> = sides.collect::<Result<_, _>>().map_err(|_| damaged())?;
        let stack = match sides[..] {
            [rows, cols] => [1, rows, cols],
            [grids, rows, cols] => [grids, rows, cols],
            _ => {
                return Err(Fault::general(
                    Message::new("reading.array-dimensions").with("found", sides.len()),
                ));
            }
        };

        let offset = (start + len) as u64;
        let promised = stack
            .into_iter()
            .fold(item.size as u128, u128::saturating_mul);
        check_length(shape, promised, file_size - offset)?;
        let [grids, rows, cols] = stack.map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        crate::rows::check_size(rows, cols)?;
        Ok(Self {
            item,
            is_fortran,
            is_stack: sides.len() == 3,
            grids,
            rows,
            cols,
            offset,
        })
    }

    /// Which item of the file a room is.
    pub fn index_of(&self, grid: usize, row: usize, col: usize) -> usize {
        if self.is_fortran {
            (col * self.rows + row) * self.grids + grid
        } else {
            (grid * self.rows + row) * self.cols + col
        }
    }

    /// Which room an item of the file is.
    pub fn place_of(&self, index: usize) -> Message {
        let Self {
            grids, rows, cols, ..
        } = *self;
        let (grid, row, col) = if self.is_fortran {
            (index % grids, index / grids % rows, index / grids / rows)
        } else {
            (index / cols / rows, index / cols % rows, index % cols)
        };
        if self.is_stack {
            Message::new("reading.room.in-stack")
                .with("grid", grid)
                .with("row", row)
                .with("col", col)
        } else {
            room_place(row, col)
        }
    }
}

fn damaged() -> Fault {
    Fault::general(Message::new("reading.damaged-array"))
}

/// From the text after `'descr':`, which is a list in an array of records.
fn item_type(field: &str) -> Result<ItemType, Fault> {
    let Some(descr) = field
        .strip_prefix('\'')
        .and_then(|rest| rest.split('\'').next())
    else {
        return Err(Fault::general(Message::new("reading.array-type.records")));
    };
    ItemType::parse(descr).ok_or_else(|| {
        Fault::general(Message::new("reading.array-type").with("found", shortened(descr)))
    })
}

/// The bytes that follow the header must be as many as the shape promises.
fn check_length(shape: &str, promised: u128, found: u64) -> Result<(), Fault> {
    let message = match u128::from(found).cmp(&promised) {
        _ if promised == 0 => return Err(Fault::no_rooms(None)),
        Ordering::Equal => return Ok(()),
        Ordering::Less => Message::new("reading.array-length.short"),
        Ordering::Greater => Message::new("reading.array-length.long"),
    };
    // An absurd shape promises more than a message's numbers hold.
    let promised =
        i128::try_from(promised).map_or_else(|_| Value::from(promised.to_string()), Value::from);
    Err(Fault::general(
        message
            .with("shape", shortened(shape))
            .with("promised", promised)
            .with("found", found),
    ))
}
