use crate::marks::Marks;
use crate::{Arena, Pose, Tile};

/// Room for every view of a usual city.
const TILES_KEPT: usize = 1 << 21;

/// The views that were cast lately. When there is no room for another, all are forgotten.
#[derive(Debug)]
pub struct Views {
    /// For each pose, where its view begins in `tiles`. Its length comes first.
    starts: Marks,
    tiles: Vec<Tile>,
    widest: usize,
}

impl Views {
    pub fn new(arena: &Arena) -> Self {
        let (poses, widest) = (arena.poses(), arena.sight().widest(arena.surface()) + 1);
        let room = poses.saturating_mul(widest).min(TILES_KEPT) + widest;
        Self { starts: Marks::new(poses), tiles: Vec::with_capacity(room), widest }
    }

    #[inline]
    pub fn of(&mut self, arena: &Arena, pose: Pose) -> &[Tile] {
        let start = match self.starts.get(arena.number(pose)) {
            Some(start) => start as usize,
            None => self.cast(arena, pose),
        };
        &self.tiles[start + 1..][..self.tiles[start] as usize]
    }

    fn cast(&mut self, arena: &Arena, pose: Pose) -> usize {
        if self.tiles.capacity() - self.tiles.len() < self.widest {
            self.tiles.clear();
            self.starts.clear();
        }
        let start = self.tiles.len();
        self.tiles.push(0);
        arena.sight().cast(arena.surface(), pose, &mut self.tiles);
        self.tiles[start] = (self.tiles.len() - start - 1) as u32;
        self.starts.set(arena.number(pose), start as u32);
        start
    }
}
