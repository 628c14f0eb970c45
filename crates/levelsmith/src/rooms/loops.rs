//! Straight corridors from a room to a room or corridor that is near, but a long walk away.

use levelsmith_core::{Search, Wave};

use super::rect::{Pair, Rect, axis_of, on_axis, point, walk};
use super::room::Room;
use super::site::Site;
use crate::wording::counted;
use crate::{BitGrid, Direction, Rejection, Seed};

/// The walk that a loop must save, in usual room sides, and the walls that are tried in a row for
/// it. Once none turns up, the rest of the loops make do with the next.
const SAVINGS: [(u32, u32); 4] = [(12, 40), (7, 40), (4, 40), (2, u32::MAX)];

/// The fewest steps that any loop saves.
const LEAST_SAVING: u32 = 12;

pub(super) fn dig(site: &mut Site, count: u32, seed: Seed) -> Result<(), Rejection> {
    if count == 0 {
        return Ok(());
    }
    let (survey, mut wave) = (Survey::new(site), Wave::new(&site.floor));
    let mut stream = seed.stream("loops");
    let mut walls: Vec<u32> = (0..4 * site.rooms.len() as u32).collect();
    stream.shuffle(&mut walls);
    let mut left = count;
    for (saving, patience) in SAVINGS {
        let mut failures = 0;
        for &wall in &walls {
            let (room, side) = (site.rooms[wall as usize / 4], Direction::ALL[wall as usize % 4]);
            let mut exits =
                room.doorways(side).all(&mut stream).map(|at| room.area.outside(side, at));
            let Some((path, meets_corridor)) =
                exits.find_map(|exit| survey.probe(site, exit, side))
            else {
                continue;
            };
            // A second way between the same two rooms saves less than twice the wall's length.
            let twice_the_wall = 2 * room.area.size()[1 - axis_of(side)] as u32;
            let saving = (saving * survey.usual_side).max(twice_the_wall).max(LEAST_SAVING);
            let ends = [walk(path[0], side, -1), walk(path[1], side, 1)];
            failures += 1;
            if is_a_long_way_round(&site.floor, &mut wave, ends, saving) {
                site.dig(&[path[1], path[0]], meets_corridor);
                (left, failures) = (left - 1, 0);
            }
            if left == 0 {
                return Ok(());
            } else if failures == patience {
                break;
            }
        }
    }
    let loops = counted(count.into(), "loop");
    Err(Rejection {
        cause: format!("too few rooms had a long way to a near neighbour for {loops}").into(),
        help: "use fewer --loops, or more rooms",
        param: "loops",
    })
}

/// Whether the walk between `ends` is more than `saving` steps longer than a straight line.
fn is_a_long_way_round(floor: &BitGrid, wave: &mut Wave, ends: [Pair; 2], saving: u32) -> bool {
    let reach = point(ends[0]).steps_to(point(ends[1])) + saving;
    let [from, to] = ends.map(|end| floor.cell(point(end)));
    let shore = |word| if word == to as usize / 64 { 1 << (to % 64) } else { 0 };
    let search = Search { ground: floor, shore, accept: |_| true, reach };
    wave.find(std::iter::once(from..from + 1), &search).is_none()
}

/// Finds the room that a tile belongs to.
struct Survey {
    boxes: BitGrid,
    /// Each room's top left tile and its number, sorted.
    corners: Vec<(Pair, u32)>,
    usual_side: u32,
    /// The most tiles in a loop's corridor.
    longest: i32,
}

impl Survey {
    fn new(site: &Site) -> Self {
        let mut boxes = BitGrid::new(site.floor.size());
        site.rooms.iter().for_each(|room| room.area.fill(&mut boxes));
        let mut corners: Vec<_> = site.rooms.iter().map(|room| room.area.min).zip(0..).collect();
        corners.sort_unstable();
        let sides = site.rooms.iter().flat_map(|room| room.area.size()).map(|side| side as u64);
        let rooms = site.rooms.len() as u64;
        let usual_side = (sides.sum::<u64>() / (2 * rooms)) as u32;
        let longest = 2 * (site.floor.size().area() / rooms).isqrt() as i32;
        Self { boxes, corners, usual_side, longest }
    }

    /// Boxes never touch, so the way west and then north ends in this one's corner.
    fn room_at<'s, 'a>(&self, site: &'s Site<'a>, mut tile: Pair) -> &'s Room<'a> {
        for side in [Direction::West, Direction::North] {
            while self.boxes.get(point(walk(tile, side, 1))) {
                tile = walk(tile, side, 1);
            }
        }
        let index = self.corners.partition_point(|&(corner, _)| corner < tile);
        &site.rooms[self.corners[index].1 as usize]
    }

    /// The ends of a clean corridor straight ahead from `exit`, and whether it meets another
    /// corridor. If not, it ends in a room's doorway.
    fn probe(&self, site: &Site, exit: Pair, side: Direction) -> Option<([Pair; 2], bool)> {
        let axis = axis_of(side);
        let is_taken = |tile| site.floor.get(point(tile)) || self.boxes.get(point(tile));
        let met =
            (0..=self.longest).map(|steps| walk(exit, side, steps)).find(|&at| is_taken(at))?;
        let path = [exit, walk(met, side, -1)];
        let flanked = |tiles| Rect::between(path[0], path[1]).grown(on_axis(axis, 0, tiles));
        if met == exit || !flanked(2).is_clear(&site.floor) || !flanked(1).is_clear(&self.boxes) {
            return None;
        }
        if self.boxes.get(point(met)) {
            let doorways = self.room_at(site, met).doorways(side.opposite());
            return doorways.contains(met[1 - axis]).then_some((path, false));
        }
        // A junction lies on a straight stretch, away from its doors and bends.
        let mut stretch =
            (-2..=2).map(|aside| point(on_axis(axis, met[axis], met[1 - axis] + aside)));
        stretch.all(|tile| site.floor.get(tile) && !self.boxes.get(tile)).then_some((path, true))
    }
}
