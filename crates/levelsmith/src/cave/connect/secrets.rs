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
use super::floor_sample::FloorSample;
use super::space::Space;
use crate::wording::counted;
use crate::{BitGrid, Direction, Point, Rejection, Seed, Size};

/// The areas of pockets that make good rooms.
const ROOM_AREAS: std::ops::RangeInclusive<u32> = 6..=48;

/// The longest tunnel from a porch to the cave.
const LONGEST_APPROACH: u32 = 12;

/// Places tried in the rock for each room that no pocket provides.
const TRIES_A_ROOM: usize = 300;

/// How often a cave is joined again for pockets that found no door, before all are given back.
const MOST_REJOINS: u32 = 3;

/// The regions of the raw cave that may become secret rooms.
pub(super) struct Pockets {
    count: u32,
    /// Those that would otherwise be joined, and whether each found a door.
    borrowed: Vec<(Region, bool)>,
    /// Those that are filled anyway.
    spare: Vec<Region>,
    rejoins: u32,
}

impl Pockets {
    /// Picks pockets for `count` rooms, and has them filled for now.
    pub fn set_aside(
        regions: &Regions<'_>,
        fates: &mut [Fate],
        count: u32,
        mut stream: Stream,
    ) -> Self {
        let mut pockets = |fate: Fate| {
            let suits = |&region: &Region| {
                fates[region as usize] == fate
                    && ROOM_AREAS.contains(&regions.areas()[region as usize])
            };
            let mut pockets: Vec<_> =
                (0..if count > 0 { regions.count() } else { 0 }).filter(suits).collect();
            stream.shuffle(&mut pockets);
            pockets
        };
        let (best, spare) = (pockets(Fate::Joined), pockets(Fate::Filled));
        let borrowed: Vec<_> =
            best.into_iter().take(count as usize).map(|region| (region, false)).collect();
        borrowed.iter().for_each(|&(region, _)| fates[region as usize] = Fate::Filled);
        Self { count, borrowed, spare, rejoins: 0 }
    }

    /// Opens the rooms in `floor`, from pockets while they last, and returns their doors.
    pub fn hide(
        &mut self,
        regions: &Regions<'_>,
        floor: &mut BitGrid,
        space: &Space,
        stream: Stream,
    ) -> Result<Vec<Point>, Rejection> {
        let count = self.count as usize;
        if count == 0 {
            return Ok(Vec::new());
        }
        let cells_of = |pocket: Region| {
            let body = |place: Point| {
                Size::new(space.side, space.side).points().map(move |part| place + part)
            };
            let mut cells: Vec<_> = regions.points(pocket).into_iter().flat_map(body).collect();
            cells.sort_unstable_by_key(|at| (at.y, at.x));
            cells.dedup();
            cells
        };
        let (sample, wave) = (FloorSample::of(floor), Wave::new(floor));
        let mut mason = Mason { floor, ground: space.open().clone(), sample, wave, stream };
        let mut doors = Vec::new();
        for (pocket, has_door) in &mut self.borrowed {
            let door = mason.build(&cells_of(*pocket));
            *has_door = door.is_some();
            doors.extend(door);
        }
        doors.extend(
            self.spare
                .iter()
                .filter_map(|&pocket| mason.build(&cells_of(pocket)))
                .take(count - doors.len()),
        );
        while doors.len() < count {
            let door = (0..TRIES_A_ROOM).find_map(|tries| {
                let room = mason.hollow(if tries < TRIES_A_ROOM / 2 { 3 } else { 2 });
                mason.build(&room)
            });
            doors.push(door.ok_or_else(|| {
                Rejection {
                    cause: format!(
                        "the rock had no place for {}",
                        counted(count as u64, "secret room")
                    )
                    .into(),
                    help: "use fewer --secrets, or a larger or less open cave",
                    param: "secrets",
                }
            })?);
        }
        Ok(doors)
    }

    /// Has the borrowed pockets that found no door joined after all, and says if there were any.
    pub fn give_back_unused(&mut self, fates: &mut [Fate]) -> bool {
        if self.borrowed.iter().all(|&(_, has_door)| has_door) {
            return false;
        }
        self.rejoins += 1;
        let unused = self
            .borrowed
            .extract_if(.., |&mut (_, has_door)| !has_door || self.rejoins > MOST_REJOINS);
        unused.for_each(|(pocket, _)| fates[pocket as usize] = Fate::Joined);
        true
    }
}

struct Mason<'a> {
    floor: &'a mut BitGrid,
    /// What may still be dug: no secret room, and no wall of one.
    ground: BitGrid,
    sample: FloorSample,
    wave: Wave,
    stream: Stream,
}

impl Mason<'_> {
    /// A room somewhere near the floor, at least `least` cells each way, with some corners left standing.
    fn hollow(&mut self, least: u32) -> Vec<Point> {
        let size = Size::new(least + self.stream.below(least), least + self.stream.below(least));
        let offset = Point::new(self.stream.within(8) - 2, self.stream.within(8) - 2);
        let (corner, last) =
            (self.sample.draw(self.floor, &mut self.stream) + offset, size.far_corner());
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
