//! `ldtk`: a project of the LDtk editor, with its levels inside it or in files of their own.
//!
//! `files` parses the JSON into the types of `schema`. `groups` says which levels make each grid,
//! `layout` places them in it, and `layers` converts what they hold to the editor model.

mod files;
mod groups;
mod layers;
mod layout;
mod schema;

use super::editor::{Companions, MAX_ROOMS, Map, Point};
use super::error::ReadError;
use super::fault::{Fault, level_place};
use super::input::Input;
use super::reader::Reader;
use super::text::TextPositions;
use crate::memory;
use crate::plain_text::shortened;
use crate::words::{Message, Setting};
use groups::LevelGroup;
use layers::{Kinds, LayerCollector};
use layout::Placement;

/// A map for each grid that the reader asks for.
pub fn parse(text: &str, input: &Input, reader: &Reader) -> Result<Vec<Map>, ReadError> {
    let placed = |fault: Fault| fault.placed(&input.name, &TextPositions::of(text));
    let project = files::project(text).map_err(placed)?;
    let kinds = Kinds::new(&project.defs);
    let mut companions = Companions::new(input, reader);
    let mut rooms_left = MAX_ROOMS as usize;
    let mut maps = Vec::new();
    for mut group in groups::wanted(project, reader).map_err(placed)? {
        files::fill(&mut group.levels, &mut companions).map_err(placed)?;
        let place = level_place(&group.name);
        let map = map_of(group, &kinds, reader, &mut rooms_left)
            .map_err(|fault| ReadError::new(&input.name, Some(place), fault.message, Vec::new()))?;
        memory::push(&mut maps, map).map_err(|error| input.blame(error))?;
    }
    Ok(maps)
}

fn map_of(
    group: LevelGroup,
    kinds: &Kinds,
    reader: &Reader,
    rooms_left: &mut usize,
) -> Result<Map, Fault> {
    let placement = Placement::new(&group, &reader.rules)?;
    *rooms_left = rooms_left
        .checked_sub(placement.area.rooms()?)
        .ok_or_else(|| {
            let message = Message::new("reading.project-too-large")
                .with("limit", MAX_ROOMS)
                .with("remedy", Setting::new("settings.level.any"));
            Fault::general(message)
        })?;
    placement.check_overlap(&group.levels)?;

    let side = f64::from(placement.room_side);
    let mut collector = LayerCollector::new(kinds, placement.room_side);
    for (level, part) in group.levels.into_iter().zip(&placement.parts) {
        let is_misplaced =
            |it: &schema::Field| it.identifier.eq_ignore_ascii_case("minhp") && !it.value.is_null();
        if level.field_instances.iter().any(is_misplaced) {
            let message = Message::new("reading.misplaced-property.level");
            return Err(Fault::general(
                message.with("level", shortened(&level.identifier)),
            ));
        }
        collector.add(
            level,
            Point::new(part.left as f64 * side, part.top as f64 * side),
        )?;
    }
    let (subjects, layers) = collector.finish();
    Ok(Map {
        name: Some(group.name),
        area: placement.area,
        room_size: Point::new(side, side),
        has_plain_floor: false,
        parts: placement.parts,
        subjects,
        layers,
    })
}

/// A hint for when one of a project's several grids cannot be solved by itself.
pub fn advice(reader: &Reader) -> Message {
    let advice = match reader.world {
        true => Message::new("reading.report.depths-apart"),
        false => Message::new("reading.report.levels-apart")
            .with("world", Setting::new("settings.world")),
    };
    advice.with("level", Setting::new("settings.level.any"))
}
