//! Where a sheet looks other than its cells suggest: what is merged, and what is hidden.

use quick_xml::events::BytesStart;

use super::archive::{Archive, attribute, is_set};
use super::area::{Area, MAX_COLS, MAX_ROWS};
use crate::memory;
use crate::read::fault::Fault;

#[derive(Default)]
pub struct Layout {
    pub merged: Vec<Area>,
    /// Whole rows and whole columns.
    pub hidden: Vec<Area>,
    /// How many cells hold a value, which is known here before any is loaded.
    pub values: usize,
}

impl Layout {
    pub fn read(archive: &mut Archive<'_>, path: &str) -> Result<Self, Fault> {
        let mut layout = Self::default();
        // A row need not give its number, which counts from 1.
        let mut row = 0_usize;
        archive.scan(path, |tag| {
            match tag.local_name().as_ref() {
                "v" | "is" => layout.values += 1,
                "row" => {
                    row = number(tag, "r").unwrap_or(row + 1);
                    if is_hidden(tag, "ht") {
                        let rows = row - 1..row;
                        let cols = 0..MAX_COLS;
                        memory::push(&mut layout.hidden, Area { rows, cols })?;
                    }
                }
                "col" if is_hidden(tag, "width") => {
                    let rows = 0..MAX_ROWS;
                    let cols = number(tag, "min").unwrap_or(1) - 1..number(tag, "max").unwrap_or(0);
                    memory::push(&mut layout.hidden, Area { rows, cols })?;
                }
                "mergeCell" => {
                    let area = attribute(tag, "ref").and_then(|name| Area::named(&name));
                    if let Some(area) = area.filter(|area| !area.is_one_cell()) {
                        memory::push(&mut layout.merged, area)?;
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(layout)
    }
}

fn is_hidden(tag: &BytesStart<'_>, size: &str) -> bool {
    is_set(tag, "hidden") || attribute(tag, size).is_some_and(|size| size.parse() == Ok(0.0))
}

/// The number of a row or a column.
fn number(tag: &BytesStart<'_>, name: &str) -> Option<usize> {
    let number = attribute(tag, name)?.parse().ok()?;
    (1..=MAX_ROWS).contains(&number).then_some(number)
}
