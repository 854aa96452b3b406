//! Puts each tile and object of a map into the rooms where it lies.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::canvas::{Canvas, Paint, acts, too_much_overlap};
use super::dictionary::Lookup;
use super::footprint::Footprint;
use super::model::{Layer, MAX_ROOMS, Map, TileKind};
use super::pieces::Pieces;
use super::raster::{Outline, Run};
use super::shape::{Rect, Shape};
use crate::level::{Contents, Piece, Tiles};
use crate::plain_text::shortened;
use crate::read::fault::{Fault, UnknownSymbols};
use crate::read::remedy;
use crate::words::Message;
use crate::{Clauses, Effect, Meaning, memory};

/// The most rooms that a map's objects and oversized tiles may cover in total, counting overlaps.
const MAX_WORK: u64 = 16 * MAX_ROOMS;
/// A room of a used-up thing counts this many times, since the solver lists each one.
const THING_COST: u64 = 16;
/// A hazard that covers more rooms than this is merged into the terrain.
const MAX_HAZARD_ROOMS: usize = 16;
/// A thing longer than this, in rooms, is meant to cover several rooms.
const MAX_SMALL_LENGTH: f64 = 1.5;

pub struct Painter<'a> {
    pub map: &'a Map,
    pub pieces: &'a Pieces<'a>,
    /// Whether a bare value acts once or on every entry.
    pub rooms: Effect,
    pub unknown: &'a mut UnknownSymbols,
    /// The position, for errors, of this map's first room.
    pub first_room: usize,
}

impl<'a> Painter<'a> {
    /// The tiles of a level in which a room with no tile is `blank`.
    pub fn paint(mut self, blank: &Clauses) -> Result<Tiles, Fault> {
        let rooms = self.map.area.rooms()?;
        self.check_work()?;
        let mut canvas = Canvas::new(rooms)?;
        // Oversized tiles are numbered after the objects.
        let mut objects = 0..;
        let mut tiles = self
            .map
            .layers
            .iter()
            .map(|it| it.objects.len() as u32)
            .sum()..;
        for layer in &self.map.layers {
            self.cover(layer, &mut canvas)?;
            self.paint_tiles(layer, &mut canvas)?;
            let numbers = objects.by_ref().take(layer.objects.len()).chain(&mut tiles);
            for ((subject, shape), number) in self.shapes(layer).zip(numbers) {
                self.paint_shape(layer, subject, &shape, number, &mut canvas)?;
            }
        }
        self.wall_in_parts(rooms, &mut canvas)?;
        canvas.finish(blank)
    }

    /// A layer's objects, and then its tiles that count as objects, each with its subject.
    fn shapes(&self, layer: &'a Layer) -> impl Iterator<Item = (usize, Cow<'a, Shape>)> + use<'a> {
        let tiles = &layer.tiles;
        let kinds = tiles
            .kinds
            .iter()
            .filter(|&(_, &kind)| self.is_object(layer, kind));
        let kinds = FxHashMap::from_iter(kinds.map(|(&number, &kind)| (number, kind)));
        let patches = if kinds.is_empty() {
            &[][..]
        } else {
            &tiles.patches
        };
        let large =
            patches
                .iter()
                .flat_map(|patch| patch.tiles())
                .filter_map(move |(row, col, number)| {
                    let kind = *kinds.get(&number)?;
                    Some((
                        kind.subject,
                        Cow::Owned(tiles.drawn(row, col, tiles.picture(kind)).into()),
                    ))
                });
        let objects = layer
            .objects
            .iter()
            .map(|it| (it.subject, Cow::Borrowed(&it.shape)));
        objects.chain(large)
    }

    /// Whether a tile is larger than a room, and is one thing or has collision shapes.
    fn is_object(&self, layer: &Layer, kind: TileKind) -> bool {
        let contents = self.contents(kind.subject);
        let is_one =
            self.meaning(kind.subject).is_some_and(is_thing) || contents.start || contents.exit;
        self.is_oversized(layer.tiles.picture(kind)) && (is_one || self.is_solid(kind.subject))
    }

    /// Estimates the work before painting anything, so that too much overlap is refused at once.
    fn check_work(&self) -> Result<(), Fault> {
        let rooms_of = |footprint: Footprint| {
            let mut runs = footprint.runs(self.map.area);
            (runs.len() * runs.next().map_or(0, |run| run.len())) as u64
        };
        let mut left = MAX_WORK;
        let mut spend = |work| {
            left.checked_sub(work)
                .map(|rest| left = rest)
                .ok_or_else(too_much_overlap)
        };
        spend(
            self.map
                .parts
                .iter()
                .map(|&part| rooms_of(part.into()))
                .sum(),
        )?;
        for layer in &self.map.layers {
            let tiles = &layer.tiles;
            if tiles
                .kinds
                .values()
                .any(|&kind| self.is_oversized(tiles.picture(kind)))
            {
                spend(tiles.footprints(self.map.room_size).map(rooms_of).sum())?;
            }
            for (subject, shape) in self.shapes(layer) {
                let is_thing = self.meaning(subject).is_some_and(is_thing);
                spend(if is_thing { THING_COST } else { 1 } * self.outline(&shape).cost())?;
                spend(
                    self.solids(subject, &shape)
                        .map(|it| self.outline(&it).cost())
                        .sum(),
                )?;
            }
        }
        Ok(())
    }

    /// Clears the rooms under everything in a layer that `covers`. It runs before that layer is
    /// painted.
    fn cover(&self, layer: &Layer, canvas: &mut Canvas) -> Result<(), Fault> {
        let covers = |subject| self.meaning(subject).is_some_and(Clauses::covers);
        let tiles = &layer.tiles;
        if tiles.kinds.values().any(|kind| covers(kind.subject)) {
            for (row, col, number) in tiles.patches.iter().flat_map(|patch| patch.tiles()) {
                if let Some(&kind) = tiles.kinds.get(&number).filter(|it| covers(it.subject)) {
                    let place = tiles.footprint(row, col, tiles.picture(kind), self.map.room_size);
                    place.runs(self.map.area).for_each(|run| canvas.cover(run));
                }
            }
        }
        for object in layer.objects.iter().filter(|object| covers(object.subject)) {
            let runs = self.rooms_of(&object.shape, self.contents(object.subject))?;
            runs.into_iter().for_each(|run| canvas.cover(run));
        }
        Ok(())
    }

    fn paint_tiles(&mut self, layer: &Layer, canvas: &mut Canvas) -> Result<(), Fault> {
        let tiles = &layer.tiles;
        let mut brushes = FxHashMap::default();
        for (&number, &kind) in &tiles.kinds {
            let mut pieces = self.pieces.of(layer, kind.subject, None)?;
            if self.is_object(layer, kind) {
                pieces = vec![Piece::new("", Meaning::Floor)];
            } else if self.is_solid(kind.subject) {
                // A collision shape anywhere in a one-room tile blocks the whole room.
                pieces[0].meaning = Meaning::Wall.into();
            }
            let paints = self.mix(pieces, true, true, canvas)?;
            brushes.insert(number, (kind.subject, tiles.picture(kind), paints));
        }
        for (row, col, number) in tiles.patches.iter().flat_map(|patch| patch.tiles()) {
            let Some((subject, picture, paints)) = brushes.get(&number) else {
                continue;
            };
            let runs = tiles
                .footprint(row, col, *picture, self.map.room_size)
                .runs(self.map.area);
            if paints.is_empty() || runs.len() == 0 {
                self.report(*subject, runs.clone().next())?;
            }
            put(runs, paints, canvas)?;
        }
        Ok(())
    }

    fn paint_shape(
        &mut self,
        layer: &Layer,
        subject: usize,
        shape: &Shape,
        number: u32,
        canvas: &mut Canvas,
    ) -> Result<(), Fault> {
        let contents = self.contents(subject);
        let runs = self.rooms_of(shape, contents)?;
        self.report(subject, runs.first().cloned())?;
        // A small hazard stays a separate piece, so that it is reported if it lies in a wall.
        let is_small = runs.iter().map(Run::len).sum::<usize>() <= MAX_HAZARD_ROOMS;
        let may_be_terrain =
            !contents.exit && (self.pieces.lookup(subject).is_floor() || !is_small);
        let pieces = self.pieces.of(layer, subject, Some(number))?;
        put(
            runs.into_iter(),
            &self.mix(pieces, false, may_be_terrain, canvas)?,
            canvas,
        )?;

        for solid in self.solids(subject, shape) {
            let wall = Piece::new("", Meaning::Wall);
            let runs = self.rooms_of(&solid, wall.contents())?;
            put(
                runs.into_iter(),
                &self.mix(vec![wall], false, true, canvas)?,
                canvas,
            )?;
        }
        Ok(())
    }

    /// Whether its collision shapes count as walls: it must otherwise be floor, and not be a door.
    fn is_solid(&self, subject: usize) -> bool {
        let is_floor = self.pieces.lookup(subject).is_floor() && !self.pieces.is_wired(subject);
        is_floor && !self.map.subjects[subject].collision.is_empty()
    }

    /// The walls made by the collision shapes of a tile that is drawn as `picture`.
    fn solids<'s>(
        &'s self,
        subject: usize,
        picture: &'s Shape,
    ) -> impl Iterator<Item = Shape> + use<'s> {
        let geometries = &self.map.subjects[subject].collision;
        let geometries = if self.is_solid(subject) {
            &geometries[..]
        } else {
            &[]
        };
        geometries.iter().map(move |geometry| {
            let frame = picture.geometry.bounds();
            Shape {
                geometry: geometry.moved(|share| frame.at(share.x, share.y)),
                ..*picture
            }
        })
    }

    /// The rooms whose centres a shape contains. A barrier also gets every room that it passes
    /// through, so that it has no gaps. A start, or a shape with no such rooms, gets the room under
    /// its centre.
    fn rooms_of(&self, shape: &Shape, contents: Contents) -> Result<Vec<Run>, Fault> {
        let outline = self.outline(shape);
        let is_barrier = contents.lock || contents.impact(self.rooms).again < 0;
        let is_long = outline.length() > MAX_SMALL_LENGTH || is_barrier && outline.length() >= 1.0;
        let runs = match contents {
            Contents { start: true, .. } => Vec::new(),
            _ if contents.wall || is_long => outline.rooms_sealed()?,
            _ => outline.rooms_within()?,
        };
        Ok(if runs.is_empty() {
            Vec::from_iter(outline.room_under_centre())
        } else {
            runs
        })
    }

    /// Records a subject that has no meaning. Fails if one that matters lies outside the map, which
    /// `first` shows by being `None`.
    fn report(&mut self, subject: usize, first: Option<Run>) -> Result<(), Fault> {
        let contents = self.contents(subject);
        let symbol = match (self.pieces.lookup(subject), first) {
            (Lookup::Unknown(symbol), Some(run)) => {
                self.unknown.add(symbol, self.first_room + run.start);
                return Ok(());
            }
            (Lookup::Unknown(symbol), None) => symbol,
            (Lookup::Known { symbol, meaning }, None)
                if contents.start
                    || contents.exit
                    || contents.lock
                    || !contents.wall && acts(meaning) =>
            {
                symbol
            }
            _ => return Ok(()),
        };
        let message = Message::new("reading.outside-map").with("name", shortened(symbol));
        Err(Fault::general(
            message.with("remedy", remedy::legend_as(symbol, Meaning::Floor)),
        ))
    }

    fn mix(
        &self,
        pieces: Vec<Piece>,
        is_tile: bool,
        may_be_terrain: bool,
        canvas: &mut Canvas,
    ) -> Result<Vec<u32>, Fault> {
        let mix = |mut piece: Piece| {
            let is_terrain = piece.contents().wall
                || may_be_terrain && !is_thing(&piece.meaning) && !self.pieces.is_target(&piece);
            if is_terrain {
                (piece.object, piece.id) = (None, None);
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
        let outside = (0..rooms)
            .filter(|&room| !is_inside[room])
            .map(|room| room..room + 1);
        put(
            outside,
            &self.mix(vec![Piece::new("", Meaning::Wall)], true, true, canvas)?,
            canvas,
        )
    }

    fn outline<'s>(&self, shape: &'s Shape) -> Outline<'s> {
        Outline::new(shape, self.map.area, self.map.room_size)
    }

    fn is_oversized(&self, picture: Rect) -> bool {
        picture.size.x > self.map.room_size.x || picture.size.y > self.map.room_size.y
    }

    fn meaning(&self, subject: usize) -> Option<&Clauses> {
        self.pieces.lookup(subject).meaning()
    }

    fn contents(&self, subject: usize) -> Contents {
        let mut contents = self.meaning(subject).map(Contents::of).unwrap_or_default();
        contents.lock |= self.pieces.is_wired(subject);
        contents
    }
}

#[inline]
fn put(runs: impl Iterator<Item = Run>, paints: &[u32], canvas: &mut Canvas) -> Result<(), Fault> {
    for run in runs {
        paints
            .iter()
            .try_for_each(|&paint| canvas.add(run.clone(), paint))?;
    }
    Ok(())
}

/// Whether it matters which rooms are one thing. Later rules may say that a bare value acts once.
fn is_thing(meaning: &Clauses) -> bool {
    let contents = Contents::of(meaning);
    let has_value = contents.once != 0 || contents.value != 0;
    has_value || contents.jump || meaning.has_side_effects() || meaning.reach().is_some()
}
