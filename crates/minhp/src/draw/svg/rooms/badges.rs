//! The marks that go on top of a panel's rooms and route.

use std::collections::BTreeMap;

use super::Rooms;
use crate::Place;
use crate::draw::colour::ALARM;
use crate::draw::png::MAX_CROWDED_GLYPHS;
use crate::draw::scene::Scene;
use crate::draw::svg::marks::{death_mark, event_mark, exit_mark, role_mark, start_mark};
use crate::draw::svg::metrics::MAX_DRAWN_ROOMS;
use crate::draw::trail::Point;

impl Rooms<'_> {
    /// The marks of a heat map, which are larger than its spots.
    pub(super) fn draw_pins(&mut self) {
        let scene = self.scene;
        if scene.heat.roles().count() <= MAX_CROWDED_GLYPHS {
            for (place, role) in scene
                .heat
                .roles()
                .filter(|&(place, _)| !scene.is_part(place))
            {
                let point = self.centre(place);
                role_mark(&mut self.canvas, role, point, 5.0);
            }
        }
        self.draw_events(10.0, (10.0, -10.0));
        for &exit in scene.course.exits.iter().take(MAX_DRAWN_ROOMS) {
            let point = self.centre(scene.heat.spot_of(exit));
            exit_mark(&mut self.canvas, point, 6.0);
        }
        if let Some(start) = scene.start_spot().map(|spot| self.centre(spot)) {
            start_mark(&mut self.canvas, start, 6.0);
        }
        if let Some(route) = scene.told_route() {
            let (x, y) = self.centre(scene.heat.spot_of(route.tightest()));
            self.canvas
                .outline((x - 11.0, y - 11.0), (22.0, 22.0), 5.0, 3.0, ALARM);
        }
    }

    /// Marks the exits, the start, the deaths, the roles and the events.
    pub(super) fn draw_badges(&mut self) {
        const LEFT: f64 = 0.0;
        const RIGHT: f64 = 1.0;
        let scene = self.scene;
        let radius = (self.metrics.side() / 14.0).max(2.5);
        let exits = scene
            .course
            .exits
            .iter()
            .map(|&exit| scene.heat.spot_of(exit));
        for exit in exits.filter(|&exit| !continues_an_exit(scene, exit)) {
            let point = self.badge(exit, LEFT);
            exit_mark(&mut self.canvas, point, radius);
        }
        if let Some(start) = scene.start_spot().map(|spot| self.badge(spot, LEFT)) {
            start_mark(&mut self.canvas, start, radius);
        }
        for (room, _) in scene.heat.spots().filter(|(_, spot)| spot.is_death()) {
            self.draw_frame(room, 1.2);
            let point = self.badge(room, RIGHT);
            death_mark(&mut self.canvas, point, radius);
        }
        let (wide, tall) = self.metrics.spot;
        let side = self.metrics.side();
        for (place, role) in scene
            .heat
            .roles()
            .filter(|&(place, _)| !scene.is_part(place))
        {
            let (x, y) = self.centre(place);
            let corner = (x + 0.35 * wide, y + 0.35 * tall);
            role_mark(
                &mut self.canvas,
                role,
                corner,
                (0.12 * side).clamp(3.8, 7.0),
            );
        }
        self.draw_events((0.26 * side).clamp(9.0, 13.0), (0.4 * wide, -0.4 * tall));
    }

    pub(super) fn draw_frame(&mut self, room: Place, width: f64) {
        let (corner, size) = self.inset(room, 1.5);
        let radius = self.metrics.side() / 10.0;
        self.canvas.outline(corner, size, radius, width, ALARM);
    }

    /// Numbers the spots in which something happens, at `offset` from their centres.
    fn draw_events(&mut self, font: f64, offset: Point) {
        let mut numbers = BTreeMap::<Place, Vec<String>>::new();
        for (number, event) in self.scene.numbered_events() {
            let spot = self.scene.heat.spot_of(event.place());
            numbers.entry(spot).or_default().push(number.to_string());
        }
        for (spot, numbers) in numbers {
            let text = match &numbers[..] {
                [first, _, _, ..] => format!("{first}…"),
                few => few.join(","),
            };
            let (x, y) = self.centre(spot);
            event_mark(&mut self.canvas, (x + offset.0, y + offset.1), font, &text);
        }
    }

    /// Where a mark goes: in the middle of a blank room, else `share` of the way along its top.
    fn badge(&self, room: Place, share: f64) -> Point {
        if self.is_blank(room) {
            return self.centre(room);
        }
        let pad = (self.metrics.side() / 6.0).max(4.5);
        let ((x, y), (width, _)) = self.inset(room, pad);
        (x + share * width, y)
    }
}

/// Whether the spot's object has an exit just above it or to its left, whose badge serves for both.
fn continues_an_exit(scene: &Scene, spot: Place) -> bool {
    let Place { row, col } = scene.heat.room_of(spot);
    let joins = scene.joins(spot);
    let is_exit = |row, col| scene.course.is_exit(Place::new(row, col));
    (joins.up && is_exit(row - 1, col)) || (joins.left && is_exit(row, col - 1))
}
