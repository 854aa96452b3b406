//! Names and properties by which a game says what minhp is not told.

use super::dictionary::legend_entry;
use super::model::{Layer, Property, Subject};
use crate::plain_text::shortened;
use crate::read::remedy;
use crate::words::Message;
use crate::{Clauses, Meaning};

/// What games call a property or a layer that blocks the way, in the singular.
const BLOCKING: &str = "block blocked blocker blocking collidable collide collider collision \
                        impassable obstacle solid wall";
/// What they call a property that blocks the way when it is false.
const PASSING: &str = "passable traversable walk walkable";
/// What turns the name of either into the other.
const NEGATING: &str = "cannot no non not";

/// The doubts about something that no legend entry or property of its own explains.
pub fn doubts_about(subject: &Subject, owner: &str, meaning: Option<&Clauses>) -> Vec<Message> {
    let about = |doubt: Message, property: &Property| {
        doubt
            .with("owner", shortened(owner))
            .with("name", shortened(&property.name))
    };
    let mut doubts = Vec::from_iter(subject.doubt.as_deref().cloned());
    if let Some(property) = subject.properties.iter().find(|it| is_for_minhp(it))
        && subject.property("minhp").is_none()
    {
        let doubt = about(Message::new("doubts.ignored-properties.unread"), property);
        doubts.push(doubt.with("remedy", remedy::legend(&property.selector(""))));
    }
    if let Some(property) = subject.properties.iter().find(|it| blocks(it))
        && !meaning.is_some_and(|it| it.is(Meaning::Wall))
    {
        let selector = property.selector("");
        let doubt = about(Message::new("doubts.blocking-property"), property)
            .with("as_wall", legend_entry(&selector, Meaning::Wall))
            .with("as_floor", legend_entry(&selector, Meaning::Floor));
        doubts.push(doubt);
    }
    doubts
}

/// Whether a layer has a name such as `Walls` or `Collision layer 2`.
pub fn is_named_for_walls(layer: &Layer) -> bool {
    layer.names().any(|name| sounds_like(name, BLOCKING))
}

/// As a member `minhp` of a class is, or `minhp-repeat` when it is set.
fn is_for_minhp(property: &Property) -> bool {
    let is_set = !matches!(property.value.as_str(), "" | "false");
    is_set && property.name.to_ascii_lowercase().contains("minhp")
}

fn blocks(Property { name, value, .. }: &Property) -> bool {
    let mentions = |list| words_of(name).any(|word| sounds_like(word, list));
    let (if_true, if_false) = match mentions(NEGATING) {
        true => (PASSING, BLOCKING),
        false => (BLOCKING, PASSING),
    };
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" => mentions(if_true),
        "false" | "0" | "no" | "none" => mentions(if_false),
        // As in `collision=full`, `type=solid`, or `blocked` with no value.
        _ => sounds_like(name, BLOCKING) || sounds_like(value, BLOCKING),
    }
}

/// The words of a name such as `blocks_movement` or `hasCollision`.
fn words_of(name: &str) -> impl Iterator<Item = &str> {
    let is_one_word = |left: &u8, right: &u8| {
        let is_hump = left.is_ascii_lowercase() && right.is_ascii_uppercase();
        left.is_ascii_alphabetic() && right.is_ascii_alphabetic() && !is_hump
    };
    let words = name.as_bytes().chunk_by(is_one_word);
    words.filter_map(|word| str::from_utf8(word).ok())
}

fn sounds_like(name: &str, words: &str) -> bool {
    let mut letters = name.to_ascii_lowercase();
    letters.retain(char::is_alphabetic);
    let mut stem = letters.trim_start_matches("is");
    for ending in ["layer", "objects", "shapes", "s"] {
        stem = stem.trim_end_matches(ending);
    }
    words.split(' ').any(|word| word == stem)
}
