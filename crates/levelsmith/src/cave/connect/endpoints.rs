use levelsmith_core::Stream;

use crate::{BitGrid, Point};

/// How far an end may move to find elbow room, if the two are `ROOMY_DISTANCE` apart.
const NUDGE: i32 = 2;
const ROOMY_DISTANCE: u32 = 24;

/// A start and a goal at opposite ends of a cave of two cells or more.
///
/// The two cells furthest apart are the nearest to two opposite corners, so no search is needed.
pub(super) fn far_apart(floor: &BitGrid, mut stream: Stream) -> [Point; 2] {
    let diagonal =
        |is_rising: bool| [nearest(floor, false, is_rising), nearest(floor, true, !is_rising)];
    let length = |[a, b]: [Point; 2]| a.steps_to(b);
    let (mut ends, mut other) = (diagonal(false), diagonal(true));
    if stream.chance(0.5) {
        std::mem::swap(&mut ends, &mut other);
    }
    if 10 * length(ends) < 9 * length(other) {
        ends = other;
    }
    if length(ends) >= ROOMY_DISTANCE {
        ends = ends.map(|end| roomiest_near(floor, end));
    }
    stream.shuffle(&mut ends);
    ends
}

/// The floor that is fewest steps from one corner.
fn nearest(floor: &BitGrid, is_east: bool, is_south: bool) -> Point {
    let last = floor.size().far_corner();
    let corner = Point::new(if is_east { last.x } else { 0 }, if is_south { last.y } else { 0 });
    let mut best = (u32::MAX, corner);
    for rows_away in 0..floor.size().height {
        if rows_away >= best.0 {
            break;
        }
        let y = corner.y.abs_diff(rows_away as i32);
        let mut words = floor.row(y).iter().enumerate().filter(|(_, word)| **word != 0);
        let x = match is_east {
            true => words.next_back().map(|(index, word)| index as u32 * 64 + word.ilog2()),
            false => words.next().map(|(index, word)| index as u32 * 64 + word.trailing_zeros()),
        };
        if let Some(at) =
            x.map(|x| Point::new(x as i32, y as i32)).filter(|at| at.steps_to(corner) < best.0)
        {
            best = (at.steps_to(corner), at);
        }
    }
    best.1
}

fn roomiest_near(floor: &BitGrid, end: Point) -> Point {
    let near = (-NUDGE..=NUDGE).flat_map(|y| (-NUDGE..=NUDGE).map(move |x| end + Point::new(x, y)));
    let walls = |at: Point| at.around().into_iter().filter(|&other| !floor.get(other)).count();
    near.filter(|&at| floor.get(at)).min_by_key(|&at| (walls(at), at.steps_to(end))).unwrap_or(end)
}
