//! `xlsx`: the one sheet of a workbook that holds a grid or a map, as a person would see it.

mod archive;
mod book;
mod layout;
mod sheet;

use super::error::ReadError;
use super::fault::Fault;
use super::format::Format;
use super::input::Input;
use super::reader::Reader;
use super::reading::Reading;
use super::table::{self, CellTable, Dialect};
use super::{map, remedy};
use crate::level::{Legend, fold};
use crate::plain_text::shortened;
use crate::words::{Message, Setting, Value};
use book::{Book, Tab};
use layout::{CellRange, SheetLayout};
use sheet::{MAX_COLS, Sheet};

/// The most sheets that an error lists.
const MAX_LISTED: usize = 20;

pub fn read(input: &Input, reader: &Reader) -> Result<Reading, ReadError> {
    let bytes = input.whole()?;
    let unplaced = |fault: Fault| fault.unplaced(&input.name);
    let mut book = Book::open(&bytes).map_err(unplaced)?;
    let legend = &Legend::new(&reader.rules, fold);
    let tabs = book.tabs();
    let is_wanted = |tab: &&Tab| {
        reader
            .sheet
            .as_ref()
            .map_or(!tab.is_hidden, |name| *name == tab.name)
    };

    let mut with_grid = Vec::new();
    let mut chosen = None;
    for tab in tabs.iter().filter(is_wanted) {
        let (mut sheet, layout) = book.load(tab, legend).map_err(unplaced)?;
        sheet.zeros.retain(|_| book.awaits_calculation());
        let reading = read_sheet(&sheet, &layout, reader, legend);
        // One column of numbers under a title is more likely a version number than a grid. A
        // damaged grid still counts, so that another sheet is not silently chosen instead.
        let is_grid = |it: &Reading| it.note.is_none() || it.levels()[0].cols() > 1;
        let holds_grid = reading.as_ref().is_ok_and(is_grid) || sheet.is_mostly_numbers();
        if holds_grid || chosen.is_none() && !sheet.is_empty() {
            let place = |at| sheet::place(&tab.name, at);
            chosen = Some(reading.map_err(|fault| fault.placed(&input.name, &place)));
        }
        with_grid.extend(holds_grid.then_some(tab));
    }

    let is_only_choice = reader.sheet.is_some() || tabs.len() == 1;
    let (message, listed) = match (chosen, with_grid.len()) {
        (Some(reading), 1) => return reading,
        (_, 2..) => (Message::new("reading.several-sheets"), with_grid),
        (Some(reading), _)
            if is_only_choice || reading.is_ok() || !tabs.iter().any(|it| it.is_hidden) =>
        {
            return reading;
        }
        _ if tabs.iter().all(|tab| is_wanted(&tab)) => return Err(unplaced(Fault::no_rooms(None))),
        _ => (Message::new("reading.no-such-sheet"), tabs.iter().collect()),
    };
    let quoted = |tab: &Tab| Message::new("reading.quoted").with("text", shortened(&tab.name));
    let message = message
        .with(
            "sheets",
            Value::from_iter(listed.into_iter().take(MAX_LISTED).map(quoted)),
        )
        .with("remedy", Setting::new("settings.sheet.any"));
    Err(unplaced(Fault::general(message)))
}

fn read_sheet(
    sheet: &Sheet,
    layout: &SheetLayout,
    reader: &Reader,
    legend: &Legend<'_>,
) -> Result<Reading, Fault> {
    if let Some(at) = sheet.unsaved {
        return Err(Fault::at(at, Message::new("reading.unsaved-formula")));
    }
    let table = CellTable::new(sheet.rows(), Dialect::Workbook, reader, legend)?;
    let is_map = table::holds_map(sheet.rows(), legend);
    let frame = if is_map {
        table.whole()?
    } else {
        table.frame()?
    };

    let grid = CellRange {
        rows: frame.rows.clone(),
        cols: frame.cols.clone(),
    };
    let first_of = |areas: &[CellRange]| {
        areas
            .iter()
            .filter_map(|area| area.first_shared(&grid))
            .min()
    };
    let is_room = |at: &&usize| {
        grid.rows.contains(&(*at / MAX_COLS)) && grid.cols.contains(&(*at % MAX_COLS))
    };
    if let Some(&at) = sheet.zeros.iter().find(is_room) {
        return Err(Fault::at(at, Message::new("reading.unsaved-formula.zero")));
    } else if let Some(at) = first_of(&layout.merged) {
        return Err(Fault::at(at, Message::new("reading.merged-cells")));
    } else if let Some(at) = first_of(&layout.hidden).filter(|_| reader.format.is_none()) {
        let remedy = remedy::format_as(Format::Xlsx);
        return Err(Fault::at(
            at,
            Message::new("reading.hidden-rooms").with("remedy", remedy),
        ));
    }

    let level = match is_map {
        true => map::of_cells(sheet.rows(), Dialect::Workbook, reader)?,
        false => table.numbers(&frame, false)?,
    };
    Ok(Reading::new(vec![level].into(), table.note(&frame, false)))
}
