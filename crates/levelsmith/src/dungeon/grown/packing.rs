//! Fills a grid too tight to grow in: areas are cut from one path through all its cells.

use levelsmith_core::Stream;

use super::draft::Draft;
use super::quota::Quota;
use crate::level::Place;
use crate::level::atlas::Role;
use crate::{Attempt, Direction, Point, Size};

pub(super) fn pack(
    quota: &Quota,
    count: u32,
    attempt: Attempt,
    stream: &mut Stream,
) -> Option<Draft> {
    let cells = quota.grid.area();
    let bends = (6 * cells).min((1 << 21) / cells);
    attempt.charge((bends + 8) * (cells + 32));
    let mut path = winding_path(quota.grid, bends, stream);
    let mut draft = Draft::new(quota, count);
    let (mut deepest, mut last) = (0, None);
    for (floor, plain) in (0..).zip(shares(quota, count - quota.singles())?) {
        let starts = if floor == 0 { quota.params.entrances } else { 0 };
        let lair = if floor + 1 == quota.floors { quota.lair() } else { 0 };
        let roles = std::iter::repeat_n(Role::Start, starts as usize)
            .chain(std::iter::repeat_n(Role::Plain, plain as usize))
            .chain([Role::Boss, Role::Exit].into_iter().take(lair as usize));
        let mut spare = path.len() as u32 - starts - lair - plain * quota.rooms.least;
        let reach = if quota.takes_any_shape() { quota.rooms.most - quota.rooms.least } else { 0 };
        let mut cells = path.iter().map(|&point| Place::new(point, floor));
        for role in roles {
            let areas_left = count - draft.areas.len() as u32;
            let mut size = 1;
            if role == Role::Plain {
                let extra =
                    stream.below(reach.min((2 * spare).div_ceil(areas_left)).min(spare) + 1);
                (size, spare) = (quota.rooms.least + extra, spare - extra);
            }
            let mut rooms: Vec<Place> = cells.by_ref().take(size as usize).collect();
            let (mut from, end) = (last, rooms[rooms.len() - 1]);
            if role == Role::Plain && stream.chance(quota.params.branching) {
                // The rest of the path must still be able to bring the boss deepest.
                let least_depth = (deepest + quota.lair()).saturating_sub(areas_left);
                if let Some((index, beside)) = side_door(&draft, &rooms, least_depth, stream) {
                    rooms.swap(0, index);
                    from = Some(beside);
                }
            }
            draft.add_area(role, rooms, from);
            (deepest, last) = (deepest.max(draft.areas[draft.areas.len() - 1].depth), Some(end));
        }
        // A full floor then ends right above where the next begins.
        path.reverse();
    }
    Some(draft)
}

/// One of `rooms`, and a room beside it in an area that is deep enough.
fn side_door(
    draft: &Draft,
    rooms: &[Place],
    least_depth: u32,
    stream: &mut Stream,
) -> Option<(usize, Place)> {
    let index = stream.below(rooms.len() as u32) as usize;
    let turn = stream.below(4) as usize;
    let mut sides = (0..4).map(|side| rooms[index].step(Direction::ALL[(turn + side) % 4]));
    let is_deep = |&cell: &Place| {
        draft.plot.area_at(cell).is_some_and(|area| draft.depth(area) >= least_depth)
    };
    sides.find(is_deep).map(|beside| (index, beside))
}

/// The plain areas of each floor, as even as they can be.
fn shares(quota: &Quota, mut plain: u32) -> Option<Vec<u32>> {
    let capacities: Vec<u64> = quota.capacities().collect::<Option<_>>()?;
    let mut shares = vec![0; capacities.len()];
    for floor in (0..capacities.len()).rev().cycle() {
        if plain == 0 {
            break;
        }
        let takes = u32::from(u64::from(shares[floor]) < capacities[floor]);
        (shares[floor], plain) = (shares[floor] + takes, plain - takes);
    }
    Some(shares)
}

/// A path through every cell. It begins as rows to and fro; then, again and again, one end is
/// joined to a cell beside it and the ring that this makes is cut open elsewhere.
fn winding_path(grid: Size, bends: u64, stream: &mut Stream) -> Vec<Point> {
    let to_and_fro =
        |Point { x, y }| Point::new(if y % 2 == 0 { x } else { grid.far_corner().x - x }, y);
    let mut path: Vec<Point> = grid.points().map(to_and_fro).collect();
    for _ in 0..bends {
        if stream.chance(0.1) {
            path.reverse();
        }
        let beside = path[path.len() - 1].sides()[stream.below(4) as usize];
        if let Some(index) = path.iter().rposition(|&cell| cell == beside) {
            path[index + 1..].reverse();
        }
    }
    path
}
