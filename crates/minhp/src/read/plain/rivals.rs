//! Whether the values of a narrow table could also be a judge's sizes and grids.

use super::layout::Layout;
use crate::read::error::ReadError;
use crate::read::format::Format;
use crate::read::input::Input;

/// Whether the values fit one of the layout's rivals exactly, so that the tolerant readers must
/// choose. In most inputs the first block shows that they do not.
pub fn any_fits(layout: &Layout, input: &Input) -> Result<bool, ReadError> {
    for &format in &layout.rivals {
        let mut values = Values {
            layout,
            input,
            blocks: 0..layout.body.blocks(),
            bytes: Vec::new(),
            block: layout.size.map(Vec::from).unwrap_or_default(),
            taken: 0,
        };
        if values.fit(format)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The values from the first on. A row that is not plain is passed over here, and found later.
struct Values<'a> {
    layout: &'a Layout,
    input: &'a Input,
    /// Those not yet decoded.
    blocks: std::ops::Range<u64>,
    bytes: Vec<u8>,
    block: Vec<i32>,
    /// How many values lie behind, counting from the start of `block`.
    taken: u64,
}

impl Values<'_> {
    fn fit(&mut self, format: Format) -> Result<bool, ReadError> {
        let grids = if format == Format::Cases {
            self.next_size()?
        } else {
            1
        };
        for _ in 0..grids {
            let rooms = self.next_size()? * self.next_size()?;
            if rooms == 0 || rooms > self.input.size() {
                return Ok(false);
            }
            self.taken += rooms;
        }
        Ok(self.next()?.is_none() && self.taken == 0)
    }

    /// 0 if the next value can be no size.
    fn next_size(&mut self) -> Result<u64, ReadError> {
        Ok(self
            .next()?
            .and_then(|value| value.try_into().ok())
            .unwrap_or(0))
    }

    /// At the end, `taken` is how many values were missing.
    fn next(&mut self) -> Result<Option<i32>, ReadError> {
        while let Some(beyond) = self.taken.checked_sub(self.block.len() as u64) {
            self.taken = beyond;
            self.block.clear();
            let Some(block) = self.blocks.next() else {
                return Ok(None);
            };
            let body = &self.layout.body;
            body.decode(self.input, block, &mut self.bytes, &mut self.block)?;
        }
        self.taken += 1;
        Ok(Some(self.block[self.taken as usize - 1]))
    }
}
