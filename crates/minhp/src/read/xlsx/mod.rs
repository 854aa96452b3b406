//! `xlsx`: the one sheet of a workbook that holds a grid, as its reader sees it.

mod archive;
mod area;
mod contents;
mod layout;
mod unseen;
mod value;
mod worksheet;

use std::io::Cursor;

use calamine::{Reader as _, Xlsx};

use super::error::ReadError;
use super::fault::Fault;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::table::{Framer, Table};
use super::text::fold;
use crate::level::Legend;
use crate::plain_text::shortened;
use crate::words::{Message, Setting, Value};
use archive::Archive;
use contents::{Contents, Tab};
use layout::Layout;
use unseen::Unseen;
use worksheet::{Kind, Worksheet};

/// The most sheets that an error lists.
const MAX_LISTED: usize = 20;

pub fn read(input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    let bytes = input.whole()?;
    let unplaced = |fault: Fault| fault.unplaced(&input.name);
    let mut archive = Archive::open(&bytes).map_err(unplaced)?;
    let contents = Contents::read(&mut archive).map_err(unplaced)?;
    let mut workbook =
        Xlsx::new(Cursor::new(&bytes[..])).map_err(|error| unplaced(archive::damaged(error)))?;

    let legend = &Legend::new(&reader.rules, fold);
    let no_grid = |fault| naming_hidden(fault, &contents.tabs, reader);
    let mut tabs_with_grid = Vec::new();
    let mut chosen = None;
    // If no sheet plainly holds a grid: the first that can be read, or else the first error.
    let mut fallback = None;
    for tab in wanted_tabs(&contents.tabs, reader).map_err(unplaced)? {
        let layout = Layout::read(&mut archive, &tab.path).map_err(unplaced)?;
        worksheet::check_size(&tab.name, layout.values).map_err(unplaced)?;
        let sheet = &Worksheet::load(&mut workbook, &tab.name, legend).map_err(unplaced)?;
        let place = |at| area::place(&tab.name, at);
        let table = Table::read(sheet, &place, reader, legend);
        let is_saved = sheet.positions_of(Kind::Unsaved).next().is_none();
        let is_sound = is_saved && table.as_ref().is_ok_and(|table| !is_remarks(table));
        // A damaged grid is still a grid, and must not lose to another in silence.
        let holds_grid = is_sound || sheet.is_mostly_numbers();

        let framer = Framer {
            sheet,
            reader,
            legend,
        };
        let result = Unseen::of(&framer, &layout, contents.awaits_calculation)
            .applied_to(table, &place, reader)
            .map_err(|fault| if holds_grid { fault } else { no_grid(fault) })
            .map_err(|fault| fault.placed(&input.name, &place, reader));
        if holds_grid {
            tabs_with_grid.push(tab);
            chosen = Some(result);
        } else if !sheet.is_empty() {
            fallback = Some(match fallback {
                Some(Err(_)) if result.is_ok() => result,
                earlier => earlier.unwrap_or(result),
            });
        }
    }
    if tabs_with_grid.len() > 1 {
        let message = Message::new("reading.several-sheets")
            .with("sheets", listed(tabs_with_grid))
            .with("remedy", Setting::new("settings.sheet.any"));
        return Err(unplaced(Fault::general(message)));
    }
    chosen
        .or(fallback)
        .unwrap_or_else(|| Err(unplaced(no_grid(Fault::no_rooms(None)))))
}

/// The sheet that the reader names, or else all that are not hidden.
fn wanted_tabs<'t>(tabs: &'t [Tab], reader: &Reader) -> Result<Vec<&'t Tab>, Fault> {
    let Some(wanted) = &reader.sheet else {
        return Ok(tabs.iter().filter(|tab| !tab.is_hidden).collect());
    };
    match tabs.iter().find(|tab| tab.name == *wanted) {
        Some(tab) => Ok(vec![tab]),
        None => Err(Fault::general(
            Message::new("reading.no-such-sheet")
                .with("sheet", shortened(wanted))
                .with("sheets", listed(tabs))
                .with("remedy", Setting::new("settings.sheet")),
        )),
    }
}

/// Whether it is one column of numbers among text, such as a version under a title.
fn is_remarks(table: &Table) -> bool {
    table.note.is_some() && table.level.cols() == 1
}

/// The fault of finding no grid, with a word on the hidden sheets that were passed over.
fn naming_hidden(mut fault: Fault, tabs: &[Tab], reader: &Reader) -> Fault {
    let hidden = || tabs.iter().filter(|tab| tab.is_hidden);
    if reader.sheet.is_none() && hidden().next().is_some() {
        fault.message = Message::new("reading.hidden-sheets")
            .with("cause", fault.message)
            .with("sheets", listed(hidden()))
            .with("remedy", Setting::new("settings.sheet.any"));
    }
    fault
}

fn listed<'t>(tabs: impl IntoIterator<Item = &'t Tab>) -> Value {
    let quoted = |tab: &Tab| Message::new("reading.quoted").with("text", shortened(&tab.name));
    tabs.into_iter().take(MAX_LISTED).map(quoted).collect()
}
