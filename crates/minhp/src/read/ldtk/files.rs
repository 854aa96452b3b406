//! A project's own text, and the files that hold its levels.

use serde::de::DeserializeOwned;

use super::schema::{LdtkLevel, LdtkProject};
use crate::plain_text::shortened;
use crate::read::editor::{Companions, ensure_memory, parse_json};
use crate::read::fault::Fault;
use crate::words::{Message, Setting};

pub fn project(text: &str) -> Result<LdtkProject, Fault> {
    parse(text, Message::new("reading.not-ldtk")).map_err(|fault| {
        // A level's file lacks the names of its IntGrid values, so it cannot be read alone.
        let Ok(level) = level(text) else { return fault };
        let message = Message::new("reading.level-file-alone")
            .with("level", shortened(&level.identifier))
            .with("remedy", Setting::new("settings.level.any"));
        Fault::general(message)
    })
}

fn level(text: &str) -> Result<LdtkLevel, Fault> {
    parse(text, Message::new("reading.not-ldtk.level"))
}

fn parse<T: DeserializeOwned>(text: &str, refusal: Message) -> Result<T, Fault> {
    ensure_memory(text)?;
    parse_json(text, refusal)
}

/// Loads the layers of the levels that are stored in separate files.
pub fn fill(levels: &mut [LdtkLevel], companions: &mut Companions<'_>) -> Result<(), Fault> {
    for entry in levels {
        if let (None, Some(path)) = (&entry.layer_instances, &entry.external_rel_path) {
            let path = companions.map.folder.join(path);
            let missing = Message::new("reading.missing-file.level");
            let stored = companions.load(&path, missing, |text| matching(level(text)?, entry))?;
            entry.layer_instances = stored.layer_instances;
            entry.field_instances = stored.field_instances;
        }
    }
    Ok(())
}

/// The `stored` level, if it is the one that the project's `entry` describes.
fn matching(stored: LdtkLevel, entry: &LdtkLevel) -> Result<LdtkLevel, Fault> {
    let has_same_size = (stored.width, stored.height) == (entry.width, entry.height);
    if has_same_size && stored.identifier == entry.identifier {
        return Ok(stored);
    }
    let message = Message::new("reading.stale-level-file");
    Err(Fault::general(
        message.with("level", shortened(&entry.identifier)),
    ))
}
