//! Looks for distant floor by reading rows, a word at a time.
//!
//! A wave would visit every cell of the rock in between. This ignores what may be dug, so its
//! way is checked afterwards.

use crate::regions::scan::{next_clear, next_set};
use crate::{BitGrid, Cell, Point, Run};

const FIRST_RADIUS: i32 = 16;

/// Past this much of its own floor round one source, a set is dense, and a wave is faster.
const MOST_OWN_RUNS: u32 = 64;

/// A short way on `ground` to one of `sources`, from floor that `is_foreign` picks.
#[inline(always)]
pub(super) fn find(
    floor: &BitGrid,
    ground: &BitGrid,
    sources: &[Run],
    is_foreign: impl Fn(Cell) -> bool,
) -> Option<Vec<Point>> {
    let last = floor.size().far_corner();
    let (mut radius, mut best) = (FIRST_RADIUS, None);
    while best.is_none() && radius <= 2 * (last.x + last.y) {
        let mut previous: Option<Point> = None;
        for run in sources {
            let from = floor.point(run.start.midpoint(run.end - 1));
            if previous.is_some_and(|near| near.steps_to(from) as i32 <= radius / 8) {
                continue;
            }
            previous = Some(from);
            let (mut own_runs, mut rows_away) = (0, 0);
            while rows_away <= radius.min(last.y) {
                for y in [from.y - rows_away, from.y + rows_away + 1] {
                    let across = radius - (y - from.y).abs();
                    if y < 0 || y > last.y || across < 0 {
                        continue;
                    }
                    let [mut next, end] = [from.x - across, from.x + across]
                        .map(|x| floor.cell(Point::new(x.clamp(0, last.x), y)));
                    while let Some(cell) = next_set(floor.words(), next..end + 1) {
                        next = next_clear(floor.words(), cell);
                        if is_foreign(cell) {
                            let first = floor.point(cell).x;
                            let to = Point::new(
                                from.x.clamp(first, first + (next - 1 - cell) as i32),
                                y,
                            );
                            if to.steps_to(from) as i32 <= radius {
                                (radius, best) = (to.steps_to(from) as i32 - 1, Some((to, from)));
                            }
                        } else if own_runs < MOST_OWN_RUNS {
                            own_runs += 1;
                        } else {
                            return None;
                        }
                    }
                }
                rows_away += 1;
            }
        }
        radius *= 2;
    }

    let (mut at, source) = best?;
    let mut path = vec![at];
    // Any floor on the way is nearer than the nearest foreign floor, so it is the set's own.
    while at != source && (path.len() == 1 || !floor.get(at)) {
        at = at.step_toward(source);
        path.push(at);
    }
    path.iter().all(|&at| ground.get(at)).then_some(path)
}
