//! Puts each tile and object of a map into the rooms where it lies.

use rustc_hash::FxHashMap;

use super::canvas::{Canvas, Paint, too_much_overlap};
use super::cast::Cast;
use super::dictionary::Sense;
use super::findings::Findings;
use super::footprint::Footprint;
use super::model::{MAX_ROOMS, Map, Object};
use super::raster::{Outline, Run, Ties};
use super::shape::{Figure, Rect};
use crate::level::{Contents, Piece, Tiles};
use crate::read::fault::Fault;
use crate::words::Message;
use crate::{Clauses, Effect, Meaning, memory};

/// The most rooms that a map's objects and oversized tiles may lie in, counted for each.
const MAX_WORK: u64 = 16 * MAX_ROOMS;
/// A room of a thing that is used up counts this many times, as the solver lists it.
const THING_COST: u64 = 16;
/// A hazard of more rooms is terrain.
const MAX_HAZARD_ROOMS: usize = 16;
/// A thing that is longer than this, in rooms, was not drawn for one room.
const MAX_CENTRED_LENGTH: f64 = 1.5;

pub struct Painter<'a> {
    pub map: &'a Map,
    pub cast: &'a Cast<'a>,
    /// How often a bare value acts.
    pub rooms: Effect,
    pub findings: &'a mut Findings,
    /// The number that the findings give to this map's first room.
    pub first_room: usize,
}

/// What is known of a kind of tile before it is painted.
struct Brush {
    subject: usize,
    picture: Rect,
    /// Empty unless one paint serves every tile of the kind.
    paints: Vec<u32>,
}

impl Painter<'_> {
    /// The tiles of a level in which a room with no tile is `blank`.
    pub fn paint(mut self, blank: &Clauses) -> Result<Tiles, Fault> {
        let rooms = self.map.area.rooms()?;
        self.check_work()?;
        let mut canvas = Canvas::new(rooms)?;
        let mut next_object = 0;
        // Oversized tiles are numbered after the objects.
        let mut next_tile = self
            .map
            .layers
            .iter()
            .map(|it| it.objects.len() as u32)
            .sum();
        for (index, layer) in self.map.layers.iter().enumerate() {
            self.cover(index, &mut canvas)?;
            self.paint_tiles(index, &mut next_tile, &mut canvas)?;
            for object in &layer.objects {
                self.paint_object(index, object, next_object, &mut canvas)?;
                next_object += 1;
            }
        }
        self.wall_in_parts(rooms, &mut canvas)?;
        let (tiles, buried) = canvas.finish(blank)?;
        for thing in buried {
            let room = self.first_room + thing.room;
            self.findings.buried.add(&thing.symbol, room);
        }
        Ok(tiles)
    }

    /// All is measured before any is painted, so that too much overlap is refused at once.
    fn check_work(&self) -> Result<(), Fault> {
        let Map {
            area, room_size, ..
        } = *self.map;
        let rooms_of = |footprint: Footprint| {
            let mut runs = footprint.runs(area);
            (runs.len() * runs.next().map_or(0, |run| run.len())) as u64
        };
        let mut work: u64 = self.map.parts.iter().map(|&it| rooms_of(it.into())).sum();
        for (index, layer) in self.map.layers.iter().enumerate() {
            let mut kinds = layer.tiles.kinds.values();
            if kinds.any(|&kind| self.is_oversized(layer.tiles.picture(kind))) {
                work += layer.tiles.footprints(room_size).map(rooms_of).sum::<u64>();
            }
            for object in &layer.objects {
                let is_thing = self.meaning(index, object.subject).is_some_and(is_thing);
                let weight = if is_thing { THING_COST } else { 1 };
                work += weight * self.outline(object).cost();
                if work > MAX_WORK {
                    break;
                }
            }
            if work > MAX_WORK {
                return Err(too_much_overlap());
            }
        }
        Ok(())
    }

    /// Clears the rooms of all in a layer that `covers`, before any of that layer is painted.
    fn cover(&self, index: usize, canvas: &mut Canvas) -> Result<(), Fault> {
        let layer = &self.map.layers[index];
        let covering = |subject| self.meaning(index, subject).filter(|it| it.covers());
        let tiles = &layer.tiles;
        if tiles
            .kinds
            .values()
            .any(|it| covering(it.subject).is_some())
        {
            for (row, col, number) in tiles.patches.iter().flat_map(|patch| patch.tiles()) {
                let kind = tiles.kinds.get(&number);
                if let Some(&kind) = kind.filter(|kind| covering(kind.subject).is_some()) {
                    let place = tiles.footprint(row, col, tiles.picture(kind), self.map.room_size);
                    place.runs(self.map.area).for_each(|run| canvas.cover(run));
                }
            }
        }
        for object in &layer.objects {
            if let Some(meaning) = covering(object.subject) {
                let (runs, _) = self.rooms_of(object, Contents::of(meaning))?;
                runs.into_iter().for_each(|run| canvas.cover(run));
            }
        }
        Ok(())
    }

    fn paint_tiles(
        &mut self,
        index: usize,
        next: &mut u32,
        canvas: &mut Canvas,
    ) -> Result<(), Fault> {
        let tiles = &self.map.layers[index].tiles;
        let mut brushes = FxHashMap::default();
        for (&number, &kind) in &tiles.kinds {
            let picture = tiles.picture(kind);
            let is_single = |meaning: &Clauses| {
                let contents = Contents::of(meaning);
                self.is_oversized(picture) && (is_thing(meaning) || contents.start || contents.exit)
            };
            let paints = match self.meaning(index, kind.subject) {
                Some(meaning) if !is_single(meaning) => self.mix(
                    self.cast.pieces(index, kind.subject, None),
                    true,
                    true,
                    canvas,
                )?,
                _ => Vec::new(),
            };
            let subject = kind.subject;
            brushes.insert(
                number,
                Brush {
                    subject,
                    picture,
                    paints,
                },
            );
        }
        for (row, col, number) in tiles.patches.iter().flat_map(|patch| patch.tiles()) {
            let Some(brush) = brushes.get(&number) else {
                continue;
            };
            let footprint = tiles.footprint(row, col, brush.picture, self.map.room_size);
            let runs = footprint.runs(self.map.area);
            if brush.paints.is_empty() || runs.len() == 0 {
                self.paint_single_tile(index, brush.subject, runs.collect(), *next, canvas)?;
                *next += 1;
            } else {
                for &paint in &brush.paints {
                    runs.clone().try_for_each(|run| canvas.add(run, paint))?;
                }
            }
        }
        Ok(())
    }

    /// Paints a tile as one thing, or reports why it cannot be painted.
    fn paint_single_tile(
        &mut self,
        index: usize,
        subject: usize,
        mut runs: Vec<Run>,
        number: u32,
        canvas: &mut Canvas,
    ) -> Result<(), Fault> {
        if !self.admit(index, subject, &runs)? {
            return Ok(());
        }
        if self.contents(index, subject).start {
            let floor = self.mix(vec![Piece::new("", Meaning::Floor)], true, true, canvas)?;
            put(&runs, &floor, canvas)?;
            let row = &runs[runs.len() / 2];
            let centre = row.start + row.len() / 2;
            runs = Vec::from_iter(Some(centre..centre + 1));
        }
        let pieces = self.cast.pieces(index, subject, Some(number));
        put(&runs, &self.mix(pieces, true, false, canvas)?, canvas)
    }

    fn paint_object(
        &mut self,
        index: usize,
        object: &Object,
        number: u32,
        canvas: &mut Canvas,
    ) -> Result<(), Fault> {
        let pieces = self.cast.pieces(index, object.subject, Some(number));
        if pieces.is_empty() && matches!(self.cast.sense(index, object.subject), Sense::Plain) {
            let layer = &self.map.layers[index].name;
            self.findings.plain.add(layer, self.first_room);
            return Ok(());
        }
        let contents = self.contents(index, object.subject);
        let (runs, is_cut_short) = self.rooms_of(object, contents)?;
        if !self.admit(index, object.subject, &runs)? {
            return Ok(());
        }
        let is_floor = pieces[0].meaning.is(Meaning::Floor);
        if is_cut_short && !is_floor {
            let room = self.first_room + runs[0].start;
            self.findings.centred.add(&pieces[0].symbol, room);
        }
        // A small hazard stays a piece of its own, so that it is missed if it lies in a wall.
        let is_small = runs.iter().map(Run::len).sum::<usize>() <= MAX_HAZARD_ROOMS;
        let may_be_terrain = !contents.exit && (is_floor || !is_small);
        put(
            &runs,
            &self.mix(pieces, false, may_be_terrain, canvas)?,
            canvas,
        )
    }

    /// An object's rooms, and whether it reaches far beyond them.
    fn rooms_of(&self, object: &Object, contents: Contents) -> Result<(Vec<Run>, bool), Fault> {
        let outline = self.outline(object);
        // A thing of a room's size, half a room off the grid, goes to the room under its centre.
        // Only a drawn rectangle of wall or hazard goes to the one before, and stored maps rely on it.
        let is_drawn_rectangle = matches!(object.shape.figure, Figure::Rectangle(_))
            && self.map.subjects[object.subject].id.is_empty();
        let is_region = contents.wall || contents.impact(self.rooms).again != 0;
        let ties = if is_drawn_rectangle && is_region {
            Ties::TopLeft
        } else {
            Ties::BottomRight
        };
        let runs = match contents {
            Contents { start: true, .. } => Vec::new(),
            Contents { wall: true, .. } => outline.rooms_of_wall(ties)?,
            _ => outline.rooms_within(ties)?,
        };
        if !runs.is_empty() {
            return Ok((runs, false));
        }
        let is_cut_short = !contents.start && outline.length() > MAX_CENTRED_LENGTH;
        Ok((Vec::from_iter(outline.room_under_centre()), is_cut_short))
    }

    /// Whether a tile or an object in these rooms is to be painted. If not, that is reported.
    fn admit(&mut self, index: usize, subject: usize, runs: &[Run]) -> Result<bool, Fault> {
        let contents = self.contents(index, subject);
        match (self.cast.sense(index, subject), runs.first()) {
            (Sense::Ignored, _) => {}
            (_, None) if contents.start => {
                return Err(Fault::general(Message::new("reading.outside-map.start")));
            }
            (_, None) if contents.exit => {
                return Err(Fault::general(Message::new("reading.outside-map.exit")));
            }
            (_, None) => self.findings.outside += 1,
            (Sense::Unknown(symbol), Some(run)) => {
                let room = self.first_room + run.start;
                self.findings.unknown.add(symbol, room);
            }
            _ => return Ok(true),
        }
        Ok(false)
    }

    fn mix(
        &mut self,
        pieces: Vec<Piece>,
        is_tile: bool,
        may_be_terrain: bool,
        canvas: &mut Canvas,
    ) -> Result<Vec<u32>, Fault> {
        let mix = |mut piece: Piece| {
            let is_wall = piece.contents().wall;
            self.findings.has_wall |= is_wall;
            let is_terrain = is_wall
                || may_be_terrain && !is_thing(&piece.meaning) && !self.cast.is_landing(&piece);
            if is_terrain {
                piece.object = None;
            }
            canvas.mix(Paint {
                piece,
                is_tile,
                is_terrain,
            })
        };
        pieces.into_iter().map(mix).collect()
    }

    /// Makes a wall of each room that is in none of the map's parts, if it has any.
    fn wall_in_parts(&self, rooms: usize, canvas: &mut Canvas) -> Result<(), Fault> {
        if self.map.parts.is_empty() {
            return Ok(());
        }
        let mut is_inside = memory::filled(rooms, false)?;
        for &part in &self.map.parts {
            let runs = Footprint::from(part).runs(self.map.area);
            runs.for_each(|run| is_inside[run].fill(true));
        }
        let wall = canvas.mix(Paint {
            piece: Piece::new("", Meaning::Wall),
            is_tile: true,
            is_terrain: true,
        })?;
        let mut outside = (0..rooms).filter(|&room| !is_inside[room]);
        outside.try_for_each(|room| canvas.add(room..room + 1, wall))
    }

    fn outline<'o>(&self, object: &'o Object) -> Outline<'o> {
        Outline::new(&object.shape, self.map.area, self.map.room_size)
    }

    fn is_oversized(&self, picture: Rect) -> bool {
        picture.size.x > self.map.room_size.x || picture.size.y > self.map.room_size.y
    }

    fn meaning(&self, layer: usize, subject: usize) -> Option<&Clauses> {
        self.cast.sense(layer, subject).meaning()
    }

    fn contents(&self, layer: usize, subject: usize) -> Contents {
        let meaning = self.meaning(layer, subject);
        meaning.map(Contents::of).unwrap_or_default()
    }
}

fn put(runs: &[Run], paints: &[u32], canvas: &mut Canvas) -> Result<(), Fault> {
    for &paint in paints {
        for run in runs {
            canvas.add(run.clone(), paint)?;
        }
    }
    Ok(())
}

/// Whether it matters which rooms are one thing. Later rules may say that a bare value acts once.
fn is_thing(meaning: &Clauses) -> bool {
    let contents = Contents::of(meaning);
    contents.once != 0 || contents.value != 0 || contents.jump || meaning.has_items()
}
