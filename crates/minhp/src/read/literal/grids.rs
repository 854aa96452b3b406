//! The grids found so far, and where they are.

use std::ops::Range;

use crate::read::levels::Levels;
use crate::{Error, Level, memory};

/// A grid, and the bytes of the text that it takes.
pub struct Literal {
    pub span: Range<usize>,
    pub level: Level<'static>,
}

#[derive(Default)]
pub struct Grids {
    pub levels: Levels,
    pub spans: Vec<Range<usize>>,
    /// The rows and the columns of the last.
    pub last_size: Option<(usize, usize)>,
}

impl Grids {
    pub fn push(&mut self, literal: Literal) -> Result<(), Error> {
        self.last_size = Some((literal.level.rows(), literal.level.cols()));
        self.levels.push(literal.level)?;
        memory::push(&mut self.spans, literal.span)
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }
}
