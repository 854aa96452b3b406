//! The cells of the brackets that are still open, kept in one list until they prove to be a grid.

use super::flaw::Flaw;
use super::group::Group;
use crate::level::{Legend, Origin};
use crate::read::fault::Fault;
use crate::read::rooms::Rooms;
use crate::read::text::Span;
use crate::{Error, Level, memory};

#[derive(Default)]
pub struct Pending<'a> {
    /// A symbol holds its place with a 0.
    pub values: Vec<i32>,
    /// Each with its index among the values.
    pub symbols: Vec<(usize, Span<'a>)>,
    /// Once true, cells are dropped, and no grid can be built.
    is_out_of_memory: bool,
}

impl<'a> Pending<'a> {
    #[inline]
    pub fn push_number(&mut self, value: i32) {
        self.is_out_of_memory =
            self.is_out_of_memory || memory::push(&mut self.values, value).is_err();
    }

    pub fn push_symbol(&mut self, symbol: Span<'a>) {
        let placed = (self.values.len(), symbol);
        self.is_out_of_memory =
            self.is_out_of_memory || memory::push(&mut self.symbols, placed).is_err();
        self.push_number(0);
    }

    /// Forgets the cells of `group`, which must be the last.
    pub fn forget(&mut self, group: &Group) {
        self.values.truncate(group.first_value);
        self.symbols.truncate(group.first_symbol);
    }

    /// Keeps only the first `len` cells.
    pub fn truncate(&mut self, len: usize) {
        self.values.truncate(len);
        let kept = self
            .symbols
            .partition_point(|&(index, _)| index < self.values.len());
        self.symbols.truncate(kept);
    }

    /// The cells of `group`, which must be the last, in rows of `cols`; or its first fault.
    pub fn build(
        &self,
        group: &Group,
        cols: usize,
        text: &str,
        legend: &Legend<'_>,
    ) -> Result<Level<'static>, Fault> {
        match group.flaw {
            _ if self.is_out_of_memory => Err(Error::OutOfMemory.into()),
            Some((at, flaw @ Flaw::Semicolon)) => Err(flaw.fault(text, at)),
            Some((at, flaw)) => Err(self.rooms(group, legend).first_of(flaw.fault(text, at))),
            None if cols == 0 => Err(Fault::no_rooms(Some(group.open))),
            None => self.rooms(group, legend).finish(cols),
        }
    }

    fn rooms<'l>(&self, group: &Group, legend: &'l Legend<'l>) -> Rooms<'l> {
        let mut rooms = Rooms::new(legend, Origin::Numbers);
        let mut next = group.first_value;
        for &(index, symbol) in &self.symbols[group.first_symbol..] {
            rooms.push_numbers(&self.values[next..index]);
            rooms.push_symbol(symbol.text, symbol.at);
            next = index + 1;
        }
        rooms.push_numbers(&self.values[next..]);
        rooms
    }
}
