//! The open brackets, and what each becomes when it closes: a cell, a row, a grid or nothing.
//!
//! Text around a grid is full of brackets, so most faults are *soft*: they are reported only if no
//! grid is found. A fault in what was plainly meant as a grid is an error at once.

use super::flaw::Flaw;
use super::grids::{Grids, Literal};
use super::group::{GRID_DEPTH, Group, STACK_DEPTH};
use super::lone::{self, LoneRows};
use super::names::{self, Role};
use super::pending::Pending;
use super::{computing, matlab};
use crate::level::Legend;
use crate::read::fault::Fault;
use crate::read::number::{self, Problem};
use crate::read::text::Span;
use crate::words::Message;

const MAX_NESTING: usize = 256;

pub struct Nest<'a> {
    text: &'a str,
    pub legend: &'a Legend<'a>,
    leading_zeros: bool,
    open: Vec<Group>,
    pending: Pending<'a>,
    /// The end of the last subscript or call, which a further subscript may follow.
    subscript_end: Option<usize>,
    lone: LoneRows,

    pub grids: Grids,
    /// `[1; 2]`, which is a grid only in a text that has no other.
    columns: Grids,
    pub soft_fault: Option<Fault>,
    pub doubt: Option<Message>,
    /// The first row in a call such as `rows.append([1, 2])`.
    added_row: Option<usize>,
}

impl<'a> Nest<'a> {
    pub fn new(text: &'a str, legend: &'a Legend<'a>, leading_zeros: bool) -> Self {
        Self {
            text,
            legend,
            leading_zeros,
            open: Vec::new(),
            pending: Pending::default(),
            subscript_end: None,
            lone: LoneRows::new(),
            grids: Grids::default(),
            columns: Grids::default(),
            soft_fault: None,
            doubt: None,
            added_row: None,
        }
    }

    #[inline]
    pub fn top(&mut self) -> Option<&mut Group> {
        self.open.last_mut()
    }

    fn top_is(&self, test: impl FnOnce(&Group) -> bool) -> bool {
        self.open.last().is_some_and(test)
    }

    pub fn open(&mut self, at: usize, margin: &'static str) -> Result<(), Fault> {
        if self.open.len() == MAX_NESTING {
            return Err(Fault::at(
                at,
                Message::new("reading.brackets-too-deep").with("limit", MAX_NESTING),
            ));
        }
        let bytes = self.text.as_bytes();
        let (closer, role) = match bytes[at] {
            b'[' if self.subscript_end == Some(at) => (b']', Role::Subscript),
            b'[' => (b']', names::role(bytes, at)),
            b'(' => (b')', names::role(bytes, at)),
            _ => (b'}', Role::List),
        };
        let first_value = self.pending.values.len();
        let first_symbol = self.pending.symbols.len();
        self.open.push(Group::new(
            at,
            closer,
            role,
            first_value,
            first_symbol,
            margin,
        ));
        Ok(())
    }

    #[inline]
    pub fn add_cell(&mut self, cell: Span<'a>, is_quoted: bool) {
        let Some(group) = self.open.last_mut() else {
            return;
        };
        let is_named = self.legend.names(cell.text);
        match number::parse_code(cell.text, self.leading_zeros) {
            Ok(value) if !is_named => {
                group.add_cell(cell.at, true);
                self.pending.push_number(value);
            }
            Err(problem) if !is_named && problem != Problem::NotANumber => {
                let len = cell.text.len();
                group.spoil(cell.at, Flaw::Number { problem, len });
                group.add_cell(cell.at, true);
                self.pending.push_number(0);
            }
            _ => {
                let is_key = !is_named && !is_quoted && cell.text.contains([':', '=']);
                group.has_keys |= is_key;
                group.add_cell(cell.at, !is_key && self.legend.explains(cell.text));
                self.pending.push_symbol(cell);
            }
        }
    }

    pub fn close(&mut self, at: usize) -> Result<(), Fault> {
        let closer = self.text.as_bytes()[at];
        while let Some(group) = self.open.pop() {
            if group.closer == closer {
                return self.settle(group, at + 1);
            } else if self.is_broken_grid(&group) {
                let message = Message::new("reading.wrong-bracket")
                    .with("found", char::from(closer))
                    .with("expected", char::from(group.closer));
                return Err(self.first_of(&group, Fault::at(at, message)));
            } else if !self.open.iter().any(|outer| outer.closer == closer) {
                self.open.push(group);
                return Ok(());
            }
            self.discard(&group);
        }
        let before = self.text[..at].trim_ascii_end();
        let follows_row = before.ends_with(|last: char| last == ']' || last.is_ascii_digit());
        let has_found_rows = !self.grids.is_empty() || !self.lone.is_empty();
        if closer == b']' && follows_row && has_found_rows {
            return Err(Fault::at(at, Message::new("reading.unopened-bracket")));
        }
        Ok(())
    }

    /// Whether a group that does not close properly was on its way to being a grid or a stack.
    fn is_broken_grid(&self, group: &Group) -> bool {
        let is_grid = group.is_meant_as_grid() && group.known > 0;
        let is_row = self.top_is(Group::is_bracketed_list)
            && group.closer != b')'
            && (group.known > 0 || group.items == 0 || group.cells == 1);
        let is_square_list = group.closer == b']' && group.is_pure_list();
        let is_stack = is_square_list && group.depth > 0;
        let is_matlab = is_square_list && group.first_semicolon.is_some();
        is_grid || is_row || is_stack || is_matlab
    }

    /// Decides what a group is, now that it has closed just before `end`.
    fn settle(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        let is_maker = group.role == Role::Maker;
        if is_maker && group.rows == 0 && names::takes_size(bytes, group.open, group.known) {
            group.spoil(group.open, Flaw::Computed);
        }
        if computing::changes_rooms(self.text, &group, end, &self.grids) {
            return Err(Flaw::Computed.fault(self.text, group.open));
        } else if computing::wraps_rooms(self.text, &group) {
            self.take_as_rooms(&group, end)?;
        }

        // In a list, `np.array([1, 2], dtype=int)` is the row that it wraps.
        if let Some(row) = group.first_row.filter(|_| group.wraps_flat_list(self.text))
            && let Some(outer) = self.open.last_mut().filter(|outer| outer.is_pure_list())
        {
            self.pending.truncate(group.first_value + row.len);
            outer.add_row(row);
        } else if group.is_meant_as_grid() {
            self.settle_grid(group, end)?;
        } else if group.depth > 0 {
            let depth = group.depth + usize::from(group.is_bracketed_list());
            if depth > STACK_DEPTH {
                return Err(Fault::at(
                    group.open,
                    Message::new("reading.stack-of-stacks"),
                ));
            }
            self.hand_up_grids(&group, depth);
        } else if group.is_scalar()
            && let Some(outer) = self.open.last_mut()
        {
            outer.add_cell(group.open, group.known == 1);
            if let Some((at, flaw)) = group.flaw {
                outer.spoil(at, flaw);
            }
        } else if group.is_code() {
            if computing::adds_row(self.text, &group) {
                if computing::adds_to_last_grid(self.text, &group, &self.grids) {
                    return Err(Flaw::AddedRow.fault(self.text, group.open));
                }
                self.added_row.get_or_insert(group.open);
            }
            self.subscript_end = Some(end);
            self.discard(&group);
        } else if group.is_matlab() && !self.top_is(Group::is_bracketed_list) {
            self.settle_matlab(group, end)?;
        } else {
            self.settle_row(group, end);
        }
        Ok(())
    }

    /// Fails if code computes with `group`, which is a grid or stands for one.
    fn take_as_rooms(&mut self, group: &Group, end: usize) -> Result<(), Fault> {
        let doubt = computing::check_operand(self.text, group, end, self.open.last())?;
        self.doubt = self.doubt.take().or(doubt);
        if let Some(outer) = self.top() {
            outer.rooms = Some(group.open..end);
        }
        Ok(())
    }

    fn settle_row(&mut self, mut group: Group, end: usize) {
        if group.items > group.cells {
            group.spoil(group.open, Flaw::Stray);
        }
        let row = group.as_row();
        if let Some(outer) = self.top() {
            outer.add_row(row);
        } else if !self.lone.add(self.text, &group, row, end) {
            self.discard(&group);
        }
    }

    fn settle_grid(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        match (group.first_stray, group.first_semicolon) {
            (Some(stray), Some(semicolon)) if semicolon < stray => {
                group.spoil(semicolon, Flaw::Semicolon);
            }
            (Some(stray), _) => group.spoil(stray, Flaw::Stray),
            _ => {}
        }
        let cols = group.first_row.map_or(0, |row| row.len);
        let grid = self.build(&group, cols, end);
        match grid.and_then(|grid| self.take_as_rooms(&group, end).map(|()| grid)) {
            Ok(_) if self.extends_last_grid(&group, cols) => {
                Err(Flaw::AddedRow.fault(self.text, group.open))
            }
            Ok(grid) => {
                self.grids.push(grid)?;
                self.hand_up_grids(&group, GRID_DEPTH);
                Ok(())
            }
            Err(fault) => self.settle_spoilt_grid(&group, end, fault),
        }
    }

    fn extends_last_grid(&self, group: &Group, cols: usize) -> bool {
        let fits = |(last_rows, last_cols)| last_rows == 1 || last_cols == cols;
        let call = || self.open.iter().rfind(|outer| outer.role != Role::List);
        group.rows == 1
            && self.grids.last_size.is_some_and(fits)
            && computing::is_added_row(self.text, group, call())
    }

    /// The fault is an error if this was plainly meant as a grid, and soft if it may have been.
    fn settle_spoilt_grid(&mut self, group: &Group, end: usize, fault: Fault) -> Result<(), Fault> {
        let is_formula = group.rows < 2 && (group.has_code || group.first_semicolon.is_some());
        // Such as Rust's `[[i32; 3]; 2]`.
        let is_type = group.first_row.is_some_and(|row| {
            matches!(row.flaw, Some((_, Flaw::Semicolon))) && row.known < row.len
        });
        let has_numbers = group.known > 0 && (group.closer != b')' || group.has_sound_row);
        let is_square_list = group.closer == b']' && !group.has_code;
        let is_in_stack = self.top_is(|outer| outer.is_pure_list() && outer.closer == b']');
        let is_listed =
            is_square_list && (is_in_stack || lone::is_alone(self.text, group.open..end));
        if is_listed || (has_numbers && !is_formula && !is_type) {
            return Err(fault);
        }
        if has_numbers || is_square_list {
            self.soft_fault.get_or_insert(fault);
        }
        self.discard(group);
        Ok(())
    }

    fn settle_matlab(&mut self, mut group: Group, end: usize) -> Result<(), Fault> {
        if matlab::is_wrapped_row(self.text, &group, end) {
            if matlab::has_even_lines(&group) {
                self.doubt = Some(computing::doubt(Message::new("doubts.wrapped-row")));
            }
            self.settle_row(group, end);
            return Ok(());
        }
        match matlab::measure(self.text, &mut group, end) {
            0 => {}
            1 => {
                let column = self.build(&group, 1, end)?;
                match self.take_as_rooms(&group, end) {
                    Ok(()) => self.columns.push(column)?,
                    Err(fault) => self.soft_fault = self.soft_fault.take().or(Some(fault)),
                }
            }
            cols => {
                self.grids.push(self.build(&group, cols, end)?)?;
                self.take_as_rooms(&group, end)?;
            }
        }
        self.discard(&group);
        Ok(())
    }

    /// Forgets a group's cells. To the group around it, it is code.
    fn discard(&mut self, group: &Group) {
        self.pending.forget(group);
        if let Some(outer) = self.top() {
            outer.has_code = true;
            outer.add_other(group.open);
        }
    }

    fn hand_up_grids(&mut self, group: &Group, depth: usize) {
        self.pending.forget(group);
        if let Some(outer) = self.top() {
            outer.depth = outer.depth.max(depth);
            outer.add_other(group.open);
        }
    }

    fn build(&self, group: &Group, cols: usize, end: usize) -> Result<Literal, Fault> {
        Ok(Literal {
            span: group.open..end,
            level: self.pending.build(group, cols, self.text, self.legend)?,
        })
    }

    /// `fault`, unless the grid that `group` is part of had an earlier one.
    fn first_of(&self, group: &Group, fault: Fault) -> Fault {
        let outer = self.open.last().filter(|outer| outer.is_meant_as_grid());
        outer
            .and_then(|outer| outer.flaw)
            .or(group.flaw)
            .map_or(fault, |(at, flaw)| flaw.fault(self.text, at))
    }

    pub fn end(&mut self) -> Result<(), Fault> {
        while let Some(group) = self.open.pop() {
            let is_last_row = self.open.is_empty()
                && !self.lone.is_empty()
                && group.known > 0
                && group.closer == self.text.as_bytes()[self.lone.end - 1];
            if self.is_broken_grid(&group) || is_last_row {
                let message = Message::new("reading.unclosed-grid");
                return Err(
                    self.first_of(&group, Fault::at(self.text.trim_ascii_end().len(), message))
                );
            }
            self.discard(&group);
        }
        if self.grids.is_empty() {
            self.grids = std::mem::take(&mut self.columns);
        }
        if self.grids.is_empty() && self.soft_fault.is_none() {
            self.soft_fault = self.settle_lone_rows().err();
        }
        if let Some(at) = self.added_row.filter(|_| self.grids.is_empty()) {
            self.soft_fault = Some(Flaw::AddedRow.fault(self.text, at));
        }
        Ok(())
    }

    fn settle_lone_rows(&mut self) -> Result<(), Fault> {
        if let Some(cols) = self.lone.cols()? {
            self.grids
                .push(self.build(&self.lone.group, cols, self.lone.end)?)?;
        }
        Ok(())
    }
}
