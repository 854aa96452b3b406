//! What `calamine` does not report: how many cells a sheet has, and which are hidden or merged.
//! Each kind of workbook stores that in its own way.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::ops::Range;

use super::archive::{Archive, Tag, damaged};
use super::sheet::{MAX_COLS, MAX_ROWS};
use crate::memory;
use crate::read::fault::Fault;

/// A rectangle of cells, counted from 0.
pub struct CellRange {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl CellRange {
    fn of_rows(rows: Range<usize>) -> Self {
        let cols = 0..MAX_COLS;
        Self { rows, cols }
    }

    fn of_cols(cols: Range<usize>) -> Self {
        let rows = 0..MAX_ROWS;
        Self { rows, cols }
    }

    /// From a name such as `B2:D3`.
    fn named(name: &str) -> Option<Self> {
        let corner = |cell: &str| {
            let (letters, digits) = cell.split_at(cell.find(|it: char| it.is_ascii_digit())?);
            let add = |col: usize, letter: char| {
                col.checked_mul(26)?
                    .checked_add(letter.to_digit(36)? as usize - 9)
            };
            Some((
                digits.parse::<usize>().ok()?,
                letters.chars().try_fold(0, add)?,
            ))
        };
        let (first, last) = name.split_once(':')?;
        let ((top, left), (bottom, right)) = (corner(first)?, corner(last)?);
        Some(Self {
            rows: top.checked_sub(1)?..bottom,
            cols: left.checked_sub(1)?..right,
        })
    }

    /// The position of the first cell that is in both.
    pub fn first_shared(&self, other: &Self) -> Option<usize> {
        let row = self.rows.start.max(other.rows.start);
        let col = self.cols.start.max(other.cols.start);
        let has_cell = |area: &Self| area.rows.contains(&row) && area.cols.contains(&col);
        (has_cell(self) && has_cell(other)).then(|| row * MAX_COLS + col)
    }
}

#[derive(Default)]
pub struct SheetLayout {
    pub merged: Vec<CellRange>,
    /// Whole rows and whole columns.
    pub hidden: Vec<CellRange>,
    /// How many cells loading the sheet will take, counted before any is loaded.
    pub cells: usize,
}

impl SheetLayout {
    fn merge(&mut self, area: Option<CellRange>) -> Result<(), Fault> {
        let area = area.filter(|area| area.rows.len() > 1 || area.cols.len() > 1);
        Ok(area.map_or(Ok(()), |area| memory::push(&mut self.merged, area))?)
    }

    fn hide(&mut self, area: CellRange) -> Result<(), Fault> {
        Ok(memory::push(&mut self.hidden, area)?)
    }
}

/// The parts of an `.xlsx` workbook.
pub struct XlsxParts {
    /// The path of each worksheet, by its name.
    pub sheets: HashMap<String, String>,
    /// Whether it asks to be recalculated on opening, as it does if the program that wrote it
    /// cannot calculate.
    pub awaits_calculation: bool,
}

/// Lists the parts, and measures all those that are loaded when the workbook is opened.
pub fn parts_of_xlsx(archive: &mut Archive<'_>) -> Result<XlsxParts, Fault> {
    let mut targets = |folder: &str, file: &str, kind: &str| {
        let mut paths = HashMap::new();
        archive.scan_loaded(&format!("{folder}_rels/{file}.rels"), |tag| {
            let text = |name| tag.attribute(name).unwrap_or_default();
            if text("Type").ends_with(kind) {
                let target = text("Target");
                let absolute = target.strip_prefix('/').map(str::to_owned);
                paths.insert(text("Id"), absolute.unwrap_or(format!("{folder}{target}")));
            }
        })?;
        Ok::<_, Fault>(paths)
    };
    let main = targets("", "", "/officeDocument")?
        .into_values()
        .min()
        .unwrap_or_default();
    let (folder, file) = main.split_at(main.rfind('/').map_or(0, |slash| slash + 1));
    let mut paths = targets(folder, file, "/worksheet")?;
    for part in ["sharedStrings.xml", "styles.xml", "theme/theme1.xml"] {
        archive.scan_loaded(&format!("{folder}{part}"), |_| {})?;
    }
    let mut parts = XlsxParts {
        sheets: HashMap::new(),
        awaits_calculation: false,
    };
    archive.scan_loaded(&main, |tag| match tag.name {
        b"calcPr" => parts.awaits_calculation = tag.is_set("fullCalcOnLoad"),
        b"sheet" => {
            let path = tag.attribute("id").and_then(|id| paths.remove(&id));
            parts.sheets.extend(tag.attribute("name").zip(path));
        }
        _ => {}
    })?;
    Ok(parts)
}

pub fn of_xlsx(archive: &mut Archive<'_>, path: &str) -> Result<SheetLayout, Fault> {
    let is_hidden = |tag: &Tag<'_>, size| {
        tag.is_set("hidden")
            || tag
                .attribute(size)
                .is_some_and(|size| size.parse() == Ok(0.0))
    };
    let mut layout = SheetLayout::default();
    // A row need not give its number, which counts from 1.
    let mut row = 0;
    archive.scan(path, |tag| {
        match tag.name {
            b"v" | b"is" => layout.cells += 1,
            b"row" => {
                row = tag.number("r").unwrap_or(row + 1).max(1);
                if is_hidden(tag, "ht") {
                    layout.hide(CellRange::of_rows(row - 1..row))?;
                }
            }
            b"col" if is_hidden(tag, "width") => {
                let first = tag.number("min").unwrap_or(0).saturating_sub(1);
                layout.hide(CellRange::of_cols(first..tag.number("max").unwrap_or(0)))?;
            }
            b"mergeCell" => {
                layout.merge(tag.attribute("ref").and_then(|it| CellRange::named(&it)))?;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(layout)
}

/// The layout of each sheet, in order. A row, column or cell may have a repeat count.
pub fn of_ods(archive: &mut Archive<'_>) -> Result<Vec<SheetLayout>, Fault> {
    let mut layouts: Vec<SheetLayout> = Vec::new();
    let (mut rows, mut cols, mut columns, mut width) = (0..0, 0..0, 0..0, 0);
    archive.scan("content.xml", |tag| {
        let count = |name| tag.number(name).unwrap_or(1).min(MAX_ROWS);
        let next = |last: &Range<usize>, name| last.end..last.end.saturating_add(count(name));
        let is_hidden = || {
            tag.attribute("visibility")
                .is_some_and(|it| it != "visible")
        };
        if tag.name == b"table" {
            (rows, columns, width) = (0..0, 0..0, 0);
            memory::push(&mut layouts, SheetLayout::default())?;
        }
        let Some(layout) = layouts.last_mut() else {
            return Ok(());
        };
        match tag.name {
            b"table-column" => {
                columns = next(&columns, "number-columns-repeated");
                if is_hidden() {
                    layout.hide(CellRange::of_cols(columns.clone()))?;
                }
            }
            b"table-row" => {
                (rows, cols) = (next(&rows, "number-rows-repeated"), 0..0);
                if is_hidden() {
                    layout.hide(CellRange::of_rows(rows.clone()))?;
                }
            }
            b"table-cell" | b"covered-table-cell" => {
                cols = next(&cols, "number-columns-repeated");
                if tag
                    .attribute("value-type")
                    .or_else(|| tag.attribute("formula"))
                    .is_some()
                {
                    width = width.max(cols.end);
                    layout.cells = rows.end.saturating_mul(width);
                }
                let span = |from: usize, name| from..from.saturating_add(count(name));
                layout.merge(Some(CellRange {
                    rows: span(rows.start, "number-rows-spanned"),
                    cols: span(cols.start, "number-columns-spanned"),
                }))?;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(layouts)
}

/// The layout of each sheet, in order. The record numbers are from Microsoft's MS-XLS
/// specification.
pub fn of_xls(bytes: &[u8]) -> Result<Vec<SheetLayout>, Fault> {
    const SHEET: usize = 0x85;
    const END: usize = 0x0a;
    const ROW: usize = 0x208;
    const COLUMNS: usize = 0x7d;
    const MERGED: usize = 0xe5;
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let name = if file.is_stream("Workbook") {
        "Workbook"
    } else {
        "Book"
    };
    let mut stream = Vec::new();
    let opened = file.open_stream(name).map_err(damaged)?;
    opened
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)
        .map_err(damaged)?;

    // Each record is its number, its length and its fields, all of 16 bits here.
    let records = |from: usize| {
        let mut rest = stream.get(from..).unwrap_or_default();
        let records = std::iter::from_fn(move || {
            let word = |pair: &[u8; 2]| usize::from(u16::from_le_bytes(*pair));
            let head = rest.get(..4)?.as_chunks().0;
            let body;
            (body, rest) = rest[4..].split_at_checked(word(&head[1]))?;
            Some((
                word(&head[0]),
                Vec::from_iter(body.as_chunks().0.iter().map(word)),
            ))
        });
        records.take_while(|&(number, _)| number != END)
    };
    let layout_at = |from| {
        let mut layout = SheetLayout::default();
        for (number, fields) in records(from) {
            match (number, &fields[..]) {
                (ROW, &[row, _, _, _, _, _, flags, ..]) if flags & 0x20 != 0 => {
                    layout.hide(CellRange::of_rows(row..row + 1))?;
                }
                (COLUMNS, &[first, last, width, _, flags, ..]) if flags & 1 != 0 || width == 0 => {
                    layout.hide(CellRange::of_cols(first..last + 1))?;
                }
                (MERGED, [_, areas @ ..]) => {
                    for &[top, bottom, left, right] in areas.as_chunks().0 {
                        let (rows, cols) = (top..bottom + 1, left..right + 1);
                        layout.merge(Some(CellRange { rows, cols }))?;
                    }
                }
                _ => {}
            }
        }
        Ok(layout)
    };
    let starts = records(0).filter_map(|(number, fields)| match fields[..] {
        [low, high, ..] if number == SHEET => Some(high << 16 | low),
        _ => None,
    });
    starts.map(layout_at).collect()
}
