//! A floor while it is being built.

use super::rect::{Pair, Rect, pair, point};
use super::room::Room;
use crate::{BitGrid, Seed, Size};

/// A corridor of up to this many tiles has one door, not one at each end.
const SHORT_CORRIDOR: u32 = 4;

pub(super) struct Site<'a> {
    /// The walkable tiles.
    pub floor: BitGrid,
    pub rooms: Vec<Room<'a>>,
    /// The doorways that may have a door.
    pub doorways: Vec<Pair>,
    /// The opposite corners of the map toward which the start and the goal lie.
    pub corners: [Pair; 2],
    /// The rooms of the start and the goal, where a template's tag has settled them.
    pub ends: [Option<usize>; 2],
}

impl Site<'_> {
    pub fn new(size: Size, seed: Seed) -> Self {
        let mut stream = seed.stream("corners");
        let start = pair(size).map(|side| side * stream.below(2) as i32);
        Self {
            floor: BitGrid::new(size),
            rooms: Vec::new(),
            doorways: Vec::new(),
            corners: [start, [size.width as i32 - start[0], size.height as i32 - start[1]]],
            ends: [None; 2],
        }
    }

    /// The steps from the middle of `area` to the corner of the start (0) or the goal (1).
    #[inline(always)]
    pub fn steps_to_corner(&self, area: Rect, end: usize) -> u32 {
        point(area.middle()).steps_to(point(self.corners[end]))
    }

    /// Digs straight from each tile of `path` to the next. The last is a room's doorway, and so
    /// is the first, unless the corridor branches off another.
    #[inline(always)]
    pub fn dig(&mut self, path: &[Pair], is_branch: bool) {
        for leg in path.windows(2) {
            Rect::between(leg[0], leg[1]).fill(&mut self.floor);
        }
        let (first, last) = (path[0], path[path.len() - 1]);
        let has_one = is_branch | (point(first).steps_to(point(last)) < SHORT_CORRIDOR);
        // Taking one back costs less than a branch that cannot be foreseen.
        self.doorways.extend([last, first]);
        self.doorways.truncate(self.doorways.len() - usize::from(has_one));
    }
}
