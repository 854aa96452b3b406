//! One interface to `.xlsx`, `.xls` and `.ods` workbooks.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, DataRef, Ods, Reader as _, SheetType, SheetVisible, Sheets, Xls, Xlsx};

use super::archive::{Archive, damaged};
use super::layout::{self, SheetLayout, XlsxParts};
use super::sheet::{self, Sheet};
use crate::level::Legend;
use crate::read::fault::Fault;
use crate::read::format::COMPOUND;

pub struct Book<'a> {
    cells: Sheets<Cursor<&'a [u8]>>,
    layouts: Layouts<'a>,
}

enum Layouts<'a> {
    /// Only the sheets that are asked for are unpacked.
    Packed(Archive<'a>, XlsxParts),
    Known(Vec<SheetLayout>),
}

pub struct Tab {
    index: usize,
    pub name: String,
    pub is_hidden: bool,
}

impl<'a> Book<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let file = Cursor::new(bytes);
        let (cells, layouts) = if bytes.starts_with(COMPOUND) {
            let layouts = layout::of_xls(bytes)?;
            // The `.xls` parser can panic on the lengths in a damaged file.
            let opened =
                catch_unwind(AssertUnwindSafe(|| Xls::new(file))).map_err(|_| damaged("BIFF"))?;
            (
                Sheets::Xls(opened.map_err(damaged)?),
                Layouts::Known(layouts),
            )
        } else {
            let mut archive = Archive::open(bytes)?;
            if archive.has("content.xml") {
                let layouts = layout::of_ods(&mut archive)?;
                let cells = layouts
                    .iter()
                    .map(|it| it.cells)
                    .fold(0, usize::saturating_add);
                sheet::check_size(cells)?;
                crate::memory::ensure(cells * 2 * (size_of::<Data>() + size_of::<String>()))?;
                (
                    Sheets::Ods(Ods::new(file).map_err(damaged)?),
                    Layouts::Known(layouts),
                )
            } else {
                let parts = layout::parts_of_xlsx(&mut archive)?;
                (
                    Sheets::Xlsx(Xlsx::new(file).map_err(damaged)?),
                    Layouts::Packed(archive, parts),
                )
            }
        };
        Ok(Self { cells, layouts })
    }

    /// The worksheets, without the sheets that hold only a chart or a macro.
    pub fn tabs(&self) -> Vec<Tab> {
        let sheets = self.cells.sheets_metadata().iter().enumerate();
        let worksheets = sheets.filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
        let tab = |(index, sheet): (usize, &calamine::Sheet)| Tab {
            index,
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
        };
        worksheets.map(tab).collect()
    }

    /// Whether a formula's saved 0 is only a placeholder for its value.
    pub fn awaits_calculation(&self) -> bool {
        matches!(&self.layouts, Layouts::Packed(_, parts) if parts.awaits_calculation)
    }

    pub fn load(&mut self, tab: &Tab, legend: &Legend<'_>) -> Result<(Sheet, SheetLayout), Fault> {
        let layout = match &mut self.layouts {
            Layouts::Packed(archive, parts) => layout::of_xlsx(
                archive,
                parts
                    .sheets
                    .get(&tab.name)
                    .ok_or_else(|| damaged(&tab.name))?,
            )?,
            Layouts::Known(layouts) => layouts
                .get_mut(tab.index)
                .map(std::mem::take)
                .unwrap_or_default(),
        };
        sheet::check_size(layout.cells)?;
        let mut sheet = Sheet::default();
        if let Sheets::Xlsx(book) = &mut self.cells {
            let mut cells = book.worksheet_cells_reader(&tab.name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                sheet.add(cell.pos, &cell.value, cell.formula.is_some(), legend)?;
            }
        } else {
            let range = self.cells.worksheet_range(&tab.name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, col, value) in range.used_cells() {
                sheet.add(
                    (top + row as u32, left + col as u32),
                    &borrowed(value),
                    false,
                    legend,
                )?;
            }
        }
        Ok((sheet.sorted()?, layout))
    }
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::String(text.clone()),
        Data::Bool(yes) => DataRef::Bool(*yes),
        Data::DateTime(date) => DataRef::DateTime(*date),
        Data::DateTimeIso(date) | Data::DurationIso(date) => DataRef::DateTimeIso(date.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}
