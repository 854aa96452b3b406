//! Which rooms a shape lies in.
//!
//! Lengths here are in rooms, from the top left of the map, so a room's borders are at whole
//! numbers and its centre is at halves. Every shape is a polygon or an open line.

use std::ops::Range;

use super::model::Area;
use super::shape::{Geometry, Point, Rect, Shape};
use crate::{Error, memory};

/// Coordinates are rounded to one part in this many of a room, so that what is meant to be on a
/// border, such as a side after a quarter turn, is exactly on it.
const PRECISION: f64 = (1 << 20) as f64;
/// Tracing an edge through one room takes as long as painting this many.
const EDGE_COST: u64 = 64;

/// A range of indices of adjacent rooms in one row.
pub type Run = Range<usize>;

/// The first row or column whose centre is past `place`. So a shape contains the centres that lie
/// exactly on its right and bottom sides.
pub fn first_centre(place: f64) -> f64 {
    (place + 0.5).floor()
}

/// A shape, laid over the rooms of a map.
pub struct Outline<'a> {
    geometry: &'a Geometry,
    corners: Vec<Point>,
    /// The corners of its rotated bounding box.
    frame: [Point; 4],
    centre: Point,
    rows: usize,
    cols: usize,
}

/// The part of a row's centre line that is inside a polygon.
struct Chord {
    row: usize,
    from: f64,
    to: f64,
}

impl<'a> Outline<'a> {
    pub fn new(shape: &'a Shape, area: Area, room_size: Point) -> Self {
        let placement = shape.placement();
        let in_rooms = |point| {
            let Point { x, y } = placement(point);
            Point {
                x: rounded(x / room_size.x - area.left as f64),
                y: rounded(y / room_size.y - area.top as f64),
            }
        };
        let bounds = shape.geometry.bounds();
        let mut corners: Vec<_> = shape.geometry.outline().into_iter().map(in_rooms).collect();
        if !corners.iter().all(|at| (at.x + at.y).is_finite()) {
            corners.clear();
        }
        Self {
            geometry: &shape.geometry,
            corners,
            frame: bounds.corners().map(in_rooms),
            centre: in_rooms(bounds.at(0.5, 0.5)),
            rows: area.rows as usize,
            cols: area.cols as usize,
        }
    }

    /// The longer side of its upright bounding box.
    pub fn length(&self) -> f64 {
        let Point { x, y } = Rect::around(&self.corners).size;
        x.max(y)
    }

    /// The most work that finding and painting its rooms can take, counted in rooms.
    pub fn cost(&self) -> u64 {
        let touched = |points: &[Point]| {
            let [low, _, high, _] = Rect::around(points).corners();
            let rows = clipped(low.y.floor()..high.y.floor() + 1.0, self.rows);
            let cols = clipped(low.x.floor()..high.x.floor() + 1.0, self.cols);
            (rows.len() as u64, cols.len() as u64)
        };
        let (rows, cols) = touched(&self.corners);
        let inside = rows * (1 + cols);
        let edges = self.edges().map(|edge| touched(&edge));
        let edges: u64 = edges.map(|(rows, cols)| EDGE_COST * (rows + cols)).sum();
        match self.geometry {
            Geometry::Polyline(_) => edges,
            Geometry::Polygon(_) => inside + edges,
            _ => inside,
        }
    }

    pub fn room_under_centre(&self) -> Option<Run> {
        let Point { x, y } = self.centre;
        let is_inside =
            (0.0..self.cols as f64).contains(&x) && (0.0..self.rows as f64).contains(&y);
        is_inside.then(|| self.run(y as usize, x.floor()..x.floor() + 1.0))
    }

    /// The rooms whose centres it contains.
    pub fn rooms_within(&self) -> Result<Vec<Run>, Error> {
        if matches!(self.geometry, Geometry::Polyline(_)) {
            return Ok(Vec::new());
        }
        let chords = chords(self.edges(), self.rows)?;
        let runs = chords.map(|chord| self.run(chord.row, chord.centres()));
        memory::collect(runs.filter(|run| !run.is_empty()))
    }

    /// The rooms [within](Self::rooms_within) it, plus as many as it takes to leave no gap for a
    /// step.
    pub fn rooms_sealed(&self) -> Result<Vec<Run>, Error> {
        let mut runs = self.rooms_within()?;
        let thickness = self.thickness();
        if runs.is_empty() || thickness < 1.0 {
            let is_line = matches!(self.geometry, Geometry::Polyline(_)) || self.area() == 0.0;
            for edge in self.edges() {
                self.trace(edge, is_line, &mut runs)?;
            }
        } else if matches!(self.geometry, Geometry::Polygon(_))
            || matches!(self.geometry, Geometry::Ellipse(_)) && thickness < 2.0
        {
            self.seal(&mut runs)?;
        }
        runs.retain(|run| !run.is_empty());
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, last| {
            let overlaps = next.start < last.end;
            if overlaps {
                last.end = last.end.max(next.end);
            }
            overlaps
        });
        Ok(runs)
    }

    /// Adds the rooms that an edge passes through. An edge along a border between rooms adds none,
    /// unless the shape is only a line: the rooms inside a polygon's edge are found separately.
    fn trace(&self, [a, b]: [Point; 2], is_line: bool, runs: &mut Vec<Run>) -> Result<(), Error> {
        let entered = |one: f64, other: f64, is_along: bool| {
            if is_line && is_along {
                one.floor()..one.floor() + 1.0
            } else {
                one.min(other).floor()..one.max(other).ceil()
            }
        };
        if a == b {
            return Ok(());
        }
        let is_level = a.y == b.y;
        for row in clipped(entered(a.y, b.y, is_level), self.rows) {
            let x_within_row = |end: Point| match end.y.clamp(row as f64, row as f64 + 1.0) {
                y if y == end.y => end.x,
                y => x_at([a, b], y),
            };
            let cols = entered(x_within_row(a), x_within_row(b), a.x == b.x);
            memory::push(runs, self.run(row, cols))?;
        }
        Ok(())
    }

    /// Adds the rooms in which a thin part of a thick shape slips between two centres.
    fn seal(&self, runs: &mut Vec<Run>) -> Result<(), Error> {
        let slips = |chord: &Chord| chord.from < chord.to && chord.centres().is_empty();
        let under = |chord: &Chord| chord.from.floor()..chord.to.ceil();
        for chord in chords(self.edges(), self.rows)?.filter(slips) {
            memory::push(runs, self.run(chord.row, under(&chord)))?;
        }
        let transposed = |edge: [Point; 2]| edge.map(|end| Point::new(end.y, end.x));
        for chord in chords(self.edges().map(transposed), self.cols)?.filter(slips) {
            let col = chord.row as f64;
            for row in clipped(under(&chord), self.rows) {
                memory::push(runs, self.run(row, col..col + 1.0))?;
            }
        }
        Ok(())
    }

    /// The shorter side of its frame. A polygon may be a bent strip in a large frame, so it is at
    /// most as thick as the rectangle that has its area and its perimeter.
    fn thickness(&self) -> f64 {
        let [a, b, c, _] = self.frame;
        let mut thickness = a.distance_to(b).min(b.distance_to(c));
        if matches!(self.geometry, Geometry::Polygon(_)) {
            let perimeter: f64 = self.edges().map(|[a, b]| a.distance_to(b)).sum();
            let mean_side = perimeter / 4.0;
            let spread = mean_side * mean_side - self.area();
            if spread >= 0.0 {
                thickness = thickness.min(mean_side - spread.sqrt());
            }
        }
        // After rotation, a side of exactly one room may be rounded to slightly less.
        thickness + 4.0 / PRECISION
    }

    fn area(&self) -> f64 {
        let twice: f64 = self.edges().map(|[a, b]| (a.x - b.x) * (a.y + b.y)).sum();
        twice.abs() / 2.0
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let is_closed = !matches!(self.geometry, Geometry::Polyline(_));
        let closing = self.corners.first().filter(|_| is_closed);
        let ends = self.corners.iter().skip(1).chain(closing);
        self.corners.iter().zip(ends).map(|(&a, &b)| [a, b])
    }

    fn run(&self, row: usize, cols: Range<f64>) -> Run {
        let cols = clipped(cols, self.cols);
        row * self.cols + cols.start..row * self.cols + cols.end
    }
}

impl Chord {
    /// The columns whose centres it contains.
    fn centres(&self) -> Range<f64> {
        first_centre(self.from)..first_centre(self.to)
    }
}

/// The parts of each row's centre line that are inside a closed outline, by the even-odd rule.
fn chords(
    edges: impl Iterator<Item = [Point; 2]>,
    rows: usize,
) -> Result<impl Iterator<Item = Chord>, Error> {
    let mut crossings = Vec::new();
    for [a, b] in edges {
        let crossed = first_centre(a.y.min(b.y))..first_centre(a.y.max(b.y));
        for row in clipped(crossed, rows) {
            memory::push(&mut crossings, (row, x_at([a, b], row as f64 + 0.5)))?;
        }
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut crossings = crossings.into_iter();
    Ok(std::iter::from_fn(move || {
        let (row, from) = crossings.next()?;
        let (_, to) = crossings.next()?;
        Some(Chord { row, from, to })
    }))
}

fn x_at([a, b]: [Point; 2], y: f64) -> f64 {
    rounded(a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)))
}

fn rounded(place: f64) -> f64 {
    (place * PRECISION).round() / PRECISION
}

/// A range of whole numbers, clipped to `0..len`.
pub fn clipped(range: Range<f64>, len: usize) -> Range<usize> {
    let end = (range.end as usize).min(len);
    (range.start as usize).min(end)..end
}
