//! Which sheets a workbook has, and where they are in its archive.

use std::collections::HashMap;

use super::archive::{Archive, attribute, is_set};
use crate::read::fault::Fault;

pub struct Tab {
    pub name: String,
    /// The part that holds its cells.
    pub path: String,
    pub is_hidden: bool,
}

#[derive(Default)]
pub struct Contents {
    /// The worksheets, without the sheets that hold only a chart or a macro.
    pub tabs: Vec<Tab>,
    /// Whether it asks to be calculated when it is opened, as it does if its writer cannot calculate.
    pub awaits_calculation: bool,
}

impl Contents {
    /// Also measures all that is loaded when the workbook is opened.
    pub fn read(archive: &mut Archive<'_>) -> Result<Self, Fault> {
        let main = targets(archive, "", "", "/officeDocument")?;
        let (_, main) = main.last().cloned().unwrap_or_default();
        let (folder, file) = main.split_at(main.rfind('/').map_or(0, |slash| slash + 1));
        for part in ["sharedStrings.xml", "styles.xml", "theme/theme1.xml"] {
            archive.scan_loaded(&format!("{folder}{part}"), |_| {})?;
        }

        let mut paths: HashMap<_, _> =
            HashMap::from_iter(targets(archive, folder, file, "/worksheet")?);
        let mut contents = Self::default();
        archive.scan_loaded(&main, |tag| match tag.local_name().as_ref() {
            "calcPr" => contents.awaits_calculation = is_set(tag, "fullCalcOnLoad"),
            "sheet" => {
                let path = attribute(tag, "id").and_then(|id| paths.remove(&*id));
                contents.tabs.extend(path.map(|path| Tab {
                    name: attribute(tag, "name").unwrap_or_default().into(),
                    path,
                    is_hidden: attribute(tag, "state").is_some_and(|state| state != "visible"),
                }));
            }
            _ => {}
        })?;
        Ok(contents)
    }
}

/// The id and the path of each part of one kind that `file` refers to.
fn targets(
    archive: &mut Archive<'_>,
    folder: &str,
    file: &str,
    kind: &str,
) -> Result<Vec<(String, String)>, Fault> {
    let mut targets = Vec::new();
    archive.scan_loaded(&format!("{folder}_rels/{file}.rels"), |tag| {
        let text = |name| attribute(tag, name).unwrap_or_default();
        if text("Type").ends_with(kind) {
            let target = text("Target");
            let absolute = target.strip_prefix('/').map(str::to_owned);
            let path = absolute.unwrap_or_else(|| format!("{folder}{target}"));
            targets.push((text("Id").into(), path));
        }
    })?;
    Ok(targets)
}
