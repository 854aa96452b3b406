//! `ldtk`: a project of the LDtk editor, with its levels inside it or in files of their own.
//!
//! `files` parses the JSON into the types of `schema`, `groups` says which levels make each grid,
//! `layout` gives them their places in it, and `layers` describes what they hold as an editor's map.

mod files;
mod groups;
mod layers;
mod layout;
mod schema;

use super::editor::{self, MAX_ROOMS, Map, Point};
use super::error::ReadError;
use super::fault::{Fault, level_place};
use super::format::Format;
use super::found::Found;
use super::input::Input;
use super::reader::Reader;
use super::text::TextPositions;
use crate::plain_text::shortened;
use crate::words::{Message, Setting};
use crate::{Meaning, memory};
use files::LevelFiles;
use groups::Group;
use layers::{Drawing, ValueNames};
use layout::Plan;

pub fn read(text: &str, input: &Input, reader: &Reader) -> Result<Found, ReadError> {
    editor::read(Format::Ldtk, parse(text, input, reader)?, input, reader)
}

/// A map for each grid that the reader asks for.
pub fn parse(text: &str, input: &Input, reader: &Reader) -> Result<Vec<Map>, ReadError> {
    let placed = |fault: Fault| fault.placed(&input.name, &TextPositions::of(text), reader);
    let project = files::project(text).map_err(placed)?;
    let value_names = ValueNames::new(&project.defs);
    let mut level_files = LevelFiles::new(input, reader);
    let mut rooms_left = MAX_ROOMS as usize;
    let mut maps = Vec::new();
    for mut group in groups::wanted(project, reader).map_err(placed)? {
        level_files.fill(&mut group.levels).map_err(placed)?;
        let place = level_place(&group.name);
        let map = map_of(group, &value_names, &mut rooms_left)
            .map_err(|fault| ReadError::new(&input.name, Some(place), fault.message, Vec::new()))?;
        memory::push(&mut maps, map).map_err(|error| input.blame(error))?;
    }
    if let Some(first) = maps.first_mut() {
        first.notes.extend(level_files.doubt());
    }
    Ok(maps)
}

fn map_of(group: Group, value_names: &ValueNames, rooms_left: &mut usize) -> Result<Map, Fault> {
    let plan = Plan::new(&group)?;
    *rooms_left = rooms_left.checked_sub(plan.area.rooms()?).ok_or_else(|| {
        let message = Message::new("reading.project-too-large")
            .with("limit", MAX_ROOMS)
            .with("remedy", Setting::new("settings.level.any"));
        Fault::general(message)
    })?;
    plan.check_overlap(&group.levels)?;

    let side = f64::from(plan.room_side);
    let mut notes = plan.notes;
    notes.extend(group.levels.iter().find_map(unread_field));
    let mut drawing = Drawing::new(value_names, plan.room_side);
    for (level, part) in group.levels.into_iter().zip(&plan.parts) {
        let corner = Point {
            x: part.left as f64 * side,
            y: part.top as f64 * side,
        };
        drawing.add(level, corner)?;
    }
    let (subjects, layers) = drawing.finish();
    Ok(Map {
        name: Some(group.name),
        area: plan.area,
        room_size: Point { x: side, y: side },
        blank: Meaning::Floor,
        parts: plan.parts,
        subjects,
        layers,
        notes,
    })
}

/// A doubt, if the level itself has the field that gives an entity its meaning.
fn unread_field(level: &schema::Level) -> Option<Message> {
    let mut fields = level.field_instances.iter();
    fields
        .any(|field| field.identifier.eq_ignore_ascii_case("minhp") && !field.value.is_null())
        .then(|| Message::new("doubts.level-field").with("level", shortened(&level.identifier)))
}

/// What to try when one of a project's several grids cannot be walked by itself.
pub fn advice(reader: &Reader) -> Message {
    let advice = match reader.world {
        true => Message::new("reading.report.depths-apart"),
        false => Message::new("reading.report.levels-apart")
            .with("world", Setting::new("settings.world")),
    };
    advice.with("level", Setting::new("settings.level.any"))
}
