//! Which colours and marks a picture's key must explain.

use super::colour::{Colour, Shades};
use super::heat::Spot;
use super::highlight::PieceRole;
use super::labels::{Figure, Labels};
use super::scene::Scene;
use super::trail::Trail;
use super::weights::{LEGEND, Weight, Weights};

/// A colour or a mark that the key explains. Each format draws it in its own way.
#[derive(Clone, Copy)]
pub enum Sign<'a> {
    /// The shade of a thing in a picture of advice.
    Weight(Colour),
    /// The badge with what the level would need without a thing.
    Outcome,
    TrapRoute,
    /// The frame around a room that is in the way, or around the tightest one.
    Frame,
    Figure(&'a Figure),
    Role(PieceRole),
    Harm,
    Healing,
    Reach,
    Wire,
    Wall,
    Start,
    Exit,
    Route,
    Jump,
    Death,
    Unreached,
}

/// Each thing that the picture shows, with its meaning. Without `has_text`, the rooms are a heat
/// map.
pub fn entries(scene: &Scene, has_text: bool) -> Vec<(Sign<'_>, String)> {
    let say = |(sign, key)| (sign, scene.phrase(key));
    let mut entries = Vec::from_iter(scene.weights.iter().flat_map(of_weights).map(say));
    let mut are_colours_explained = scene.weights.is_some();
    if has_text {
        for (figure, meaning) in scene.key_figures() {
            are_colours_explained |= scene.is_map && figure.impact.first != 0;
            entries.push((Sign::Figure(figure), meaning));
        }
    }
    for role in scene.heat.distinct_roles() {
        entries.push((Sign::Role(role), scene.role_name(role)));
    }

    let heat = &scene.heat;
    let shades = Shades::of(heat);
    let marks = [
        (
            shades.has_harm && !are_colours_explained,
            Sign::Harm,
            "pictures.harm",
        ),
        (
            shades.has_healing && !are_colours_explained,
            Sign::Healing,
            "pictures.healing",
        ),
        (
            has_text && scene.labels.as_ref().is_some_and(Labels::has_reach),
            Sign::Reach,
            "pictures.in-reach",
        ),
        (!scene.wires.is_empty(), Sign::Wire, "pictures.wire"),
        (heat.any(Spot::is_wall), Sign::Wall, "pictures.wall"),
        (true, Sign::Start, "pictures.start"),
        (true, Sign::Exit, "pictures.exit"),
        (scene.route().is_some(), Sign::Route, "pictures.route"),
        (
            scene.told_route().is_some(),
            Sign::Frame,
            "pictures.tightest",
        ),
        (
            Trail::new(scene, heat).has_jumps(),
            Sign::Jump,
            "pictures.jump-arc",
        ),
        (heat.any(Spot::is_death), Sign::Death, "pictures.death"),
        (
            heat.any(|spot| scene.is_unreached(spot)),
            Sign::Unreached,
            "pictures.unreached",
        ),
    ];
    let shown = marks.into_iter().filter(|&(is_shown, ..)| is_shown);
    entries.extend(shown.map(|(_, sign, key)| say((sign, key))));
    entries
}

/// The entries that a picture of advice adds, each with its key in the catalogue.
fn of_weights<'a>(weights: &Weights) -> Vec<(Sign<'a>, &'static str)> {
    let changes = LEGEND
        .into_iter()
        .filter(|&(change, _)| weights.has(change));
    let shade = |change| {
        Sign::Weight(
            Weight {
                change,
                strength: 1.0,
            }
            .colour(),
        )
    };
    let mut entries = Vec::from_iter(changes.map(|(change, key)| (shade(change), key)));
    if !weights.outcomes.is_empty() {
        entries.push((Sign::Outcome, "pictures.outcome"));
    }
    if !weights.trap.is_empty() {
        entries.extend([
            (Sign::TrapRoute, "pictures.trap-route"),
            (Sign::Frame, "pictures.trap"),
        ]);
    }
    if !weights.obstacles.is_empty() {
        entries.push((Sign::Frame, "pictures.obstacle"));
    }
    entries
}
