//! How large a room is, and where each level lies among the rooms of its grid.

use super::groups::Group;
use super::schema::{Layer, LayerKind, Layout, Level};
use crate::memory;
use crate::plain_text::shortened;
use crate::read::editor::Area;
use crate::read::fault::Fault;
use crate::words::{Message, Setting};

pub struct Plan {
    /// In pixels.
    pub room_side: u32,
    /// The least that holds all the parts. It starts at row 0 and column 0.
    pub area: Area,
    /// One for each level.
    pub parts: Vec<Area>,
    pub notes: Vec<Message>,
}

impl Plan {
    pub fn new(group: &Group) -> Result<Self, Fault> {
        let Some(ruler) = ruler(&group.levels) else {
            return Err(Fault::general(Message::new("reading.no-layers")));
        };
        let mut plan = Self {
            room_side: ruler.grid_size.get(),
            area: Area {
                top: 0,
                left: 0,
                rows: 0,
                cols: 0,
            },
            parts: Vec::new(),
            notes: Vec::new(),
        };
        if layers(&group.levels)
            .any(|layer| has_values(layer) && layer.grid_size != ruler.grid_size)
        {
            let note = Message::new("reading.room-size")
                .with("side", plan.room_side)
                .with("layer", shortened(&ruler.identifier));
            plan.notes.push(note);
        }
        match group.layout {
            Layout::Free | Layout::GridVania => plan.place_freely(&group.levels),
            Layout::LinearHorizontal => plan.line_up(&group.levels, |so_far| (0, so_far.cols)),
            Layout::LinearVertical => plan.line_up(&group.levels, |so_far| (so_far.rows, 0)),
        }
        Ok(plan)
    }

    /// `next` gives the row and the column at which a level starts, from the area of those before it.
    fn line_up(&mut self, levels: &[Level], next: fn(Area) -> (u64, u64)) {
        for level in levels {
            let (top, left) = next(self.area);
            self.add(Area {
                top: top as i64,
                left: left as i64,
                rows: level.height.div_ceil(self.room_side).into(),
                cols: level.width.div_ceil(self.room_side).into(),
            });
        }
    }

    /// Every edge is rounded up to the border of a room. That keeps the edges in order, so levels
    /// that touch still touch, and none comes to overlap another.
    fn place_freely(&mut self, levels: &[Level]) {
        let side = u64::from(self.room_side);
        let min_x = levels.iter().map(|level| level.world_x).min().unwrap_or(0);
        let min_y = levels.iter().map(|level| level.world_y).min().unwrap_or(0);
        let mut off_grid = None;
        for level in levels {
            let x = u64::from(level.world_x.abs_diff(min_x));
            let y = u64::from(level.world_y.abs_diff(min_y));
            let top = y.div_ceil(side);
            let left = x.div_ceil(side);
            self.add(Area {
                top: top as i64,
                left: left as i64,
                rows: (y + u64::from(level.height)).div_ceil(side) - top,
                cols: (x + u64::from(level.width)).div_ceil(side) - left,
            });
            if x % side != 0 || y % side != 0 {
                off_grid.get_or_insert(level);
            }
        }
        self.notes.extend(off_grid.map(|level| {
            Message::new("doubts.level-off-grid")
                .with("level", shortened(&level.identifier))
                .with("side", side)
        }));
    }

    fn add(&mut self, part: Area) {
        self.area.rows = self.area.rows.max(part.top as u64 + part.rows);
        self.area.cols = self.area.cols.max(part.left as u64 + part.cols);
        self.parts.push(part);
    }

    /// Fails if a room is in two of the `levels`. No room is visited twice before that.
    pub fn check_overlap(&self, levels: &[Level]) -> Result<(), Fault> {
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

/// The layer whose cells are the rooms: the finest of those most likely to hold the walls.
fn ruler(levels: &[Level]) -> Option<&Layer> {
    let rank = |layer: &Layer| match layer.kind {
        LayerKind::IntGrid if has_values(layer) => 0,
        LayerKind::IntGrid => 1,
        LayerKind::Tiles | LayerKind::AutoLayer => 2,
        LayerKind::Entities => 3,
    };
    layers(levels).min_by_key(|layer| (rank(layer), layer.grid_size))
}

fn layers(levels: &[Level]) -> impl Iterator<Item = &Layer> {
    levels
        .iter()
        .flat_map(|level| level.layer_instances.iter().flatten())
}

fn has_values(layer: &Layer) -> bool {
    layer.int_grid_csv.iter().any(|&value| value != 0)
}
