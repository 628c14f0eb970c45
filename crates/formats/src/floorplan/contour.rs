//! The line between wall and floor: square where it was built, and cut across corners in rock.

use levelsmith_core::{BitGrid, Point};

use crate::colliders::rings;

/// A point of a contour, in half tiles.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub at: Point,
    /// Whether it is the middle of a tile's edge, which a curve may pass by. If not, it is a corner.
    pub is_soft: bool,
}

/// The rings round the set cells of `inside`. `is_soft` is asked about each edge, with the tile
/// inside it and the tile outside.
pub(crate) fn contours(
    inside: &BitGrid,
    is_soft: impl Fn(Point, Point) -> bool,
) -> impl Iterator<Item = Vec<Knot>> {
    rings(inside, |_, _| false).map(move |(_, corners)| {
        let mut knots: Vec<Knot> = Vec::with_capacity(2 * corners.len());
        for (index, &from) in corners.iter().enumerate() {
            let to = corners[(index + 1) % corners.len()];
            let step = Point::new((to.x - from.x).signum(), (to.y - from.y).signum());
            let mut is_extending = false;
            for start in (0..from.steps_to(to) as i32).map(|count| from + step * count) {
                let middle = start * 2 + step;
                let tile = |half: Point| Point::new(half.x >> 1, half.y >> 1);
                if is_soft(tile(middle + step.turned()), tile(middle - step.turned())) {
                    knots.push(Knot { at: middle, is_soft: true });
                    is_extending = false;
                    continue;
                }
                if is_extending {
                    knots.pop();
                } else if knots.last().is_none_or(|last| last.at != start * 2) {
                    knots.push(Knot { at: start * 2, is_soft: false });
                }
                knots.push(Knot { at: middle + step, is_soft: false });
                is_extending = true;
            }
        }
        if knots[0].at == knots[knots.len() - 1].at {
            knots.pop();
        }
        knots
    })
}
