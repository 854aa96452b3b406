//! How large a room is, and where each level lies among the rooms of its grid.

use super::groups::LevelGroup;
use super::schema::{LayerInstance, LayerKind, LdtkLevel, WorldLayout};
use crate::plain_text::shortened;
use crate::read::editor::Area;
use crate::read::fault::Fault;
use crate::words::{Message, Setting};
use crate::{Meaning, Rules, memory};

pub struct Placement {
    /// In pixels.
    pub room_side: u32,
    /// The bounding box of all the parts. It starts at row 0 and column 0.
    pub area: Area,
    /// One for each level.
    pub parts: Vec<Area>,
}

impl Placement {
    pub fn new(group: &LevelGroup, rules: &Rules) -> Result<Self, Fault> {
        let Some(ruler) = ruler(&group.levels, rules) else {
            return Err(Fault::general(Message::new("reading.no-layers")));
        };
        let mut placement = Self {
            room_side: ruler.grid_size.get(),
            area: Area {
                top: 0,
                left: 0,
                rows: 0,
                cols: 0,
            },
            parts: Vec::new(),
        };
        let min_x = group
            .levels
            .iter()
            .map(|level| level.world_x)
            .min()
            .unwrap_or(0);
        let min_y = group
            .levels
            .iter()
            .map(|level| level.world_y)
            .min()
            .unwrap_or(0);
        for level in &group.levels {
            let side = u64::from(placement.room_side);
            let (x, y) = match group.layout {
                WorldLayout::LinearHorizontal => (placement.area.cols * side, 0),
                WorldLayout::LinearVertical => (0, placement.area.rows * side),
                _ => (
                    level.world_x.abs_diff(min_x).into(),
                    level.world_y.abs_diff(min_y).into(),
                ),
            };
            let mut own = level.layer_instances.iter().flatten();
            let own = own
                .find(|layer| layer.identifier == ruler.identifier)
                .unwrap_or(ruler);
            let offset = own.offset(placement.room_side);
            let shifted =
                |cells: u32, offset: f64| (f64::from(cells) + offset / side as f64) as u64;
            let (left, cols) = extent(x, level.width, shifted(own.cols, offset.x), side);
            let (top, rows) = extent(y, level.height, shifted(own.rows, offset.y), side);
            placement.add(Area {
                top: top as i64,
                left: left as i64,
                rows,
                cols,
            });
        }
        Ok(placement)
    }

    fn add(&mut self, part: Area) {
        self.area.rows = self.area.rows.max(part.top as u64 + part.rows);
        self.area.cols = self.area.cols.max(part.left as u64 + part.cols);
        self.parts.push(part);
    }

    /// Fails if a room is in two of the `levels`. It stops at the first, so the time is linear in
    /// the rooms.
    pub fn check_overlap(&self, levels: &[LdtkLevel]) -> Result<(), Fault> {
        let mut is_taken = memory::filled(self.area.rooms()?, false)?;
        for (part, level) in self.parts.iter().zip(levels) {
            let rows = is_taken.chunks_mut(self.area.cols as usize);
            for row in rows.skip(part.top as usize).take(part.rows as usize) {
                let rooms = &mut row[part.left as usize..][..part.cols as usize];
                if rooms.contains(&true) {
                    let message = Message::new("reading.levels-overlap")
                        .with("level", shortened(&level.identifier))
                        .with("world", Setting::new("settings.world"));
                    return Err(Fault::general(message));
                }
                rooms.fill(true);
            }
        }
        Ok(())
    }
}

/// The first room and the number of rooms along one side of a level, which has so many `cells`.
///
/// Both edges are rounded to the nearest room. That keeps edges in order, so levels that touch
/// still touch, and none comes to overlap another. A last room that is cut short counts if it has a
/// cell.
fn extent(start: u64, pixels: u32, cells: u64, side: u64) -> (u64, u64) {
    let nearest = |place: u64| (place + (side - 1) / 2) / side;
    let rooms = match start % side {
        0 => cells.clamp(u64::from(pixels) / side, u64::from(pixels).div_ceil(side)),
        _ => nearest(start + u64::from(pixels)) - nearest(start),
    };
    (nearest(start), rooms)
}

/// The layer whose cells define the rooms: the finest of the most informative kind of layer.
fn ruler<'a>(levels: &'a [LdtkLevel], rules: &Rules) -> Option<&'a LayerInstance> {
    let acts = |layer: &LayerInstance| {
        rules
            .legend
            .get(&layer.identifier)
            .is_some_and(|it| !it.is(Meaning::Floor))
    };
    let rank = |layer: &LayerInstance| match layer.kind {
        LayerKind::IntGrid if has_values(layer) => 0,
        LayerKind::Tiles | LayerKind::AutoLayer if acts(layer) => 0,
        LayerKind::IntGrid => 1,
        LayerKind::Tiles | LayerKind::AutoLayer => 2,
        LayerKind::Entities => 3,
    };
    layers(levels).min_by_key(|layer| (rank(layer), layer.grid_size))
}

fn layers(levels: &[LdtkLevel]) -> impl Iterator<Item = &LayerInstance> {
    levels
        .iter()
        .flat_map(|level| level.layer_instances.iter().flatten())
}

fn has_values(layer: &LayerInstance) -> bool {
    layer.int_grid_csv.iter().any(|&value| value != 0)
}
