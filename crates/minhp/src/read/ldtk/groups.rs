//! Groups levels into grids, and picks the grids that the reader asks for.

use std::collections::BTreeMap;

use super::schema::{LdtkLevel, LdtkProject, World, WorldLayout};
use crate::plain_text::shortened;
use crate::read::fault::Fault;
use crate::read::reader::Reader;
use crate::words::{Message, Setting, Value};

/// What LDtk calls the world of a project that has only one.
const ONLY_WORLD: &str = "World";
/// The most names that an error lists.
const MAX_LISTED: usize = 20;

/// The levels of one grid.
pub struct LevelGroup {
    pub name: String,
    pub layout: WorldLayout,
    /// At least one.
    pub levels: Vec<LdtkLevel>,
    world: String,
}

impl LevelGroup {
    /// Whether `name` is the group's, or that of one of its levels, with or without `WORLD/` before
    /// it.
    fn answers_to(&self, name: &str) -> bool {
        let bare = match name.split_once('/') {
            Some((world, level)) if world == self.world => level,
            _ => name,
        };
        self.name == name || self.levels.iter().any(|level| level.identifier == bare)
    }
}

/// The groups that the reader asks for: at least one, in the project's order, with depths from the
/// lowest up.
pub fn wanted(project: LdtkProject, reader: &Reader) -> Result<Vec<LevelGroup>, Fault> {
    let mut worlds = project.worlds;
    if !project.levels.is_empty() {
        let world = World {
            identifier: ONLY_WORLD.to_owned(),
            levels: project.levels,
            world_layout: project.world_layout,
        };
        worlds.insert(0, world);
    }
    let has_several_worlds = worlds.len() > 1;
    let split = |world| match reader.world {
        true => by_depth(world),
        false => by_level(world, has_several_worlds),
    };
    let groups: Vec<LevelGroup> = worlds.into_iter().flat_map(split).collect();
    match &reader.level {
        _ if groups.is_empty() => Err(Fault::no_rooms(None)),
        Some(name) => pick(groups, name),
        None => Ok(groups),
    }
}

fn by_level(world: World, has_several_worlds: bool) -> Vec<LevelGroup> {
    let alone = |level: LdtkLevel| LevelGroup {
        name: match has_several_worlds {
            true => format!("{}/{}", world.identifier, level.identifier),
            false => level.identifier.clone(),
        },
        layout: WorldLayout::Free,
        levels: vec![level],
        world: world.identifier.clone(),
    };
    world.levels.into_iter().map(alone).collect()
}

fn by_depth(world: World) -> Vec<LevelGroup> {
    let mut depths: BTreeMap<i32, Vec<LdtkLevel>> = BTreeMap::new();
    for level in world.levels {
        depths.entry(level.world_depth).or_default().push(level);
    }
    let has_several_depths = depths.len() > 1;
    let joined = |(depth, levels)| LevelGroup {
        name: match has_several_depths {
            true => format!("{}@{depth}", world.identifier),
            false => world.identifier.clone(),
        },
        layout: world.world_layout.unwrap_or(WorldLayout::Free),
        levels,
        world: world.identifier.clone(),
    };
    depths.into_iter().map(joined).collect()
}

/// The one group that answers to `name`.
fn pick(groups: Vec<LevelGroup>, name: &str) -> Result<Vec<LevelGroup>, Fault> {
    let (picked, rest): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|group| group.answers_to(name));
    let message = match picked.len() {
        1 => return Ok(picked),
        0 => Message::new("reading.no-such-level").with("names", listed(&rest)),
        _ => Message::new("reading.several-levels").with("names", listed(&picked)),
    };
    let message = message
        .with("level", shortened(name))
        .with("remedy", Setting::new("settings.level"));
    Err(Fault::general(message))
}

fn listed(groups: &[LevelGroup]) -> Value {
    let quoted =
        |group: &LevelGroup| Message::new("reading.quoted").with("text", shortened(&group.name));
    groups.iter().take(MAX_LISTED).map(quoted).collect()
}
