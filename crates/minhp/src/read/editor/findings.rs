//! What the user should hear of an input's maps, gathered while they are painted.

use super::dictionary::legend_entry;
use crate::Meaning;
use crate::plain_text::shortened;
use crate::read::fault::Positions;
use crate::read::unknown::UnknownSymbols;
use crate::words::Message;

/// Rooms are numbered on through all the maps.
#[derive(Default)]
pub struct Findings {
    pub unknown: UnknownSymbols,
    pub has_wall: bool,
    /// The layer whose tiles with nothing to go by were taken for floor.
    pub taken_for_floor: Option<String>,
    /// A layer of art that was ignored, though it may hold the walls.
    pub ignored_art: Option<String>,
    /// Objects with nothing to go by, under the name of their layer.
    pub plain: Tally,
    /// Long things that contain the centre of no room.
    pub centred: Tally,
    /// Things that lie inside walls.
    pub buried: Tally,
    /// Things that lie off the map.
    pub outside: usize,
}

/// How many there are of something, and the name and the room of the first.
#[derive(Default)]
pub struct Tally {
    count: usize,
    name: String,
    room: usize,
}

impl Tally {
    pub fn add(&mut self, name: &str, room: usize) {
        if self.count == 0 {
            name.clone_into(&mut self.name);
            self.room = room;
        }
        self.count += 1;
    }

    fn told(&self, message: Message, positions: &dyn Positions) -> Option<Message> {
        (self.count > 0).then(|| {
            message
                .with("count", self.count)
                .with("name", shortened(&self.name))
                .with("place", positions.place(self.room))
        })
    }
}

impl Findings {
    pub fn notes(&self, positions: &dyn Positions) -> impl Iterator<Item = Message> {
        let no_walls = self.taken_for_floor.as_ref().filter(|_| !self.has_wall);
        let no_walls = no_walls.map(|layer| {
            Message::new("doubts.no-walls").with("remedy", legend_entry(layer, Meaning::Floor))
        });
        let art = self.ignored_art.as_ref().filter(|_| !self.has_wall);
        let art = art.map(|layer| {
            Message::new("doubts.no-walls.art")
                .with("layer", shortened(layer))
                .with("as_wall", legend_entry(layer, Meaning::Wall))
                .with("as_floor", legend_entry(layer, Meaning::Floor))
        });
        let plain = Message::new("doubts.ignored-objects")
            .with("as_wall", legend_entry(&self.plain.name, Meaning::Wall))
            .with("as_floor", legend_entry(&self.plain.name, Meaning::Floor));
        let outside = Message::new("reading.ignored-outside").with("count", self.outside);
        let centred = Message::new("doubts.shapes-centred");
        let buried = Message::new("doubts.inside-wall");
        let notes = [
            no_walls,
            art,
            self.plain.told(plain, positions),
            (self.outside > 0).then_some(outside),
            self.centred.told(centred, positions),
            self.buried.told(buried, positions),
        ];
        notes.into_iter().flatten()
    }
}
