//! Secret rooms. Each is sealed but for one door, with wall on both its flanks:
//!
//! ```text
//! ######...
//! #rr###...     r  room
//! #rrrDp...     D  door
//! ##rr##...     p  porch: floor already, or the end of a short tunnel
//! ######...
//! ```

use levelsmith_core::{Region, Regions, Search, Stream, Wave, tunnels};

use super::Fate;
use crate::{BitGrid, Direction, Point, Rejection, Seed, Size};

/// The areas of pockets that make good rooms.
const ROOM_AREAS: std::ops::RangeInclusive<u32> = 6..=48;

/// The longest tunnel from a porch to the cave.
const LONGEST_APPROACH: u32 = 12;

/// Places tried in the rock for each room that no pocket provides.
const TRIES_A_ROOM: usize = 300;

/// The pockets that could be rooms, in a random order. Up to `count` of those that were to be
/// joined come first, and are now to be filled.
pub(super) fn set_aside(
    regions: &Regions<'_>,
    fates: &mut [Fate],
    count: u32,
    mut stream: Stream,
) -> Vec<Region> {
    if count == 0 {
        return Vec::new();
    }
    let mut pockets = |fate: Fate| {
        let suits = |&region: &Region| {
            fates[region as usize] == fate && ROOM_AREAS.contains(&regions.areas()[region as usize])
        };
        let mut pockets: Vec<_> = (0..regions.count()).filter(suits).collect();
        stream.shuffle(&mut pockets);
        pockets
    };
    let (mut best, small) = (pockets(Fate::Joined), pockets(Fate::Filled));
    best.truncate(count as usize);
    best.iter().for_each(|&region| fates[region as usize] = Fate::Filled);
    [best, small].concat()
}

/// Opens `count` rooms in `floor`, from `pockets` while they last, and returns their doors.
pub(super) fn hide(
    floor: &mut BitGrid,
    open: &BitGrid,
    mut pockets: impl Iterator<Item = Vec<Point>>,
    count: u32,
    stream: Stream,
) -> Result<Vec<Point>, Rejection> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut mason = Mason { wave: Wave::new(floor), floor, ground: open.clone(), stream };
    let next_door = |_| {
        pockets.find_map(|room| mason.build(&room)).or_else(|| {
            (0..TRIES_A_ROOM).find_map(|tries| {
                let room = mason.hollow(if tries < TRIES_A_ROOM / 2 { 3 } else { 2 });
                mason.build(&room)
            })
        })
    };
    (0..count).map(next_door).collect::<Option<_>>().ok_or_else(|| Rejection {
        cause: format!("the rock had no room for {count} secret rooms").into(),
        help: "use fewer --secrets, a larger --size or a lower --fill",
        param: "secrets",
    })
}

struct Mason<'a> {
    floor: &'a mut BitGrid,
    /// What may still be dug: no secret room, and no wall of one.
    ground: BitGrid,
    wave: Wave,
    stream: Stream,
}

impl Mason<'_> {
    /// A room at a random place, at least `least` cells each way, with some corners left standing.
    fn hollow(&mut self, least: u32) -> Vec<Point> {
        let size = Size::new(least + self.stream.below(least), least + self.stream.below(least));
        let (corner, last) = (self.stream.point(self.floor.size()), size.far_corner());
        let is_corner =
            |at: &Point| size.short_side() > 2 && at.x % last.x == 0 && at.y % last.y == 0;
        size.points()
            .filter(|at| !is_corner(at) || self.stream.chance(0.3))
            .map(|at| corner + at)
            .collect()
    }

    /// Opens `room` behind a door, if it is sealed and the cave is near.
    fn build(&mut self, room: &[Point]) -> Option<Point> {
        // A room at the very edge of a chunk could be open to the next one.
        let is_solid = |at: Point| self.floor.size().contains(at) && !self.floor.get(at);
        if !room
            .iter()
            .all(|&at| self.ground.get(at) && is_solid(at) && at.around().into_iter().all(is_solid))
        {
            return None;
        }
        let mut doors: Vec<(Point, Point)> = Vec::new();
        for (&inside, step) in
            room.iter().flat_map(|at| Direction::ALL.map(|direction| (at, direction.step())))
        {
            let door = inside + step;
            let is_in_wall = [door, door + step.turned(), door - step.turned()]
                .iter()
                .all(|at| !room.contains(at));
            if is_in_wall && self.ground.get(door) {
                doors.push((door, door + step));
            }
        }
        let mut fence: Vec<Point> = room.iter().flat_map(|at| at.around()).collect();
        fence.retain(|&at| self.ground.get(at));
        fence.iter().for_each(|&at| self.ground.set(at, false));
        doors.retain(|&(_, porch)| self.ground.get(porch));
        self.stream.shuffle(&mut doors);

        let Some(door) = self.approach(&doors) else {
            fence.iter().for_each(|&at| self.ground.set(at, true));
            return None;
        };
        room.iter().chain([&door]).for_each(|&at| self.floor.set(at, true));
        Some(door)
    }

    /// The door whose porch is nearest to the cave, after digging from there.
    fn approach(&mut self, doors: &[(Point, Point)]) -> Option<Point> {
        if let Some(&(door, _)) = doors.iter().find(|&&(_, porch)| self.floor.get(porch)) {
            return Some(door);
        }
        let (floor, ground) = (&*self.floor, &self.ground);
        let porches = doors.iter().map(|&(_, porch)| floor.cell(porch)..floor.cell(porch) + 1);
        let search = Search {
            ground,
            shore: |word: usize| floor.words()[word],
            accept: |_| true,
            reach: LONGEST_APPROACH,
        };
        let path = self.wave.find(porches, &search)?;
        let mut cells = Vec::new();
        tunnels::shape(path, ground, Seed(self.stream.bits()), &mut cells);
        cells.into_iter().for_each(|at| self.floor.set(at, true));
        doors.iter().find(|(_, porch)| path.last() == Some(porch)).map(|&(door, _)| door)
    }
}
