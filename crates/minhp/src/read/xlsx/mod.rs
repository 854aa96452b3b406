//! `xlsx`: the one sheet of a workbook that holds a grid.

mod archive;
mod worksheet;

use std::io::Cursor;

use calamine::{Reader as _, SheetType, Xlsx};

use super::error::ReadError;
use super::fault::{Fault, Positions};
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::table::Table;
use super::text::fold;
use crate::level::Legend;
use crate::plain_text::shortened;
use crate::words::{Message, Setting, Value};
use worksheet::{Workbook, Worksheet};

/// The most sheets that an error lists.
const MAX_LISTED: usize = 20;

pub fn read(input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let bytes = input.whole()?;
    let unplaced = |fault: Fault| fault.unplaced(&input.name);
    archive::check_inflated_size(&bytes).map_err(unplaced)?;
    let mut workbook =
        Xlsx::new(Cursor::new(&bytes[..])).map_err(|error| unplaced(archive::damaged(error)))?;

    let legend = Legend::new(&reader.rules, fold);
    let mut names_with_grid = Vec::new();
    let mut chosen = None;
    // If no sheet plainly holds a grid: the first that can be read, or else the first error.
    let mut fallback = None;
    for name in sheet_names(&workbook, reader).map_err(unplaced)? {
        let sheet = Worksheet::load(&mut workbook, &name).map_err(unplaced)?;
        let place = |at| worksheet::place(&name, at);
        let result = read_sheet(&sheet, &place, reader, &legend)
            .map_err(|fault| fault.placed(&input.name, &place, reader));
        let is_remarks =
            matches!(&result, Ok(table) if table.note.is_some() && table.level.cols() == 1);
        // A damaged grid is still a grid, and must not lose to another in silence.
        let holds_grid = (result.is_ok() && !is_remarks) || sheet.is_mostly_numbers();
        if holds_grid {
            names_with_grid.push(name);
            chosen = Some(result);
        } else if !sheet.is_empty() {
            fallback = Some(match fallback {
                Some(Err(_)) if result.is_ok() => result,
                earlier => earlier.unwrap_or(result),
            });
        }
    }
    if names_with_grid.len() > 1 {
        let message = Message::new("reading.several-sheets")
            .with("sheets", listed(&names_with_grid))
            .with("remedy", Setting::new("settings.sheet.any"));
        return Err(unplaced(Fault::general(message)));
    }
    let table = chosen
        .or(fallback)
        .unwrap_or_else(|| Err(unplaced(Fault::no_rooms(None))))?;
    Ok(table.into_found(Format::Xlsx))
}

/// The sheet that the reader names, or else all the worksheets.
fn sheet_names(workbook: &Workbook<'_>, reader: &Reader) -> Result<Vec<String>, Fault> {
    let worksheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    match &reader.sheet {
        None => Ok(names),
        Some(wanted) if names.contains(wanted) => Ok(vec![wanted.clone()]),
        Some(wanted) => Err(Fault::general(
            Message::new("reading.no-such-sheet")
                .with("sheet", shortened(wanted))
                .with("sheets", listed(&names))
                .with("remedy", Setting::new("settings.sheet")),
        )),
    }
}

/// As a table, unless a formula with no value comes before any other fault.
fn read_sheet(
    sheet: &Worksheet,
    positions: &dyn Positions,
    reader: &Reader,
    legend: &Legend<'_>,
) -> Result<Table, Fault> {
    match (
        Table::read(sheet, positions, reader, legend),
        sheet.first_unsaved,
    ) {
        (Err(fault), Some(at)) if fault.at.is_some_and(|earlier| earlier < at) => Err(fault),
        (_, Some(at)) => Err(Fault::at(at, Message::new("reading.unsaved-formula"))),
        (result, None) => result,
    }
}

fn listed(names: &[String]) -> Value {
    let quoted = |name: &String| Message::new("reading.quoted").with("text", shortened(name));
    names.iter().take(MAX_LISTED).map(quoted).collect()
}
