//! The symbols of editors' maps.

use super::{Entry, Group, RulesDraft, Source};
use crate::read::editor::{Map, Need, Sighting};
use crate::read::{Format, Input, ReadError, Reader, detect, text};
use crate::{Error, Rules};

/// The input's maps, with no legend applied; `None` if it is not from an editor.
pub(super) fn parse(input: &Input, reader: &Reader) -> Result<Option<Vec<Map>>, ReadError> {
    if matches!(reader.format_of(input)?, Some(Format::Npy | Format::Xlsx)) {
        return Ok(None);
    }
    let bytes = text::load(input, reader.encoding)?;
    let text = text::decode(&bytes, reader.encoding).map_err(|error| input.blame(error))?;
    detect::editor_maps(&text, input, reader)
}

impl RulesDraft {
    pub(super) fn add_sighting(&mut self, sighting: &Sighting, given: &Rules) -> Result<(), Error> {
        let meaning = given.legend.get(&sighting.symbol).cloned();
        let source = match meaning {
            Some(_) => Source::Legend,
            None if sighting.has_meaning => Source::Default,
            None => Source::Optional,
        };
        let entry = Entry {
            count: sighting.count,
            source,
            meaning: meaning.as_ref().map(ToString::to_string),
        };
        self.add_entry(Group::Editor(sighting.kind), &sighting.symbol, entry)
    }

    pub(super) fn add_need(&mut self, symbol: &str, need: Need) -> Result<(), Error> {
        let entry = Entry {
            count: need.count,
            source: Source::Nowhere,
            meaning: need.offer,
        };
        self.add_entry(Group::Editor(need.kind), symbol, entry)
    }
}
