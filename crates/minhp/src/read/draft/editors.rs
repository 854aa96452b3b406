//! The symbols of editors' maps.

use super::{Entry, Group, RulesDraft, Source};
use crate::Rules;
use crate::read::editor::{Map, Sighting};
use crate::read::{Format, Input, ReadError, Reader, detect, text};

/// The input's maps, before anything in them has a meaning; `None` if it is not from an editor.
pub(super) fn parse(input: &Input, reader: &Reader) -> Result<Option<Vec<Map>>, ReadError> {
    if matches!(reader.format_of(input)?, Some(Format::Npy | Format::Xlsx)) {
        return Ok(None);
    }
    let bytes = text::load(input, reader.encoding)?;
    let text = text::decode(&bytes, reader.encoding).map_err(|error| input.blame(error))?;
    detect::editor_maps(&text, input, reader)
}

impl RulesDraft {
    pub(super) fn add_sighting(&mut self, sighting: &Sighting, given: &Rules) {
        let meaning = given.legend.get(&sighting.symbol).cloned();
        let source = match meaning {
            Some(_) => Source::Legend,
            None if sighting.has_meaning => Source::Default,
            None => Source::Nowhere,
        };
        let entry = Entry {
            count: sighting.count,
            source,
            meaning,
        };
        self.add_entry(Group::Editor(sighting.kind), &sighting.symbol, entry);
    }
}
