//! A scene as separate images and sentences, for a page that lays them out itself.

use super::canvas::{SvgCanvas, short};
use super::metrics::Metrics;
use super::{FONTS, chart, hatch, key, rooms, ruler};
use crate::draw::caption::Panel;
use crate::draw::scene::{Crop, Scene};
use crate::draw::trail::Vec2;
use crate::words::Language;
use crate::{Error, Level, Solution, Solver};

/// Room for the marks that overhang an image.
const BORDER: f64 = 8.0;

/// A picture as separate `<svg>` elements and sentences, for a page that lays them out itself.
///
/// The map shows the whole level, uncropped, so [`corner`](Self::corner) and [`room`](Self::room)
/// turn a position on it into a row and a column.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SvgParts {
    /// The rooms, with their rulers and the route.
    pub map: String,
    /// The width and height of the map, in pixels.
    pub size: (f64, f64),
    /// Where on the map the top-left room begins.
    pub corner: (f64, f64),
    /// The width and height of a room.
    pub room: (f64, f64),
    /// What the colours and marks mean.
    pub key: String,
    /// Health along the route, if one is shown.
    pub chart: Option<String>,
    /// The answer, in words. It is empty if the level was not solved.
    pub verdict: String,
    /// Further sentences about the answer.
    pub notes: Vec<String>,
    /// A line for each of the route's first events.
    pub story: Vec<String>,
}

impl SvgParts {
    /// The rooms alone, of a level that may still lack a start or an exit. The key is `width`
    /// pixels wide.
    ///
    /// # Errors
    /// If a room or a jump is invalid, or memory runs out.
    pub fn unsolved(level: &Level<'_>, language: Language, width: f64) -> Result<Self, Error> {
        Ok(Self::of(&Scene::unsolved(level)?.language(language), width))
    }

    /// With the solution that `solver` gave. The key and the chart are `width` pixels wide.
    ///
    /// # Errors
    /// As for [`Scene::from_solution`].
    pub fn solved(
        level: &Level<'_>,
        solution: &Solution,
        solver: &Solver,
        language: Language,
        width: f64,
    ) -> Result<Self, Error> {
        let scene = Scene::solved(level, solution, solver, Crop::Never)?.language(language);
        let chart = |route| {
            let (chart, height) = chart::draw(route, language, width);
            image(&chart, (width, height))
        };
        Ok(Self {
            chart: scene.told_route().map(chart),
            verdict: scene.verdict(),
            notes: scene.notes(&scene.heat),
            story: scene.story(),
            ..Self::of(&scene, width)
        })
    }

    fn of(scene: &Scene, width: f64) -> Self {
        let metrics =
            Metrics::with_text(scene, &[Panel::Rooms]).unwrap_or_else(|| Metrics::heat_map(scene));
        let (left, top) = (short(ruler::width(&scene.heat)), ruler::HEIGHT);
        let (wide, tall) = metrics.panel_size(scene);
        let (wide, tall) = (left + wide, top + tall);
        let mut map = SvgCanvas::default();
        map.add(hatch());
        map.place((left, top), &rooms::draw(scene, Panel::Rooms, metrics));
        let (key, key_height) = key::draw(scene, metrics.font.is_some(), width);
        let scale = scene.heat.scale;
        Self {
            map: image(&map, (wide, tall)),
            size: (wide + 2.0 * BORDER, tall + 2.0 * BORDER),
            corner: (left + BORDER, top + BORDER),
            room: (
                metrics.spot.0 / scale.cols as f64,
                metrics.spot.1 / scale.rows as f64,
            ),
            key: image(&key, (width, key_height)),
            chart: None,
            verdict: String::new(),
            notes: Vec::new(),
            story: Vec::new(),
        }
    }
}

fn image(canvas: &SvgCanvas, (width, height): Vec2) -> String {
    let [width, height] = [width, height].map(|side| short(side + 2.0 * BORDER));
    format!(
        r#"<svg viewBox="-{BORDER} -{BORDER} {width} {height}" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">{}</svg>"#,
        canvas.0
    )
}
